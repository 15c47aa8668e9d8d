"""Causes that a sentence states: each is anchored at a subword, from which a head points to its parts.

The anchor is the first subword of the signal or, where no word signals the cause, of the later side.
Decoding and training both build the head's inputs here.
"""

from typing import NamedTuple

import numpy as np

from rhetora.core.spans import Range
from rhetora.neural.arrays import softmax
from rhetora.neural.network import Array, Network, chunks
from rhetora.neural.subwords import Subwords

# Each kind's sense when Arg2 is the cause, and when it is the effect. A goal or a condition is a cause.
SENSES = (
    ("Contingency.Cause.Reason", "Contingency.Cause.Result"),
    ("Contingency.Purpose.Arg2-as-goal", "Contingency.Purpose.Arg1-as-goal"),
    ("Contingency.Condition.Arg2-as-cond", "Contingency.Condition.Arg1-as-cond"),
    ("Contingency.Negative-condition.Arg2-as-negcond", "Contingency.Negative-condition.Arg1-as-negcond"),
    (None, "Contingency.Cause.NegResult"),
)
POINTERS = 5  # to the subword after the signal, the cause's first and last, and the effect's first and last
REACH = 64  # subwords on each side of the anchor
LEAST_ANCHOR = 0.15

_NEVER = -1e4


class StatedCause(NamedTuple):
    """`signal`, which may be empty, `cause` and `effect` are `[start, end)` ranges."""

    kind: int  # a row of `SENSES`
    probability: float
    signal: Range
    cause: Range
    effect: Range

    def in_text(self, subwords: Subwords, first: int) -> StatedCause:
        """From subwords to offsets in the text. `first` is the number of the first of these subwords."""

        def offsets(start: int, stop: int) -> Range:
            opening = subwords.starts.item(start - first)
            return opening, subwords.ends.item(stop - first - 1) if stop > start else opening

        return StatedCause(*self[:2], offsets(*self.signal), offsets(*self.cause), offsets(*self.effect))


def surroundings(anchors: np.ndarray, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The subwords of each anchor's sentence within reach, and their places from it; 0 is padding.

    `sentences` has the first subword of each sentence, and then the number of subwords.
    """
    owners = sentences.searchsorted(anchors, "right")
    first = np.maximum(sentences[owners - 1], anchors - REACH)[:, None]
    stop = np.minimum(sentences[owners], anchors + REACH + 1)[:, None]
    wanted = first + np.arange((stop - first).max())
    return np.minimum(wanted, stop - 1), (wanted - anchors[:, None] + REACH + 1) * (wanted < stop)


def find_causes(network: Network, states: Array, sentences: np.ndarray) -> list[StatedCause]:
    """The causes in subwords, in the order of their anchors. `sentences` is as for `surroundings`."""
    features, logits = network.run("signals", states)
    chances = softmax(network.numpy(logits))
    everywhere = np.flatnonzero(chances[:, 0] < 1 - LEAST_ANCHOR)
    found = []
    for chunk in chunks(network, len(everywhere)):
        anchors = everywhere[chunk]
        around, places = surroundings(anchors, sentences)
        (pointers,) = network.run("causes", features, anchors, around, places)
        scores = np.log(softmax(network.numpy(pointers).transpose(2, 0, 1)) + 1e-30)
        after = np.where(around >= anchors[:, None], scores[0], _NEVER).argmax(axis=1)
        sides, certainties = _best_sides(scores[1:])
        rows = zip(
            chances[anchors, 1:].argmax(axis=1).tolist(),
            ((1 - chances[anchors, 0]) * certainties).tolist(),
            anchors.tolist(),
            (around[:, :1] + np.column_stack([after, sides])).tolist(),
            strict=True,
        )
        found += [
            StatedCause(kind, chance, (anchor, end), (a, b + 1), (c, d + 1))
            for kind, chance, anchor, (end, a, b, c, d) in rows
        ]
    return found


def _best_sides(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From `[4, anchors, subwords]` log-probabilities, the best two sides that do not overlap.

    Gives the first and last subword of each cause and effect, and how sure it is that they are roughly right.
    """
    forward, forward_scores = _best_in_order(scores)
    backward, backward_scores = _best_in_order(scores[[2, 3, 0, 1]])
    sides = np.where((forward_scores >= backward_scores)[:, None], forward, backward[:, [2, 3, 0, 1]])
    return sides, np.exp(np.maximum(forward_scores, backward_scores) / 8)


def _best_in_order(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best places `a <= b < c <= d`, by Viterbi's method, and their total."""
    first = scores[0]
    second = np.maximum.accumulate(first, axis=1) + scores[1]
    third = np.full_like(first, _NEVER)
    third[:, 1:] = np.maximum.accumulate(second, axis=1)[:, :-1] + scores[2, :, 1:]
    fourth = np.maximum.accumulate(third, axis=1) + scores[3]
    columns, d = np.arange(first.shape[1]), fourth.argmax(axis=1)
    c = np.where(columns <= d[:, None], third, -np.inf).argmax(axis=1)
    b = np.where(columns < c[:, None], second, -np.inf).argmax(axis=1)
    a = np.where(columns <= b[:, None], first, -np.inf).argmax(axis=1)
    return np.column_stack([a, b, c, d]), fourth.max(axis=1)
