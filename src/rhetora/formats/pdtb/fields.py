"""The fields that PDTB-2, PDTB-3 and CoNLL-2016 share: types, span lists, senses and attribution."""

import re

from rhetora.core.document import Relation
from rhetora.core.senses import TYPES, connective_key
from rhetora.core.spans import Range, Spans
from rhetora.formats.source import Source

_RANGE = re.compile(r"\s*(\d{1,9})\.\.(\d{1,9})\s*")


def attribution_fields(first: int, prefix: str) -> dict[int, str]:
    """The names of the five fields of an attribution, the last of which is its span list."""
    parts = ("_source", "_type", "_polarity", "_determinacy", "")
    return {first + index: f"{prefix}attribution{part}" for index, part in enumerate(parts)}


def span_list(field: str, source: Source, line: int) -> list[Range]:
    """The ranges in a field such as `3..9;12..20`. Raises `InputError` for anything else."""
    ranges = []
    for part in filter(None, field.split(";")):
        if not (match := _RANGE.fullmatch(part)) or int(match[1]) >= int(match[2]):
            raise source.error(f"{field!r:.40} is not a span list such as 3..9;12..20", line)
        ranges.append((int(match[1]), int(match[2])))
    return ranges


def relation_type(name: str, source: Source, line: int) -> str:
    """A file's name for a type, in lower case. Raises `InputError` if it is unknown."""
    if name.lower() not in TYPES:
        raise source.error(f"{name!r:.40} is none of the relation types {', '.join(TYPES.values())}", line)
    return name.lower()


def type_name(relation: Relation) -> str:
    """The type as files spell it. One that they lack is told by whether there is a connective."""
    return TYPES.get(relation.type) or ("Explicit" if relation.connective else "Implicit")


def set_labels(relation: Relation, word: str, senses: list[str]) -> None:
    """Give a relation its head or inserted connective, and the two senses of each of two connectives."""
    if relation.type == "implicit":
        relation.inserted_connective = word or None
    elif word and word != default_head(relation):
        relation.details["head"] = word
    given = [sense for sense in senses if sense]
    relation.sense, relation.other_senses = next(iter(given), None), tuple(given[1:])
    if second := ";".join(filter(None, senses[2:])):
        relation.details["second_connective_senses"] = second


def default_head(relation: Relation) -> str:
    """The head of an explicit connective, unless `details` gives another."""
    words = " ".join(piece.text for piece in relation.connective)
    return as_field(connective_key(words)) if relation.type == "explicit" else ""


def as_field(value: str | Spans) -> str:
    """Words or a span list, fit to stand between two `|`."""
    if isinstance(value, str):
        return " ".join(value.replace("|", "¦").split())
    return ";".join(f"{span.start}..{span.end}" for span in value)
