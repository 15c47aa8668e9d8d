"""A trained Thai model, and its folder: `config.json`, `vocabulary.json.gz` and `weights.npz`."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from rhetora.core.files import StrPath, atomic
from rhetora.thai.features import BITS
from rhetora.thai.grammar import EDU, PHRASE
from rhetora.thai.hmm import Hmm, symbol_count
from rhetora.thai.senses import SENSE_BITS, SENSES
from rhetora.thai.tags import TAGS
from rhetora.thai.vocabulary import SHIPPED, Vocabulary, reading_model, shipped_vocabulary
from rhetora.thai.words import Tokenizer

FORMAT = 1
HEADS = ("clause", "sentence", "marker")
SHAPES = {
    "phrase_transitions": (PHRASE.size, PHRASE.size),
    "phrase_emissions": (PHRASE.size, symbol_count(len(TAGS))),
    "edu_transitions": (EDU.size, EDU.size),
    "edu_emissions": (EDU.size, symbol_count(PHRASE.size)),
    "classifier": (2**BITS, len(HEADS)),
    "senses": (2**SENSE_BITS, len(SENSES)),
}


@dataclass
class Model:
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
        config = {"format": FORMAT, "language": "th", "name": self.name}
        with atomic(folder) as scratch:
            scratch.mkdir()
            (scratch / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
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
    def load(cls, folder: StrPath = SHIPPED) -> "Model":
        with reading_model(folder):
            return cls._read(Path(folder))

    @classmethod
    def _read(cls, folder: Path) -> "Model":
        config = json.loads((folder / "config.json").read_bytes())
        if (config["language"], config["format"]) != ("th", FORMAT):
            raise ValueError(f'config.json must have "language": "th" and "format": {FORMAT}')
        vocabulary = shipped_vocabulary() if folder == SHIPPED else Vocabulary.load(folder)
        with (folder / "weights.npz").open("rb") as file, np.load(file) as stored:
            arrays = {name: stored[name].astype(np.float32) for name in SHAPES}
        for name, shape in SHAPES.items():
            if arrays[name].shape != shape:
                raise ValueError(f"{name} has the shape {arrays[name].shape}, not {shape}")
        return cls(
            config["name"],
            vocabulary,
            Hmm(PHRASE, arrays["phrase_transitions"], arrays["phrase_emissions"]),
            Hmm(EDU, arrays["edu_transitions"], arrays["edu_emissions"]),
            arrays["classifier"],
            arrays["senses"],
        )
