import numpy as np
import pytest

from rhetora import ModelError
from rhetora.neural.weights import read_weights, write_weights
from rhetora.store.manifest import WEIGHTS


def test_bytes_halve_the_file_and_lose_about_a_hundredth(tmp_path):
    random, sizes = np.random.default_rng(0), []
    shapes = {"up": (900, 8), "down": (8, 900), "bias": (40,)}
    weights = {name: random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    for in_bytes in False, True:
        write_weights(tmp_path, weights, in_bytes=in_bytes)
        sizes.append((tmp_path / WEIGHTS).stat().st_size)
        read = read_weights(tmp_path)
        assert read.keys() == weights.keys()
        assert all(
            np.linalg.norm(read[name] - own) < 0.01 * np.linalg.norm(own) for name, own in weights.items()
        )
    assert sizes[1] < 0.55 * sizes[0]


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / WEIGHTS).write_bytes(b"not weights")
    with pytest.raises(ModelError, match=r"weights\.safetensors: damaged"):
        read_weights(tmp_path)
