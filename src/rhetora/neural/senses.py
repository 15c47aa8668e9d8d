"""From the sense head's logits to named senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rhetora.core.senses import sense_at
from rhetora.neural.arrays import likeliest_group, masks, softmax
from rhetora.neural.config import Config

PRIOR_WEIGHT = 0.3  # of a connective's habits in the training data, beside what the network reads in the text
_UNSEEN = 0.05  # the count given to a sense that a connective never had
_BACKWARD, _FORWARD = "Comparison.Concession.Arg1-as-denier", "Comparison.Concession.Arg2-as-denier"


class Sense(NamedTuple):
    name: str
    probability: float
    inserted_connective: str | None


class SenseInventory:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._rows = {word: row for row, word in enumerate(config.sense_counts, 1)}
        counts = [
            [own.get(sense, 0) for sense in config.senses] for own in ({}, *config.sense_counts.values())
        ]
        self._priors = PRIOR_WEIGHT * np.log(np.array(counts, np.float32) + _UNSEEN)
        self._deniers = {
            word for word, own in config.sense_counts.items() if own.get(_FORWARD, 0) > own.get(_BACKWARD, 0)
        }
        self._groups = masks([sense_at(sense, 2) for sense in config.senses])
        self._fits = np.array(
            [
                [word in config.inserted_by_sense.get(sense, ()) for word in config.inserted]
                for sense in config.senses
            ]
        )

    def probabilities(self, logits: np.ndarray, connectives: Sequence[str]) -> np.ndarray:
        """`connectives` has each relation's `connective_key`, which is empty if it is implicit."""
        priors = self._priors[[self._rows.get(word, 0) for word in connectives]]
        kinds = ("explicit" if word else "implicit" for word in connectives)
        temperatures = np.array([self._config.temperatures.get(kind, 1.0) for kind in kinds])
        return self._directed(softmax((logits + priors) / temperatures[:, None]), connectives)

    def _directed(self, chances: np.ndarray, connectives: Sequence[str]) -> np.ndarray:
        """A connective that mostly opens a concession's denial, as `however` does, always opens it.

        GUM's senses were converted from its trees, and point backwards wherever Arg2 is the satellite.
        """
        senses = self._config.senses
        if _BACKWARD in senses and _FORWARD in senses:
            rows = [row for row, word in enumerate(connectives) if word in self._deniers]
            chances[rows, senses.index(_FORWARD)] += chances[rows, senses.index(_BACKWARD)]
            chances[rows, senses.index(_BACKWARD)] = 0
        return chances

    def choose(self, chances: np.ndarray, inserted_logits: np.ndarray) -> list[Sense]:
        """The likeliest sense in the likeliest second-level group, whose directions pool their votes."""
        best = (chances * likeliest_group(chances, self._groups)).argmax(axis=1)
        words: list[str | None] = [None] * len(best)
        if self._config.inserted:
            fits = self._fits[best]
            columns = np.where(fits, inserted_logits, -np.inf).argmax(axis=1).tolist()
            words = [
                self._config.inserted[n] if fit else None
                for n, fit in zip(columns, fits.any(axis=1), strict=True)
            ]
        names = [self._config.senses[sense] for sense in best.tolist()]
        return list(map(Sense, names, chances[np.arange(len(best)), best].tolist(), words, strict=True))
