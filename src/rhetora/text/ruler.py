"""Counting visible characters, so that texts whose white space differs can be compared."""

import re
from bisect import bisect_right
from itertools import accumulate
from os.path import commonprefix

from rhetora.core.spans import Range

_WORD = re.compile(r"[^\s\ufeff]+")
_EXCERPT = 20


def visible(text: str) -> str:
    """The text without white space and byte order marks."""
    return "".join(text.replace("\ufeff", "").split())


class Ruler:
    """Converts between offsets in a text and positions, which count the visible characters before them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.characters = visible(text)
        words = [word.span() for word in _WORD.finditer(text)]
        self._starts = [start for start, _ in words]
        self.word_positions = list(accumulate((end - start for start, end in words), initial=0))

    def position(self, offset: int) -> int:
        word = bisect_right(self._starts, offset) - 1
        if word < 0:
            return 0
        return min(self.word_positions[word] + offset - self._starts[word], self.word_positions[word + 1])

    def offset(self, position: int) -> int:
        """Where the visible character at `position` is or, past the last, where the text ends."""
        if position >= len(self.characters):
            return len(self.text)
        word = bisect_right(self.word_positions, position) - 1
        return self._starts[word] + position - self.word_positions[word]

    def offsets(self, first: int, stop: int) -> Range:
        """The tight span of the visible characters `first` to `stop`, of which there is at least one."""
        return self.offset(first), self.offset(stop - 1) + 1

    def difference(self, other: Ruler) -> tuple[str, str] | None:
        """What each text has where they first differ, for a message; None if they do not."""
        if self.characters == other.characters:
            return None
        shared = len(commonprefix([self.characters, other.characters]))  # noqa: RUF071
        return self._excerpt(shared), other._excerpt(shared)

    def _excerpt(self, position: int) -> str:
        offset = self.offset(position)
        excerpt = self.text[offset : offset + _EXCERPT]
        return f"{excerpt!r} (offset {offset})" if excerpt else "ended"
