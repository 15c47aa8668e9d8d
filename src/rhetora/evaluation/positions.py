"""Positions that count visible characters only, so that tokenised and natural text agree."""

from collections.abc import Iterable

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Range, Span
from rhetora.text.ranges import merged
from rhetora.text.ruler import Ruler

Ranges = tuple[Range, ...]
"""Ascending ranges of positions that neither overlap nor touch."""


class Positions(Ruler):
    """One document's visible characters. `edges` has the start of each EDU, and then the end of the text."""

    def __init__(self, document: Document) -> None:
        super().__init__(document.text)
        self.document = document
        self.edges = [*self.starts(document.edus), len(self.characters)]

    def starts(self, spans: Iterable[Span]) -> list[int]:
        return [self.position(span.start) for span in spans]

    def ranges(self, spans: Iterable[Span]) -> Ranges:
        return tuple(merged((self.position(span.start), self.position(span.end)) for span in spans))

    def require_same_text(self, predicted: Positions) -> None:
        if difference := self.difference(predicted):
            name = "" if self.document.id is None else f"{self.document.id}: "
            raise InputError(
                f"{name}the texts differ in more than white space: the gold one has "
                f"{difference[0]} where the predicted one has {difference[1]}"
            )


def size(ranges: Iterable[Range]) -> int:
    return sum(end - start for start, end in ranges)


def union_size(*parts: Ranges) -> int:
    return size(merged(piece for ranges in parts for piece in ranges))
