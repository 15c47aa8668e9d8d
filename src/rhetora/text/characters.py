"""Kinds of character, looked up for a whole text at once."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from rhetora.text.scripts import HAN_LETTER, THAI_LETTERS

Codes = NDArray[np.uint32]
Kinds = NDArray[np.uint8]

(
    _UNSEEN,
    SPACE,
    INVISIBLE,
    LOWER,  # and letters that have no case
    UPPER,
    DIGIT,
    HAN,
    THAI,
    THAI_LEADING,  # vowels written before their consonant
    ATTACHED,  # belongs to the character before it
    JOINER,  # belongs to both neighbours
    OPENING,
    CLOSING,
    STOP,
    QUOTE,
    HYPHEN,
    DASH,
    SLASH,
    GLUE,  # found inside words: & _ @ + = and the like
    SYMBOL,
    KIND_COUNT,
) = range(21)

_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))
_CONTROLS = "".join(map(chr, [*range(0x20), *range(0x7F, 0xA0)]))
_FORMATS = "".join(map(chr, [0xAD, 0x61C, 0x180E, 0x200B, 0x200E, 0x200F, 0xFEFF, 0xFFFE, 0xFFFF]))
_DIRECTIONS = "".join(map(chr, [*range(0x202A, 0x202F), *range(0x2060, 0x2070)]))

BLANK = _SPACES + _CONTROLS + _FORMATS + _DIRECTIONS
"""Characters with nothing to show, with which no span starts or ends."""

LINE_BREAKS = "\n\r\f\v\x85\u2028"
JOINERS = "\u200c\u200d"
THAI_BLOCK = "\u0e00-\u0e7f"  # with its digits and signs
"""For use in a regular expression's character class, as `THAI_LETTERS` is."""

THAI_LETTER = re.compile(f"[{THAI_LETTERS}]")

_LISTED = {
    SPACE: _SPACES,
    INVISIBLE: BLANK + "\u200c",
    JOINER: "\u200d",
    THAI_LEADING: "เแโใไ",
    ATTACHED: "ะาำๅ",
    QUOTE: "\"'“”„‟‘’‚‛ʼ",
    STOP: ".",
    CLOSING: ",;:!?%…ๆฯ。．、，！？；：％～،؛؟٪۔™®°",
    OPENING: "¿¡`",
    HYPHEN: "-\u2010\u2011",
    SLASH: "/",
    GLUE: "&_@+=#^~\\*´·−",
}
_BY_CATEGORY = {
    **dict.fromkeys(("Ll", "Lm", "Lo"), LOWER),
    **dict.fromkeys(("Lu", "Lt"), UPPER),
    **dict.fromkeys(("Nd", "Nl", "No"), DIGIT),
    **dict.fromkeys(("Mn", "Mc", "Me", "Cf"), ATTACHED),
    **dict.fromkeys(("Ps", "Pi"), OPENING),
    **dict.fromkeys(("Pe", "Pf"), CLOSING),
    "Pd": DASH,
    "Sc": GLUE,
}
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_known = np.zeros(0x110000, np.uint8)  # filled in as characters are met


def to_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_codes(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def kinds_of(codes: Codes) -> Kinds:
    kinds = _known[codes]
    if np.count_nonzero(kinds) < len(kinds):
        for code in np.unique(codes[kinds == _UNSEEN]).tolist():
            _known[code] = _kind(chr(code))
        kinds = _known[codes]
    return kinds


def is_blank(text: str) -> bool:
    return not text.strip(BLANK + JOINERS)


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    """The range without the blank characters at its ends."""
    while start < end and text[start] in BLANK:
        start += 1
    while end > start and text[end - 1] in BLANK:
        end -= 1
    return start, end


def _kind(char: str) -> int:
    for kind, members in _LISTED.items():
        if char in members:
            return kind
    if "ก" <= char <= "ฮ":
        return THAI
    if not char.isascii() and HAN_LETTER.match(char):
        return HAN
    if ord(char) in _SKIN_TONES:
        return ATTACHED
    return _BY_CATEGORY.get(unicodedata.category(char), SYMBOL)
