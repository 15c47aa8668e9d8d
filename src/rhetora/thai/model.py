"""A trained Thai model, and its folder: `config.json`, `vocabulary.json.gz` and `weights.npz`."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from rhetora.core.errors import ModelError
from rhetora.core.files import StrPath
from rhetora.store.manifest import Manifest, read_manifest, reading, writing
from rhetora.thai.features import BITS, TEMPLATES
from rhetora.thai.grammar import EDU, PHRASE, WORD_CLASSES
from rhetora.thai.hmm import Hmm, symbol_count
from rhetora.thai.senses import SENSE_BITS, SENSES
from rhetora.thai.tags import TAGS
from rhetora.thai.vocabulary import SHIPPED, Vocabulary, shipped_vocabulary
from rhetora.thai.words import Tokenizer

_FORMAT_1_TEMPLATES = "25bdcffb3128ffe9"  # the digest that folders of format 1 do not record
_FORMAT_1_EDU_EMISSIONS = (19, 47)
HEADS = ("clause", "sentence", "marker")
SHAPES = {
    "phrase_transitions": (PHRASE.size, PHRASE.size),
    "phrase_emissions": (PHRASE.size, symbol_count(len(TAGS))),
    "edu_transitions": (EDU.size, EDU.size),
    "edu_emissions": (EDU.size, symbol_count(len(WORD_CLASSES) * PHRASE.size)),
    "classifier": (2**BITS, len(HEADS)),
    "senses": (2**SENSE_BITS, len(SENSES)),
}


@dataclass
class ThaiModel:
    """`classifier` has a column of hashed logistic weights for each of `HEADS`, `senses` one per sense."""

    name: str
    vocabulary: Vocabulary
    phrase_hmm: Hmm
    edu_hmm: Hmm
    classifier: np.ndarray
    senses: np.ndarray

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.vocabulary)

    def save(self, folder: StrPath) -> None:
        settings = {"name": self.name, "templates": _templates_digest()}
        with writing(folder, Manifest("parser", "thai", ["th"], settings)) as scratch:
            self.vocabulary.save(scratch)
            np.savez_compressed(
                scratch / "weights.npz",
                phrase_transitions=self.phrase_hmm.transitions,
                phrase_emissions=self.phrase_hmm.emissions,
                edu_transitions=self.edu_hmm.transitions,
                edu_emissions=self.edu_hmm.emissions,
                classifier=self.classifier.astype(np.float16),
                senses=self.senses.astype(np.float16),
            )

    @classmethod
    def load(cls, folder: StrPath = SHIPPED) -> ThaiModel:
        """The model in a folder. Raises `ModelError` if it is damaged, or was trained on other features."""
        folder = Path(folder)
        settings = read_manifest(folder, "parser", engine="thai").settings
        if settings.get("templates", _FORMAT_1_TEMPLATES) != _templates_digest():
            raise ModelError(
                f"{folder}: was trained with other feature templates than this version of Rhetora has; "
                "train it again"
            )
        vocabulary = shipped_vocabulary() if folder == SHIPPED else Vocabulary.load(folder)
        path = folder / "weights.npz"
        with reading(path), path.open("rb") as file, np.load(file) as stored:
            arrays = {name: stored[name].astype(np.float32) for name in SHAPES}
            if arrays["edu_emissions"].shape == _FORMAT_1_EDU_EMISSIONS:
                arrays |= _widened(arrays["edu_transitions"], arrays["edu_emissions"])
            for name, shape in SHAPES.items():
                if arrays[name].shape != shape:
                    raise ValueError(f"{name} has the shape {arrays[name].shape}, not {shape}")
        return cls(
            settings.get("name", folder.name),
            vocabulary,
            Hmm(PHRASE, arrays["phrase_transitions"], arrays["phrase_emissions"]),
            Hmm(EDU, arrays["edu_transitions"], arrays["edu_emissions"]),
            arrays["classifier"],
            arrays["senses"],
        )


def _widened(transitions: np.ndarray, emissions: np.ndarray) -> dict[str, np.ndarray]:
    """A format-1 EDU model with the same paths: no step leads to a new state, and word classes are alike."""
    added = EDU.size - len(emissions)
    shared = np.tile(emissions[:, 1:], len(WORD_CLASSES)) / len(WORD_CLASSES)
    return {
        "edu_transitions": np.pad(transitions, (0, added)),
        "edu_emissions": np.pad(np.hstack([emissions[:, :1], shared]), [(0, added), (0, 0)]),
    }


def _templates_digest() -> str:
    """A weight's index is a hash of its template's position and columns, so any change spoils them all."""
    return hashlib.sha256(repr(TEMPLATES).encode()).hexdigest()[:16]
