"""A teacher's probabilities, carried in a document's `meta` from `rhetora teach` to `rhetora train`."""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np

from rhetora.neural.config import Config
from rhetora.training.targets.examples import TrainingExample

KEY = "soft_targets"
SHARE = 0.6  # of each target that is the teacher's; the rest is the document's own label


def pack(config: Config, **probabilities: np.ndarray) -> dict[str, Any]:
    """Each array as one byte a probability, with the names of the columns."""
    packed = {
        name: b64encode(np.rint(255 * values).astype(np.uint8).tobytes()).decode()
        for name, values in probabilities.items()
    }
    return {"label_names": config.labels, "sense_names": config.senses, **packed}


def soften(example: TrainingExample, packed: dict[str, Any], config: Config) -> None:
    """Mix the teacher's probabilities into the targets. Raises ValueError or KeyError if they do not fit."""

    def unpacked(name: str) -> np.ndarray:
        return np.frombuffer(b64decode(packed[name]), np.uint8) / np.float32(255)

    def mix(targets: np.ndarray, name: str, columns: tuple[list[str], list[str]] | None = None) -> None:
        taught = unpacked(name)
        if columns:
            theirs, ours = columns
            taught = taught.reshape(len(targets), len(theirs)) @ (np.array(theirs)[:, None] == np.array(ours))
        targets += SHARE * (taught.reshape(targets.shape) - targets)

    mix(example.splits, "splits")
    mix(example.labels, "labels", (packed["label_names"], config.labels))
    if example.links is not None and "links" in packed:
        mix(example.links[1:], "links")
        mix(example.relations.senses, "senses", (packed["sense_names"], config.senses))
    if example.causes and "causes" in packed:
        example.causes.chances[:] = unpacked("causes")
