"""Words and ORCHID tags from PyThaiNLP, with offsets into the normalised view."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from pythainlp.corpus import corpus_path
from pythainlp.tag import PerceptronTagger

from rhetora.text.thai_dictionary import FOREIGN, NUMBER, unstretch
from rhetora.text.view import View
from rhetora.thai.tags import TAG_INDEX, TAGS, in_groups
from rhetora.thai.vocabulary import Vocabulary

SPACE = "<space>"  # as ORCHID writes it

_IS_PREFIX = np.isin(TAGS, ("NEG", "FIXN"))
_IS_UNIT = in_groups("classifier")


@dataclass
class ThaiWords:
    """A text's words, without its spaces. Every array has one entry per word.

    `forms` are the words as spelt, less stretched letters. `keys` are what models see: the same, with
    one stand-in for all numbers and one for all foreign words. `spaced`: white space comes before the word.
    `opens`: it is the first of a paragraph. `can_start`: a unit may start at it.
    """

    forms: list[str]
    keys: list[str]
    tags: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    spaced: np.ndarray
    opens: np.ndarray
    can_start: np.ndarray

    def __len__(self) -> int:
        return len(self.forms)


class Tokenizer:
    """Finds and tags words. The tagger skips those to which the vocabulary gives one usual tag."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._dictionary = vocabulary.dictionary
        self._tags = {
            **vocabulary.tags,
            NUMBER: "DCNM",
            FOREIGN: "NPRP",
            SPACE: "PUNC",
            "ๆ": "PUNC",
            "ฯ": "PUNC",
        }
        self._tagger = PerceptronTagger(str(Path(corpus_path(), "pos_orchid_perceptron.json")))
        self._tagger.tagdict.update(self._tags)

    def __call__(self, view: View, cuts: Iterable[int] = ()) -> ThaiWords:
        """The words of a view. None crosses one of the offsets in `cuts`."""
        text, old_offsets = unstretch(view.text)
        offsets = np.fromiter(old_offsets, int)
        forms, keys, found = self._dictionary.split(text, np.searchsorted(offsets, list(cuts)).tolist())
        places = np.array(found, dtype=int)
        starts, ends = offsets[places], offsets[places + np.array(list(map(len, forms)), dtype=int)]
        spaced = starts > np.append(-1, ends)[:-1]
        opens = np.zeros(len(forms) + 1, dtype=bool)
        opens[np.searchsorted(starts, view.paragraph_starts)] = True
        opens = opens[:-1]
        tags = self._tag(keys, spaced, opens)
        tags[view.literal[starts]] = TAG_INDEX["NPRP"]
        can_start = view.can_start[starts] & ~_bound(keys, tags, spaced) | opens
        return ThaiWords(forms, keys, tags, starts, ends, spaced, opens, can_start)

    def _tag(self, keys: list[str], spaced: np.ndarray, opens: np.ndarray) -> np.ndarray:
        tags: list[int] = []
        gaps = spaced.tolist()
        for first, stop in pairwise([*np.flatnonzero(opens).tolist(), len(keys)]):
            tokens = keys[first : first + 1]
            for index in range(first + 1, stop):
                tokens += (SPACE, keys[index]) if gaps[index] else (keys[index],)
            tags += [
                TAG_INDEX[tag if token[0].isalpha() or token in self._tags else "PUNC"]
                for token, tag in self._tagger.tag(tokens)
                if token != SPACE
            ]
        return np.array(tags, dtype=int)


def _bound(keys: list[str], tags: np.ndarray, spaced: np.ndarray) -> np.ndarray:
    """Which words belong with the one before: after ไม่ or การ, in a foreign phrase, date or measure, or ๆ."""
    number = np.array([key == NUMBER for key in keys], dtype=bool)
    foreign = np.array([key == FOREIGN for key in keys], dtype=bool)
    dotted = np.array([key[-1] == "." for key in keys], dtype=bool)
    bound = np.array([key[0] in "ๆฯ." for key in keys], dtype=bool)
    bound[1:] |= _IS_PREFIX[tags[:-1]] & ~spaced[1:]
    bound[1:] |= foreign[:-1] & foreign[1:]
    bound[1:] |= number[:-1] & (dotted | _IS_UNIT[tags])[1:]
    bound[1:] |= dotted[:-1] & (number | (dotted & ~spaced))[1:]
    return bound
