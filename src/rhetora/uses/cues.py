"""Each language's row of `cues.toml`, and the form in which words are compared with it."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from rhetora.core.document import Document
from rhetora.text.words import has_unspaced, word_ranges

STEM = 6  # letters

SENTENCE_END = re.compile(r"""[.!?…。！？؟](?:[\s"'”’“»«)\]）」*_\0]|\[\w{1,3}\])*\Z""")
"""A final stop at the end of a text, with any closing quotes, brackets, markup and note marks."""

_WORD_LISTS = ("links", "common", "voices", "persons", "pointers", "coordinators", "fillers")
_INNER_BREAK = re.compile("['’/—–\u200c-]")


def bare_words(text: str) -> list[str]:
    """The words of `text` without their punctuation, and parted at apostrophes and hyphens."""
    if has_unspaced(text):
        runs = [text[start:end] for start, end in word_ranges(text, 0, len(text))]
    else:
        runs = text.split()
    return [word for run in runs for word in ((run,) if run.isalnum() else _bare(run))]


@lru_cache(maxsize=20_000)
def _bare(run: str) -> tuple[str, ...]:
    words = []
    for part in _INNER_BREAK.split(run):
        letters = [at for at, char in enumerate(part) if unicodedata.category(char)[0] in "LMN"]
        if letters:
            words.append(part[letters[0] : letters[-1] + 1])
    return tuple(words)


def lowered(words: Sequence[str]) -> list[str]:
    """The words as the table spells them. Turkish İ would otherwise keep its dot as a separate mark."""
    return [word.replace("İ", "i").lower() for word in words]


def term_of(word: str) -> str:
    """What the forms of a lower-case word have in common, roughly and in any language: its first letters."""
    if len(word) > STEM:
        return word[:STEM]
    return word.removesuffix("s") if len(word) > 3 else word


class Phrases:
    """Phrases to look for among a sentence's lower-case words."""

    def __init__(self, listed: str) -> None:
        self._by_first_word: dict[str, list[list[str]]] = {}
        for phrase in filter(None, map(bare_words, listed.split(","))):
            self._by_first_word.setdefault(phrase[0], []).append(phrase)

    def starts(self, words: list[str]) -> list[int]:
        """The indices of the words at which a phrase starts."""
        return [
            at
            for at, word in enumerate(words)
            if word in self._by_first_word
            and any(words[at : at + len(phrase)] == phrase for phrase in self._by_first_word[word])
        ]


class Cues:
    """One language's words and habits. `cues.toml` says what each holds."""

    def __init__(self, row: dict[str, Any]) -> None:
        self._row = row
        lists = [frozenset(row.get(name, "").split()) for name in _WORD_LISTS]
        self.links, self.common, self.voices, self.persons, self.pointers = lists[:5]
        self.coordinators, self.fillers = lists[5:]
        self.function_words: frozenset[str] = frozenset().union(*lists)
        self.exhibits = frozenset(row.get("exhibits", "").split())
        self.commas_restrict: bool = row.get("commas_restrict", False)
        self.unpunctuated: bool = row.get("unpunctuated", False)

    @cached_property
    def courtesies(self) -> Phrases:
        return Phrases(self._row.get("courtesies", ""))

    @cached_property
    def itself(self) -> Phrases:
        return Phrases(self._row.get("itself", ""))

    @cached_property
    def outcomes(self) -> Phrases:
        return Phrases(self._row.get("outcomes", ""))


@cache
def cues_by_language() -> dict[str, Cues]:
    table = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
    return {language: Cues(row) for language, row in table.items()}


def cues_of(doc: Document) -> Cues:
    """The cues of the document's language, which are none if it is not in the table.

    An annotated file may name no language. It gets the row that has most of its opening words.
    """
    table = cues_by_language()
    if doc.language is not None:
        return table.get(doc.language) or Cues({})
    words = lowered(bare_words(doc.text[:2000]))
    return max(table.values(), key=lambda cues: sum(word in cues.function_words for word in words))


def opens_with_pointer(text: str, cues: Cues) -> bool:
    """Whether a pointer comes before any topic word, but for the verb after an "I" or a "you"."""
    words = lowered(bare_words(text[:80]))
    topics_allowed = 0
    for at, word in enumerate(words):
        if word in cues.pointers:
            return at not in cues.itself.starts(words) and not cues.outcomes.starts(words[:at])
        if word in cues.voices and at < 2:
            topics_allowed = 1
        elif word not in cues.function_words:
            if not topics_allowed:
                break
            topics_allowed -= 1
    return False


def names_exhibit(words: list[str], cues: Cues) -> bool:
    """Whether lower-case words name a figure or table by its number."""
    return not cues.exhibits.isdisjoint(words) and any(
        (a in cues.exhibits and b[-1].isdigit()) or (a[0].isdigit() and b in cues.exhibits)
        for a, b in pairwise(words)
    )
