"""The one word cutter, for counting, wrapping, tokens and vectors.

White space parts words. A script that is written without it needs a row in `_CUTTERS`.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from rhetora.core.spans import Range
from rhetora.text.scripts import (
    HAN_LETTER,
    HAN_LETTERS,
    THAI_LETTERS,
    WIDE_MARKS,
    WIDE_OPENERS,
    compile_on_use,
)

_HAN_PIECE = compile_on_use(rf"[{HAN_LETTERS}{WIDE_MARKS}“”‘’…—]|[^{HAN_LETTERS}{WIDE_MARKS}“”‘’…—]+")
_OPENS_WORD = WIDE_OPENERS + "“‘(["


def split_thai(text: str) -> list[str]:
    """The words, numbers and signs of a Thai text, as written."""
    from rhetora.text.thai_dictionary import shipped_dictionary, unstretch  # these load PyThaiNLP

    plain, offsets = unstretch(text)
    forms, _, starts = shipped_dictionary().split(plain)
    return [text[offsets[at] : offsets[at + len(form)]] for form, at in zip(forms, starts, strict=True)]


def split_chinese(text: str) -> list[str]:
    """Each character is a word, as word processors count them. So is each number or Latin word among them."""
    return _HAN_PIECE.findall(text)


# The letters of each unspaced script, and what cuts a run with some of them into pieces that rejoin to it.
_CUTTERS: dict[str, Callable[[str], list[str]]] = {THAI_LETTERS: split_thai, HAN_LETTERS: split_chinese}

UNSPACED = "".join(_CUTTERS)
"""The letters of the scripts that put no space between words, for a regular expression's character class."""

_UNSPACED_LETTER = compile_on_use(f"[{UNSPACED}]")
_RUN = re.compile(r"\S+")


def has_unspaced(text: str) -> bool:
    """Whether white space is not enough to find the words of `text`."""
    return not text.isascii() and _UNSPACED_LETTER.search(text) is not None


def word_starts(run: str) -> list[int]:
    """Where the words of a run without white space start. The first is at 0.

    Punctuation is no word of its own: it stays with the word before it, or else with the first.
    In Chinese, an opening bracket or quotation mark goes with the word after it.
    """
    if not has_unspaced(run):
        return [0]
    if HAN_LETTER.search(run):
        words = (start for start, end in _pieces(run) if any(map(str.isalnum, run[start:end])))
        starts = [_with_openers(run, start) for start in words]
    else:
        attached = "ำ"  # a letter to Unicode, but part of the one before
        starts = [start for start, _ in _pieces(run) if run[start].isalnum() and run[start] != attached]
    return [0, *starts[1:]]


def _with_openers(run: str, start: int) -> int:
    while start and run[start - 1] in _OPENS_WORD:
        start -= 1
    return start


def word_ranges(text: str, start: int, end: int) -> Iterator[Range]:
    """Where the words of `text[start:end]` are, each with its punctuation."""
    for run in _RUN.finditer(text, start, end):
        starts = [run.start() + offset for offset in word_starts(run[0])]
        yield from zip(starts, [*starts[1:], run.end()], strict=True)


def unspaced_words(text: str) -> Iterator[Range]:
    """Where the words that are in an unspaced script are, without the punctuation around them."""
    for run in _RUN.finditer(text) if has_unspaced(text) else ():
        for start, end in _pieces(run[0]):
            if has_unspaced(run[0][start:end]):
                yield run.start() + start, run.start() + end


def _pieces(run: str) -> Iterator[Range]:
    cut = next((cut for letters, cut in _CUTTERS.items() if re.search(f"[{letters}]", run)), None)
    start = 0
    for piece in cut(run) if cut else [run]:
        yield start, start + len(piece)
        start += len(piece)


@cache
def english_vocabulary() -> frozenset[str]:
    """The 25,000 commonest English words of three letters or more, by GloVe 6B (public domain)."""
    return frozenset(Path(__file__).with_name("common_words.txt").read_text("ascii").split())
