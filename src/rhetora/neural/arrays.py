"""Small array functions that decoding and training share."""

import numpy as np


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4, dtype=np.float64)
    return np.log(clipped / (1 - clipped))


def logistic(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(values / 2)


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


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
