"""A model's trained weights on disk: in half precision, or with a byte for each number of a large matrix."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from rhetora.core.files import atomic
from rhetora.neural.config import unreadable
from rhetora.store.manifest import WEIGHTS

_SCALES = ":scales"
_FEWEST_FOR_BYTES = 4096


def write_weights(folder: Path, weights: Mapping[str, np.ndarray], *, in_bytes: bool = False) -> None:
    """With `in_bytes`, each row of a matrix, or each column if those are longer, gets a scale."""
    stored = {}
    for name, array in weights.items():
        if in_bytes and array.ndim == 2 and array.size >= _FEWEST_FOR_BYTES:
            peaks = np.abs(array).max(axis=int(array.shape[1] >= array.shape[0]), keepdims=True)
            stored[name + _SCALES] = scales = np.maximum(peaks, 1e-12, dtype=np.float32) / 127
            stored[name] = np.rint(array / scales).astype(np.int8)
        else:
            stored[name] = array.astype(np.float16)
    with atomic(folder / WEIGHTS) as path:
        path.write_bytes(save(stored))


def read_weights(folder: Path) -> dict[str, np.ndarray]:
    """The weights in single precision. Raises `ModelError` if their file is missing or damaged."""
    try:
        stored = load_file(folder / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise unreadable(folder / WEIGHTS, error) from error
    return {
        name: array.astype(np.float32) * stored.get(name + _SCALES, 1)
        for name, array in stored.items()
        if not name.endswith(_SCALES)
    }
