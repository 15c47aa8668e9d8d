"""Line breaks that stand for no space: inside a word, after a hyphen or dash, and between Thai letters."""

import re
from collections.abc import Iterator

from rhetora.text.characters import THAI_LETTERS

_BREAK = r"[\n\r\f\v\x85\u2028]"
_AFTER_HYPHEN = re.compile(rf"[-\u00ad\u2010—–](?<=\S.)[ \t]*+{_BREAK}\s*+(?=\S)")
_IN_THAI = re.compile(
    rf"{_BREAK}(?:(?<=[{THAI_LETTERS}].)|(?<=[{THAI_LETTERS}]\u200b.))\s*+(?=\u200b?[{THAI_LETTERS}])", re.S
)
_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_LONGEST_WORD = 40
_SUSPENDING = frozenset({"and", "or"})
_COMPOUND_STARTS = frozenset(
    "well self non high low long short full half one two three four five six seven eight nine ten twenty thirty "
    "forty fifty sixty seventy eighty ninety first second third large small cross best ill so old open real "
    "middle african anti all world year".split()
)
_COMPOUND_ENDS = frozenset(
    "based related known term like free old year time specific driven led scale level class century style "
    "up off out to of the called made making owned wide range speaking looking oriented friendly".split()
)


def find_joins(text: str) -> Iterator[tuple[int, int]]:
    """The ranges that a wrap added, to be hidden. They may run from one paragraph to the next."""
    if not any(character in text for character in "\n\r\f\v\x85\u2028"):
        return
    vocabulary: set[str] = set()
    for match in _AFTER_HYPHEN.finditer(text):
        start, end = match.span()
        left = _WORD.match(text[max(0, start - _LONGEST_WORD) : start][::-1])
        right = _WORD.match(text, end, end + _LONGEST_WORD)
        if right and right[0] in _SUSPENDING and text[start] == "-" and left:
            continue
        if left and right and text[start] in "-\u2010":
            vocabulary = vocabulary or set(_WORD.findall(_AFTER_HYPHEN.sub("_", text).lower()))
            if _is_one_word(left[0][::-1], right[0], vocabulary):
                start -= 1
        yield start + 1, end
    if not text.isascii():
        yield from (match.span() for match in _IN_THAI.finditer(text))


def _is_one_word(left: str, right: str, vocabulary: set[str]) -> bool:
    """Tell `passen-gers` from `well-known`: by the rest of the text if it has either spelling."""
    if right[0].isupper() and not left.isupper():
        return False
    left, right = left.lower(), right.lower()
    if f"{left}-{right}" in vocabulary:
        return False
    if left + right in vocabulary:
        return True
    return not ("-" in left + right or len(left) < 2 or left in _COMPOUND_STARTS or right in _COMPOUND_ENDS)
