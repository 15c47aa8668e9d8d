"""Chunks for retrieval: the cheapest set of cuts that keeps every chunk under a cap."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise
from numbers import Real
from typing import Any, Literal

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Paragraph, Span, Spans
from rhetora.uses.context import Contexts
from rhetora.uses.dependencies import dependencies
from rhetora.uses.pieces import Estimate, Length, Piece, pieces_of
from rhetora.uses.structure import holders
from rhetora.uses.words import WordCounter, count_words

# What a cut costs besides the relations it severs, which cost up to 1 each. Chosen on GUM train and dev.
ANY_CUT = 0.5
INSIDE_PARAGRAPH = 1.0
INSIDE_SENTENCE = 3.0
AFTER_HEADING = 3.0
BEFORE_HEADING = -0.4
BEFORE_NON_PROSE = 0.5

_LENGTHS: dict[str, Length] = {"words": count_words, "chars": len}


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Chunk(Span):
    """A stretch of the text. `edus` is the range of EDUs that it touches, end exclusive.

    `headings`, outermost first, and the governing `nucleus` lie outside it, and are there only if asked for.
    `size` is the length of `text_with_context`.
    """

    edus: tuple[int, int]
    size: int = 0
    headings: tuple[Paragraph, ...] = ()
    nucleus: Spans = field(default_factory=Spans)

    @property
    def context(self) -> str:
        """The headings and the nucleus, one a line."""
        lines = [heading.text for heading in self.headings]
        if self.nucleus:
            lines.append(" ".join(part.text for part in self.nucleus))
        return "\n".join(lines)

    @property
    def text_with_context(self) -> str:
        return f"{self.context}\n\n{self.text}" if self.headings or self.nucleus else self.text

    def to_dict(self) -> dict[str, Any]:
        place = {"start": self.start, "end": self.end, "edus": list(self.edus)}
        return place | {"size": self.size, "text": self.text, "context": self.context}


def check_cap(max_size: int) -> None:
    if not max_size >= 1:
        raise InputError(f"a chunk's cap must be at least 1, not {max_size}")


def chunk(
    doc: Document,
    max_size: int,
    *,
    length: Literal["words", "chars"] | Length = "words",
    context: bool = False,
) -> list[Chunk]:
    """Chunks in order, which between them hold every visible character once. None is over `max_size`.

    `length` counts words, characters, or whatever a function from text to a number counts. With `context`,
    each chunk carries its headings and governing nucleus as far as they fit, and the cap covers them too.
    """
    check_cap(max_size)
    if length == "words":
        count = WordCounter()
        chunks = list(_Chunker(doc, max_size, count, context, count.estimate).chunks())
        if all(own.size <= max_size for own in chunks):  # else a Thai EDU has more words out of its context
            return chunks
    return list(_Chunker(doc, max_size, _length_function(length), context).chunks())


def _length_function(length: str | Length) -> Length:
    if callable(length):
        if not isinstance(result := length(""), Real):
            raise InputError(f"the length function must return a number, not a {type(result).__name__}")
        return length
    if length not in _LENGTHS:
        raise InputError(
            f"unknown length {length!r}: choose words, chars or a function from text to a number"
        )
    return _LENGTHS[length]


class _Chunker:
    """Plans with sums of the pieces' lengths, then measures each chunk whole, as lengths need not add up.

    So the length function reads the text about twice, whatever the cap.
    """

    def __init__(
        self, doc: Document, max_size: int, length: Length, context: bool, estimate: Estimate | None = None
    ) -> None:
        self.doc, self.max_size, self.length = doc, max_size, length
        links = dependencies(doc)
        self.contexts = Contexts(doc) if context else None
        self.pieces = pieces_of(doc, max_size, length, estimate)
        overhead = length("")  # a tokenizer's special tokens
        self.room = max_size - overhead
        self.starts, self.ends = _positions(doc.text, self.pieces, length, overhead)
        arcs = [(link.edu, link.head) for link in links if link.head is not None and not link.added]
        costs = [
            a + b for a, b in zip(_layout_costs(doc, self.pieces), self._severing_costs(arcs), strict=True)
        ]
        self.onward, self.best_stop = self._plan(costs)

    def chunks(self) -> Iterator[Chunk]:
        first = edus_before = 0
        while first < len(self.pieces):
            stop = self.best_stop[first]
            candidate = self._measured(first, stop, edus_before)
            while candidate.size > self.max_size and stop > first + 1:
                stop = self._earlier_stop(first, stop, candidate.size)
                candidate = self._measured(first, stop, edus_before)
            yield candidate
            first, edus_before = stop, candidate.edus[1]

    def _severing_costs(self, arcs: list[tuple[int, int]]) -> list[float]:
        """For a cut before each piece, the relations across it, each by its chance of fitting in a chunk."""
        first_piece, last_piece = [0] * len(self.doc.edus), [0] * len(self.doc.edus)
        for index, piece in enumerate(self.pieces):
            if piece.edu is not None:
                last_piece[piece.edu] = index
                if piece.cut is None:
                    first_piece[piece.edu] = index
        changes = [0.0] * (len(self.pieces) + 1)
        for arc in arcs:
            left, right = first_piece[min(arc)], last_piece[max(arc)]
            if left < right and (size := self.ends[right] - self.starts[left]) < self.room:
                weight = 1 - size / self.room
                changes[left + 1] += weight
                changes[right + 1] -= weight
        return list(accumulate(changes[:-1]))

    def _plan(self, costs: list[float]) -> tuple[list[float], list[int]]:
        """For each piece, the least cost of a cut before it and of all later cuts, and where the next is."""
        count = len(self.pieces)
        onward, best_stop = [0.0] * (count + 1), [count] * count
        stops: deque[int] = deque()  # those in reach that no nearer stop beats, the cheapest first
        for first in reversed(range(count)):
            while stops and onward[stops[-1]] > onward[first + 1] + 1e-9:
                stops.pop()
            stops.append(first + 1)
            while len(stops) > 1 and self.ends[stops[0] - 1] - self.starts[first] > self.room:
                stops.popleft()
            best_stop[first] = stops[0]
            onward[first] = costs[first] + onward[stops[0]]
        return onward, best_stop

    def _earlier_stop(self, first: int, stop: int, size: int) -> int:
        """The cheapest stop that should fit, given that the pieces up to `stop` turned out to have `size`."""
        planned = self.ends[stop - 1] - self.starts[first]
        fitting = max(planned - (size - self.max_size), planned * self.max_size / size / 2)
        reach = bisect_right(self.ends, self.starts[first] + fitting, first + 1, stop - 1)
        return min(range(reach, first, -1), key=self.onward.__getitem__)

    def _measured(self, first: int, stop: int, edus_before: int) -> Chunk:
        pieces = self.pieces[first:stop]
        edus = [piece.edu for piece in pieces if piece.edu is not None]
        touched = (edus[0], edus[-1] + 1) if edus else (edus_before, edus_before)
        result = Chunk(pieces[0].start, pieces[-1].end, self.doc.text, touched)
        if self.contexts:
            self._add_context(result, self.contexts)
        result.size = self.length(result.text_with_context)
        if result.size > self.max_size and len(pieces) == 1:
            return Chunk(result.start, result.end, result.source, touched, self.length(result.text))
        return result

    def _add_context(self, result: Chunk, contexts: Contexts) -> None:
        """Context may take half the cap. The nucleus gives way first, and then the outer headings."""
        result.headings = contexts.headings(result.start)
        result.nucleus = contexts.nucleus(*result.edus, unless_in=result.headings)
        while (result.nucleus or result.headings) and self.length(result.context) > self.max_size / 2:
            if result.nucleus:
                result.nucleus = Spans()
            else:
                result.headings = result.headings[1:]


def _positions(text: str, pieces: list[Piece], length: Length, overhead: int) -> tuple[list[int], list[int]]:
    """Where each piece starts and ends, if the lengths of the pieces and of the gaps between them add up."""
    two_letters = 2 * length("a") - overhead

    @cache
    def gap_size(gap: str) -> int:
        """Measured between letters, since a tokenizer may join a space to the word after it."""
        return max(0, length(f"a{gap}a") - two_letters)

    starts, ends = [], []
    position, reached = 0, pieces[0].start if pieces else 0
    for piece in pieces:
        position += gap_size(text[reached : piece.start])
        starts.append(position)
        position += max(0, piece.size - overhead)
        ends.append(position)
        reached = piece.end
    return starts, ends


def _layout_costs(doc: Document, pieces: list[Piece]) -> list[float]:
    """For a cut before each piece, the cost of parting a sentence, a paragraph or a heading and its text."""
    offsets = [piece.start for piece in pieces]
    sentence_of, paragraph_of = holders(doc.sentences, offsets), holders(doc.paragraphs, offsets)
    headings = {index for index, paragraph in enumerate(doc.paragraphs) if paragraph.kind == "heading"}
    costs = [0.0] if pieces else []
    for index, (before, piece) in enumerate(pairwise(pieces), 1):
        cost = ANY_CUT + (piece.cut or 0)
        if before.edu is not None and paragraph_of[index - 1] in headings:
            cost += AFTER_HEADING
        if piece.edu is None:
            cost += BEFORE_NON_PROSE
        elif before.edu is not None and paragraph_of[index] == paragraph_of[index - 1]:
            cost += INSIDE_PARAGRAPH
            if doc.sentences and sentence_of[index] == sentence_of[index - 1]:
                cost += INSIDE_SENTENCE
        elif paragraph_of[index] in headings:
            cost += BEFORE_HEADING
        costs.append(cost)
    return costs
