"""Spellings that differ only in how a text was typed or typeset, and the one that models see."""

import re
import unicodedata
from collections.abc import Iterator

from rhetora.core.spans import Range
from rhetora.text.characters import THAI_LETTER, THAI_LETTERS

_SPELLINGS = {
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
    "…": "...",
    "เเ": "แ",
}
_BRACKETS = {"LR": "(", "RR": ")", "LS": "[", "RS": "]", "LC": "{", "RC": "}"}
_ESCAPED_BRACKET = re.compile("-([LR][RSC])B-")  # as the Penn Treebank writes it, and many corpora since
_ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a\u1161-\u11ff"
_SINGLE = "".join(spelling for spelling in _SPELLINGS if len(spelling) == 1)
_THAI_VOWELS = "\u0e31\u0e34-\u0e3a\u0e47"
_THAI_TONES = "\u0e48-\u0e4c\u0e4e"
_THAI_MARKS = f"{_THAI_VOWELS}{_THAI_TONES}\u0e4d"
# Thai fonts keep shifted marks and tailless letters at private code points, which PDFs pass on.
_PRIVATE_THAI = {
    0xF700: "ฐ\u0e34\u0e35\u0e36\u0e37"
    + "\u0e48\u0e49\u0e4a\u0e4b\u0e4c" * 2
    + "ญ\u0e31\u0e4d\u0e47",  # Windows
    0xF713: "\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e38\u0e39\u0e3a",
    0xF884: "\u0e31\u0e34\u0e35\u0e36\u0e37\u0e47",  # macOS
    0xF88A: "".join(mark * 3 for mark in "\u0e48\u0e49\u0e4a\u0e4b\u0e4c") + "\u0e4d",
}
_FROM_PRIVATE = {code: own for first, run in _PRIVATE_THAI.items() for code, own in enumerate(run, first)}
_PRIVATE = re.compile("[\uf700-\uf71a\uf884-\uf899]")
_SPACE_IN_CLUSTER = re.compile(f" (?<=[{THAI_LETTERS}] ) *+(?=[{_THAI_MARKS}ะำ])")
_BROKEN_SARA_AM = re.compile(" (?<=[ก-ฮ\u0e48-\u0e4b] )า")  # its ring comes out of many PDFs as a space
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
    edits = [(*match.span(), _BRACKETS[match[1]]) for match in _ESCAPED_BRACKET.finditer(text)]
    if text.isascii():
        return edits
    edits += ((*match.span(), _SPELLINGS.get(match[0], "\ufffd")) for match in _VARIANT.finditer(text))
    edits += _compositions(text)
    if THAI_LETTER.search(text):
        edits += ((*match.span(), _thai_spelling(match[0])) for match in _THAI_VARIANT.finditer(text))
        edits += ((*match.span(), "ำ") for match in _BROKEN_SARA_AM.finditer(text))
    return sorted(edits)


def with_standard_thai(text: str) -> str:
    """The text at the same offsets, with Thai's own code points for those that its fonts keep privately."""
    if text.isascii() or not (_PRIVATE.search(text) and THAI_LETTER.search(text)):
        return text
    return text.translate(_FROM_PRIVATE)


def find_stray_spaces(text: str) -> list[Range]:
    """The spaces that a PDF puts between a Thai letter and its marks."""
    return [] if text.isascii() else [match.span() for match in _SPACE_IN_CLUSTER.finditer(text)]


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
