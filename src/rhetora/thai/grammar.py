"""The paper's Tables 1 and 2, and the shapes that they give to the two hidden Markov models."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

NOUN_PHRASES = (
    "H", "H-Mi", "H-Q", "H-D", "H-Mi-Q", "H-Q-Mi", "H-Mi-D", "H-Q-D", "H-D-Q", "H-Mi-Q-D", "H-Mi-D-Q",
    "H-Q-Mi-D", "H-Ma", "H-Mi-Ma", "H-Q-Ma", "H-Ma-Q", "H-D-Ma", "H-Mi-Q-Ma", "H-Q-Mi-Ma", "H-Mi-D-Ma",
    "H-Q-D-Ma", "H-D-Q-Ma", "H-Mi-Q-D-Ma", "H-Mi-D-Q-Ma", "H-Q-Mi-D-Ma",
)  # fmt: skip
VERB_PHRASES = (
    "Nuc", "Nuc-Aux2", "Nuc-M", "Nuc-Aux2-M", "Nuc-M-Aux2",
    "Aux1-Nuc", "Aux1-Nuc-Aux2", "Aux1-Nuc-M", "Aux1-Nuc-Aux2-M", "Aux1-Nuc-M-Aux2",
)  # fmt: skip
EDU_PATTERNS = (
    "Vi", "S-Vi", "Vi-S", "Vt-O", "S-Vt-O", "O-S-Vt",
    "Vtt-O-I", "S-Vtt-O-I", "O-S-Vtt-I", "I-S-Vtt-O", "N", "N-N",
)  # fmt: skip
NOUN_PARTS = ("H", "Mi", "Ma", "Q", "D")
VERB_PARTS = ("Aux1", "Nuc", "Aux2", "M")
VERBS = ("Vi", "Vt", "Vtt")

EDGE = 0  # the state, and the symbol, for the start and end of a paragraph


@dataclass(frozen=True)
class Shape:
    """The states of a model, and the steps between them that its patterns allow.

    Each label has two states: one begins a unit (a phrase or an EDU) and one continues it. A label may
    cover several words, and any unit may follow a finished one, so the model runs over whole paragraphs.
    """

    labels: tuple[str, ...]
    patterns: tuple[str, ...]

    @property
    def size(self) -> int:
        return 1 + 2 * len(self.labels)

    def state(self, label: str, begins: bool) -> int:
        return 1 + 2 * self.labels.index(label) + (not begins)

    @cached_property
    def begins(self) -> np.ndarray:
        """For each state, whether it begins a unit."""
        return np.arange(self.size) % 2 == 1

    @cached_property
    def names(self) -> np.ndarray:
        """The label of each state."""
        return np.array(["", *np.repeat(self.labels, 2).tolist()], dtype=object)

    @cached_property
    def allowed(self) -> np.ndarray:
        """Whether the row's state may be followed by the column's."""
        patterns = [pattern.split("-") for pattern in self.patterns]
        steps = {step for pattern in patterns for step in pairwise(pattern)}
        firsts = [EDGE, *(self.state(pattern[0], True) for pattern in patterns)]
        allowed = np.zeros((self.size, self.size), dtype=bool)
        lasts = np.isin(self.names, ["", *(pattern[-1] for pattern in patterns)])
        allowed[np.flatnonzero(lasts)[:, None], firsts] = True
        for before, after in steps | {(label, label) for label in self.labels}:
            allowed[self.names == before, self.state(after, False)] = True
        return allowed


# The tables leave out prepositions, and the auxiliaries and modifiers that follow an object.
PHRASE = Shape(
    (*NOUN_PARTS, *VERB_PARTS, "Marker", "Prep"),
    (*NOUN_PHRASES, *VERB_PHRASES, "Marker", "Prep", "Aux2-M", "M-Aux2"),
)

_MARKED = [f"Marker-{first}" for first in ("S", "O", "I", "N", "Prep", *VERBS)]
_SERIAL = [f"{before}-{verb}" for verb in VERBS for before in (*VERBS, "O", "N", "Prep")]
_ADJUNCTS = [f"{before}-{after}" for before in ("S", "O", "I", "N", *VERBS) for after in ("Prep", "Marker")]
# Running text also has markers, serial verbs, adjuncts, omitted objects and subjects cut off by a relative.
EDU = Shape(
    ("S", "O", "I", "N", *VERBS, "Marker", "Prep"),
    (*EDU_PATTERNS, *_MARKED, *_SERIAL, *_ADJUNCTS, "Prep-S", "Prep-Marker", "N-S", "Vt-S", "Vi-N", "O-N"),
)
