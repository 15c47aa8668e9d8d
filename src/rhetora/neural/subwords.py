"""Text as the encoder reads it: subwords, each with a shape and a place in the text."""

import re
from dataclasses import dataclass
from itertools import chain

import numpy as np
from tokenizers import Tokenizer

from rhetora.text.characters import to_codes

CAPITALISED, AFTER_SPACE, STARTS_PARAGRAPH = 1, 2, 4
STARTS_LINE = STARTS_PARAGRAPH  # a paragraph's start is also AFTER_SPACE, and a line's is not
SHAPES = 8

# Spaces that only a corpus's tokeniser writes. Without them, tokenised and natural text read alike.
_TOKENISED = re.compile(
    r"""[ ](?:
        (?=(?:[.,;:!?%)\]»،؛؟]|n't|'(?:s|m|d|re|ve|ll))(?![^ \n]))
      | (?<=[(\[$«¿¡][ ])
      | (?<=[ \n][cdjlmnstCDJLMNST]'[ ]) | (?<=[qQ]u'[ ])  # French elision
    )""",
    re.VERBOSE,
)
_SPACE, _BREAK = ord(" "), ord("\n")


@dataclass(slots=True)
class Subwords:
    ids: np.ndarray
    shapes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    def covering(self, spans: np.ndarray) -> np.ndarray:
        """The first and last subword of each `[start, end)` row. A span that has none gets the next one."""
        first = np.minimum(self.ends.searchsorted(spans[:, 0], "right"), len(self) - 1)
        return np.stack([first, np.maximum(self.starts.searchsorted(spans[:, 1]) - 1, first)], axis=1)


def split_subwords(
    tokenizer: Tokenizer, text: str, lines: np.ndarray | None = None, *, hidden: re.Pattern[str] = _TOKENISED
) -> Subwords:
    """The subwords, at least one, of a view's text, less the single characters that `hidden` matches.

    `lines` has the offsets at which a line starts inside a paragraph.
    """
    places = None
    if dropped := [match.start() for match in hidden.finditer(text)]:
        places = np.delete(np.arange(len(text) + 1), dropped)
        text = hidden.sub("", text)
    encoding = tokenizer.encode(text.replace("\n", " "), add_special_tokens=False)
    ids = np.array(encoding.ids or [0])
    offsets = np.fromiter(chain.from_iterable(encoding.offsets or [(0, len(text))]), np.int64)
    # The padding makes `before[i]` the character before `i`, and the first subword start a paragraph.
    before = to_codes(f"\n{text}.")
    starts, ends = offsets[::2], offsets[1::2]
    starts += (before[starts + 1] == _SPACE) | (before[starts + 1] == _BREAK)
    previous = before[starts]
    shapes = (
        CAPITALISED * np.strings.isupper(before[starts + 1].view("U1"))
        + AFTER_SPACE * ((previous == _SPACE) | (previous == _BREAK))
        + STARTS_PARAGRAPH * (previous == _BREAK)
    )
    if places is not None:
        starts, ends = places[starts], places[np.maximum(ends, 1) - 1] + 1
    if lines is not None and len(lines):
        opening = np.minimum(ends.searchsorted(lines, "right"), len(ids) - 1)
        shapes[opening] = shapes[opening] & CAPITALISED | STARTS_LINE
    return Subwords(ids, shapes, starts, ends)


def plain(tokenizer: Tokenizer) -> Tokenizer:
    """Set a tokenizer to cut nothing off, pad nothing, and read `[SEP]` in a user's text as text."""
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer
