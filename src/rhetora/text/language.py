"""Telling the language of a text and of each paragraph: by its script, and within a script by py3langid."""

import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rhetora.core.errors import LanguageError, warn
from rhetora.core.spans import Paragraph
from rhetora.text.conventions import CONVENTIONS, FUNCTION_WORDS
from rhetora.text.layout import Layout, find_layout
from rhetora.text.layout.fences import is_code_line
from rhetora.text.ranges import blanked
from rhetora.text.scripts import LATIN_RUN, LETTERS_A_WORD, count_unspaced_words, main_script
from rhetora.text.words import english_vocabulary

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

# A paragraph with fewer words takes a neighbour's language. One in another script needs fewer to stand out.
SHORTEST_PARAGRAPH, SHORTEST_IN_OTHER_SCRIPT = 12, 6

# Head starts, in the identifier's log-odds: of a language that a model reads, and further, of English
# and of the text's main language.
_SERVED, _ENGLISH, _MAIN = 1.5, 1.0, 3.0
_FOR_MISSING_WORD = 0.1  # the shorter a text, the surer it must be to be refused

_FEWEST_WORDS = 3  # of plain ASCII, for the identifier to be asked
_SAMPLES, _SAMPLE_LENGTH = 6, 250
_BY_SCRIPT = {"Thai": "th", "Han": "zh", "Kana": "ja", "Hangul": "ko"}
_NO_LANGUAGE = "zxx"
_ONLY_ENGLISH = frozenset(
    """
    the and that with this from have were been but they you its his she their there which what when who
    would could should if our your said says about because than then these those can into after before how
    why where them him some more it's don't i'm
    """.split()  # noqa: SIM905
)
_NOT_ENGLISH = FUNCTION_WORDS.difference(
    CONVENTIONS["en"].unfinished,
    CONVENTIONS["en"].openers,
    ["am", "do", "die", "man", "no", "non", "per", "ten"],
)
_QUOTED = re.compile(
    r'"[^"]{1,1500}"|“[^“”]{1,1500}”|„[^„“”]{1,1500}[“”]|«[^«»]{1,1500}»|(?<!\w)‘[^‘]{1,1500}’(?!\w)'
)
_PUNCTUATION = ".,;:!?\"'“”„‘’«»()[]*¿¡…—–،؛؟"
_NO_WORD = re.compile(r"[\d_=<>{}()\[\]/\\|@#$%&+.:]|[a-z][A-Z]")
_ITEM_BREAK = re.compile(r"[,;\n]\s*+")
_loading = threading.Lock()


def detect(text: str, served: Collection[str] = CONVENTIONS) -> str:
    """The ISO 639-1 code of the main language. A text that shows none is English.

    Raises `LanguageError`, with the language's name, if it is not among `served`.
    """
    sample = _sample(text, 4 * _SAMPLES, "\n\n")
    return _main_language(_passages(sample, find_layout(sample)), served)


def identify(text: str, layout: Layout, served: Collection[str] = CONVENTIONS) -> tuple[str, list[str]]:
    """The main language, as `detect` tells it, and that of each paragraph.

    A heading, a quotation, a short paragraph and one in no language go with their neighbours. So does one
    in a language that is not `served`, with a warning.
    """
    passages = _passages(text, layout)
    main = _main_language(passages, served)
    own = [passage.language(served, main) if passage.stands_out(main) else None for passage in passages]
    for language, count in Counter(each for each in own if each and each not in served).items():
        paragraphs = "1 paragraph seems" if count == 1 else f"{count} paragraphs seem"
        warn(f"{paragraphs} to be in {name_of(language)}, which no model reads; expect a poor analysis there")
    own = [language if language in served else None for language in own]
    return main, _with_neighbours(own, passages, layout.paragraphs, main)


def is_thai(text: str) -> bool:
    """Whether a text is mainly Thai, which its script tells."""
    return not text.isascii() and main_script(_sample(text, 2 * _SAMPLES)) == "Thai"


def name_of(language: str) -> str:
    """The English name for an ISO 639-1 code, or else the code."""
    return _names().get(language, language)


