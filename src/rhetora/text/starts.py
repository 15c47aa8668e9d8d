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


_ALLOWED = _pair_table()

# Each pattern opens with a character class, which the regular expression engine scans for quickly.
_ALSO_AT_END = re.compile(
    r"[-.](?:(?<=-)-++(?=[^\s,.;:!?)\]])|(?<=[a-z)]{2}\.)(?=[A-Z][a-z])|(?<=\.)\.\.++(?=\w)|(?<=\s-)(?=[^\W\d]))"
)
_ALSO_AT_START = re.compile(
    r"""[-"'.](?:(?<=\w-)-|(?<=[-—–:,]["'])(?=[^\W\d]\w)(?<!\w[:,]')|(?<=\s\.)\.\.+ ?\w)"""
)
_ABBREVIATIONS = "No|Nos|Fig|Figs|Vol|Eq|Ch|Sec|Art|p|pp|approx|ca|c|no|vol|fig|Jan|Feb|Aug|Sept|Oct|Nov|Dec"
_TITLES = "Mr|Mrs|Ms|Dr|Prof"
_NOT_WITHIN = re.compile(
    r"""[-,:–.("' ](?:
        (?<=\d[,:–])\d                      # 1,204  8:30  3–4
      | (?<=\w\()\w{1,3}\)\w?               # friend(s)
      | (?<=\()[a-z]{1,5}\)[a-z]            # (re)build
      | (?<=(?<![^\s(\[—])["'])[^\s]        # an opening quote
      | (?:{numbered})[ ]\d | (?:{titled})[ ]\w
    )""".replace("[-,:–.(\"' ]", "[,:–.(\"']")
    .replace("{numbered}", "|".join(rf"(?<=\b{word}\.)" for word in _ABBREVIATIONS.split("|")))
    .replace("{titled}", "|".join(rf"(?<=\b{word}\.)" for word in _TITLES.split("|"))),
    re.VERBOSE,
)
_NOT_WITHIN_NUMBER = re.compile(r"[–aApP](?:(?<=\d–)\d|(?<=\d [aApP])\.[mM]\.)")


def find_starts(text: str, kinds: c.Kinds) -> NDArray[np.bool_]:
    """For each character of a view, whether a unit may start there."""
    allowed = np.ones(len(text), bool)
    allowed[1:] = _ALLOWED[kinds[:-1] * np.uint16(c.KIND_COUNT) + kinds[1:]]
    for match in _ALSO_AT_END.finditer(text):
        allowed[match.end()] = True
    for match in _ALSO_AT_START.finditer(text):
        allowed[match.start()] = True
    for match in _NOT_WITHIN.finditer(text):
        allowed[match.start() + (match[0][0] != "(" or match[0][1:3] != "s)") : match.end()] = False
    for match in _NOT_WITHIN_NUMBER.finditer(text):
        allowed[match.start()] = False
    return allowed
