"""What a stretch of text stands under: its headings, and the nucleus that it is a satellite of."""

from bisect import bisect_right
from collections.abc import Sequence

from rhetora.core.document import Document
from rhetora.core.labels import is_same_unit
from rhetora.core.spans import Paragraph, Spans
from rhetora.uses.dependencies import dependencies
from rhetora.uses.summary import salience

MOST_LATER_PARTS = 20  # far above any real interrupted unit; it bounds the work for each chunk


class Contexts:
    """Looks up the context of any stretch of one document."""

    def __init__(self, doc: Document) -> None:
        self._edus = doc.edus
        self._salience = salience(doc)
        self._links = dependencies(doc, "hirao", keep_same_unit=True)
        self._later_parts: dict[int, list[int]] = {}
        for link in self._links:
            if link.head is not None and is_same_unit(link.relation):
                self._later_parts.setdefault(link.head, []).append(link.edu)
        self._heading_starts = [heading.start for heading in doc.headings]
        self._paths: list[tuple[Paragraph, ...]] = [()]
        for heading in doc.headings:
            self._paths.append(
                (*(outer for outer in self._paths[-1] if outer.level < heading.level), heading)
            )

    def headings(self, offset: int) -> tuple[Paragraph, ...]:
        """The headings in force at an offset, outermost first, without one that the offset is in."""
        path = self._paths[bisect_right(self._heading_starts, offset)]
        return path[:-1] if path and offset < path[-1].end else path

    def nucleus(self, first: int, stop: int, *, unless_in: Sequence[Paragraph] = ()) -> Spans:
        """The head of the most salient EDU in a range, with its other parts if it is interrupted.

        The range has none if it holds a root.
        """
        leaving = [
            link for link in self._links[first:stop] if link.head is None or not first <= link.head < stop
        ]
        top = max(leaving, key=lambda link: self._salience[link.edu], default=None)
        if top is None or top.head is None or top.added:
            return Spans()
        start = self._edus[top.head].start
        if any(heading.start <= start < heading.end for heading in unless_in):
            return Spans()
        parts = [top.head, *self._later_parts.get(top.head, [])[:MOST_LATER_PARTS]]
        return Spans(self._edus[part] for part in parts if not first <= part < stop)
