"""What the CoNLL-2016 validator and scorer ask of a system: one of 15 senses, and bare arguments."""

import unicodedata
from dataclasses import replace

from rhetora.core.document import Relation
from rhetora.core.errors import warn
from rhetora.core.senses import sense_at
from rhetora.core.spans import Span, Spans
from rhetora.formats.tokens import TokenIndex

# Each of the task's senses, with the others of PDTB-2 and PDTB-3 that come under it.
_SENSES = {
    "Comparison.Concession": ["comparison.pragmatic concession"],
    "Comparison.Contrast": ["comparison"],
    "Contingency.Cause.Reason": ["contingency", "contingency.purpose.arg1-as-goal"],
    "Contingency.Cause.Result": [
        "contingency.cause.negresult",
        "contingency.negative-cause",
        "contingency.purpose",
    ],
    "Contingency.Condition": ["contingency.pragmatic condition"],
    "Expansion.Alternative": ["expansion.disjunction", "contingency.negative-condition"],
    "Expansion.Alternative.Chosen alternative": ["expansion.substitution"],
    "Expansion.Conjunction": ["expansion", "comparison.similarity"],
    "Expansion.Exception": [],
    "Expansion.Instantiation": [],
    "Expansion.Restatement": ["expansion.equivalence", "expansion.level-of-detail", "expansion.manner"],
    "Temporal.Asynchronous.Precedence": ["temporal.asynchronous"],
    "Temporal.Asynchronous.Succession": [],
    "Temporal.Synchrony": ["temporal"],
    "EntRel": [],
}
_BY_NAME = {name: sense for sense, names in _SENSES.items() for name in (sense.lower(), *names)}
_TYPES = {
    "explicit": "explicit",
    "implicit": "implicit",
    "altlex": "altlex",
    "altlexc": "altlex",
    "entrel": "entrel",
}


def task_sense(sense: str) -> str:
    """The nearest of the task's English senses. One from another scheme, such as the Chinese, is kept."""
    plain = sense.lower().replace("+belief", "").replace("+speechact", "")
    names = (sense_at(plain, level) for level in (3, 2, 1))
    return next((_BY_NAME[name] for name in names if name in _BY_NAME), sense)


def for_task(relation: Relation, index: TokenIndex) -> Relation | None:
    """The relation as the task takes it; None, with a warning, if the task has no place for it."""
    sense = "EntRel" if relation.type == "entrel" else relation.sense
    if relation.type not in _TYPES or not sense or sense.lower() == "norel":
        warn("CoNLL-2016 has no place for NoRel, Hypophora or a relation without a sense; each is left out")
        return None
    relation = replace(relation, type=_TYPES[relation.type], sense=task_sense(sense), other_senses=())
    if "id" in relation.details:  # its arguments are the task's own
        return relation
    return replace(relation, arg1=_bare(relation.arg1, index), arg2=_bare(relation.arg2, index))


def _bare(argument: Spans, index: TokenIndex) -> Spans:
    """Without tokens of punctuation at the ends of its pieces."""
    pieces = []
    for piece in argument:
        tokens = (Span(index.starts[at], index.ends[at], piece.source) for at in index.of_span(piece))
        if words := [token for token in tokens if not all(map(_is_punctuation, token.text))]:
            pieces.append(Span(words[0].start, words[-1].end, piece.source))
    return Spans(pieces) or argument


def _is_punctuation(character: str) -> bool:
    return character == "`" or (unicodedata.category(character).startswith("P") and character != "%")
