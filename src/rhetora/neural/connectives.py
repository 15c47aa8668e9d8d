"""From the encoder's tag for each subword to connectives, which may come in two halves."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from rhetora.neural.arrays import softmax
from rhetora.neural.config import Config
from rhetora.neural.subwords import Subwords

OUTSIDE, BEGINS, INSIDE, RESUMES = range(4)  # RESUMES begins the second half of a pair such as "if … then"
TAGS = 4

_FARTHEST_HALF = 500  # characters
_OF = re.compile(r" of (?!course)", re.IGNORECASE)


@dataclass(slots=True)
class Connective:
    pieces: list[tuple[int, int]]  # offsets in the view
    probability: float = 1.0


def find_connectives(
    logits: np.ndarray, subwords: Subwords, text: str, literal: np.ndarray, config: Config
) -> list[Connective]:
    """Whole words only, and none from code or an address. `subwords` has offsets into `text`."""
    tags = softmax(logits)
    found: list[Connective] = []
    latest = None
    for index in np.flatnonzero(tags[:, OUTSIDE] < 0.5).tolist():
        start, end = int(subwords.starts[index]), int(subwords.ends[index])
        if start >= end or literal[start] or _inside_word(text, start):
            continue
        while _inside_word(text, end):
            end += 1
        tag, probability = 1 + int(tags[index, 1:].argmax()), 1 - float(tags[index, OUTSIDE])
        if tag == INSIDE and latest and text[latest.pieces[-1][1] : start] in ("", " "):
            latest.pieces[-1] = latest.pieces[-1][0], end
            latest.probability = min(latest.probability, probability)
        elif tag == RESUMES and (latest := _opener(found, start, text, config.openers)):
            latest.pieces.append((start, end))
        elif text[start].isalpha() or text[start] == "&":
            found.append(latest := Connective([(start, end)], probability))
    return [connective for connective in found if not _is_half_a_preposition(connective, text, config)]


def _is_half_a_preposition(connective: Connective, text: str, config: Config) -> bool:
    """As `because` in `because of the snow`: where the `of` is no connective, the rest is none either."""
    start, end = connective.pieces[-1]
    return bool(_OF.match(text, end)) and f"{text[start:end].lower()} of" in config.sense_counts


def _inside_word(text: str, place: int) -> bool:
    return 0 < place < len(text) and text[place - 1].isalnum() and text[place].isalnum()


def _opener(found: list[Connective], place: int, text: str, openers: Collection[str]) -> Connective | None:
    for connective in reversed(found):
        start, end = connective.pieces[0]
        if place - end > _FARTHEST_HALF:
            break
        if len(connective.pieces) == 1 and text[start:end].lower() in openers:
            return connective
    return None
