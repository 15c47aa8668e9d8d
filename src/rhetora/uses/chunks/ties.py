"""What a cut severs: the tree's relations, and the repeats of a word."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise

from rhetora.core.document import Document
from rhetora.uses.chunks.pieces import Gauge, Piece
from rhetora.uses.cues import bare_words, cues_of, lowered, term_of
from rhetora.uses.dependencies import dependencies

# The most that one tie costs, in the units of `costs`. It costs less as its two ends near the cap.
EACH_RELATION = 2.0
EACH_REPEAT = 0.5
BURST = 50  # a repeat counts in full if it comes this many times sooner than its word's average


def severing_costs(doc: Document, pieces: list[Piece], gauge: Gauge, room: int) -> list[float]:
    """For a cut before each piece, the ties across it, each by its chance of fitting in a chunk."""
    changes = [0.0] * (len(pieces) + 1)
    for ties in (_relations(doc, pieces), _repeats(doc, pieces, gauge, room)):
        for left, right, weight in ties:
            if left < right and (size := gauge.size(left, right + 1)) < room:
                changes[left + 1] += weight * (1 - size / room)
                changes[right + 1] -= weight * (1 - size / room)
    return list(accumulate(changes[:-1]))


def _relations(doc: Document, pieces: list[Piece]) -> Iterator[tuple[int, int, float]]:
    first_piece, last_piece = [0] * len(doc.edus), [0] * len(doc.edus)
    for index, piece in enumerate(pieces):
        if piece.edu is not None:
            last_piece[piece.edu] = index
            if piece.cut is None:
                first_piece[piece.edu] = index
    for link in dependencies(doc) if doc.tree else ():
        if link.head is not None and not link.added:
            yield first_piece[min(link.edu, link.head)], last_piece[max(link.edu, link.head)], EACH_RELATION


def _repeats(doc: Document, pieces: list[Piece], gauge: Gauge, room: int) -> Iterator[tuple[int, int, float]]:
    """From each use of a topic word in the prose to the next. A word that is everywhere ties nothing."""
    function_words = cues_of(doc).function_words
    uses: dict[str, list[int]] = {}
    for index, piece in enumerate(pieces):
        if piece.edu is not None:
            for word in lowered(bare_words(doc.text[piece.start : piece.end])):
                if word not in function_words:
                    uses.setdefault(term_of(word), []).append(index)
    for indices in uses.values():
        usual_gap = gauge.ends[-1] / len(indices)
        for left, right in pairwise(indices):
            if left < right and 0 < (gap := gauge.size(left, right + 1)) < min(room, usual_gap):
                yield left, right, EACH_REPEAT * min(1.0, math.log(usual_gap / gap, BURST))
