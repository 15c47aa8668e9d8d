"""Connectives for the explicit rows of a .rels file, which says that a row has one but not where."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.spans import Span, Spans
from rhetora.formats.disrpt.rels import FRAMEWORK_KEY

_REPEAT = 0.5  # what a connective loses, of a likeness up to 2, for having served the same units


def with_connectives(document: Document, parse: Callable[[Document], Document]) -> Document:
    """Each such row takes the connective, within its units, of the closest relation that `parse` finds.

    Rows over the same units take different connectives, if there are several.
    A document without such rows is returned as it is.
    """
    if document.meta.get(FRAMEWORK_KEY) != "pdtb" or not any(map(_lacks_connective, document.relations)):
        return document
    found = parse(replace(document, relations=Relations())).relations
    explicit = sorted(found.filter(type="explicit"), key=lambda each: each.connective[0].start)
    starts = [each.connective[0].start for each in explicit]
    taken: set[tuple[Spans, Spans, Spans]] = set()
    rows = Relations(document.relations)
    for index, row in enumerate(rows):
        if not _lacks_connective(row):
            continue
        inside = [
            each
            for piece in (*row.arg2, *row.arg1)
            for each in explicit[bisect_left(starts, piece.start) : bisect_left(starts, piece.end)]
        ]
        scores = [
            _likeness(row, each) - (_REPEAT if (row.arg1, row.arg2, each.connective) in taken else 0)
            for each in inside
        ]
        if inside:
            connective = inside[scores.index(max(scores))].connective
            taken.add((row.arg1, row.arg2, connective))
            rows[index] = replace(row, connective=connective)
    return replace(document, relations=rows)


def _lacks_connective(relation: Relation) -> bool:
    return relation.type == "explicit" and not relation.connective and relation.sense is None


def _likeness(row: Relation, found: Relation) -> float:
    """How well the arguments agree, either way round."""
    first, second = _characters(found.arg1), _characters((*found.connective, *found.arg2))
    one, two = _characters(row.arg1), _characters(row.arg2)
    return max(_overlap(first, one) + _overlap(second, two), _overlap(first, two) + _overlap(second, one))


def _characters(spans: Iterable[Span]) -> set[int]:
    return {offset for span in spans for offset in range(span.start, span.end)}


def _overlap(one: set[int], two: set[int]) -> float:
    return len(one & two) / (len(one | two) or 1)
