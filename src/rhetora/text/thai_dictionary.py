"""Cutting text into words with PyThaiNLP's maximal matching."""

import re
import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

from pythainlp.tokenize import newmm
from pythainlp.util import Trie

NUMBER, FOREIGN = "<number>", "<foreign>"

_THAI = "\u0e01-\u0e2e\u0e30-\u0e3a\u0e40-\u0e45\u0e47-\u0e4e"
_PIECE = re.compile(
    rf"(?P<thai>[{_THAI}][{_THAI}ฯๆ.]*)|(?P<number>\d+(?:[.,:/]\d+)*)|(?P<foreign>[^\W\dก-๛]+)|\S"
)
_LONGEST_RUN = 400  # characters given to the tokeniser at once, whose time can grow with the square
_INITIALS = re.compile("[ก-ฮ]{1,4}")
_LONGEST_ABBREVIATION = 6
_CACHED_RUNS = 32768


class Dictionary:
    """A word list that splits text.

    Filling a trie takes most of PyThaiNLP's start-up time and memory, so a word is added only once
    its first two letters have been seen in a text.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._waiting: dict[str, list[str]] = defaultdict(list)
        self._trie = Trie(["ๆ", "ฯ", "."])
        for word in words:
            if len(word) > 1:
                self._waiting[word[:2]].append(word)
            else:
                self._trie.add(word)
        self._lock = threading.Lock()
        self._word_ends = lru_cache(_CACHED_RUNS)(lambda run: tuple(accumulate(map(len, self._segment(run)))))

    def split(self, text: str, cuts: Iterable[int] = ()) -> tuple[list[str], list[str], list[int]]:
        """The form, key and offset of each word. No word crosses one of the offsets in `cuts`.

        A key is the form, or the stand-in for a number or a foreign word.
        """
        forms: list[str] = []
        keys: list[str] = []
        starts = []
        for first, stop in pairwise(sorted({0, *cuts, len(text)})):
            for piece in _PIECE.finditer(text, first, stop):
                kind, start = piece.lastgroup, piece.start()
                found = self._split_run(piece[0]) if kind == "thai" else [piece[0]]
                forms += found
                keys += [NUMBER] if kind == "number" else [FOREIGN] if kind == "foreign" else found
                for form in found:
                    starts.append(start)
                    start += len(form)
        return forms, keys, starts

    def _split_run(self, run: str) -> list[str]:
        """A long run goes in overlapping stretches, of which the words near the cut are not kept."""
        words: list[str] = []
        done = 0
        while len(run) - done > _LONGEST_RUN:
            found = self._segment(run[done : done + _LONGEST_RUN])
            kept = found[: len(found) * 3 // 4 + 1]
            words += kept
            done += sum(map(len, kept))
        rest = run[done:]
        return words + [rest[start:end] for start, end in pairwise((0, *self._word_ends(rest)))]

    def _segment(self, run: str) -> list[str]:
        with self._lock:
            for prefix in self._waiting.keys() & map(str.__add__, run, run[1:]):
                for word in self._waiting.pop(prefix):
                    self._trie.add(word)
        words = newmm.segment(run, self._trie)
        return _with_abbreviations(words) if "." in run else words


def _with_abbreviations(words: list[str]) -> list[str]:
    """Join each full stop to the consonants before it, which make an abbreviation that the list lacks."""
    joined: list[str] = []
    for word in words:
        if word[-1] == ".":
            while (
                joined
                and len(joined[-1] + word) <= _LONGEST_ABBREVIATION
                and _INITIALS.fullmatch(joined[-1])
                and (word == "." or len(joined[-1]) < 3)
            ):
                word = joined.pop() + word
        joined.append(word)
    return joined
