"""What a word is, for every budget, cap and rate."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rhetora.document import Document

_THAI = re.compile("[\u0e01-\u0e2e]")
_RUN = re.compile(r"\S+")
_LONGEST_CACHED_RUN = 1000


def has_thai(text: str) -> bool:
    return not text.isascii() and _THAI.search(text) is not None


def count_words(text: str) -> int:
    """The runs between white space, as `str.split` finds them. A run with Thai in it is cut into words."""
    runs = text.split()
    if not has_thai(text):
        return len(runs)
    return sum(len(_starts_in_run(run)) for run in runs)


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


def _starts_in_run(run: str) -> tuple[int, ...]:
    if not has_thai(run):
        return (0,)
    return _cached_thai_starts(run) if len(run) <= _LONGEST_CACHED_RUN else _thai_starts(run)


def _thai_starts(run: str) -> tuple[int, ...]:
    """Punctuation is no word of its own: it stays with the word before it, or else with the first."""
    from rhetora.thai.words import split_words

    starts, offset = [], 0
    for token in split_words(run):
        if any(map(str.isalnum, token)):
            starts.append(offset)
        offset += len(token)
    return (0, *starts[1:])


_cached_thai_starts = lru_cache(maxsize=50_000)(_thai_starts)
