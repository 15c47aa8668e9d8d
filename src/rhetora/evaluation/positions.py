"""Positions that count visible characters only, so that tokenised and natural text agree."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq

import numpy as np

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Span
from rhetora.text.characters import SPACE, from_codes, kinds_of, to_codes

Ranges = tuple[tuple[int, int], ...]
"""Ascending ranges of positions that neither overlap nor touch."""

_BYTE_ORDER_MARK = 0xFEFF
_EXCERPT = 20


class Positions:
    """One document's visible characters. `edges` has the start of each EDU, and then the end of the text."""

    def __init__(self, document: Document) -> None:
        self.document = document
        codes = to_codes(document.text)
        visible = (kinds_of(codes) != SPACE) & (codes != _BYTE_ORDER_MARK)
        self.characters = from_codes(codes[visible])
        self._before = np.concatenate(([0], visible), dtype=np.int32).cumsum(dtype=np.int32)
        self.edges = [*self.starts(document.edus), len(self.characters)]

    def starts(self, spans: Iterable[Span]) -> list[int]:
        return [self._before.item(span.start) for span in spans]

    def ranges(self, spans: Iterable[Span]) -> Ranges:
        return joined((self._before.item(span.start), self._before.item(span.end)) for span in spans)

    def offset(self, position: int) -> int:
        """Where the visible character at `position` is in the text."""
        return int(self._before.searchsorted(np.int32(position + 1))) - 1

    def require_same_text(self, predicted: "Positions") -> None:
        if self.characters != predicted.characters:
            shared = sum(1 for _ in takewhile(bool, map(eq, self.characters, predicted.characters)))
            name = "" if self.document.id is None else f"{self.document.id}: "
            raise InputError(
                f"{name}the texts differ in more than white space: the gold one has "
                f"{self._excerpt(shared)} where the predicted one has {predicted._excerpt(shared)}"
            )

    def _excerpt(self, position: int) -> str:
        offset = self.offset(position)
        excerpt = self.document.text[offset : offset + _EXCERPT]
        return f"{excerpt!r} (offset {offset})" if excerpt else "ended"


def joined(ranges: Iterable[tuple[int, int]]) -> Ranges:
    result: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return tuple(result)


def size(ranges: Ranges) -> int:
    return sum(end - start for start, end in ranges)


def union_size(*parts: Ranges) -> int:
    return size(joined(piece for ranges in parts for piece in ranges))
