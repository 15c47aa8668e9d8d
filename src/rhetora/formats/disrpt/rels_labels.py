"""The 17 labels that DISRPT's corpora share since 2025, for PDTB senses and GUM's RST relations."""

from rhetora.core.labels import coarse
from rhetora.core.senses import sense_at

_MEMBERS = {
    "alternation": "expansion.disjunction expansion.alternative joint-disjunction",
    "attribution": "attribution",
    "causal": "contingency causal cause",
    "comment": "evaluation",
    "concession": "comparison.concession adversative-concession",
    "condition": "contingency.condition contingency.negative-condition contingency-condition",
    "conjunction": "expansion joint",
    "contrast": "comparison expansion.exception expansion.substitution adversative",
    "elaboration": "expansion.instantiation expansion.level-of-detail expansion.genexpansion elaboration",
    "explanation": "contingency.cause+belief explanation",
    "frame": "context background",
    "mode": "comparison.similarity expansion.manner mode",
    "organization": "organization",
    "purpose": "contingency.purpose purpose",
    "query": "hypophora topic",
    "reformulation": "expansion.equivalence expansion.restatement restatement",
    "temporal": "temporal context-circumstance joint-sequence",
}
_SHARED = {member: label for label, members in _MEMBERS.items() for member in members.split()}


def old_label(name: str) -> str:
    """The label before 2025: a sense's first two levels, or a relation's class."""
    return sense_at(name.lower(), 2) if "." in name else coarse(name.lower())


def shared_label(name: str) -> str:
    """A name from another scheme is only put in lower case."""
    old = old_label(name)
    return next(
        (_SHARED[key] for key in (name.lower(), old, old.split("+")[0], old.split(".")[0]) if key in _SHARED),
        name.lower(),
    )
