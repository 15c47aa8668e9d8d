"""The cheapest set of cuts that keeps every chunk under a cap."""

import hashlib
import json
import uuid
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rhetora.core.document import Document
from rhetora.core.spans import Paragraph, Place, Span, Spans
from rhetora.uses.chunks.context import ChunkContext, Contexts, Nuclei
from rhetora.uses.chunks.costs import HARMFUL, layout_costs
from rhetora.uses.chunks.pieces import Estimate, Gauge, Length, pieces_of
from rhetora.uses.chunks.ties import severing_costs
from rhetora.uses.entries import as_row
from rhetora.uses.structure import holders


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Chunk(Span):
    """A stretch of the `document`'s text, the `index`th from 0. `edus` is the range of EDUs that it touches.

    `id` is a UUID that the same chunk of the same document and file has on every run. The first `overlap`
    characters repeat the chunk before. `headings`, outermost first, `header_row` and the `nucleus` that it
    supports lie outside it, and are there only if context was asked for. `size` is the length of
    `text_with_context`.
    """

    edus: tuple[int, int]
    document: Document = field(compare=False)
    index: int = 0
    id: str = ""
    size: int = 0
    overlap: int = 0
    headings: tuple[Paragraph, ...] = ()
    header_row: Span | None = None
    nucleus: Spans = field(default_factory=Spans)

    @property
    def context(self) -> str:
        """The headings and the header row, one a line."""
        return ChunkContext(self.headings, self.header_row).text

    @property
    def text_with_context(self) -> str:
        return f"{context}\n\n{self.text}" if (context := self.context) else self.text

    @property
    def file(self) -> str | None:
        """The file that the document was read from."""
        return self.document.source

    @property
    def place(self) -> Place:
        """Its pages, times or row in that file."""
        return self.document.place(self.start, self.end)

    def to_dict(self) -> dict[str, Any]:
        """What `rhetora chunk` writes. `id` is the document's there, and the chunk's own is `chunk_id`."""
        fields = {
            "chunk": self.index,
            "chunk_id": self.id,
            "start": self.start,
            "end": self.end,
            **self.place.to_dict(),
            "text": self.text,
            "size": self.size,
            "overlap": self.overlap,
            "edus": list(self.edus),
            "headings": [heading.text for heading in self.headings],
            "context": self.context,
        }
        return as_row(self.document, fields)


class Overlap(NamedTuple):
    """How much of the chunk before is repeated: at most so many sentences, of at most this size."""

    sentences: int
    size: float


class _Opening(NamedTuple):
    """What comes before a chunk's first own piece: the context, and the piece at which the overlap starts."""

    context: ChunkContext
    lead: int
    size: int