class _Sample:
    """What a paragraph, or several short ones together, show of their language."""

    def __init__(self, text: str, *, may_stand_out: bool = True) -> None:
        self.text = sample = unicodedata.normalize("NFC", _sample(text, _SAMPLES))
        unquoted = _Words(_QUOTED.sub(" ", sample)) if _QUOTED.search(sample) else None
        speaks = unquoted and (unquoted.count >= SHORTEST_PARAGRAPH or unquoted.are_plain_english)
        self.words = unquoted if unquoted and speaks else _Words(sample)
        self.size = self.words.count * len(text) / max(len(sample), 1)
        self._own_words = (unquoted or self.words).count if may_stand_out else 0

    def stands_out(self, main: str | None = None) -> bool:
        """Whether there is enough of it, outside quotations, to be in a language of its own."""
        usual = CONVENTIONS[main].script if main in CONVENTIONS else None
        in_other_script = usual not in (None, self.words.script)
        return self._own_words >= (SHORTEST_IN_OTHER_SCRIPT if in_other_script else SHORTEST_PARAGRAPH)

    def language(self, served: Collection[str], main: str | None = None) -> str | None:
        scores = self.words.scores
        served_start = _SERVED + _FOR_MISSING_WORD * max(SHORTEST_PARAGRAPH - self.words.count, 0)

        def favoured(code: str) -> float:
            return (
                scores[code]
                + served_start * (code in served)
                + _ENGLISH * (code == "en")
                + _MAIN * (code == main)
            )

        return max(scores, key=favoured, default=None)


class _Words:
    """The words of a text's main script, without code. `count` is 0 for a list of names or terms."""

    def __init__(self, text: str) -> None:
        self.script = main_script(text)
        self._words: list[str] = []
        if self.script in LETTERS_A_WORD:
            self._text, self.count = LATIN_RUN.sub("", text), count_unspaced_words(text, self.script)
            return
        is_latin = self.script == "Latin"
        if is_latin:
            text = "\n".join(
                line for line in map(str.strip, text.splitlines()) if line and not is_code_line(line)
            )
        tokens = text.replace("’", "'").split()
        kept = [
            (token, word)
            for token in tokens
            if (word := token.strip(_PUNCTUATION))[:1].isalpha()
            and (word[0] < "\u0250" or "\u1e00" <= word[0] < "\u1f00") == is_latin
            and ((word.isalpha() and word[1:].islower()) or not _NO_WORD.search(word))
        ]
        self._words = [word for _, word in kept]
        self._text = " ".join(token for token, _ in kept)
        self.count = 0 if _is_list(text, self._words) else len(kept)

    @cached_property
    def are_plain_english(self) -> bool:
        """This spares most English the half second that the identifier takes to load."""
        if self.script != "Latin" or not self.count:
            return False
        english = sum(word.lower() in _ONLY_ENGLISH for word in self._words)
        foreign = sum(word.lower() in _NOT_ENGLISH for word in self._words if not word.isupper())
        if 2 * foreign > english:
            return False
        if 10 * english >= len(self._words):
            return True
        long = [word for word in self._words if len(word) > 3]
        common = [word.lower() for word in [word for word in long if word.islower()] or long]
        known = sum(word in english_vocabulary() for word in common)
        if english and known >= max(2, len(common) / 2):
            return True  # among names and technical terms
        return bool(common) and known >= 0.8 * len(common) and "".join(self._words).isascii()

    @cached_property
    def scores(self) -> dict[str, float]:
        """The log-odds of each possible language, less a constant. Empty if the words are in none."""
        if self.script in _BY_SCRIPT:
            return {_BY_SCRIPT[self.script]: 0}
        is_scant = self.count < (_FEWEST_WORDS if self._text.isascii() else 1)
        if not self._text or (self.script == "Latin" and is_scant):
            return {}
        if self.are_plain_english:
            return {"en": 0}
        with _loading:
            identifier = _identifier()
        ranked = identifier.rank(self._text)
        if ranked[0][1] == ranked[-1][1] or (ranked[0][0] == _NO_LANGUAGE and self.script == "Latin"):
            return {}
        temperature = math.sqrt(len(self._text.encode("utf-8", "replace")))  # by which py3langid calibrates
        return {code: score / temperature for code, score in ranked if self._may_be(code)}

    def _may_be(self, code: str) -> bool:
        """Dialects and creoles without a two-letter code count as their nearest language."""
        return len(code) == 2 and (code not in CONVENTIONS or CONVENTIONS[code].script == self.script)


