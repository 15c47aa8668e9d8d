"""The document: a text and everything known about its discourse structure."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import rhetora  # names the results of the convenience methods, without loading their modules
from rhetora.core.senses import LIKELY, check_sense, check_type, looks_misspelt
from rhetora.core.spans import NonProse, Origin, Paragraph, Place, Span, Spans, Token
from rhetora.core.tree import Tree


@dataclass(slots=True)
class Relation:
    """A PDTB-style relation. Parses have the types `explicit`, `implicit` and `altlex`; corpora have more.

    An implicit relation has an empty `connective`, and the word that would fit in `inserted_connective`.
    An altlex is stated in other words than a connective, as in "the frost led to burst pipes". Its arguments
    need not be whole EDUs. Its `connective` is that signal, which may be empty or lie inside an argument.
    `details` keeps a corpus's other fields by name, such as attribution, supplements and provenance.
    """

    type: str
    sense: str | None
    connective: Spans
    arg1: Spans
    arg2: Spans
    confidence: float | None = None
    inserted_connective: str | None = None
    other_senses: tuple[str, ...] = ()
    details: dict[str, str | Spans] = field(default_factory=dict)

    def has_sense(self, sense: str) -> bool:
        """Whether any sense has these levels, in any case: `Contingency`, `cause` or `Cause.Result`."""
        wanted = f".{sense.lower()}.".replace("+", ".")  # so that Cause+Belief is a kind of Cause
        return any(
            wanted in f".{own.lower()}.".replace("+", ".") for own in (self.sense, *self.other_senses) if own
        )

    def to_dict(self) -> dict[str, Any]:
        """The relation's fields. The connective and each argument have their `spans` and their `text`."""

        def plain(value: Any) -> Any:
            return value.to_dict() if isinstance(value, Spans) else value

        details = {name: plain(value) for name, value in self.details.items()}
        own = {each.name: plain(getattr(self, each.name)) for each in fields(self)}
        return own | {"other_senses": list(self.other_senses), "details": details}


class Relations(list[Relation]):
    """A document's relations: a list that can be filtered."""

    def filter(self, *, type: str | None = None, sense: str | None = None) -> Relations:
        """The relations of one type, with a sense at any level, or both.

        Raises `InputError` for an unknown type or sense, unless some relation has it. A corpus may have
        senses of its own in its other documents, so among annotated relations only a near miss is refused.
        """
        if type is not None and all(relation.type != type.lower() for relation in self):
            check_type(type)
        if sense is not None and not any(relation.has_sense(sense) for relation in self):
            parsed = any(relation.confidence is not None for relation in self)
            if parsed or looks_misspelt(sense):
                check_sense(sense)
        return Relations(
            relation
            for relation in self
            if (type is None or relation.type == type.lower())
            and (sense is None or relation.has_sense(sense))
        )

    def to_dict(self) -> dict[str, Any]:
        return {"relations": [relation.to_dict() for relation in self]}


@dataclass(repr=False)
class Document:
    """A text and its layers. A layer that is not known is empty."""

    text: str
    id: str | int | None = None
    language: str | None = None
    model: str | None = None
    paragraphs: list[Paragraph] = field(default_factory=list)
    non_prose: list[NonProse] = field(default_factory=list)
    sentences: list[Span] = field(default_factory=list)
    edus: list[Span] = field(default_factory=list)
    tree: Tree | None = None
    relations: Relations = field(default_factory=Relations)
    meta: dict[str, Any] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    source: str | None = field(default=None, compare=False)  # the file that it was read from
    origins: list[Origin] = field(default_factory=list)
    markdown: bool | None = None  # whether the text is; None leaves that to its content

    @property
    def headings(self) -> list[Paragraph]:
        return [paragraph for paragraph in self.paragraphs if paragraph.kind == "heading"]

    def place(self, start: int, end: int) -> Place:
        """Where `text[start:end]` stood in the source: its pages, its cues' times or its row."""
        first = bisect_right(self.origins, start, key=lambda origin: origin.end)
        last = bisect_left(self.origins, end, key=lambda origin: origin.start) - 1
        places = [origin.place for origin in self.origins[first : last + 1]]
        places.sort(key=lambda place: place.page or 0)  # a footnote may follow text from the next page
        return places[0].through(places[-1]) if places else Place()

    def to_dict(self) -> dict[str, Any]:
        """The document as plain data: the record that the JSON format stores."""
        from rhetora.core.record import to_record

        return to_record(self)

    @staticmethod
    def from_dict(record: dict[str, Any]) -> Document:
        """The document in a record, which needs only `text`. Raises `InputError`, naming the faulty key."""
        from rhetora.core.record import from_record

        return from_record(record, "record")

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of what `to_dict` gives."""
        from rhetora.core.schema import json_schema

        return json_schema()

    def summary(self, *, words: int | None = None, ratio: float | None = None) -> rhetora.Summary:
        """The best sentences that fit a length: see `rhetora.uses.summary.summarize`."""
        from rhetora.uses.summary import summarize

        return summarize(self, words=words, ratio=ratio)

    def chunks(
        self,
        max_size: int | None = None,
        *,
        length: Literal["words", "chars"] | Callable[[str], int] = "words",
        context: bool = False,
        overlap: int = 0,
        max_overlap: int | None = None,
    ) -> list[rhetora.Chunk]:
        """The text cut into pieces of at most `max_size`: see `rhetora.uses.chunks.chunk`."""
        from rhetora.uses.chunks import chunk

        return chunk(self, max_size, length=length, context=context, overlap=overlap, max_overlap=max_overlap)

    def causes(
        self, *, kind: str | Iterable[str] | None = None, min_confidence: float = LIKELY
    ) -> rhetora.Causes:
        """Each cause, purpose and condition with its effect: see `rhetora.uses.causes.table.causes`."""
        from rhetora.uses.causes.table import causes

        return causes(self, kind=kind, min_confidence=min_confidence)

    def search(
        self,
        relation: str | Iterable[str] | None = None,
        *,
        nuclearity: str | None = None,
        words: str | Iterable[str] | None = None,
        within: str | Iterable[str] | None = None,
        min_confidence: float = 0.0,
    ) -> list[rhetora.Match]:
        """The nodes of the tree that meet every condition given: see `rhetora.search`."""
        from rhetora.uses.search.query import TreeQuery

        query = TreeQuery(relation, nuclearity, words, within, min_confidence)
        query.name_check().see_alone(self)
        return query.find(self)

    def features(self, *, per: Literal["document", "sentence"] = "document") -> list[rhetora.FeatureRow]:
        """Numbers that describe the structure, by name: see `rhetora.uses.features.features`."""
        from rhetora.uses.features import features

        return features(self, per=per)

    def dependencies(self, rule: str = "li", *, keep_same_unit: bool = False) -> rhetora.Dependencies:
        """The head and relation of each EDU: see `rhetora.uses.dependencies.dependencies`."""
        from rhetora.uses.dependencies import dependencies

        return dependencies(self, rule, keep_same_unit=keep_same_unit)

    def _repr_html_(self) -> str:
        from rhetora.views.html import notebook

        return notebook(self)

    def __repr__(self) -> str:
        return f"Document(id={self.id!r}, {len(self.edus)} EDUs, {len(self.relations)} relations)"
