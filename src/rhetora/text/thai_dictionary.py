"""The Thai word list, which cuts text by PyThaiNLP's maximal matching."""

import gzip
import json
import operator
import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

from pythainlp.tokenize import newmm
from pythainlp.util import Trie

from rhetora.text.characters import THAI_LETTERS
from rhetora.text.ranges import gaps

NUMBER, FOREIGN = "<number>", "<foreign>"

_STAND_INS = {"number": NUMBER, "foreign": FOREIGN}
_PIECE = re.compile(
    rf"(?P<thai>[{THAI_LETTERS}][{THAI_LETTERS}ฯๆ.]*)|(?P<number>\d+(?:[.,:/]\d+)*)|(?P<foreign>[^\W\dก-๛]+)|\S"
)
_LONGEST_RUN = 400  # characters given to the tokeniser at once, whose time can grow with the square
_INITIALS = re.compile("[ก-ฮ]{1,4}")
_LONGEST_ABBREVIATION = 6
_CACHED_RUNS = 32768
_STRETCHED = re.compile(r"([^\s\d])\1{3,}")  # three equal letters occur in ordinary text, as in แบบบ้าน
MARKERS_FILE = Path(__file__).with_name("thai_markers.tsv")
_SHIPPED = Path(__file__).parents[1] / "models" / "th" / "vocabulary.json.gz"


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
        self._cached_ends = lru_cache(_CACHED_RUNS)(self._word_ends)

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
                keys += [_STAND_INS[kind]] if kind in _STAND_INS else found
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
        return words + [rest[start:end] for start, end in pairwise((0, *self._cached_ends(rest)))]

    def _word_ends(self, run: str) -> tuple[int, ...]:
        return tuple(accumulate(len(word) for word in self._segment(run)))

    def _segment(self, run: str) -> list[str]:
        with self._lock:
            letter_pairs = map(operator.add, run, run[1:], strict=False)
            for prefix in self._waiting.keys() & letter_pairs:
                for word in self._waiting.pop(prefix):
                    self._trie.add(word)
        words = newmm.segment(run, self._trie)
        return _with_abbreviations(words) if "." in run else words


@lru_cache(4)
def dictionary_of(words: tuple[str, ...]) -> Dictionary:
    """The dictionary of a model's words and the discourse markers. Equal lists share one."""
    _, *rows = MARKERS_FILE.read_text("utf-8").splitlines()
    return Dictionary([*words, *(row.split("\t")[0] for row in rows)])


@cache
def shipped_dictionary() -> Dictionary:
    """The shipped Thai model's dictionary. Stored Thai vectors rely on how it cuts."""
    return dictionary_of(tuple(json.loads(gzip.decompress(_SHIPPED.read_bytes()))["words"]))


def unstretch(text: str) -> tuple[str, Sequence[int]]:
    """The text with each stretched letter written once, and the old offset of each new one, the end too."""
    if not (repeats := [(match.start() + 1, match.end()) for match in _STRETCHED.finditer(text)]):
        return text, range(len(text) + 1)
    offsets = [offset for kept in gaps(repeats, len(text) + 1) for offset in range(*kept)]
    return _STRETCHED.sub(r"\1", text), offsets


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
