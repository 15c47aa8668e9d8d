"""RST relation labels."""

# GUM's relations, which every shipped model predicts.
MULTINUCLEAR = (
    *("adversative-contrast", "joint-disjunction", "joint-list", "joint-other", "joint-sequence"),
    *("restatement-repetition", "same-unit"),
)
MONONUCLEAR = (
    *("adversative-antithesis", "adversative-concession", "attribution-negative", "attribution-positive"),
    *("causal-cause", "causal-result", "context-background", "context-circumstance", "contingency-condition"),
    *("elaboration-additional", "elaboration-attribute", "evaluation-comment", "explanation-evidence"),
    *("explanation-justify", "explanation-motivation", "mode-manner", "mode-means", "organization-heading"),
    *("organization-phatic", "organization-preparation", "purpose-attribute", "purpose-goal"),
    *("restatement-partial", "topic-question", "topic-solutionhood"),
)

_SAME_UNIT = ("same-unit", "same_unit", "sameunit")


def is_same_unit(relation: str | None) -> bool:
    """Whether a label is `same-unit`, in any corpus's spelling."""
    return relation is not None and relation.lower() in _SAME_UNIT


def coarse(relation: str) -> str:
    """A relation's class: the part before the hyphen. `same-unit` stays whole."""
    return relation if is_same_unit(relation) else relation.split("-")[0]
