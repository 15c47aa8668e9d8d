"""Where a unit may start in the normalised view."""

import re

import numpy as np
from numpy.typing import NDArray

from rhetora.text import characters as c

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
    allowed[[c.OPENING, c.JOINER, c.THAI_LEADING], :] = False
    allowed[:, [c.SPACE, c.ATTACHED, c.JOINER, c.CLOSING, c.STOP, c.QUOTE, c.SLASH]] = False
    allowed[c.DASH, c.DASH] = allowed[c.SYMBOL, c.SYMBOL] = allowed[c.SLASH, c.DIGIT] = False
    allowed[c.SPACE, [c.QUOTE, c.SLASH]] = allowed[c.STOP, c.HYPHEN] = True
    return allowed.ravel()


def _after_any(words: str) -> str:
    return "|".join(rf"(?<=\b{word}\.)" for word in words.split())


_ALLOWED = _pair_table()
_BEFORE_NUMBER = _after_any(
    "No Nos Fig Figs fig Vol vol Eq Ch Sec p pp approx ca Jan Feb Aug Sept Oct Nov Dec"
)
_BEFORE_NAME = _after_any("Mr Mrs Ms Dr Prof")

# Exceptions to the table. Each pattern opens with a character class, for which the engine scans quickly.
_ALSO_AFTER = re.compile(
    r"""[-.](?:
        (?<=-)(?<!--)-++(?=\w)                  # wait--then
      | (?<=\s-)(?=[^\W\d])                     # wait -then
      | (?<=[a-z)]{2}\.)(?=[A-Z][a-z])          # wait.Then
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
_NOT_AFTER = re.compile(
    rf"""[,:–.()"'](?:
        (?<=\d[,:–])(?=\d)                      # 1,204  8:30  3–4
      | (?<=[^\W\d]\))(?=[a-z])                 # (re)build
      | (?<=(?<![^\s(\[—])["'])(?=\S)           # an opening quote
      | (?<=\.)(?:(?:{_BEFORE_NUMBER})[ ](?=\d)|(?:{_BEFORE_NAME})[ ](?=\w))
    )""",
    re.VERBOSE,
)
_NOT_AT = re.compile(
    r"""[–(\d](?:
        (?<=\d–)(?=\d)                          # 3–4
      | (?<=\w\()(?=\w{1,3}\))                  # friend(s)
      | (?<=\d)[ ][aApP](?=\.[mM]\.)            # 8 a.m.
    )""",
    re.VERBOSE,
)
_STRETCHED = re.compile(r"([ก-ฮ])\1{3,}+")


def find_starts(text: str, kinds: c.Kinds) -> NDArray[np.bool_]:
    """For each character of a view, whether a unit may start there."""
    allowed = np.ones(len(text), bool)
    allowed[1:] = _ALLOWED[kinds[:-1] * np.uint16(c.KIND_COUNT) + kinds[1:]]
    for match in _ALSO_AFTER.finditer(text):
        allowed[match.end()] = kinds[match.end()] != c.ATTACHED
    for match in _ALSO_AT.finditer(text):
        allowed[match.start()] = True
    for match in _NOT_AFTER.finditer(text):
        allowed[match.end()] = False
    for match in _NOT_AT.finditer(text):
        allowed[match.end() - 1] = False
    for match in () if text.isascii() else _STRETCHED.finditer(text):
        allowed[match.start() + 1 : match.end()] = False
    return allowed
