"""A model's `config.json`: its shape, its labels and its calibration."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from types import GenericAlias
from typing import get_origin

import numpy as np

from rhetora.core.errors import ModelError
from rhetora.core.files import atomic
from rhetora.neural.arrays import log_odds, logistic

FORMAT = 1
WEIGHTS = "weights.safetensors"  # what training stores, and what the ONNX graphs are exported from


@dataclass
class Config:
    name: str
    encoder: str
    format: int = FORMAT
    language: str = "en"
    layers: int | None = None  # of the encoder, from the bottom; None keeps them all
    adapter_rank: int = 0  # above 0, the encoder is frozen and only its adapters are stored
    encoder_digest: str | None = None  # of the frozen weights that the adapters were trained on
    attention_layers: int = 2  # over the EDUs, after the BiLSTM
    width: int = 384  # of EDU vectors
    window: int = 128  # subwords that the encoder reads at once
    margin: int = 8  # subwords on each side of a window that are context only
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
        """Confidences for `nodes`, or for `explicit` or `implicit` relations, from raw probabilities."""
        slope, intercept = self.calibration.get(kind, (1.0, 0.0))
        return logistic(slope * log_odds(probabilities) + intercept).round(3).tolist()

    def _checked(self) -> "Config":
        for item in fields(self):
            kind = get_origin(item.type) if isinstance(item.type, GenericAlias) else item.type
            if not isinstance(getattr(self, item.name), kind):  # type: ignore[arg-type]
                raise TypeError(f"{item.name} has the wrong type")
        if not 0 <= 2 * self.margin < self.window:
            raise ValueError("the window is no wider than its margins")
        return self

    def save(self, folder: Path) -> None:
        with atomic(folder / "config.json") as path:
            path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Config":
        path = folder / "config.json"
        try:
            settings = json.loads(path.read_bytes())
            if settings["format"] > FORMAT:
                raise ModelError(f"{path}: model format {settings['format']} needs a newer Rhetora")
            return cls(**settings)._checked()
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}") from error
        except (ValueError, TypeError, KeyError) as error:
            raise ModelError(f"{path}: not a Rhetora model's configuration ({error})") from error


def unreadable(path: Path, error: Exception) -> ModelError:
    if not path.exists():
        return ModelError(f"{path}: missing model file")
    return ModelError(f"{path}: damaged model file ({' '.join(str(error).split())[-120:]})")
