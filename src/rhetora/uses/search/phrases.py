"""Finding a word or phrase as it is typed, in any script."""

import re
import unicodedata
from bisect import bisect_left

import regex

from rhetora.core.errors import InputError

# A letter of a script that parts its words with spaces. Only these make a match part of a longer word.
_SPACED = r"[\w--[_\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Han}\p{Hiragana}\p{Katakana}]]"
_ALIKE = {"*": r"\w*", **dict.fromkeys("'’", "['’]"), **dict.fromkeys('"“”', '["“”]')}


def phrase_pattern(phrase: str) -> regex.Pattern[str]:
    """Whole words in any case, with any white space between them and `*` for any letters."""
    if not phrase.replace("*", "").strip():
        raise InputError(f"{phrase!r} has no words to look for")
    phrase = re.sub(r"\*+", "*", unicodedata.normalize("NFC", phrase))
    body = r"\s+".join("".join(map(_character, word)) for word in phrase.split())
    edge = f"(?:(?<!{_SPACED})|(?!{_SPACED}))"
    return regex.compile(edge + body + edge, regex.IGNORECASE | regex.V1)


def _character(character: str) -> str:
    """An accented letter may be stored whole or as a letter and a mark."""
    apart = unicodedata.normalize("NFD", character)
    return _ALIKE.get(character) or (
        regex.escape(character) if apart == character else f"(?:{character}|{apart})"
    )


class Occurrences:
    """Where a phrase is in a text, found once however many nodes hold each place."""

    def __init__(self, pattern: regex.Pattern[str], text: str) -> None:
        self._ranges = [match.span() for match in pattern.finditer(text)]

    def any_in(self, start: int, end: int) -> bool:
        first = bisect_left(self._ranges, (start, start))
        return first < len(self._ranges) and self._ranges[first][1] <= end
