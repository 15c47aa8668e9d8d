"""What a stretch of text stands under: its headings, a table's header row, and the unit that it supports."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rhetora.core.document import Document
from rhetora.core.labels import is_same_unit
from rhetora.core.spans import NonProse, Paragraph, Span, Spans
from rhetora.text.outline import heading_paths
from rhetora.uses.chunks.pieces import Length
from rhetora.uses.cues import bare_words, cues_of, lowered, names_exhibit
from rhetora.uses.dependencies import dependencies
from rhetora.uses.salience import salience

MOST_STACKED = 3  # guessed headings in a row
MOST_LATER_PARTS = 20  # far above any real interrupted unit; it bounds the work for each chunk

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_RULED_LINE = re.compile(r"[-=+|:\s]+")


class ChunkContext(NamedTuple):
    """Headings, outermost first, and the header row of the table that a chunk continues."""

    headings: tuple[Paragraph, ...] = ()
    header_row: Span | None = None

    @property
    def text(self) -> str:
        """One a line, without the line of dashes under a heading."""
        lines = [
            " ".join(line for line in _LINE.findall(heading.text) if not _RULED_LINE.fullmatch(line))
            for heading in self.headings
        ]
        return "\n".join([*lines, self.header_row.text] if self.header_row else lines)


class Contexts:
    """Looks up the context of any offset of one document, cut down to at most `most` by `length`."""

    def __init__(self, doc: Document, most: float, length: Length) -> None:
        self._most, self._length = most, length
        headings = list(_section_headings(doc))
        self._paths = [(), *heading_paths(headings)]
        self._heading_starts = [heading.start for heading in headings]
        self._tables = [block for block in doc.non_prose if block.kind == "table"]
        self._table_starts = [table.start for table in self._tables]
        self._header_rows = [_header_row(table) for table in self._tables]
        self._fitted: dict[ChunkContext, tuple[ChunkContext, int]] = {}

    def at(self, offset: int) -> tuple[ChunkContext, int]:
        """The context and its size. The outer headings give way first, and the header row last."""
        path = self._paths[bisect_right(self._heading_starts, offset)]
        context = ChunkContext(
            path[:-1] if path and offset < path[-1].end else path, self._header_over(offset)
        )
        if context not in self._fitted:
            self._fitted[context] = self._fit(context)
        return self._fitted[context]

    def _header_over(self, offset: int) -> Span | None:
        index = bisect_right(self._table_starts, offset) - 1
        row = self._header_rows[index] if index >= 0 else None
        return row if row and row.end <= offset < self._tables[index].end else None

    def _fit(self, context: ChunkContext) -> tuple[ChunkContext, int]:
        if context.header_row and self._length(context.header_row.text) > self._most:
            context = ChunkContext(context.headings)
        while context.headings or context.header_row:
            if (size := self._length(context.text)) <= self._most:
                return context, size
            context = context._replace(headings=context.headings[1:])
        return context, 0


def _section_headings(doc: Document) -> Iterator[Paragraph]:
    """The marked headings, and the guessed ones but for captions and the lines of an unmarked list."""
    cues = cues_of(doc)
    for is_guessed, group in groupby(doc.paragraphs, lambda own: own.kind == "heading" and not own.level):
        run = list(group)
        if not is_guessed:
            yield from (own for own in run if own.kind == "heading")
        elif len(run) <= MOST_STACKED:
            yield from (own for own in run if not names_exhibit(lowered(bare_words(own.text))[:2], cues))


def _header_row(table: NonProse) -> Span | None:
    lines = _LINE.finditer(table.source, table.start, table.end)
    first = next((line for line in lines if not _RULED_LINE.fullmatch(line[0])), None)
    return Span(first.start(), first.end(), table.source) if first else None


class Nuclei:
    """Looks up the unit that any range of one document's EDUs is a satellite of."""

    def __init__(self, doc: Document) -> None:
        self._edus = doc.edus
        self._salience = salience(doc)
        self._links = dependencies(doc, "hirao", keep_same_unit=True)
        self._later_parts: dict[int, list[int]] = {}
        for link in self._links:
            if link.head is not None and is_same_unit(link.relation):
                self._later_parts.setdefault(link.head, []).append(link.edu)

    def of(self, first: int, stop: int, *, unless_in: Sequence[Paragraph] = ()) -> Spans:
        """The head of the most salient EDU in a range, with its other parts if it is interrupted.

        The range has none if it holds a root.
        """
        leaving = [
            link for link in self._links[first:stop] if link.head is None or not first <= link.head < stop
        ]
        top = max(leaving, key=lambda link: self._salience[link.edu], default=None)
        if top is None or top.head is None or top.added:
            return Spans()
        start = self._edus[top.head].start
        if any(heading.start <= start < heading.end for heading in unless_in):
            return Spans()
        parts = [top.head, *self._later_parts.get(top.head, [])[:MOST_LATER_PARTS]]
        return Spans(self._edus[part] for part in parts if not first <= part < stop)
