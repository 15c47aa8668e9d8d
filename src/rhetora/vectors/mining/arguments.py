"""The paper's heuristic for the extent of a connective's arguments (section 4)."""

from itertools import accumulate

import numpy as np

from rhetora.vectors.mining.connectives import Mention
from rhetora.vectors.mining.miner import Example
from rhetora.vectors.mining.tagger import Tagged

VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"})
CLAUSE_BREAKS = frozenset({",", ";", ":", "--", "—", "–"})
SUBORDINATOR_TAGS = frozenset({"IN", "WRB"})

# No argument reaches further from its connective, so that text without full stops takes linear time.
MAX_ARGUMENT_WORDS = 120


class Sentences:
    """A tagged text, with what is asked about it at every connective."""

    def __init__(self, tagged: Tagged) -> None:
        self.words, self.tags, self.bounds = tagged
        bounds = np.array(self.bounds)
        self.starts: list[int] = np.repeat(bounds[:-1], np.diff(bounds)).tolist()
        self.stops: list[int] = np.repeat(bounds[1:], np.diff(bounds)).tolist()
        self._verbs_before = [0, *accumulate(map(VERB_TAGS.__contains__, self.tags))]

    def around(self, mention: Mention) -> tuple[int, int]:
        """The start and end of the connective's sentence."""
        return (
            max(self.starts[mention.start], mention.start - MAX_ARGUMENT_WORDS),
            min(self.stops[mention.start], mention.stop + MAX_ARGUMENT_WORDS),
        )

    def has_verb(self, start: int, stop: int) -> bool:
        return self._verbs_before[stop] > self._verbs_before[start]


def across_sentences(text: Sentences, mention: Mention) -> Example | None:
    """Arg1 is the sentence before. A connective in the first sentence gives no example."""
    previous_stop = text.starts[mention.start]
    if previous_stop == 0:
        return None
    previous_start = max(text.starts[previous_stop - 1], previous_stop - MAX_ARGUMENT_WORDS)
    arg2 = _without_connective(text, mention, *text.around(mention))
    return Example(mention.connective, text.words[previous_start:previous_stop], arg2) if arg2 else None


def within_sentence(text: Sentences, mention: Mention) -> Example | None:
    """Cut the sentence in two with a verb on each side, if possible. Arg2 is the connective's side."""
    start, stop = text.around(mention)
    if mention.second:
        cut, fronted = mention.second.start, text.tags[mention.start] in SUBORDINATOR_TAGS
    elif _opens_clause(text, mention, start) and (comma := _first_break(text, mention.stop, stop)):
        cut, fronted = comma + 1, True
        if text.has_verb(start, mention.start):
            start = mention.start
    else:
        cut, fronted = _clause_start(text, mention, start), False
    if not (text.has_verb(start, cut) and text.has_verb(cut, stop)):
        return None
    left = _without_connective(text, mention, start, cut)
    right = _without_connective(text, mention, cut, stop)
    if not (left and right):
        return None
    return Example(mention.connective, right, left) if fronted else Example(mention.connective, left, right)


def _opens_clause(text: Sentences, mention: Mention, start: int) -> bool:
    """Whether Arg1 is still to come: `If it rains, ...`, `..., but if it rains, ...`."""
    if not text.has_verb(start, mention.start):
        return True
    before = mention.start - 1
    follows_link = text.tags[before] == "CC" or text.words[before] in ("that", ";", ":")
    return follows_link and text.tags[mention.start] in SUBORDINATOR_TAGS


def _first_break(text: Sentences, start: int, stop: int) -> int | None:
    for index in range(start, stop):
        if text.words[index] in CLAUSE_BREAKS and text.has_verb(start, index) and text.has_verb(index, stop):
            return index
    return None


def _clause_start(text: Sentences, mention: Mention, start: int) -> int:
    """A conjunction starts its clause; an adverb's clause starts after the last break or conjunction."""
    if text.tags[mention.start] != "RB" or mention.stop - mention.start > 1:
        return mention.start
    for index in range(mention.start - 1, start, -1):
        if (text.words[index] in CLAUSE_BREAKS or text.tags[index] == "CC") and text.has_verb(start, index):
            return index + 1
    return mention.start


def _without_connective(text: Sentences, mention: Mention, start: int, stop: int) -> list[str]:
    kept = text.words[start:stop]
    for part in (mention.second, range(mention.start, mention.stop)):
        if part and start <= part.start < stop:
            del kept[part.start - start : part.stop - start]
    return kept
