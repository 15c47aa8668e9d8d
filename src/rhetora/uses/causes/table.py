"""A document's causes as results, as rows and as a listing to read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.senses import LIKELY, check_confidence, is_likely
from rhetora.core.spans import Place, Span
from rhetora.text.typeset import one_line
from rhetora.uses import entries
from rhetora.uses.causes.claims import KINDS, CauseKind
from rhetora.uses.causes.merging import Finding, merge
from rhetora.uses.causes.sides import Sides
from rhetora.uses.structure import nodes_of

COLUMNS = (
    *("place", "kind", "cause", "effect", "signal", "sentences", "confidence", "negative", "found_by"),
    *("cause_start", "cause_end", "effect_start", "effect_end"),
)


@dataclass(slots=True)
class Cause:
    """A cause with its effect. A goal or a condition is the `cause`, and the action or outcome the `effect`.

    `negative` marks a condition that must fail (`unless`), or an effect that is prevented.
    `found_by` names the layers that state it: `tree`, or a relation's type such as `explicit`.
    `confidence` is None for what was annotated.
    """

    kind: CauseKind
    cause: Span
    effect: Span
    signal: Span | None
    sentences: list[Span]
    confidence: float | None
    negative: bool
    found_by: tuple[str, ...]
    document: Document = field(repr=False, compare=False)

    @property
    def start(self) -> int:
        return min(self.cause.start, self.effect.start)

    @property
    def end(self) -> int:
        return max(self.cause.end, self.effect.end)

    @property
    def place(self) -> Place:
        return self.document.place(self.start, self.end)

    def to_dict(self) -> dict[str, Any]:
        """A line of `rhetora causes --to json`. Each stretch of text has `start`, `end` and `text`."""
        fields = {
            "kind": self.kind,
            "confidence": self.confidence,
            "cause": self.cause.to_dict(),
            "effect": self.effect.to_dict(),
            "signal": self.signal and self.signal.to_dict(),
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "negative": self.negative,
            "found_by": list(self.found_by),
        }
        return entries.record(self.document, self.place, fields)


class Causes(list[Cause]):
    """A document's causes in the order of the text. `hidden` counts those left out as too unsure."""

    hidden = 0

    def to_dict(self) -> dict[str, Any]:
        return {"causes": [cause.to_dict() for cause in self], "hidden": self.hidden}


def causes(
    doc: Document, *, kind: str | Iterable[str] | None = None, min_confidence: float = LIKELY
) -> Causes:
    """Each cause, purpose and condition that the tree or the relations state, once.

    `kind` is one or several of `cause`, `purpose` and `condition`; by default all.
    Raises `InputError` for another kind, a confidence outside 0 to 1, or a document that is not yet parsed.
    """
    kinds = chosen_kinds(kind)
    check_confidence(min_confidence)
    if not doc.relations:
        nodes_of(doc)
    sides = Sides(doc)
    found = [_result(doc, finding, sides) for finding in merge(doc, sides) if finding.claim.kind in kinds]
    found.sort(key=lambda each: (each.start, each.end))
    likely = Causes(each for each in found if is_likely(each.confidence, min_confidence))
    likely.hidden = len(found) - len(likely)
    return likely


def chosen_kinds(kind: str | Iterable[str] | None) -> list[str]:
    """The kinds that `kind` names, or all. Raises `InputError` for an unknown one."""
    kinds = [kind] if isinstance(kind, str) else list(kind or KINDS)
    for own in kinds:
        if own.lower() not in KINDS:
            raise InputError(f"unknown kind {own!r}: choose from {', '.join(KINDS)}")
    return [own.lower() for own in kinds]


def _result(doc: Document, finding: Finding, sides: Sides) -> Cause:
    claim = finding.claim
    touched = (
        sentence for side in sorted((claim.cause, claim.effect)) for sentence in sides.sentences(*side)
    )
    bases = ("tree" if each.basis == "hint" else each.basis for each in finding.claims)
    return Cause(
        kind=claim.kind,
        cause=Span(*claim.cause, doc.text),
        effect=Span(*claim.effect, doc.text),
        signal=claim.signal,
        sentences=list(dict.fromkeys(touched)),
        confidence=finding.confidence,
        negative=claim.negative,
        found_by=tuple(dict.fromkeys(bases)),
        document=doc,
    )


def row(cause: Cause) -> dict[str, Any]:
    """The `COLUMNS`, with one value in each."""
    return {
        "place": str(cause.place),
        "kind": cause.kind,
        "cause": one_line(cause.cause.text),
        "effect": one_line(cause.effect.text),
        "signal": one_line(cause.signal.text) if cause.signal else "",
        "sentences": _passage(cause.sentences),
        "confidence": cause.confidence,
        "negative": cause.negative,
        "found_by": ";".join(cause.found_by),
        "cause_start": cause.cause.start,
        "cause_end": cause.cause.end,
        "effect_start": cause.effect.start,
        "effect_end": cause.effect.end,
    }


def listing(found: Iterable[Cause], *, width: int | None = None) -> str:
    """For each cause, a line that says where and what it is, then its parts, wrapped to `width`."""
    return "\n".join(_entry(cause, width) for cause in found)


def _entry(cause: Cause, width: int | None) -> str:
    cells = row(cause)
    kind = "negative " * cause.negative + cause.kind
    heading = entries.heading(cause.document, cause.start, cause.place, [kind], cause.confidence)
    parts = [(name, cells[name]) for name in ("cause", "effect", "signal", "sentences") if cells[name]]
    return entries.entry(heading, parts, width)


def _passage(sentences: list[Span]) -> str:
    """The sentences on one line, with `…` where words between them are left out."""
    text, end = "", None
    for sentence in sentences:
        gap = "" if end is None else sentence.source[end : sentence.start]
        text += (" … " if any(map(str.isalnum, gap)) else " " * bool(gap)) + sentence.text
        end = sentence.end
    return one_line(text)
