"""From the encoder's tag for each subword to connectives, which may come in two halves."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from rhetora.neural.arrays import softmax
from rhetora.neural.config import Config
from rhetora.neural.subwords import Subwords
from rhetora.text.conventions import conventions_of
from rhetora.text.view import View
from rhetora.text.words import has_unspaced

OUTSIDE, BEGINS, INSIDE, RESUMES = range(4)  # RESUMES begins the second half of a pair such as "if … then"
TAGS = 4

_FARTHEST_HALF = 500  # characters
_ELISION = re.compile(r"'[^\W\d]")
_OF = re.compile(r" of (?!course)", re.IGNORECASE)


@dataclass(slots=True)
class Connective:
    pieces: list[tuple[int, int]]  # offsets in the view
    probability: float = 1.0


def find_connectives(logits: np.ndarray, subwords: Subwords, view: View, config: Config) -> list[Connective]:
    """Whole words only, and none from code or an address. `subwords` has offsets into the view.

    In a script without spaces, the tags alone say where a word starts and ends.
    """
    text, tags = view.text, softmax(logits)
    found: list[Connective] = []
    latest = None
    for index in np.flatnonzero(tags[:, OUTSIDE] < 0.5).tolist():
        start, end = int(subwords.starts[index]), int(subwords.ends[index])
        if start >= end or view.literal[start] or _inside_word(text, start) or _is_attached(text, start):
            continue
        while _inside_word(text, end) or _is_attached(text, end):
            end += 1
        if _ELISION.match(text, end) and conventions_of(view.language_at(start)).elides:
            end += 1
        tag, probability = 1 + int(tags[index, 1:].argmax()), 1 - float(tags[index, OUTSIDE])
        if tag == INSIDE and latest and text[latest.pieces[-1][1] : start] in ("", " "):
            latest.pieces[-1] = latest.pieces[-1][0], end
            latest.probability = min(latest.probability, probability)
        elif tag == RESUMES and (latest := _opener(found, start, text, config.openers)):
            latest.pieces.append((start, end))
        elif text[start].isalpha() or text[start] == "&":
            found.append(latest := Connective([(start, end)], probability))
    return [connective for connective in found if not _is_half_a_preposition(connective, view, config)]


def _is_half_a_preposition(connective: Connective, view: View, config: Config) -> bool:
    """As `because` in `because of the snow`: where the `of` is no connective, the rest is none either."""
    start, end = connective.pieces[-1]
    if not _OF.match(view.text, end) or view.language_at(start) not in ("en", None):
        return False
    return f"{view.text[start:end].lower()} of" in config.sense_counts


def _inside_word(text: str, place: int) -> bool:
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) == 2 and place > 0 and pair.isalnum() and not has_unspaced(pair)


def _is_attached(text: str, place: int) -> bool:
    """Whether the character is a vowel sign or other mark of the one before."""
    return place < len(text) and unicodedata.category(text[place]) == "Mn"


def _opener(found: list[Connective], place: int, text: str, openers: Collection[str]) -> Connective | None:
    for connective in reversed(found):
        start, end = connective.pieces[0]
        if place - end > _FARTHEST_HALF:
            break
        if len(connective.pieces) == 1 and text[start:end].lower() in openers:
            return connective
    return None
