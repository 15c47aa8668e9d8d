"""The relation heads' inputs, as index arrays. Decoding and training both build them here.

A relation is anchored at an EDU: the one with its connective or, if it is implicit, the first of its later
argument. Its arguments are sets of EDUs near the anchor.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from rhetora.neural.outline import Outline

BEFORE, AFTER = 15, 8  # EDUs around the anchor that can be in an argument
OFFSETS = np.arange(-BEFORE, AFTER + 1)
SENTENCES_AWAY = 3  # farther sentences are not told apart
NEITHER, ARG1, ARG2 = range(3)
MOST_MEMBERS = 12  # EDUs of an argument that the sense head reads

Arguments = tuple[list[int], list[int]]


def neighbourhoods(
    anchors: np.ndarray, documents: np.ndarray, outline: Outline
) -> tuple[np.ndarray, np.ndarray]:
    """The EDUs around each anchor, and the place of each one's sentence: 0 if it is outside the document.

    `documents` has the first EDU of each document, and then the number of EDUs.
    """
    owners = documents.searchsorted(anchors, "right")
    wanted = anchors[:, None] + OFFSETS
    edus = wanted.clip(documents[owners - 1, None], documents[owners, None] - 1)
    away = (outline.sentences[edus] - outline.sentences[anchors, None]).clip(-SENTENCES_AWAY, SENTENCES_AWAY)
    return edus, (away + SENTENCES_AWAY + 1) * (edus == wanted)


def members(arguments: Sequence[Arguments], width: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """`[relations, 2, width]` EDU indices, and weights that average them."""
    sides = [side[:MOST_MEMBERS] for pair in arguments for side in pair]
    sizes = np.array([len(side) for side in sides], np.int64).reshape(-1, 2, 1)
    used = np.arange(width or sizes.max()) < sizes
    edus = np.zeros(used.shape, np.int64)
    edus[used] = [edu for side in sides for edu in side]
    return edus, (used / sizes).astype(np.float32)


def argument_edus(starts: list[int], ends: list[int], pieces: Sequence[Sequence[Sequence[int]]]) -> Arguments:
    """The EDUs of two arguments given as `[start, end)` pieces. Neither is ever empty.

    An EDU that both touch goes to the one with more of it, unless that would leave the other with nothing.
    """
    shares: list[dict[int, int]] = [{}, {}]
    for share, side in zip(shares, pieces, strict=True):
        for start, end in side:
            first = min(bisect_right(ends, start), len(ends) - 1)
            for edu in range(first, max(bisect_left(starts, end), first + 1)):
                share[edu] = share.get(edu, 0) + max(min(end, ends[edu]) - max(start, starts[edu]), 0)
    one, two = shares
    return (
        [edu for edu in one if one[edu] > two.get(edu, -1)] or list(one),
        [edu for edu in two if two[edu] >= one.get(edu, -1)] or list(two),
    )
