"""The smallest stretches of text that chunks are made of, each within the cap."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.text.characters import trim
from rhetora.text.words import word_ranges
from rhetora.uses.cues import SENTENCE_END

Length = Callable[[str], int]
Estimate = Callable[[str, list[tuple[int, int]]], list[int]]

# What a cut costs inside something that is over the cap, in the units of `costs`.
AT_LINE = 10.0
AFTER_STOP = 12.0
AFTER_PAUSE = 27.0
AT_WORD = 30.0
INSIDE_WORD = 200.0
AT_FIRST_LINES = 4.0  # more, so that a table's header and a code fence are not left alone
WITHOUT_SPACE = 3.0  # more, between words that no space parts

_PAUSES = tuple(",;:，、；：،؛")


class Piece(NamedTuple):
    """An EDU, a block that is not prose, or a part of either. `cut` is the cost of a cut before a part."""

    start: int
    end: int
    size: int
    edu: int | None
    cut: float | None = None


def pieces_of(doc: Document, max_size: int, length: Length, estimate: Estimate | None = None) -> list[Piece]:
    """Pieces in order, which between them hold every visible character.

    `estimate` gives many ranges' sizes more cheaply than `length`. Nothing is divided on its word alone.
    """
    text = doc.text
    blocks = list(_blocks(doc))
    guesses = estimate(text, [block[:2] for block in blocks]) if estimate else [math.inf] * len(blocks)
    pieces = []
    for (start, end, edu), guess in zip(blocks, guesses, strict=True):
        piece = Piece(start, end, int(guess) if guess < max_size else length(text[start:end]), edu)
        if piece.size <= max_size:
            pieces.append(piece)
            continue
        parts = [piece]
        for divide in (_lines, _words, _graphemes) if edu is None else (_words, _graphemes):
            parts = [
                smaller
                for part in parts
                for smaller in ([part] if part.size <= max_size else _divided(part, divide, text, length))
            ]
        if (largest := max(parts, key=lambda part: part.size)).size > max_size:
            raise InputError(
                f"the character at {largest.start} has length {largest.size}, over the cap of {max_size}"
            )
        pieces += parts
    return pieces


class Gauge:
    """Where each piece starts and ends, if the lengths of the pieces and of the gaps between them add up."""

    def __init__(self, text: str, pieces: list[Piece], length: Length) -> None:
        self.overhead = length("")  # a tokenizer's special tokens
        two_letters = 2 * length("a") - self.overhead
        # A gap is measured between letters, since a tokenizer may join a space to the word after it.
        self.gap = cache(lambda gap: max(0, length(f"a{gap}a") - two_letters))
        self.starts: list[int] = []
        self.ends: list[int] = []
        position, reached = 0, pieces[0].start if pieces else 0
        for piece in pieces:
            position += self.gap(text[reached : piece.start])
            self.starts.append(position)
            position += max(0, piece.size - self.overhead)
            self.ends.append(position)
            reached = piece.end

    def size(self, first: int, stop: int) -> int:
        return self.ends[stop - 1] - self.starts[first]


def _blocks(doc: Document) -> Iterator[tuple[int, int, int | None]]:
    """The EDUs, the spans that are not prose, and whatever is visible between them."""
    known: list[tuple[int, int, int | None]] = [(edu.start, edu.end, i) for i, edu in enumerate(doc.edus)]
    if doc.non_prose:
        known += [(block.start, block.end, None) for block in doc.non_prose]
        known.sort(key=lambda block: (block[0], block[2] is None))
    text, reached = doc.text, 0
    for start, end, edu in [*known, (len(text), len(text), None)]:
        if start > reached and not text[reached:start].isspace():
            first, stop = trim(text, reached, start)
            if first < stop:
                yield first, stop, None
        if end > max(start, reached):
            yield max(start, reached), end, edu
            reached = end


Divider = Callable[[str, int, int], Iterator[tuple[int, int, float]]]


def _divided(piece: Piece, divide: Divider, text: str, length: Length) -> list[Piece]:
    parts = [
        Piece(start, end, length(text[start:end]), piece.edu, cut)
        for start, end, cut in divide(text, piece.start, piece.end)
    ]
    return [parts[0]._replace(cut=piece.cut), *parts[1:]] if parts else []


def _lines(text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """A line after a blank one, or less indented, is the better place to cut."""
    after_blank = False
    for number, line in enumerate(text[start:end].splitlines(keepends=True)):
        first, stop = trim(text, start, start + len(line))
        if first < stop:
            cost = AT_LINE - after_blank + min(first - start, 16) / 8
            yield first, stop, cost + AT_FIRST_LINES if number < 3 and not after_blank else cost
        after_blank = first == stop
        start += len(line)


def _words(text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """A word after punctuation, or after a space in a script that has few, is the better place to cut."""
    previous = ""
    for first, stop in word_ranges(text, start, end):
        if SENTENCE_END.search(previous):
            cost = AFTER_STOP
        else:
            cost = AFTER_PAUSE if previous.endswith(_PAUSES) else AT_WORD
        yield first, stop, cost if text[first - 1].isspace() else cost + WITHOUT_SPACE
        previous = text[max(first, stop - 8) : stop]


def _graphemes(text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """Grapheme clusters, with Thai's leading vowels kept on their consonant where the cap allows."""
    import regex

    for cluster in regex.compile(r"\X").finditer(text, start, end):
        first = cluster.start()
        yield first, cluster.end(), INSIDE_WORD * (3 if text[first - 1] in "เแโใไ" else 1)
