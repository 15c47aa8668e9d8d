"""Line breaks that stand for no space: inside a word, after a hyphen or dash, and in Thai and Chinese."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from rhetora.core.spans import Range
from rhetora.text.characters import LINE_BREAKS, THAI_LETTER, THAI_LETTERS
from rhetora.text.conventions import Conventions, conventions_of, likeliest_conventions
from rhetora.text.scripts import HAN_LETTERS, WIDE_MARKS, compile_on_use
from rhetora.text.words import english_vocabulary

_BREAK = f"[{LINE_BREAKS}]"
_AFTER_HYPHEN = re.compile(rf"[-\u00ad\u2010—–](?:(?<=[^\s-].)|(?<=[^\s-]--))[ \t]*+{_BREAK}\s*+(?=\S)")
_IN_THAI = re.compile(rf"(?<=[{THAI_LETTERS}])\u200b?([ \t]*+){_BREAK}\s*+(?=\u200b?[{THAI_LETTERS}])")
_CHINESE = f"[{HAN_LETTERS}{WIDE_MARKS}]"
_IN_CHINESE = compile_on_use(
    rf"(?<=[{WIDE_MARKS}])[ \t]*+{_BREAK}\s*+(?=\S)"
    rf"|(?:(?<={_CHINESE})|(?<={_CHINESE}[“”‘’…—]))[ \t]*+{_BREAK}\s*+(?=[“”‘’…—]?{_CHINESE})"
    rf"|(?<=\S)[ \t]*+{_BREAK}\s*+(?=[{WIDE_MARKS}])"
)
_BESIDE_CHINESE = compile_on_use(
    rf"(?<=[{HAN_LETTERS}])[ \t]*+{_BREAK}\s*+(?=[!-~])|(?<=[!-~])[ \t]*+{_BREAK}\s*+(?=[{HAN_LETTERS}])"
)
_LATIN_AFTER_CHINESE = compile_on_use(f"[{HAN_LETTERS}]( ?)[A-Za-z0-9]")
_HAS_CHINESE = compile_on_use(_CHINESE)
_SUSPENDED = re.compile(r"(\w++)\.?\s++(\w++-)?")
_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_LONGEST_WORD = 40

_Pair = tuple[str, str]


def find_joins(text: str, language_at: Callable[[int], str | None] = lambda _: None) -> Iterator[Range]:
    """The ranges that a wrap added, to be hidden. They may run from one paragraph to the next.

    `language_at` gives the language at an offset. Where it is not known, the text's commonest words tell.
    """
    if not any(map(text.__contains__, LINE_BREAKS)):
        return
    yield from _after_hyphens(text, language_at)
    if not text.isascii() and THAI_LETTER.search(text):
        yield from _thai_wraps(text)
    if not text.isascii() and _HAS_CHINESE.search(text):
        yield from _chinese_wraps(text)


def _after_hyphens(text: str, language_at: Callable[[int], str | None]) -> Iterator[Range]:
    halves: dict[Range, tuple[_Pair, Conventions]] = {}
    likeliest = cache(lambda: likeliest_conventions(text))
    for match in _AFTER_HYPHEN.finditer(text):
        start, end = match.span()
        conventions = conventions_of(language) if (language := language_at(start)) else likeliest()
        following = _SUSPENDED.match(text, end, end + 2 * _LONGEST_WORD)
        if (
            following
            and following[1] in conventions.conjunctions
            and (following[2] or conventions.joins_compounds)
        ):
            continue
        left = _WORD.match(text[max(0, start - _LONGEST_WORD) : start][::-1])
        right = _WORD.match(text, end, end + _LONGEST_WORD)
        if (
            left
            and right
            and text[start] in "-\u2010"
            and (right[0][0].islower() or (left[0] + right[0]).isupper())
        ):
            halves[start, end] = (left[0][::-1].lower(), right[0].lower()), conventions
        else:
            yield start + 1, end
    if not halves:
        return
    own = set(_WORD.findall(_AFTER_HYPHEN.sub("_", text).lower()))
    english = _broken_in_english(
        {pair for pair, conventions in halves.values() if not conventions.joins_compounds}, own
    )
    for (hyphen, end), (pair, conventions) in halves.items():
        if conventions.joins_compounds:
            keeps_hyphen = _is_compound(pair, own) or not conventions.hyphenated.isdisjoint(pair)
            is_broken = "".join(pair) in own or not keeps_hyphen
        else:
            is_broken = pair in english
        yield (hyphen if is_broken else hyphen + 1), end


def _chinese_wraps(text: str) -> Iterator[Range]:
    """Beside a Latin word or a number too, unless the text sets those apart with spaces."""
    yield from (wrap.span() for wrap in _IN_CHINESE.finditer(text))
    gaps = Counter(_LATIN_AFTER_CHINESE.findall(text))
    if gaps[""] > gaps[" "]:
        yield from (wrap.span() for wrap in _BESIDE_CHINESE.finditer(text))


def _thai_wraps(text: str) -> list[Range]:
    """A space before the break is a real one, unless the lines were all padded with one."""
    wraps = list(_IN_THAI.finditer(text))
    all_padded = sum(bool(wrap[1]) for wrap in wraps) >= max(3, 0.9 * len(wraps))
    return [wrap.span() for wrap in wraps if all_padded or not wrap[1]]


def _is_compound(pair: _Pair, own: set[str]) -> bool:
    left, right = pair
    return f"{left}-{right}" in own or "-" in left + right or len(left) < 2


def _broken_in_english(pairs: set[_Pair], own: set[str]) -> set[_Pair]:
    """Which pairs are one word, as `passen-gers` is, and not a compound, as `well-known` is.

    The spelling of the text's `own` words decides first. Many programs wrap at existing hyphens only, so a
    pair that could be either is one word only in a text that clearly breaks words.
    """
    common = english_vocabulary()
    clear, likely = set(), set()
    for left, right in pairs:
        if _is_compound((left, right), own):
            continue
        two_words = left in common and right in common
        if left + right in own or (left + right in common and not two_words and left != "co"):
            clear.add((left, right))
        elif left + right in common or not two_words:
            likely.add((left, right))
    return clear | likely if clear else set()
