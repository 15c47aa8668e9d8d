"""RST relation labels."""

_SAME_UNIT = ("same-unit", "same_unit", "sameunit")


def is_same_unit(relation: str | None) -> bool:
    """Whether a label is `same-unit`, in any corpus's spelling."""
    return relation is not None and relation.lower() in _SAME_UNIT


def coarse(relation: str) -> str:
    """A relation's class: the part before the hyphen. `same-unit` stays whole."""
    return relation if is_same_unit(relation) else relation.split("-")[0]
