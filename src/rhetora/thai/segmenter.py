"""From words to phrases, clause boundaries, sentence boundaries and the markers in use."""

from dataclasses import dataclass

import numpy as np

from rhetora.thai.features import features
from rhetora.thai.grammar import EDU, NOUN_PARTS, PHRASE, WORD_CLASSES
from rhetora.thai.hmm import Hmm, observe
from rhetora.thai.links import MarkerUse
from rhetora.thai.markers import MARKERS, DiscourseMarker
from rhetora.thai.model import HEADS, ThaiModel
from rhetora.thai.tags import IS_VERB, TAG_INDEX
from rhetora.thai.words import ThaiWords

SEGMENTERS = ("classifier", "hmm")
CLAUSE_THRESHOLD = 0.4
SENTENCE_THRESHOLD = 0.6
MARKER_THRESHOLD, OPENING_MARKER_THRESHOLD = 0.4, 0.3
_RELATIVE = "ซึ่ง"  # where it is no connective, it opens a relative clause like ที่


@dataclass
class Decoding:
    """Per word: the states of the phrase HMM and of the EDU HMM, and the classifier's probabilities.

    `clause` and `sentence` are those of a start at the word; `marker` is that it links clauses.
    """

    words: ThaiWords
    phrases: np.ndarray
    roles: np.ndarray
    clause: np.ndarray
    sentence: np.ndarray
    marker: np.ndarray

    def clause_starts(self, segmenter: str) -> np.ndarray:
        found = EDU.begins[self.roles] if segmenter == "hmm" else self.clause >= CLAUSE_THRESHOLD
        return found & self.words.can_start | self.words.opens

    def sentence_starts(self) -> np.ndarray:
        """Where a sentence starts if a clause does. Thai writers always put a space there."""
        return (self.sentence >= SENTENCE_THRESHOLD) & self.words.spaced | self.words.opens

    def markers_in_use(self, clause_starts: list[int]) -> np.ndarray:
        """A marker that opens a clause gets the benefit of more doubt."""
        thresholds = np.full(len(self.words) + 1, MARKER_THRESHOLD)
        thresholds[clause_starts] = OPENING_MARKER_THRESHOLD
        marked = self.marker >= thresholds[:-1]
        return marked | np.array([key == _RELATIVE for key in self.words.keys], dtype=bool)

    def cues(self, marked: np.ndarray) -> list[MarkerUse]:
        cues = []
        for index in np.flatnonzero(marked).tolist():
            marker, probability = MARKERS[self.words.keys[index]], self.marker.item(index)
            if marker.word == _RELATIVE and probability < OPENING_MARKER_THRESHOLD:
                marker, probability = MARKERS["ที่"], 1 - probability
            cues.append(MarkerUse(marker, index, probability))
        return cues


def tag_symbols(words: ThaiWords) -> np.ndarray:
    """What the phrase model observes. A verb after การ or ความ is shown as the noun that it has become."""
    nominalised = np.append(False, words.tags == TAG_INDEX["FIXN"])[:-1] & IS_VERB[words.tags]
    return observe(np.where(nominalised, TAG_INDEX["NCMN"], words.tags), words.spaced)


def _word_class(marker: DiscourseMarker) -> str:
    if marker.kind == "final":
        return "plain"
    if marker.kind == "preverbal":
        return "preverbal"
    return "ambiguous" if marker.ambiguous else "certain"


_CLASS_OF_MARKER = {word: WORD_CLASSES.index(_word_class(marker)) for word, marker in MARKERS.items()}
_IS_NOUN_PART = np.isin(PHRASE.names, NOUN_PARTS)


def phrase_symbols(words: ThaiWords, phrases: np.ndarray) -> np.ndarray:
    """What the EDU model observes: each word's phrase state, and its place in `WORD_CLASSES`."""
    classes = np.array([_CLASS_OF_MARKER.get(key, 0) for key in words.keys], dtype=int)
    after_noun = np.append(False, _IS_NOUN_PART[phrases])[:-1] & ~words.spaced
    for index in np.flatnonzero(after_noun & (phrases == PHRASE.state("Marker", True))):
        if words.keys[index] == "ให้":
            classes[index] = WORD_CLASSES.index("adjunct")
    return observe(classes * PHRASE.size + phrases, words.spaced)


def decode_states(words: ThaiWords, phrase_hmm: Hmm, edu_hmm: Hmm) -> tuple[np.ndarray, np.ndarray]:
    """Sections 4.1 and 4.2: the first model reads the tags, and the second reads the first's states."""
    phrases = phrase_hmm.decode(tag_symbols(words), words.opens)
    return phrases, edu_hmm.decode(phrase_symbols(words, phrases), words.opens)


def decode(words: ThaiWords, model: ThaiModel) -> Decoding:
    """Run both hidden Markov models over the words, and then the classifier."""
    phrases, roles = decode_states(words, model.phrase_hmm, model.edu_hmm)
    scores = np.zeros((len(words), len(HEADS)), dtype=np.float32)
    for indices in features(words, phrases, roles):
        scores += model.classifier.take(indices, axis=0)
    clause, sentence, marker = (0.5 + 0.5 * np.tanh(scores.T / 2)).astype(float)  # the logistic function
    for index, key in enumerate(words.keys):
        if key not in MARKERS:
            marker[index] = 0.0
        elif not MARKERS[key].ambiguous:
            marker[index] = 1.0
    return Decoding(words, phrases, roles, clause, sentence, marker)