class Chunker:
    """Plans with sums of the pieces' lengths, then measures each chunk whole, as lengths need not add up.

    So the length function reads the text about twice, whatever the cap.
    """

    def __init__(
        self,
        doc: Document,
        max_size: int,
        length: Length,
        estimate: Estimate | None = None,
        *,
        context: bool,
        overlap: Overlap,
    ) -> None:
        self._doc, self._max_size, self._length, self._overlap = doc, max_size, length, overlap
        self._pieces = pieces_of(doc, max_size, length, estimate)
        self._gauge = Gauge(doc.text, self._pieces, length)
        self._room = max_size - self._gauge.overhead
        self._layout_costs = layout_costs(doc, self._pieces, self._gauge, self._room)
        self._contexts = Contexts(doc, max_size / 2, length) if context else None
        self._nuclei = Nuclei(doc) if context and doc.tree else None
        self._repeatable = self._repeatable_sentences() if overlap.sentences else []
        self._openings = self._plan_openings()
        self._onward, self._best_stop = self._plan()

    def chunks(self) -> Iterator[Chunk]:
        names = json.dumps([str(self._doc.id), self._doc.source, self._doc.text]).encode()
        namespace = uuid.UUID(bytes=hashlib.sha256(names).digest()[:16])
        first = index = earliest = edus_before = 0
        while first < len(self._pieces):
            opening, stop = self._openings[first], self._best_stop[first]
            if opening.lead < earliest:  # a chunk never repeats the whole of the one before
                later = bisect_left(self._repeatable, earliest)
                opening = opening._replace(lead=min([*self._repeatable[later : later + 1], first]))
            chunk = self._measured(opening, first, stop, edus_before)
            while chunk.size > self._max_size and stop > first + 1:
                stop = self._earlier_stop(first, stop, chunk.size)
                chunk = self._measured(opening, first, stop, edus_before)
            if chunk.size > self._max_size:
                chunk = self._measured(_Opening(ChunkContext(), first, 0), first, stop, edus_before)
            chunk.index, chunk.id = index, str(uuid.uuid5(namespace, f"{chunk.start} {chunk.end}"))
            if self._nuclei:
                chunk.nucleus = self._nuclei.of(*chunk.edus, unless_in=chunk.headings)
            yield chunk
            earliest = bisect_right(self._pieces, chunk.start, key=lambda piece: piece.start)
            first, index, edus_before = stop, index + 1, chunk.edus[1]

    def _repeatable_sentences(self) -> list[int]:
        """The pieces that start a sentence. In a file that marks no sentences, each EDU counts as one."""
        units = self._doc.sentences or self._doc.edus
        unit_of = holders(units, (piece.start for piece in self._pieces))
        firsts: dict[int, int] = {}
        for index, (piece, unit) in enumerate(zip(self._pieces, unit_of, strict=True)):
            if piece.edu is not None:
                firsts.setdefault(unit, index)
        return list(firsts.values())

    def _plan_openings(self) -> list[_Opening]:
        """For a chunk that starts at each piece.

        Overlap gives way before a sentence is cut, and context before a piece is.
        """
        pieces = self._pieces
        if not (self._contexts or self._repeatable):
            return [_Opening(ChunkContext(), first, 0) for first in range(len(pieces))]
        unbroken = self._unbroken_sizes()
        blank_line = self._gauge.gap("\n\n")
        heading_ends = [heading.end for heading in self._doc.headings]
        heading_starts = [heading.start for heading in self._doc.headings]
        openings, barrier = [], 0
        for first, piece in enumerate(pieces):
            context, size = self._contexts.at(piece.start) if self._contexts else (ChunkContext(), 0)
            if size:
                size += blank_line - self._gauge.overhead
            if size + self._gauge.size(first, first + 1) > self._room:
                context, size = ChunkContext(), 0
            if bisect_right(heading_starts, piece.start) > bisect_right(heading_ends, piece.start):
                barrier = first + 1  # overlap stays within a section's text, and out of code and tables
            lead = self._lead(barrier, first, self._room - size - unbroken[first])
            openings.append(
                _Opening(context, lead, size + self._gauge.starts[first] - self._gauge.starts[lead])
            )
            if piece.edu is None:
                barrier = first + 1
        return openings

    def _unbroken_sizes(self) -> list[int]:
        """From each piece to the next harmless cut, or just the piece if that is too far."""
        sizes, stop = [], len(self._pieces)
        for first in reversed(range(len(self._pieces))):
            size = self._gauge.size(first, stop)
            sizes.append(size if size <= self._room else self._gauge.size(first, first + 1))
            if self._layout_costs[first] < HARMFUL or self._pieces[first].cut is not None:
                stop = first
        return sizes[::-1]

    def _lead(self, barrier: int, first: int, room: int) -> int:
        """The piece from which text is repeated before `first`."""
        starts, sentences = self._gauge.starts, self._repeatable
        fitting = bisect_left(starts, starts[first] - min(room, self._overlap.size), hi=first)
        stop = bisect_left(sentences, first)
        earliest = max(bisect_left(sentences, max(barrier, fitting)), stop - self._overlap.sentences)
        return sentences[earliest] if earliest < stop else first

    def _plan(self) -> tuple[list[float], list[int]]:
        """For each piece, the least cost of a cut before it and of all later cuts, and where the next is."""
        count, ends = len(self._pieces), self._gauge.ends
        severing = severing_costs(self._doc, self._pieces, self._gauge, self._room)
        onward, best_stop = [0.0] * (count + 1), [count] * count
        stops: list[int] = []  # those that no nearer stop beats, the farthest and cheapest first
        for first in reversed(range(count)):
            while stops and onward[stops[-1]] > onward[first + 1] + 1e-9:
                stops.pop()
            stops.append(first + 1)
            limit = self._gauge.starts[first] + self._room - self._openings[first].size
            in_reach = bisect_left(stops, -limit, hi=len(stops) - 1, key=lambda stop: -ends[stop - 1])
            best_stop[first] = stops[in_reach]
            onward[first] = self._layout_costs[first] + severing[first] + onward[best_stop[first]]
        if count and self._gauge.size(0, count) <= self._room:
            best_stop[0] = count
        return onward, best_stop

    def _earlier_stop(self, first: int, stop: int, size: int) -> int:
        """The cheapest stop that should fit, given that the pieces up to `stop` turned out to have `size`."""
        planned = self._gauge.size(first, stop)
        fitting = max(planned - (size - self._max_size), planned * self._max_size / size / 2)
        reach = bisect_right(self._gauge.ends, self._gauge.starts[first] + fitting, first + 1, stop - 1)
        return min(range(reach, first, -1), key=self._onward.__getitem__)

    def _measured(self, opening: _Opening, first: int, stop: int, edus_before: int) -> Chunk:
        pieces = self._pieces[opening.lead : stop]
        edus = [piece.edu for piece in pieces if piece.edu is not None]
        touched = (edus[0], edus[-1] + 1) if edus else (edus_before, edus_before)
        chunk = Chunk(pieces[0].start, pieces[-1].end, self._doc.text, touched, self._doc)
        chunk.headings, chunk.header_row = opening.context
        chunk.overlap = self._pieces[first - 1].end - chunk.start if opening.lead < first else 0
        chunk.size = self._length(chunk.text_with_context)
        return chunk
