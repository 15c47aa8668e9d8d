"""Why a Thai text got its tree: each EDU's constituents, and the rules that joined each pair of spans."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from rhetora.core.document import Document
from rhetora.core.spans import Span
from rhetora.core.tree import Split
from rhetora.text.given import Given, prepare
from rhetora.text.typeset import one_line
from rhetora.thai.grammar import PHRASE
from rhetora.thai.pipeline import ThaiPipeline, WorkedParse
from rhetora.thai.rules import RuleMatch
from rhetora.thai.tags import TAGS


class Word(NamedTuple):
    """A word, its ORCHID tag, and its part in a phrase, such as `H` or `Nuc`."""

    span: Span
    tag: str
    part: str


class Labelled(NamedTuple):
    label: str
    span: Span


@dataclass
class Edu:
    """`pattern` is as in the paper's Table 1. `phrases` are `NP` or `VP`; `constituents` have their roles."""

    span: Span
    pattern: str
    words: list[Word]
    phrases: list[Labelled]
    constituents: list[Labelled]


@dataclass
class Join:
    """A node of the binary tree, the marker behind its label if any, and the rules that hold across it."""

    split: Split
    marker: Span | None
    rules: list[RuleMatch]


@dataclass(repr=False)
class Explanation:
    """`str()` gives it as text, with EDUs numbered from 1. `joins` go from the smallest spans up."""

    document: Document
    edus: list[Edu]
    joins: list[Join]

    def __str__(self) -> str:
        lines = []
        for number, edu in enumerate(self.edus, start=1):
            parts = " ".join(f"{label}[{one_line(span.text)}]" for label, span in edu.constituents)
            lines.append(f"{number}  {edu.pattern or '-'}  {parts}")
        for join in self.joins:
            first, middle, stop, nuclearity, relation, confidence = join.split
            basis = f"marker {one_line(join.marker.text)}" if join.marker else "no marker"
            spans = f"{_numbers(first, middle)} + {_numbers(middle, stop)}"
            lines += ["", f"{spans}  {nuclearity} {relation} {confidence:.2f}  {basis}"]
            lines += [
                f"  {each.rule.name}  {each.earlier + 1}→{each.later + 1}  {each.score:.3f}"
                for each in join.rules
            ]
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        """The same for JSON, with offsets into the text, and EDUs counted from 0 with ends exclusive."""
        edus = [
            edu.span.to_dict()
            | {
                "pattern": edu.pattern,
                "words": [span.to_dict() | {"tag": tag, "part": part} for span, tag, part in edu.words],
                "phrases": [span.to_dict() | {"label": label} for label, span in edu.phrases],
                "constituents": [span.to_dict() | {"label": label} for label, span in edu.constituents],
            }
            for edu in self.edus
        ]
        joins = [
            join.split.to_dict()
            | {
                "marker": join.marker.to_dict() if join.marker else None,
                "rules": [
                    {
                        "rule": each.rule.name,
                        "edus": [each.earlier, each.later],
                        "score": round(each.score, 6),
                    }
                    for each in join.rules
                ],
            }
            for join in self.joins
        ]
        return {"id": self.document.id, "model": self.document.model, "edus": edus, "joins": joins}


def explain(text: Given, *, pipeline: ThaiPipeline | None = None) -> Explanation:
    """Parse a Thai text, record or document and show the working. Other paragraphs are left out.

    Raises `InputError` if the text has prose, but no Thai paragraph.
    """
    given = prepare(text)
    if (worked := (pipeline or ThaiPipeline()).working(given)) is None:
        return Explanation(given, [], [])
    return Explanation(worked.document, _edus(worked), _joins(worked))


def _numbers(first: int, stop: int) -> str:
    return f"{stop}" if stop - first == 1 else f"{first + 1}-{stop}"


def _edus(worked: WorkedParse) -> list[Edu]:
    decoding = worked.decoding
    parts = PHRASE.names[decoding.phrases].tolist()
    edus = []
    for span, clause in zip(worked.document.edus, worked.builder.clauses, strict=True):
        indices = range(clause.first, clause.stop)
        words = [Word(worked.span(at, at + 1), TAGS[decoding.words.tags[at]], parts[at]) for at in indices]
        phrases = [Labelled(label, span) for label, span in worked.phrases(clause)]
        roles = [Labelled(each.role, worked.span(each.first, each.stop)) for each in clause.constituents]
        edus.append(Edu(span, clause.pattern, words, phrases, roles))
    return edus


def _joins(worked: WorkedParse) -> list[Join]:
    """A rule belongs to the widest node that has its middle between the rule's two EDUs."""
    width = {split.middle: split.stop - split.first for split in worked.splits}
    rules = defaultdict(list)
    for match in sorted(worked.builder.matches, key=lambda each: (each.earlier, each.later)):
        middles = range(match.earlier + 1, match.later + 1)
        rules[max(middles, key=lambda middle: width[middle])].append(match)
    joins = []
    for split in sorted(worked.splits, key=lambda each: (each.stop, -each.first)):
        cue = worked.builder.cues.get(split.middle)
        marker = worked.span(cue.word, cue.word + 1) if cue else None
        joins.append(Join(split, marker, rules[split.middle]))
    return joins
