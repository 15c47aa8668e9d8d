"""Lists and settings among the arrays of an `.npz` file, which is never a pickle."""

import json
from typing import Any

import numpy as np


def pack(value: object) -> np.ndarray:
    """JSON as an array of bytes: numpy's own string arrays pad each string to the length of the longest."""
    return np.frombuffer(json.dumps(value, separators=(",", ":")).encode(), dtype=np.uint8)


def unpack(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
