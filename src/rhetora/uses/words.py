"""What a word is, for every budget, cap and rate."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate

from rhetora.core.document import Document

_THAI = re.compile("[\u0e01-\u0e2e]")
_RUN = re.compile(r"\S+")


def has_thai(text: str) -> bool:
    return not text.isascii() and _THAI.search(text) is not None


def count_words(text: str) -> int:
    """The runs between white space, as `str.split` finds them. A run with Thai in it is cut into words."""
    return _count(text, _starts_in_run)


class WordCounter:
    """`count_words` for stretches of one text, which cuts each Thai run only once."""

    def __init__(self) -> None:
        self._starts_in_run = cache(_starts_in_run)

    def __call__(self, text: str) -> int:
        return _count(text, self._starts_in_run)

    def estimate(self, text: str, ranges: Iterable[tuple[int, int]]) -> list[int]:
        """How many of the text's words each range touches. Part of a Thai run may count otherwise alone."""
        if not has_thai(text):
            return [len(text[start:end].split()) for start, end in ranges]
        starts: list[int] = []
        for run in _RUN.finditer(text):
            starts += map(run.start().__add__, self._starts_in_run(run[0]))
        return [bisect_left(starts, end) - bisect_right(starts, start) + 1 for start, end in ranges]


def word_ranges(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where the words that `count_words` counts in `text[start:end]` are."""
    for run in _RUN.finditer(text, start, end):
        starts = [run.start() + offset for offset in _starts_in_run(run[0])]
        yield from zip(starts, [*starts[1:], run.end()], strict=True)


def prose_of(doc: Document) -> str:
    """The text without its code blocks, tables and other spans that are not prose."""
    starts = [0, *(block.end for block in doc.non_prose)]
    ends = [*(block.start for block in doc.non_prose), len(doc.text)]
    return "\n".join(doc.text[start:end] for start, end in zip(starts, ends, strict=True))


def _count(text: str, starts_in_run: Callable[[str], tuple[int, ...]]) -> int:
    runs = text.split()
    return sum(map(len, map(starts_in_run, runs))) if has_thai(text) else len(runs)


def _starts_in_run(run: str) -> tuple[int, ...]:
    """Punctuation is no word of its own: it stays with the word before it, or else with the first."""
    if not _THAI.search(run):
        return (0,)
    tokens = _thai_tokeniser()(run)
    offsets = accumulate(map(len, tokens[:-1]), initial=0)
    starts = [
        start for start in offsets if run[start].isalnum() and run[start] != "ำ"
    ]  # a letter, but attached
    return (0, *starts[1:])


@cache
def _thai_tokeniser() -> Callable[[str], list[str]]:
    from rhetora.thai.words import split_words

    return split_words
