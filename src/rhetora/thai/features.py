"""What the boundary classifier sees of each word: hashed conjunctions of its context and the HMMs' states."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from rhetora.thai.grammar import PHRASE
from rhetora.thai.markers import MARKERS
from rhetora.thai.tags import GROUP_OF_TAG, IS_VERB, IS_VERBAL, TAGS
from rhetora.thai.words import ThaiWords

BITS = 20
# Each name is a column of `_columns`. A digit after `-` or `+` is a distance in words.
TEMPLATES = [
    template.split()
    for template in (
        "space", "word", "word space", "word space space+1", "word-1 space", "word-2 space", "word+1 space",
        "word+2", "word-1 word", "word word+1", "word-2 word-1 space", "tag space", "tag-1 space",
        "tag-1 tag space", "tag tag+1 space", "word tag-1", "word tag+1", "word-1 tag space",
        "word group+1 group+2", "word group-1 group+1", "group-2 group-1 group space",
        "group group+1 group+2 space", "class tag+1", "class group-1 space", "class-1 space",
        "class-1 class space", "class+1 space group", "phrase-1 phrase space", "role-1 role space",
        "role class", "role word", "phrases_ahead space", "phrases_ahead class", "phrases_ahead word",
        "phrases_behind space group", "phrases_behind class", "verb_ahead word", "verb_ahead class space",
        "verb_ahead verb_behind space group", "verb_behind word", "verb_behind class space",
        "run_ahead run_behind space", "run_ahead class space", "run_behind class space",
        "verb_after_run verb_ahead space class", "next_verbal space group", "next_verbal class",
        "last_verb word", "last_verb space", "last_marker space group", "last_marker word",
        "last_class verb_behind space group", "last_class phrases_ahead space",
        "last_class group-1 group verb_ahead", "last_class next_class space group", "next_class class",
        "next_class space verb_ahead group",
        "shape-1 shape space", "shape shape+1 shape+2 space", "run_opener_tag verb_behind run_behind space",
        "subject_waits space group", "subject_waits verb_ahead space", "run_opener space",
        "run_opener verb_behind space group", "certain class-1 space", "certain verb_behind",
        "certain verb_ahead", "certain class",
    )
]  # fmt: skip
_KINDS = [
    ("adverb", "back"),
    ("coordinator", "back"),
    ("final", "ahead"),
    ("linker", "back"),
    ("preverbal", "back"),
    ("subordinator", "ahead"),
    ("subordinator", "back"),
]
_CLASSES = {word: 1 + _KINDS.index((marker.kind, marker.looks)) for word, marker in MARKERS.items()}
_CERTAIN = {word for word, marker in MARKERS.items() if marker.opens_clause and not marker.ambiguous}
_BUCKETS = np.searchsorted([0, 1, 2, 3, 5, 8, 13], np.arange(16))
_MULTIPLIER = np.uint32(0x9E3779B1)
_IS_TITLE = np.array(TAGS) == "NTTL"
_REACH = 30  # words


def hash_words(words: Iterable[str]) -> list[int]:
    return [crc32(word.encode(errors="replace")) for word in words]


def features(words: ThaiWords, phrases: np.ndarray, roles: np.ndarray) -> Iterable[np.ndarray]:
    """For each template, the index of its weight at every word."""
    columns = {name: column.astype(np.uint32) for name, column in _columns(words, phrases, roles).items()}
    for number, template in enumerate(TEMPLATES, start=1):
        code = np.array([number * 0x3C6EF35F & 0xFFFFFFFF], dtype=np.uint32)
        for name in template:
            code = (code ^ columns[name]) * _MULTIPLIER
        yield code >> np.uint32(32 - BITS)


class _Context:
    """Looks from every word to another word of the same paragraph. Where there is none, the value is 0."""

    def __init__(self, opens: np.ndarray) -> None:
        self.here = np.arange(len(opens))
        self.paragraph = np.cumsum(opens)

    def at(self, values: np.ndarray, there: np.ndarray) -> np.ndarray:
        inside = np.minimum(np.maximum(there, 0), len(values) - 1)
        near = (
            (inside == there) & (self.paragraph[inside] == self.paragraph) & (abs(there - self.here) < _REACH)
        )
        return np.where(near, values[inside], 0)

    def last(self, flags: np.ndarray) -> np.ndarray:
        """The index of the nearest flagged word before each word."""
        return np.maximum.accumulate(np.append(-1, np.where(flags, self.here, -1)))[:-1]

    def next(self, flags: np.ndarray) -> np.ndarray:
        """The index of the nearest flagged word after each word."""
        return len(flags) - 1 - self.last(flags[::-1])[::-1]


def _shape(form: str) -> int:
    """Tells abbreviations, and the stray letters that unknown names are cut into, from ordinary words."""
    if form[-1] == ".":
        return 1
    return 2 if len(form) < 3 else 3


def _bucket(distances: np.ndarray) -> np.ndarray:
    return _BUCKETS[np.minimum(distances, len(_BUCKETS) - 1)]


def _as_bits(*flags: np.ndarray) -> np.ndarray:
    """One number for each word from several flags, the first as the lowest bit."""
    return np.sum([flag.astype(int) << place for place, flag in enumerate(flags)], axis=0)


def _columns(words: ThaiWords, phrases: np.ndarray, roles: np.ndarray) -> dict[str, np.ndarray]:
    context = _Context(words.opens)
    columns = {
        "word": np.array(hash_words(words.keys), dtype=int),
        "class": np.array([_CLASSES.get(key, 0) for key in words.keys], dtype=int),
        "certain": np.array([key in _CERTAIN for key in words.keys], dtype=int),
        "tag": words.tags + 1,
        "group": GROUP_OF_TAG[words.tags] + 1,
        "space": words.spaced + 1,
        "shape": np.array([_shape(form) for form in words.forms], dtype=int),
        "phrase": phrases,
        "role": roles,
    }
    for name in {name for template in TEMPLATES for name in template if name[-1].isdigit()}:
        columns[name] = context.at(columns[name[:-2]], context.here + int(name[-2:]))
    return columns | _distant_columns(words, columns, context) | _phrase_columns(phrases, context)


def _distant_columns(
    words: ThaiWords, near: dict[str, np.ndarray], context: _Context
) -> dict[str, np.ndarray]:
    """Verbs and markers around each word. A run is the words between two spaces."""
    here, marked = context.here, near["class"] > 0
    verb, verbal = IS_VERB[words.tags], IS_VERBAL[words.tags]
    last_space, next_space = context.last(words.spaced), context.next(words.spaced)
    last_marker, next_marker = context.last(marked), context.next(marked)
    last_verb, next_verbal = context.last(verb), np.where(verbal & ~marked, here, context.next(verbal))
    # A space straight after a word, as in "หาก 2 วัน", does not end the search for its verb.
    run_end = np.where(next_space == here + 1, np.append(next_space, len(here))[next_space], next_space)
    # Nor does a second marker, as in แต่ถ้า.
    marker_end = np.where(next_marker == here + 1, next_marker + _REACH, next_marker)
    verb_in_reach = next_verbal < np.minimum(run_end, marker_end)
    return {
        "verb_ahead": np.where(verb_in_reach, 1 + _bucket(next_verbal - here), 0),
        "verb_after_run": context.at(np.ones_like(here), next_verbal) * _bucket(next_verbal - here),
        "verb_behind": _as_bits(last_verb >= last_space, last_verb > last_marker),
        "run_ahead": _bucket(next_space - here),
        "run_behind": _bucket(here - last_space),
        "run_opener": context.at(near["word"], last_space),
        "run_opener_tag": context.at(near["tag"], last_space),
        "subject_waits": _as_bits(
            context.last(_IS_TITLE[words.tags]) > last_verb,
            context.at(verb, last_verb) == 0,
            last_marker > last_verb,
        ),
        "next_verbal": np.where(verb_in_reach, context.at(near["word"], next_verbal), 0),
        "last_verb": context.at(near["word"], last_verb),
        "last_marker": context.at(near["word"], last_marker),
        "last_class": context.at(2 * near["class"], last_marker) + (last_marker >= last_space),
        "next_class": np.where(next_marker < next_space, context.at(near["class"], next_marker), 0),
    }


def _phrase_columns(phrases: np.ndarray, context: _Context) -> dict[str, np.ndarray]:
    """The kinds of the three phrases from each word on, and of the two before it."""
    begins = PHRASE.begins[phrases]
    last, following = context.last(begins), context.next(begins)
    two_ahead = phrases * PHRASE.size + context.at(phrases, following)
    behind = context.at(phrases, last)
    return {
        "phrases_ahead": phrases * PHRASE.size**2 + context.at(two_ahead, following),
        "phrases_behind": behind * PHRASE.size + context.at(behind, last),
    }
