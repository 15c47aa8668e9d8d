"""Line breaks that stand for no space: inside a word, after a hyphen or dash, and between Thai letters."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rhetora.core.spans import Range
from rhetora.text.characters import LINE_BREAKS, THAI_LETTER, THAI_LETTERS

_BREAK = f"[{LINE_BREAKS}]"
_AFTER_HYPHEN = re.compile(
    rf"[-\u00ad\u2010—–](?:(?<=[^\s-].)|(?<=[^\s-]--))[ \t]*+{_BREAK}\s*+(?=\S)(?!(?:and|or)\s++\w++-)"
)
_IN_THAI = re.compile(rf"(?<=[{THAI_LETTERS}])\u200b?([ \t]*+){_BREAK}\s*+(?=\u200b?[{THAI_LETTERS}])")
_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_LONGEST_WORD = 40


def find_joins(text: str) -> Iterator[Range]:
    """The ranges that a wrap added, to be hidden. They may run from one paragraph to the next."""
    if not any(map(text.__contains__, LINE_BREAKS)):
        return
    halves: dict[Range, tuple[str, str]] = {}
    for match in _AFTER_HYPHEN.finditer(text):
        start, end = match.span()
        left = _WORD.match(text[max(0, start - _LONGEST_WORD) : start][::-1])
        right = _WORD.match(text, end, end + _LONGEST_WORD)
        if left and right and text[start] in "-\u2010" and (right[0][0].islower() or left[0].isupper()):
            halves[start, end] = left[0][::-1].lower(), right[0].lower()
        else:
            yield start + 1, end
    if halves:
        broken = _broken_words(set(halves.values()), text)
        for (hyphen, end), pair in halves.items():
            yield (hyphen if pair in broken else hyphen + 1), end
    if not text.isascii() and THAI_LETTER.search(text):
        yield from _thai_wraps(text)


def _thai_wraps(text: str) -> list[Range]:
    """A space before the break is a real one, unless the lines were all padded with one."""
    wraps = list(_IN_THAI.finditer(text))
    all_padded = sum(bool(wrap[1]) for wrap in wraps) >= max(3, 0.9 * len(wraps))
    return [wrap.span() for wrap in wraps if all_padded or not wrap[1]]


def _broken_words(pairs: set[tuple[str, str]], text: str) -> set[tuple[str, str]]:
    """Which pairs are one word, as `passen-gers` is, and not a compound, as `well-known` is.

    The text's own spelling decides first. Many programs wrap at existing hyphens only, so a pair that
    could be either is one word only in a text that clearly breaks words.
    """
    own, common = set(_WORD.findall(_AFTER_HYPHEN.sub("_", text).lower())), _common_words()
    clear, likely = set(), set()
    for left, right in pairs:
        if f"{left}-{right}" in own or "-" in left + right or len(left) < 2:
            continue
        two_words = left in common and right in common
        if left + right in own or (left + right in common and not two_words and left != "co"):
            clear.add((left, right))
        elif left + right in common or not two_words:
            likely.add((left, right))
    return clear | likely if clear else set()


@cache
def _common_words() -> frozenset[str]:
    """The 25,000 commonest words of three letters or more in GloVe 6B's vocabulary (public domain)."""
    return frozenset(Path(__file__).with_name("common_words.txt").read_text("ascii").split())
