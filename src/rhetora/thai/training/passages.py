"""Training text with its labels, first as offsets and then as one target for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rhetora.core.document import Document
from rhetora.core.spans import Paragraph
from rhetora.text.given import layout_of
from rhetora.text.layout import Layout
from rhetora.text.view import View
from rhetora.thai.grammar import EDU, PHRASE
from rhetora.thai.markers import MARKERS
from rhetora.thai.words import ThaiWords, Tokenizer

UNKNOWN = -1


@dataclass
class LabelledText:
    """A text and the offsets at which clauses, sentences and connectives start. `None`: not annotated.

    `states` has, for a treebank's words, the offset and the states of the phrase and EDU models.
    `only_at_spaces`: nothing is known of the words that follow no space.
    """

    text: str
    clauses: Sequence[int]
    sentences: Sequence[int] | None = None
    connectives: Sequence[int] | None = None
    states: list[tuple[int, int, int]] = field(default_factory=list)
    layout: Layout | None = None
    weight: float = 1.0
    only_at_spaces: bool = False

    @classmethod
    def of(cls, document: Document) -> LabelledText:
        explicit = document.relations.filter(type="explicit")
        return cls(
            document.text,
            [edu.start for edu in document.edus],
            [sentence.start for sentence in document.sentences] or None,
            [piece.start for relation in explicit for piece in relation.connective] or None,
            layout=layout_of(document),
        )


@dataclass
class LabelledWords:
    """`targets` has a row for each word and a column for each of `model.HEADS`: 1, 0 or `UNKNOWN`.

    `begins` marks the clause starts, and `states` has the gold phrase and EDU states if they are known.
    """

    words: ThaiWords
    begins: np.ndarray
    targets: np.ndarray
    states: np.ndarray | None
    weight: float


def to_example(passage: LabelledText, tokenizer: Tokenizer) -> LabelledWords:
    """Words are cut as at parse time, so a boundary inside one is not learnt from."""
    text = passage.text
    view = View(text, passage.layout or Layout([Paragraph(0, len(text), text)]))
    words = tokenizer(view)

    def flags(offsets: Sequence[int]) -> np.ndarray:
        places = view.locate(offsets)
        return np.isin(words.starts, places) | (np.isin(words.starts - 1, places) & words.spaced)

    begins = flags(passage.clauses) | words.opens
    targets = np.full((len(words), 3), UNKNOWN)
    open_to_choice = words.can_start & ~words.opens
    if passage.only_at_spaces:
        open_to_choice &= words.spaced
    targets[open_to_choice, 0] = begins[open_to_choice]
    if passage.sentences is not None:
        asked = open_to_choice & begins & words.spaced
        targets[asked, 1] = flags(passage.sentences)[asked]
    markers = [MARKERS.get(key) for key in words.keys]
    ambiguous = np.array([bool(marker and marker.ambiguous) for marker in markers], dtype=bool)
    linker = np.array([bool(marker and not marker.sense) for marker in markers], dtype=bool)
    asked = ambiguous & linker & open_to_choice
    targets[asked, 2] = begins[asked]
    if passage.connectives is not None:
        targets[ambiguous & ~linker, 2] = flags(passage.connectives)[ambiguous & ~linker]
    elif passage.only_at_spaces:
        # Connectives are not marked, but a coordinator is one exactly where it starts a clause.
        coordinator = np.array([bool(marker and marker.kind == "coordinator") for marker in markers], bool)
        asked = ambiguous & coordinator & open_to_choice
        targets[asked, 2] = begins[asked]
    return LabelledWords(words, begins, targets, _states(passage, view, words), passage.weight)


def _states(passage: LabelledText, view: View, words: ThaiWords) -> np.ndarray | None:
    """Each word takes the states of the treebank word in which it starts, as a continuation if inside it.

    The EDU model's states are then refined: to late ones after the verb, and for a preposition's noun.
    """
    if not passage.states:
        return None
    table = np.array(passage.states)
    starts = view.locate(table[:, 0])
    owners = np.maximum(starts.searchsorted(words.starts, "right") - 1, 0)
    states = table[owners, 1:]
    for index in np.flatnonzero(starts[owners] != words.starts).tolist():
        phrase, role = states[index]
        states[index] = PHRASE.state(PHRASE.names[phrase], False), EDU.state(EDU.names[role], False)
    for index in range(1, len(states)):
        phrase, role = states[index]
        if not EDU.begins[role]:
            is_noun = EDU.names[role] == "Prep" and PHRASE.names[phrase] != "Prep"
            states[index, 1] = EDU.next_state(
                states[index - 1, 1], "PrepNoun" if is_noun else EDU.names[role]
            )
    return states
