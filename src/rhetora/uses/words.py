"""Counting words, for every budget, cap and rate."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cache

from rhetora.core.document import Document
from rhetora.core.spans import Range
from rhetora.text.ranges import gaps
from rhetora.text.words import has_unspaced, word_ranges, word_starts


def count_words(text: str) -> int:
    """The runs between white space, as `str.split` finds them.

    A run with Thai in it is cut into words, and each Chinese character counts as one.
    """
    return _count(text, word_starts)


class WordCounter:
    """`count_words` for stretches of one text, which cuts each unspaced run only once."""

    def __init__(self) -> None:
        self._starts_in_run = cache(word_starts)

    def __call__(self, text: str) -> int:
        return _count(text, self._starts_in_run)

    def estimate(self, text: str, ranges: Iterable[Range]) -> list[int]:
        """How many of the text's words each range touches. Part of a Thai run may count otherwise alone."""
        if not has_unspaced(text):
            return [len(text[start:end].split()) for start, end in ranges]
        starts = [start for start, _ in word_ranges(text, 0, len(text))]
        return [bisect_left(starts, end) - bisect_right(starts, start) + 1 for start, end in ranges]


def prose_of(doc: Document) -> str:
    """The text without its code blocks, tables and other spans that are not prose."""
    prose = gaps([(block.start, block.end) for block in doc.non_prose], len(doc.text))
    return "\n".join(doc.text[start:end] for start, end in prose)


def _count(text: str, starts_in_run: Callable[[str], list[int]]) -> int:
    runs = text.split()
    return sum(len(starts_in_run(run)) for run in runs) if has_unspaced(text) else len(runs)
