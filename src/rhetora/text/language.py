"""Telling English from Thai, and both from text that is clearly neither."""

import re
import unicodedata
from collections import Counter
from typing import Literal

from rhetora.core.errors import LanguageError
from rhetora.text.addresses import find_addresses
from rhetora.text.characters import THAI_LETTERS
from rhetora.text.function_words import ENGLISH, OTHERS, SHARED
from rhetora.text.layout import Layout

Language = Literal["en", "th"]

_SAMPLES, _SAMPLE_LENGTH = 12, 250
_THAI_RUN = re.compile(f"[{THAI_LETTERS}]++")
_LATIN_RUN = re.compile("[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff]++")
_OTHER_RUN = re.compile(
    r"[^\W\d_\x00-\u036f\u0e00-\u0e7f\u1d00-\u1eff\u2000-\u2bff\ufb00-\ufb06\uff00-\uff5e\U0001d400-\U0001d7ff]++"
)
_QUOTED = re.compile(r'"[^"]{1,600}"|“[^“”]{1,600}”|‘[^‘’]{1,600}’|\([^()]{1,600}\)|\*[^*]{1,600}\*')
_LIST_SEPARATOR = re.compile(r"[,;\n]\s*+")
_PUNCTUATION = ".,;:!?\"'“”„‘’«»()[]*¿¡…—–"
_SCRIPTS = {"CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}
_MANY_LETTERS = 300  # from here on, Latin letters without English grammar are taken for code or names
_SYLLABIC_WEIGHT = 3  # one character of these scripts says about as much as three letters


def detect(text: str) -> Language:
    """The main language. Whatever is not clearly something else is English.

    Raises `LanguageError` for text in another language or script.
    """
    sample = _sample(text)
    if not sample.isascii():
        sample = unicodedata.normalize("NFC", sample)
        if script := _other_script(sample):
            raise _refusal(script)
        if is_thai(sample):
            return "th"
    if language := _other_language(sample):
        raise _refusal(language)
    return "en"


def paragraph_languages(text: str, layout: Layout) -> list[Language]:
    """The language of each paragraph. One without letters takes that of the one before, or else after."""
    if text.isascii() or not _THAI_RUN.search(text):
        return ["en"] * len(layout.paragraphs)
    own: list[Language | None] = []
    for paragraph in layout.paragraphs:
        sample = _without_addresses(_sample(paragraph.text))
        own.append("th" if is_thai(sample) else "en" if _LATIN_RUN.search(sample) else None)
    current: Language = next(filter(None, own), "en")
    return [current := language or current for language in own]


def _refusal(name: str) -> LanguageError:
    return LanguageError(
        f"the text seems to be in {name}, and only English and Thai are supported; "
        'to parse it all the same, pass --lang en (in Python, lang="en")'
    )


def _sample(text: str) -> str:
    """All of a short text, and evenly spaced stretches of a long one."""
    if len(text) <= _SAMPLES * _SAMPLE_LENGTH:
        return text
    step = len(text) // _SAMPLES
    return " ".join(text[start : start + _SAMPLE_LENGTH - 1] for start in range(0, step * _SAMPLES, step))


def _without_addresses(text: str) -> str:
    edges = [0, *(edge for address in find_addresses(text) for edge in address), len(text)]
    return " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _words(text: str) -> list[str]:
    return [word.strip(_PUNCTUATION) for word in text.replace("’", "'").split()]


def _count_english(text: str) -> int:
    return sum(word in ENGLISH or word in SHARED for word in _words(text.lower()))


def is_thai(text: str) -> bool:
    """Thai borrows English nouns freely, so where the letters do not decide, the grammar does."""
    text = _sample(text)
    runs = _THAI_RUN.findall(text)
    if not runs:
        return False
    thai, latin = sum(map(len, runs)), sum(map(len, _LATIN_RUN.findall(text)))
    return thai >= 2 * latin or (10 * thai >= latin and len(runs) + thai / 20 > _count_english(text))


def _other_script(text: str) -> str | None:
    runs = _OTHER_RUN.findall(text)
    if not runs:
        return None
    weights: Counter[str] = Counter()
    for letter, count in Counter("".join(run for run in runs if len(run) > 1 or run > "\u0900")).items():
        script = unicodedata.name(letter, "unknown").replace("-", " ").split()[0]
        if script in _SCRIPTS:
            weights[_SCRIPTS[script]] += count * _SYLLABIC_WEIGHT
        elif script != "LATIN":
            weights[f"the {script.title()} script"] += count
    text = _without_addresses(text)
    ours = sum(map(len, _LATIN_RUN.findall(text) + _THAI_RUN.findall(text)))
    allowance = ours / 3 if weights.total() > _MANY_LETTERS else 2 * ours + 3
    if weights.total() <= allowance + 20 * _count_english(text):
        return None
    return "Japanese" if 10 * weights["Japanese"] > weights.total() else weights.most_common(1)[0][0]


def _other_language(text: str) -> str | None:
    """A language in the Latin script whose function words are many, varied and far ahead of English ones."""
    lowered = text.lower()
    rough = lowered.split()
    if 12 * sum(map(ENGLISH.__contains__, rough)) > len(rough):
        return None
    words = _words(lowered)
    counts = Counter(words)
    english = sum(counts[word] for word in ENGLISH.intersection(counts))
    found = {language: common.intersection(counts) for language, common in OTHERS.items()}
    hits = {language: sum(counts[word] for word in seen) for language, seen in found.items()}
    best = max(hits, key=lambda language: hits[language] + len(found[language]))
    varied = sum(len(word) > 1 or not word.isascii() for word in found[best]) >= 3
    if varied and hits[best] >= 0.1 * len(words) and hits[best] > 4 * english:
        return best if _is_running_text(text, OTHERS[best]) and not _is_quoted_in_english(text) else None
    accented = sum(not word.isascii() and word.isalpha() for word in words if _LATIN_RUN.fullmatch(word))
    if accented >= max(5, 0.2 * len(words)) and 50 * english < len(words) and _is_running_text(text, ENGLISH):
        return best if len(found[best]) >= 2 else "a language other than English"
    return None


def _is_running_text(text: str, function_words: frozenset[str]) -> bool:
    """Lists of names and terms hold particles such as `de la` and `van der`, yet belong to no language."""
    if 3 * len(_LIST_SEPARATOR.findall(text.strip())) + 3 > len(text.split()):
        return False
    content = [word for word in _words(text) if word.isalpha() and word.lower() not in function_words]
    return text.isupper() or sum(map(str.islower, content)) >= max(2, 0.25 * len(content))


def _is_quoted_in_english(text: str) -> bool:
    frame = _words(_QUOTED.sub(" ", text).lower())
    return 6 * sum(word in ENGLISH or word in ("is", "was") for word in frame) >= max(len(frame), 1)
