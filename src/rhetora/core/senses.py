"""The senses of PDTB-3 and PDTB-2, and the part that each argument plays under a directed one."""

import difflib
import re
from functools import cache, lru_cache

from rhetora.core.errors import InputError

LIKELY = 0.5  # on GUM dev, predictions with less confidence are more often wrong than right

CLASSES = ("Comparison", "Contingency", "Expansion", "Temporal")
TYPES = {
    name.lower(): name
    for name in ("Explicit", "Implicit", "AltLex", "AltLexC", "EntRel", "Hypophora", "NoRel")
}
_SPELLINGS = {"cmparison": "Comparison", "speechact": "SpeechAct", "genexpansion": "GenExpansion", **TYPES}
# For a sense ending in `Arg1-as-X` or `Arg2-as-X`: the part that the named argument plays, and the other's.
_NAMED_ROLES = {
    "Comparison.Concession": ("denier", "denial", "expectation"),
    "Contingency.Condition": ("cond", "condition", "outcome"),
    "Contingency.Negative-condition": ("negcond", "negative condition", "outcome"),
    "Contingency.Purpose": ("goal", "goal", "action"),
    "Expansion.Exception": ("excpt", "exception", "rule"),
    "Expansion.Instantiation": ("instance", "example", "general"),
    "Expansion.Level-of-detail": ("detail", "detail", "general"),
    "Expansion.Manner": ("manner", "manner", "action"),
    "Expansion.Substitution": ("subst", "substitute", "rejected"),
}
_ROLES = {
    "Contingency.Cause.Reason": ("effect", "cause"),
    "Contingency.Cause.Result": ("cause", "effect"),
    "Contingency.Cause.NegResult": ("cause", "prevented effect"),
    "Contingency.Cause+Belief.Reason+Belief": ("claim", "evidence"),
    "Contingency.Cause+Belief.Result+Belief": ("evidence", "claim"),
    "Contingency.Cause+SpeechAct.Reason+SpeechAct": ("speech act", "reason"),
    "Contingency.Cause+SpeechAct.Result+SpeechAct": ("reason", "speech act"),
    "Contingency.Condition+SpeechAct": ("speech act", "condition"),
    "Comparison.Concession+SpeechAct.Arg2-as-denier+SpeechAct": ("expectation", "denial"),
    "Temporal.Asynchronous.Precedence": ("earlier", "later"),
    "Temporal.Asynchronous.Succession": ("later", "earlier"),
    **{f"{sense}.Arg1-as-{name}": (own, other) for sense, (name, own, other) in _NAMED_ROLES.items()},
    **{f"{sense}.Arg2-as-{name}": (other, own) for sense, (name, own, other) in _NAMED_ROLES.items()},
    "Expansion.Exception.Arg1-as-except": ("exception", "rule"),  # GUM's spelling
    "Expansion.Exception.Arg2-as-except": ("rule", "exception"),
}
_SOURCES = {"cause", "evidence", "reason", "condition", "negative condition", "earlier", "expectation"}
_SOURCES |= {"action", "rule", "general", "rejected"}
_ROLES_BY_LOWER_CASE = {sense.lower(): roles for sense, roles in _ROLES.items()}

SENSES = tuple(
    sorted(
        [
            *_ROLES,
            "Comparison.Contrast",
            "Comparison.Similarity",
            "Contingency.Negative-condition+SpeechAct",
            "Expansion.Conjunction",
            "Expansion.Disjunction",
            "Expansion.Equivalence",
            "Temporal.Synchronous",
        ]
    )
)

