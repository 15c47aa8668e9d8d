"""The smallest stretches of text that chunks are made of, each within the cap."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.text.characters import trim
from rhetora.text.scripts import WIDE_STOPS
from rhetora.text.words import word_ranges

Length = Callable[[str], int]
Estimate = Callable[[str, list[tuple[int, int]]], list[int]]

# What a cut costs inside something that is over the cap, in the units of `chunks`: about one relation.
AT_LINE = 10.0
AT_WORD = 20.0
INSIDE_WORD = 100.0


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
    for line in text[start:end].splitlines(keepends=True):
        first, stop = trim(text, start, start + len(line))
        if first < stop:
            yield first, stop, AT_LINE - after_blank + min(first - start, 16) / 8
        after_blank = first == stop
        start += len(line)


def _words(text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """A word after punctuation, or after a space in Thai, is the better place to cut."""
    previous = ""
    for first, stop in word_ranges(text, start, end):
        yield first, stop, AT_WORD - (previous in f".,;:!?،؛؟{WIDE_STOPS}") + (not text[first - 1].isspace())
        previous = text[stop - 1]


def _graphemes(text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """Grapheme clusters, with Thai's leading vowels kept on their consonant where the cap allows."""
    import regex

    for cluster in regex.compile(r"\X").finditer(text, start, end):
        first = cluster.start()
        yield first, cluster.end(), INSIDE_WORD * (3 if text[first - 1] in "เแโใไ" else 1)
