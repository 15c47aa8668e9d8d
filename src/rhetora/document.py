"""The document: a text and everything known about its discourse structure."""

from dataclasses import dataclass, field
from typing import Any

from rhetora.spans import NonProse, Paragraph, Span, Spans
from rhetora.tree import Tree


@dataclass(slots=True)
class Relation:
    """A PDTB-style relation. The parser finds the types `explicit` and `implicit`; corpora have others too.

    An implicit relation has an empty `connective`, and the word that would fit in `inserted_connective`.
    """

    type: str
    sense: str | None
    connective: Spans
    arg1: Spans
    arg2: Spans
    confidence: float | None = None
    inserted_connective: str | None = None
    other_senses: tuple[str, ...] = ()

    def has_sense(self, sense: str) -> bool:
        """Whether any sense has these levels, in any case: `Contingency`, `cause` or `Cause.Result`."""
        wanted = f".{sense.lower()}."
        return any(wanted in f".{own.lower()}." for own in (self.sense, *self.other_senses) if own)


class Relations(list[Relation]):
    """A document's relations: a list that can be filtered."""

    def filter(self, *, type: str | None = None, sense: str | None = None) -> "Relations":
        """The relations of one type, with a sense at any level, or both."""
        return Relations(
            relation
            for relation in self
            if (type is None or relation.type == type.lower())
            and (sense is None or relation.has_sense(sense))
        )


@dataclass(repr=False)
class Document:
    """A text and its layers. A layer that is not known is empty."""

    text: str
    id: str | None = None
    language: str | None = None
    model: str | None = None
    paragraphs: list[Paragraph] = field(default_factory=list)
    non_prose: list[NonProse] = field(default_factory=list)
    sentences: list[Span] = field(default_factory=list)
    edus: list[Span] = field(default_factory=list)
    tree: Tree | None = None
    relations: Relations = field(default_factory=Relations)
    meta: dict[str, Any] = field(default_factory=dict)

    @property
    def headings(self) -> list[Paragraph]:
        return [paragraph for paragraph in self.paragraphs if paragraph.kind == "heading"]

    def __repr__(self) -> str:
        return f"Document(id={self.id!r}, {len(self.edus)} EDUs, {len(self.relations)} relations)"
