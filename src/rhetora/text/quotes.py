"""Which quotation marks open and which close, where their shape or the spaces around them do not say."""

import re

import numpy as np
from numpy.typing import NDArray

from rhetora.text import characters as c
from rhetora.text.scripts import WIDE_MARKS

# »So« in German and Czech, but «so» elsewhere.
_INWARD = re.compile(r"""([»›])(?<![^\s(\[:—"'].)(?=[\w"'›(]|\.\.\.)[^«»‹›\n]*?(?<=\S)([«‹])(?!\w)""")
_QUOTE_OR_BREAK = re.compile("[\"'\n]")
_BY_SHAPE = {"“": c.OPENING, "‘": c.OPENING, "”": c.CLOSING, "’": c.CLOSING}


def orient_quotes(text: str, kinds: c.Kinds, source: str, origins: NDArray[np.integer]) -> None:
    """Correct the `kinds` of a view's text. `origins` has each character's offset in `source`."""
    for pair in _INWARD.finditer(text):
        kinds[pair.start(1)], kinds[pair.start(2)] = c.OPENING, c.CLOSING
    if (kinds == c.HAN).any():
        _orient_in_chinese(text, kinds, source, origins)


def _orient_in_chinese(text: str, kinds: c.Kinds, source: str, origins: NDArray[np.integer]) -> None:
    """The view has straight quotes only, so the source tells. Its straight ones open and close in turn."""
    is_open = {'"': False, "'": False}
    for mark in _QUOTE_OR_BREAK.finditer(text):
        at, quote = mark.start(), mark[0]
        if quote == "\n":
            is_open = dict.fromkeys(is_open, False)
            continue
        around = range(max(at - 1, 0), min(at + 2, len(text)))
        in_chinese = any(kinds[place] == c.HAN or text[place] in WIDE_MARKS for place in around)
        if in_chinese or quote == '"':
            kind = _BY_SHAPE.get(source[origins[at]], c.CLOSING if is_open[quote] else c.OPENING)
            is_open[quote] = kind == c.OPENING
            kinds[at] = kind