# Accepted as filters, for corpora that use them.
_PDTB2_SENSES = (
    "Comparison.Concession.Contra-expectation",
    "Comparison.Concession.Expectation",
    "Comparison.Contrast.Juxtaposition",
    "Comparison.Contrast.Opposition",
    "Comparison.Pragmatic concession",
    "Comparison.Pragmatic contrast",
    "Contingency.Condition.Factual past",
    "Contingency.Condition.Factual present",
    "Contingency.Condition.General",
    "Contingency.Condition.Hypothetical",
    "Contingency.Condition.Unreal past",
    "Contingency.Condition.Unreal present",
    "Contingency.Pragmatic cause.Justification",
    "Contingency.Pragmatic condition.Implicit assertion",
    "Contingency.Pragmatic condition.Relevance",
    "Expansion.Alternative.Chosen alternative",
    "Expansion.Alternative.Conjunctive",
    "Expansion.Alternative.Disjunctive",
    "Expansion.GenExpansion",  # of the Thai Discourse Treebank
    "Expansion.List",
    "Expansion.Restatement.Equivalence",
    "Expansion.Restatement.Generalization",
    "Expansion.Restatement.Specification",
    "Temporal.Synchrony",
)


def connective_key(text: str) -> str:
    """The form in which connectives are compared and listed: in lower case, with single spaces."""
    return " ".join(text.lower().split())


def sense_at(sense: str, level: int) -> str:
    """A sense down to a level: `Contingency.Cause` for `Contingency.Cause.Result` at level 2."""
    return ".".join(sense.split(".")[:level])


@lru_cache(maxsize=1024)
def canonical_sense(sense: str) -> str:
    """`Contingency.Cause+Belief.Reason+Belief` for any case of it. Other labels stay as they are."""
    spelt = re.sub(r"[^.+]+", lambda part: _SPELLINGS.get(part[0], part[0].capitalize()), sense.lower())
    return spelt if spelt.split(".")[0] in (*CLASSES, *TYPES.values()) else sense


def roles(sense: str | None) -> tuple[str, str] | None:
    """What Arg1 and Arg2 are, such as `("effect", "cause")`, or None if the sense has no direction."""
    return _ROLES_BY_LOWER_CASE.get((sense or "").lower())


def is_source(role: str) -> bool:
    """Whether a role is the one of its pair that is listed first, as a cause is before its effect."""
    return role in _SOURCES


def check_sense(sense: str) -> None:
    """Refuse anything but a run of levels of some sense, such as `Contingency`, `cause` or `Cause.Result`."""
    known = _known_runs()
    if sense.lower() not in known:
        classes: dict[str, list[str]] = {}
        for own in SENSES:
            first, second, *_ = own.split(".")
            if "+" not in second and second not in classes.setdefault(first, []):
                classes[first].append(second)
        choices = ", ".join(f"{first} ({', '.join(seconds)})" for first, seconds in classes.items())
        raise _unknown("sense", sense, known, f"{choices}, or a direction such as Cause.Reason")


@lru_cache(maxsize=1024)
def looks_misspelt(sense: str) -> bool:
    """Whether some level of a sense is nearly, but not quite, a level of a known one."""
    known = {level for own in (*_PDTB2_SENSES, *SENSES) for level in own.lower().split(".")}
    unknown = set(sense.lower().split(".")) - known
    return any(difflib.get_close_matches(level, known, cutoff=0.7) for level in unknown)


def is_likely(confidence: float | None, min_confidence: float = LIKELY) -> bool:
    """Whether something is sure enough to be shown. What was annotated has no confidence, and always is."""
    return confidence is None or confidence >= min_confidence


def check_confidence(confidence: float) -> None:
    if not 0 <= confidence <= 1:
        raise InputError(f"a confidence is from 0 to 1, not {confidence}")


def check_type(type: str) -> None:
    if type.lower() not in TYPES:
        raise _unknown("type", type, {own: own for own in TYPES}, ", ".join(TYPES))


@cache
def _known_runs() -> dict[str, str]:
    return {run.lower(): run for own in (*_PDTB2_SENSES, *SENSES) for run in _runs(own)}


def _runs(sense: str) -> list[str]:
    levels = sense.split(".")
    return [".".join(levels[a:b]) for a in range(len(levels)) for b in range(a + 1, len(levels) + 1)]


def _unknown(what: str, value: str, known: dict[str, str], choices: str) -> InputError:
    close = difflib.get_close_matches(value.lower(), known, n=1)
    hint = f" (did you mean {known[close[0]]}?)" if close else ""
    return InputError(f"unknown {what} {value!r}{hint}: choose from {choices}")
