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

    With `verbs`, each label has a third, late state, for the words after a unit's first verb phrase. The
    model then knows whether an EDU still waits for its verb. The late states come after all the others.
    """

    labels: tuple[str, ...]
    patterns: tuple[str, ...]
    verbs: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.names)

    def state(self, label: str, begins: bool) -> int:
        place = 2 * self.labels.index(label)
        return place + 1 if begins else place + 2

    def late_state(self, label: str) -> int:
        return 1 + 2 * len(self.labels) + self.labels.index(label)

    @cached_property
    def names(self) -> np.ndarray:
        """The label of each state."""
        late = self.labels if self.verbs else ()
        return np.array(["", *np.repeat(self.labels, 2).tolist(), *late], dtype=object)

    @cached_property
    def begins(self) -> np.ndarray:
        """For each state, whether it begins a unit."""
        return np.isin(np.arange(self.size), [self.state(label, True) for label in self.labels])

    def next_state(self, state: int, label: str) -> int:
        """The state in which a word with `label` continues the unit of a word in `state`."""
        is_late = state > 2 * len(self.labels)
        leaves_verb = self.names[state] in self.verbs and label not in self.verbs
        return self.late_state(label) if is_late or leaves_verb else self.state(label, False)

    @cached_property
    def allowed(self) -> np.ndarray:
        """Whether the row's state may be followed by the column's."""
        patterns = [pattern.split("-") for pattern in self.patterns]
        steps = {step for pattern in patterns for step in pairwise(pattern)}
        firsts = [EDGE, *(self.state(pattern[0], True) for pattern in patterns)]
        lasts = {pattern[-1] for pattern in patterns}
        allowed = np.zeros((self.size, self.size), dtype=bool)
        for state, name in enumerate(self.names):
            allowed[state, firsts] = state == EDGE or name in lasts
            for label in self.labels:
                if label == name or (name, label) in steps:
                    allowed[state, self.next_state(state, label)] = True
        return allowed


# The tables leave out prepositions, and the auxiliaries and modifiers that follow an object.
PHRASE = Shape(
    (*NOUN_PARTS, *VERB_PARTS, "Marker", "Prep"),
    (*NOUN_PHRASES, *VERB_PHRASES, "Marker", "Prep", "Aux2-M", "M-Aux2"),
)

_MARKED = [f"Marker-{first}" for first in ("S", "O", "I", "N", "Prep", *VERBS)]
_SERIAL = [f"{before}-{verb}" for verb in VERBS for before in (*VERBS, "O", "N")]
_ADJUNCTS = [f"{before}-{after}" for before in ("S", "O", "I", "N", *VERBS) for after in ("Prep", "Marker")]
_AFTER_PREP = [
    f"{phrase}-{after}" for phrase in ("Prep", "Prep-PrepNoun") for after in ("S", "Prep", "Marker", *VERBS)
]
# Running text also has markers, serial verbs, adjuncts, omitted objects and subjects cut off by a relative.
# A preposition's noun has a label of its own, so that no noun is taken for one without a preposition.
EDU = Shape(
    ("S", "O", "I", "N", *VERBS, "Marker", "Prep", "PrepNoun"),
    (
        *EDU_PATTERNS,
        *_MARKED,
        *_SERIAL,
        *_ADJUNCTS,
        *_AFTER_PREP,
        "Prep-PrepNoun",
        "N-S",
        "Vt-S",
        "Vi-N",
        "O-N",
    ),
    VERBS,
)

# What the EDU model sees of a word, besides its phrase state. A marker is `certain` if it is never anything
# else. ให้ straight after a noun is an `adjunct`, which in the paper's examples starts no EDU.
WORD_CLASSES = ("plain", "preverbal", "certain", "ambiguous", "adjunct")