def _is_list(text: str, words: list[str]) -> bool:
    """Names and terms hold particles such as `de la` and `van der`, yet belong to no language."""
    capitals = 0 if text.isupper() else sum(word[0].isupper() for word in words)
    if capitals >= max(0.8 * len(words), 3):
        return True
    items = _ITEM_BREAK.split(text.strip())
    if len(items) < 3:
        return False
    if capitals >= 0.55 * len(words) and 10 * sum(len(word) > 3 for word in words if word.islower()) < len(
        words
    ):
        return sum(not item[:1].islower() for item in items) >= 0.8 * len(items)
    return len(items) > 3 and len(words) <= 3 * len(items) and not any(stop in text[-2:] for stop in ".!?")


def _passages(text: str, layout: Layout) -> list[_Sample]:
    shown = blanked(text, [*layout.markup, *layout.literals])
    return [_Sample(shown[p.start : p.end], may_stand_out=_may_stand_out(p)) for p in layout.paragraphs]


def _may_stand_out(paragraph: Paragraph) -> bool:
    """Titles and block quotations do not. An unmarked Thai heading may just as well be a sentence."""
    if paragraph.kind == "heading":
        return not paragraph.level and is_thai(paragraph.text)
    return paragraph.source[paragraph.start] != ">"


def _main_language(passages: Sequence[_Sample], served: Collection[str]) -> str:
    """The language with the most words. The short paragraphs of each script are judged together."""
    sizes: Counter[str] = Counter()
    short: dict[str | None, list[_Sample]] = {}
    for passage in passages:
        if not passage.stands_out():
            short.setdefault(passage.words.script, []).append(passage)
        elif language := passage.language(served):
            sizes[language] += round(passage.size)
    first, second, *_ = [*sorted(sizes.values(), reverse=True), 0, 0]
    if first - second <= sum(passage.size for group in short.values() for passage in group):
        for group in short.values():
            together = _Sample(
                "\n".join(each.text for each in [each for each in group if each.size] or group)
            )
            if language := together.language(served):
                sizes[language] += round(sum(passage.size for passage in group))
    readable = Counter({language: size for language, size in sizes.items() if language in served})
    if len(readable) < len(sizes) and 2 * readable.total() <= sizes.total():
        other = next(language for language, _ in sizes.most_common() if language not in served)
        raise LanguageError(
            f"the text seems to be in {name_of(other)}, which no model reads; to parse it all the same, "
            f"name one of {', '.join(sorted(served))} with --lang (in Python, lang=)"
        )
    return readable.most_common(1)[0][0] if readable else "en"


def _with_neighbours(
    own: Sequence[str | None], passages: Sequence[_Sample], paragraphs: Sequence[Paragraph], main: str
) -> list[str]:
    """Give each paragraph without a language the likeliest of its neighbours' and the main one."""
    before, after = [main], [main]
    for forwards, backwards in zip(own, reversed(own), strict=True):
        before.append(forwards or before[-1])
        after.append(backwards or after[-1])
    after.reverse()
    languages = []
    for index, (language, passage) in enumerate(zip(own, passages, strict=True)):
        choices = [language] if language else list(dict.fromkeys([before[index], after[index], main]))
        scores = passage.words.scores if len(choices) > 1 else {}
        languages.append(max(choices, key=lambda code: scores.get(code, -math.inf)))
    for index in reversed(range(len(languages) - 1)):
        if paragraphs[index].kind == "heading" and not own[index]:
            languages[index] = languages[index + 1]
    return languages


def _sample(text: str, stretches: int, gap: str = " ") -> str:
    """All of a short text, and evenly spaced stretches of a long one."""
    if len(text) <= stretches * _SAMPLE_LENGTH:
        return text
    step = len(text) // stretches
    return gap.join(text[start : start + _SAMPLE_LENGTH - 2] for start in range(0, step * stretches, step))


@cache
def _identifier() -> LanguageIdentifier:
    """One of our own, since other code in the process may restrict py3langid's shared one."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _names() -> dict[str, str]:
    rows = Path(__file__).with_name("language_names.tsv").read_text("utf-8").splitlines()
    return dict(row.split("\t") for row in rows)
