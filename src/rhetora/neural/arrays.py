"""Small array functions that decoding and training share."""

from collections.abc import Sequence

import numpy as np


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4, dtype=np.float64)
    return np.log(clipped / (1 - clipped))


def logistic(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(values / 2)


def softmax(logits: np.ndarray) -> np.ndarray:
    logits = np.asfortranarray(logits)  # numpy is up to eight times slower along short rows that lie together
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def likeliest_group(chances: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each row, a mask of the columns in its likeliest group. `groups` has one such mask a row.

    einsum keeps to this thread, where a matrix product would set BLAS spinning on every core.
    """
    return groups[np.einsum("nc,gc->ng", chances, groups).argmax(axis=1)]


def masks(names: Sequence[str]) -> np.ndarray:
    """For each distinct name, a row with ones at its places."""
    return (np.unique(names)[:, None] == np.array(names)).astype(np.float32)


def ranges(starts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of several ranges end to end, and for each number the index of its range."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(owners)) + (starts - sizes.cumsum() + sizes)[owners], owners


def group_softmax(logits: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """A softmax within each group. Logits are assumed to be far from overflowing a double."""
    powers = np.exp(logits, dtype=np.float64)
    return powers / np.bincount(owners, powers)[owners]


def even_cuts(places: np.ndarray, strengths: np.ndarray, total: int, longest: int) -> list[int]:
    """Edges that divide `total` into parts of similar size, each at the strongest of the `places` nearby.

    A part is longer than `longest` only where there is no place to cut it.
    """
    edges = [0]
    while (left := total - edges[-1]) > longest:
        aim = edges[-1] + left / -(-left // (longest * 0.75))
        low, high = places.searchsorted([edges[-1] + longest // 4, edges[-1] + longest])
        if low == len(places):
            break
        nearby = slice(low, max(high, low + 1))
        best = np.argmax(strengths[nearby] - abs(places[nearby] - aim) / longest)
        edges.append(int(places[nearby][best]))
    return [*edges, total]
