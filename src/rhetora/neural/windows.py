"""Overlapping windows of subwords, so that the encoder's time grows in step with the text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rhetora.neural.config import Config
from rhetora.neural.subwords import Subwords


class Windows(NamedTuple):
    ids: np.ndarray  # [windows, length]
    shapes: np.ndarray  # [windows, length]
    mask: np.ndarray  # [windows, length]; all ones when the windows come from one passage
    keep: np.ndarray  # [subwords]: where, in the flattened windows, each subword has the most context


def cut_windows(passages: Sequence[Subwords], config: Config) -> Windows:
    """Windows over each passage, as few and as short as the configuration allows."""
    plans = [_plan(len(passage), config) for passage in passages]
    lead, trail = len(config.prefix), len(config.suffix)
    width = lead + max(length for _, length in plans) + trail
    ids, shapes, mask = np.zeros((3, sum(len(starts) for starts, _ in plans), width), np.int64)
    ids[:, :lead] = config.prefix
    keep, row = [], 0
    for passage, (starts, length) in zip(passages, plans, strict=True):
        rows, end = slice(row, row + len(starts)), lead + length
        places = starts[:, None] + np.arange(length)
        ids[rows, lead:end], shapes[rows, lead:end] = passage.ids[places], passage.shapes[places]
        ids[rows, end : end + trail] = config.suffix
        mask[rows, : end + trail] = 1
        subwords = np.arange(len(passage))
        owner = ((starts[:-1] + length + starts[1:]) // 2).searchsorted(subwords, "right")
        keep.append((row + owner) * width + lead + subwords - starts[owner])
        row = rows.stop
    return Windows(ids, shapes, mask, np.concatenate(keep))


def _plan(count: int, config: Config) -> tuple[np.ndarray, int]:
    longest = config.window
    if count <= longest:
        return np.zeros(1, np.int64), count
    overlap = 2 * config.margin
    number = -(-(count - overlap) // (longest - overlap))
    length = -(-(count + overlap * (number - 1)) // number)
    return np.arange(number) * (count - length) // (number - 1), length
