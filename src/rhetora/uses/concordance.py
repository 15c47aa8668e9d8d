"""A document's PDTB-style relations as a listing to read, as rows and as records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rhetora.core.document import Document, Relation
from rhetora.core.relation_sets import all_senses
from rhetora.core.senses import check_confidence, check_sense, check_type, is_likely, is_source, roles
from rhetora.core.spans import Place, Spans
from rhetora.text.typeset import one_line
from rhetora.uses import captions, entries
from rhetora.uses.structure import anchor

COLUMNS = (
    *("id", "type", "sense", "other_senses", "confidence", "connective", "inserted_connective"),
    *("source_role", "source", "target_role", "target"),
    *("arg1", "arg2", "connective_spans", "arg1_spans", "arg2_spans", "model", "place"),
)


class Argument(NamedTuple):
    role: str
    spans: Spans


@dataclass(frozen=True, kw_only=True)
class Query:
    """Relations with any of `senses`, at any level, and any of `types`. None of either means all.

    Raises `InputError` for an unknown sense or type, or a confidence outside 0 to 1.
    """

    senses: Sequence[str] = ()
    types: Sequence[str] = ()
    min_confidence: float = 0.0

    def __post_init__(self) -> None:
        for sense in self.senses:
            check_sense(sense)
        for type in self.types:
            check_type(type)
        check_confidence(self.min_confidence)

    def find(self, doc: Document) -> list[Relation]:
        """The matches, in order. One that matches by a second sense comes back with that sense first."""
        types = {type.lower() for type in self.types}
        return [
            match
            for relation in doc.relations
            if (not types or relation.type in types)
            and is_likely(relation.confidence, self.min_confidence)
            and (match := next(filter(self._has_first_sense, _readings(relation)), None))
        ]

    def _has_first_sense(self, relation: Relation) -> bool:
        alone = replace(relation, other_senses=()) if relation.other_senses else relation
        return not self.senses or any(map(alone.has_sense, self.senses))


def arguments(relation: Relation) -> tuple[Argument, Argument]:
    """Both arguments with their roles, the source first: a cause before its effect, wherever each is written.

    Under a sense that has no direction they are `arg1` and `arg2`.
    """
    names = roles(relation.sense) or ("arg1", "arg2")
    first, second = map(Argument, names, (relation.arg1, relation.arg2), strict=True)
    return (second, first) if is_source(second.role) else (first, second)


def record(doc: Document, relation: Relation) -> dict[str, Any]:
    """A relation as plain data that stands alone, with the keys in `COLUMNS`."""
    source, target = arguments(relation)
    connective, arg1, arg2 = (part.to_dict() for part in (relation.connective, relation.arg1, relation.arg2))
    return {
        "id": doc.id,
        "type": relation.type,
        "sense": relation.sense,
        "other_senses": list(relation.other_senses),
        "confidence": relation.confidence,
        "connective": connective["text"],
        "inserted_connective": relation.inserted_connective,
        "source_role": source.role,
        "source": source.spans.text,
        "target_role": target.role,
        "target": target.spans.text,
        "arg1": arg1["text"],
        "arg2": arg2["text"],
        "connective_spans": connective["spans"],
        "arg1_spans": arg1["spans"],
        "arg2_spans": arg2["spans"],
        "model": doc.model,
        "place": _place(doc, relation).to_dict(),
    }


def row(doc: Document, relation: Relation) -> dict[str, Any]:
    """The record with one value in each cell. Spans are written as PDTB writes them: `0..10;14..22`."""
    cells = record(doc, relation)
    cells["place"] = str(_place(doc, relation))
    cells["other_senses"] = ";".join(relation.other_senses)
    for name in ("connective_spans", "arg1_spans", "arg2_spans"):
        cells[name] = ";".join(f"{start}..{end}" for start, end in cells[name])
    for name in ("connective", "source", "target", "arg1", "arg2"):
        cells[name] = one_line(cells[name])
    return cells


def listing(doc: Document, relations: Sequence[Relation], *, width: int | None = None) -> str:
    """For each relation, a line that says where and what it is, then its arguments, wrapped to `width`."""
    return "\n".join(_entry(doc, relation, width) for relation in relations)


def _entry(doc: Document, relation: Relation, width: int | None) -> str:
    words = (captions.connective(relation), captions.senses(relation))
    heading = entries.heading(doc, anchor(relation), _place(doc, relation), words, relation.confidence)
    return entries.entry(heading, [(role, spans.text) for role, spans in arguments(relation)], width)


def _place(doc: Document, relation: Relation) -> Place:
    spans = (*relation.connective, *relation.arg1, *relation.arg2)
    return doc.place(min(span.start for span in spans), max(span.end for span in spans)) if spans else Place()


def _readings(relation: Relation) -> Iterator[Relation]:
    """The relation, then the same with each other sense first. Only the first has a confidence."""
    yield relation
    for sense in relation.other_senses:
        others = (own for own in all_senses(relation) if own != sense)
        yield replace(relation, sense=sense, other_senses=tuple(others), confidence=None)
