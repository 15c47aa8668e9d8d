"""Spellings that differ only in how a text was typed or typeset, and the one that models see."""

import re
import unicodedata
from collections.abc import Iterator

from rhetora.text.characters import THAI_LETTER

_SPELLINGS = {
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
    "…": "...",
    "เเ": "แ",
}
_ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a\u1161-\u11ff"
_SINGLE = "".join(spelling for spelling in _SPELLINGS if len(spelling) == 1)
_THAI_VOWELS = "\u0e31\u0e34-\u0e3a\u0e47"
_THAI_TONES = "\u0e48-\u0e4c\u0e4e"
_THAI_MARKS = f"{_THAI_VOWELS}{_THAI_TONES}\u0e4d"
_VARIANT = re.compile(f"[{_SINGLE}\ud800-\udfff]")
_ACCENTED = re.compile(f"[{_ACCENTS}]{{1,30}}")
_THAI_VARIANT = re.compile(
    f"[{_THAI_MARKS}เำ](?:(?<=เ)เ"
    f"|(?<=\u0e4d)[{_THAI_MARKS}]*+า?|(?<=ำ)[{_THAI_TONES}]++"
    f"|(?<=[{_THAI_MARKS}])(?!(?<=[{_THAI_VOWELS}])[{_THAI_TONES}](?![{_THAI_MARKS}]))[{_THAI_MARKS}]++า?)"
)

Edit = tuple[int, int, str]


def find_respellings(text: str) -> list[Edit]:
    """The ranges to replace, in order and without overlap, each with a replacement that is not empty."""
    edits = [(*match.span(), _SPELLINGS.get(match[0], "\ufffd")) for match in _VARIANT.finditer(text)]
    edits += _compositions(text)
    if THAI_LETTER.search(text):
        edits += ((*match.span(), _thai_spelling(match[0])) for match in _THAI_VARIANT.finditer(text))
    return sorted(edits)


def _compositions(text: str) -> Iterator[Edit]:
    done = 0
    for match in _ACCENTED.finditer(text):
        start = match.start() - 1
        if (
            start >= done
            and text[start].isalpha()
            and not _VARIANT.match(text, start)
            and not THAI_LETTER.match(text, start)
        ):
            yield start, match.end(), unicodedata.normalize("NFC", text[start : match.end()])
        done = match.end()


def _thai_spelling(marks: str) -> str:
    """Each mark once, vowel before tone, and sara am as one character after them."""
    if marks in _SPELLINGS:
        return _SPELLINGS[marks]
    if "\u0e4d" in marks and marks.endswith("า"):
        marks = marks[:-1].replace("\u0e4d", "") + "ำ"
    return "".join(sorted(dict.fromkeys(marks), key=lambda mark: (mark in "าำ", mark >= "\u0e48")))
