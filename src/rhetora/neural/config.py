"""A neural model's settings: its shape, its labels and its calibration."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from rhetora.core.errors import ModelError
from rhetora.neural.arrays import log_odds, logistic
from rhetora.store.manifest import MANIFEST, Manifest, read_manifest, reading

TOKENIZER = "tokenizer.json"


@dataclass
class Config:
    name: str
    encoder: str
    languages: list[str] = field(default_factory=lambda: ["en"])
    architecture: dict[str, Any] | None = None  # the encoder's settings, if the folder holds all of it
    packed_embeddings: bool = False  # the export has four bits for each number of their table, not eight
    layers: int | None = None  # of the encoder, from the bottom; None keeps them all
    adapter_rank: int = 0  # above 0, the encoder is frozen and only its adapters are stored
    encoder_digest: str | None = None  # of the frozen weights that the adapters were trained on
    encoder_revision: str | None = None  # their commit on the hub; None takes the newest
    attention_layers: int = 2  # over the EDUs, after the BiLSTM
    width: int = 384  # of EDU vectors
    window: int = 128  # subwords that the encoder reads at once
    margin: int = 8  # subwords on each side of a window that are context only
    line_breaks: bool = False  # the encoder is told where a line starts inside a paragraph
    causes: bool = False  # it has the heads that find causes stated inside a sentence
    prefix: list[int] = field(default_factory=list)  # special subwords before each window
    suffix: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # nuclearity and relation: "NS:causal-cause"
    senses: list[str] = field(default_factory=list)
    inserted: list[str] = field(default_factory=list)  # connectives that can stand for an implicit relation
    inserted_by_sense: dict[str, list[str]] = field(default_factory=dict)
    sense_counts: dict[str, dict[str, int]] = field(default_factory=dict)  # by explicit connective
    openers: list[str] = field(default_factory=list)  # first halves of paired connectives
    temperatures: dict[str, float] = field(default_factory=dict)  # divide each type's sense logits
    calibration: dict[str, list[float]] = field(default_factory=dict)  # slope and intercept on the log-odds

    def calibrate(self, kind: str, probabilities: np.ndarray) -> list[float]:
        """Confidences for `nodes`, or for relations of a type such as `explicit`, from raw probabilities."""
        slope, intercept = self.calibration.get(kind, (1.0, 0.0))
        return logistic(slope * log_odds(probabilities) + intercept).round(3).tolist()

    def save(self, folder: Path) -> None:
        settings = asdict(self)
        Manifest("parser", "neural", settings.pop("languages"), settings).write(folder)

    @classmethod
    def load(cls, folder: Path) -> Config:
        """The settings in a folder's manifest. Raises `ModelError` unless they are a neural model's."""
        manifest = read_manifest(folder, "parser", engine="neural")
        with reading(folder / MANIFEST):
            config = msgspec.convert({**manifest.settings, "languages": manifest.languages}, cls)
            if not 0 <= 2 * config.margin < config.window:
                raise ValueError("the window is no wider than its margins")
        return config


def unreadable(path: Path, error: Exception) -> ModelError:
    if not path.exists():
        return ModelError(f"{path}: missing model file")
    return ModelError(f"{path}: damaged model file ({' '.join(str(error).split())[-120:]})")
