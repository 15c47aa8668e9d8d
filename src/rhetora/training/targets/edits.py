"""Replacing pieces of an example's text, with its targets following."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rhetora.training.targets.examples import TrainingExample


class Splice(NamedTuple):
    """What stands for `text[start:end]`. An EDU that ends there gains `tail`, and one that starts, `head`."""

    start: int
    end: int
    tail: str = ""
    gap: str = ""
    head: str = ""


def spliced(example: TrainingExample, splices: Sequence[Splice]) -> TrainingExample:
    """The example after splices that are in order and apart. Connectives and causes gain nothing at an edge.

    A line that started at a splice is forgotten if no space is left there.
    """
    if not splices:
        return example
    text, pieces, done = example.text, [], 0
    for start, end, *parts in splices:
        pieces += [text[done:start], *parts]
        done = end
    changed = "".join(pieces) + text[done:]
    bounds = np.cumsum([len(piece) for piece in pieces]).reshape(-1, 4)
    firsts, lasts = np.array([splice[:2] for splice in splices]).T
    counts = np.diff([0, *lasts.tolist(), len(text) + 1])
    shifted = np.arange(len(text) + 1) + np.append(0, bounds[:, 3] - lasts).repeat(counts)
    sizes = lasts - firsts + 1
    touched = np.arange(sizes.sum()) + (lasts + 1 - sizes.cumsum()).repeat(sizes)

    def places(column: int) -> np.ndarray:
        table = shifted.copy()
        table[touched] = bounds[:, column].repeat(sizes)
        return table

    before_tail, after_tail, before_head, after_head = map(places, range(4))
    edus = np.stack([before_head[example.edus[:, 0]], after_tail[example.edus[:, 1]]], axis=1)
    moved = replace(example.moved(changed, after_head, before_tail), edus=edus)
    if example.lines is not None:
        lines = before_head[example.lines].tolist()
        moved.lines = np.array([line for line in lines if changed[line - 1] == " "], np.intp)
    return moved
