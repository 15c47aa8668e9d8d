"""Where a unit may start in the normalised view."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rhetora.text import characters as c
from rhetora.text.conventions import Conventions, Words
from rhetora.text.scripts import NOT_EAST_ASIAN, THAI_LETTERS

_LETTERS = [c.LOWER, c.UPPER]
_WORD = [*_LETTERS, c.DIGIT]
_THAI = [c.THAI, c.THAI_LEADING]


def _pair_table() -> NDArray[np.bool_]:
    """Whether a unit may start at a character of the column's kind, after one of the row's kind."""
    allowed = np.ones((c.KIND_COUNT, c.KIND_COUNT), bool)
    word = [*_WORD, c.GLUE, c.HYPHEN]
    allowed[np.ix_([*word, c.ATTACHED], word)] = False
    allowed[np.ix_([c.STOP, c.QUOTE], [*word, *_THAI])] = False
    allowed[np.ix_(_THAI, [c.HYPHEN, c.GLUE])] = allowed[np.ix_([c.HYPHEN, c.GLUE], _THAI)] = False
    allowed[c.HAN, c.GLUE] = allowed[[c.GLUE, c.QUOTE], c.HAN] = False
    allowed[[c.OPENING, c.JOINER, c.THAI_LEADING], :] = False
    allowed[:, [c.SPACE, c.ATTACHED, c.JOINER, c.CLOSING, c.STOP, c.QUOTE, c.SLASH]] = False
    allowed[c.DASH, c.DASH] = allowed[c.SYMBOL, c.SYMBOL] = allowed[c.SLASH, c.DIGIT] = False
    allowed[c.SPACE, [c.QUOTE, c.SLASH]] = allowed[c.STOP, c.HYPHEN] = True
    return allowed.ravel()


_ALLOWED = _pair_table()

# Exceptions to the table. Each pattern opens with a character class, for which the engine scans quickly.
_ALSO_AFTER = re.compile(
    r"""[-.](?:
        (?<=-)(?<!--)-++(?=\w)                  # wait--then
      | (?<=\s-)(?=[^\W\d])                     # wait -then
      | (?<=\.)(?<!\.\.)\.\.++(?=\w)            # wait...then
    )""",
    re.VERBOSE,
)
_ALSO_AT = re.compile(
    r"""[-"'.](?:
        (?<=\w-)-                               # wait--then
      | (?:(?<=[-—–]["'])|(?<=[:,]"))(?=\w)     # said:"Wait
      | (?<=\s\.)\.\.++[ ]?\w                   # wait ...then
    )""",
    re.VERBOSE,
)
_EXTENSIONS = "COM|CSV|DLL|DOCX?|EXE|GIF|HTML?|JPE?G|JS|JSON|MD|MP[34]|NET|ORG|PDF|PNG|TXT|XLSX?|XML|ZIP"
_BEFORE_CAPITAL = re.compile(  # a stop with no space after it. The group is a quotation mark on either side
    rf"""[.!?](?<=[^\s].)(?:[⁰¹²³⁴-⁹]++|(["']))?+(?=[^\W\d_a-z])
        (?!(?<=\.)(?:
            \w\.                                # U.S.  Ph.D.
          | (?<=\b[^\W\d]\.)\w\b                # U.S
          | (?:{_EXTENSIONS})\b
        ))""",
    re.VERBOSE,
)
# Thai abbreviations are a few letters long, and often come in a row.
_AFTER_THAI_STOP = re.compile(rf"\.(?<=[{THAI_LETTERS}]{{4}}\.)(?=[ก-ฮเ-ไ])(?![{THAI_LETTERS}]{{1,3}}\.)")
_NOT_AFTER = re.compile(
    r"""[,:–()"'«‹¿¡](?:
        (?<=\d[,:–])(?=\d)                      # 1,204  8:30  3–4
      | (?<=[^\W\d]\))(?=[a-z])                 # (re)build
      | (?<=(?<![^\s(\[—])["'])(?=\S)           # an opening quote
      | (?<=[«‹¿¡])[ ](?<![^\s(\[—:'][«‹][ ])   # « Attends, but not »Warte« sagte
    )""",
    re.VERBOSE,
)
_NOT_AT = re.compile(
    rf"""[–(\d](?:
        (?<=\d–)(?=\d)                          # 3–4
      | (?<=\w\()(?=[{NOT_EAST_ASIAN}])(?=\w{{1,3}}\))  # friend(s)
      | (?<=\d)[ ][aApP](?=\.[mM]\.)            # 8 a.m.
    )""",
    re.VERBOSE,
)
_AFTER_DIALOGUE_DASH = re.compile(
    r"""[—―–](?:
        (?<![^\n].)[ ]?                         # at the start of a paragraph
      | (?<=[.,!?:»"][ ].)[ ]                   # Wait, — she said
      | (?<=[ ][—―])                            # Wait —she said
    )(?=[^\s.,;:—―])""",
    re.VERBOSE,
)
_WIDEST_GAP = 6  # characters
_STRETCHED = re.compile(r"([ก-ฮ])\1{3,}+")


def find_starts(text: str, kinds: c.Kinds, conventions: Conventions) -> NDArray[np.bool_]:
    """For each character of some paragraphs of a view, whether a unit may start there."""
    allowed = np.ones(len(text), bool)
    allowed[1:] = _ALLOWED[kinds[:-1] * np.uint16(c.KIND_COUNT) + kinds[1:]]
    for match in _ALSO_AFTER.finditer(text):
        allowed[match.end()] = kinds[match.end()] != c.ATTACHED
    for match in _BEFORE_CAPITAL.finditer(text):
        if kinds[match.end()] == c.UPPER:
            allowed[match.end()] |= kinds[match.end() - 1] != c.OPENING
            if match[1] and kinds[match.start(1)] == c.QUOTE:
                allowed[match.start(1)] = True
    for match in () if text.isascii() else _AFTER_THAI_STOP.finditer(text):
        allowed[match.end()] = True
    for match in _ALSO_AT.finditer(text):
        allowed[match.start()] = True
    for match in _NOT_AFTER.finditer(text):
        allowed[match.end()] = False
    for match in _after_abbreviation(conventions.before_name, conventions.before_number).finditer(text):
        allowed[match.end()] = False
    for match in _AFTER_DIALOGUE_DASH.finditer(text) if conventions.dialogue_dash else ():
        allowed[match.end()] = False
    for match in _NOT_AT.finditer(text):
        allowed[match.end() - 1] = False
    for match in () if text.isascii() else _STRETCHED.finditer(text):
        allowed[match.start() + 1 : match.end()] = False
    return allowed


def nearest_start(text: str, allowed: NDArray[np.bool_], place: int) -> int | None:
    """The nearest place where a unit may start with only punctuation and spaces between it and `place`."""
    first = last = place
    while first > max(place - _WIDEST_GAP, 0) and not text[first - 1].isalnum():
        first -= 1
    while last < min(place + _WIDEST_GAP, len(text) - 1) and not text[last].isalnum():
        last += 1
    return min(
        (at for at in range(first, last + 1) if allowed[at]), key=lambda at: abs(at - place), default=None
    )


@cache
def _after_abbreviation(before_name: Words, before_number: Words) -> re.Pattern[str]:
    ends = [rf"(?<=\b{word}\.)[ ]?(?=\w)" for word in before_name]
    ends += [rf"(?<=\b{word}\.)[ ](?=\d)" for word in before_number]
    return re.compile(rf"\.(?:{'|'.join(ends) or '(?!)'})")
