"""The letters of each script, and which script a text is in when it has words of several."""

import re
import unicodedata
from collections import Counter
from functools import cache
from typing import Any, cast

from rhetora.text.conventions import FUNCTION_WORDS

# These are for use in a regular expression's character class.
THAI_LETTERS = "\u0e01-\u0e2e\u0e30-\u0e3a\u0e40-\u0e45\u0e47-\u0e4e"
HAN_LETTERS = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
NOT_EAST_ASIAN = r"\x00-\u2fff"  # quick to compile, where that is close enough
WIDE_OPENERS = "（［｛〈《「『【〔〖"
WIDE_CLOSERS = "）］｝〉》」』】〕〗"
WIDE_STOPS = "。．！？，、；："
WIDE_MARKS = WIDE_OPENERS + WIDE_CLOSERS + WIDE_STOPS
"""Chinese punctuation, which has its white space built in."""


class _LazyPattern:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(self._pattern), name))


def compile_on_use(pattern: str) -> re.Pattern[str]:
    """`re.compile`, put off: each class with `HAN_LETTERS` would add a millisecond to every start."""
    return cast(re.Pattern[str], _LazyPattern(pattern))


HAN_LETTER = compile_on_use(f"[{HAN_LETTERS}]")
_LATIN = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
_NO_SCRIPT = r"\x00-\u036f\u1d00-\u1eff\u2000-\u2bff\ufb00-\ufb06\uff00-\uff5e\U0001d400-\U0001d7ff"

LATIN_RUN = re.compile(f"[{_LATIN}]++")
_OTHER_RUN = re.compile(rf"[{THAI_LETTERS}]++|[^\W\d_{_NO_SCRIPT}\u0e00-\u0e7f]++")
_SENTENCE_END = re.compile(r"""(.)["'”’)]*+[.!?]["'”’)]*+\s*+\Z""")
_BY_UNICODE_NAME = {"CJK": "Han", "IDEOGRAPHIC": "Han", "HIRAGANA": "Kana", "KATAKANA": "Kana"}

LETTERS_A_WORD = {"Han": 1.6, "Kana": 2, "Thai": 5, "Lao": 5, "Khmer": 4, "Myanmar": 3}
"""The scripts without spaces between words."""

_LATIN_WORD = 5  # letters
_LONGEST_NAME = 12  # words of an unspaced script that count as one in a sentence of the Latin script


def main_script(text: str) -> str | None:
    """Such as `Latin`, `Cyrillic` or `Han`; `Kana` stands for Japanese. None if the text has no letters."""
    latin = LATIN_RUN.findall(text)
    runs = _other_runs(text)
    if not runs:
        return "Latin" if latin else None
    letters: Counter[str] = Counter()
    for letter, count in Counter("".join(runs)).items():
        letters[_script(letter)] += count
    script = max(letters, key=lambda name: letters[name] / LETTERS_A_WORD.get(name, _LATIN_WORD))
    if script == "Han" and 10 * letters["Kana"] > letters["Han"]:
        script = "Kana"
    leads = _unspaced_leads if script in LETTERS_A_WORD else _spaced_leads
    return script if not latin or leads(text, script, runs, latin) else "Latin"


def count_unspaced_words(text: str, script: str) -> float:
    """About how many words the letters that are not Latin make."""
    return sum(map(len, _other_runs(text))) / LETTERS_A_WORD[script]


def _other_runs(text: str) -> list[str]:
    """A Greek letter on its own is a symbol."""
    runs = () if text.isascii() else _OTHER_RUN.findall(text)
    return [run for run in runs if len(run) > 1 or run > "\u0900"]


@cache
def _script(letter: str) -> str:
    name = unicodedata.name(letter, "unknown").removeprefix("HALFWIDTH ").replace("-", " ").split()[0]
    return _BY_UNICODE_NAME.get(name, name.title())


def _spaced_leads(text: str, script: str, runs: list[str], latin: list[str]) -> bool:
    """Names are borrowed most, so words with a capital only break a tie."""
    theirs = _count_function_words(latin) + sum(word.islower() for word in latin), len(latin)
    return (_count_function_words(runs) + sum(run == run.lower() for run in runs), len(runs)) >= theirs


def _unspaced_leads(text: str, script: str, runs: list[str], latin: list[str]) -> bool:
    """These languages borrow English nouns freely, so where the letters do not decide, the grammar does."""
    theirs = sum(map(len, latin)) / _LATIN_WORD
    if _is_latin_sentence(text, latin):
        stretches = (count_unspaced_words(stretch, script) for stretch in LATIN_RUN.split(text))
        return sum(words if words > _LONGEST_NAME else min(words, 1) for words in stretches) > theirs
    own = count_unspaced_words(text, script)
    return own >= 2 * theirs or (10 * own >= theirs and len(runs) + own / 4 > _count_function_words(latin))


def _is_latin_sentence(text: str, latin: list[str]) -> bool:
    """It ends with a full stop, which Thai and Chinese do not, and opens or closes with a Latin word."""
    end = _SENTENCE_END.search(text.rstrip()[-20:])
    if not end or not any(len(word) > 1 and word.islower() for word in latin):
        return False
    return bool(LATIN_RUN.match(end[1]) or LATIN_RUN.match(next(filter(str.isalpha, text))))


def _count_function_words(words: list[str]) -> int:
    return sum(word in FUNCTION_WORDS for word in (words[0].lower(), *words[1:]))
