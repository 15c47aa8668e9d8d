"""What the parser asks of an engine."""

from collections.abc import Sequence
from typing import Protocol

from rhetora.core.depth import Depth
from rhetora.core.document import Document
from rhetora.text.layout import Layout


class Pipeline(Protocol):
    """Analyses text in any of `languages`, which are ISO 639-1 codes.

    `given` has the text, which has some prose, its `language`, and any EDUs, sentences and relations that
    must be kept. Each method returns a copy of it with more layers, and with `model` set.
    """

    @property
    def languages(self) -> Sequence[str]: ...

    def segment(self, given: Document, layout: Layout) -> Document:
        """Add sentences and EDUs."""

    def parse(self, given: Document, layout: Layout, *, relations: bool = True) -> Document:
        """Add sentences, EDUs, the tree and relations; given relations only get their missing senses.

        If the layout has `bonds`, each node must split where they are fewest.
        Without `relations`, none is given and none is sought.
        """

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        """The probability of each sense of an implicit relation between two texts, likeliest first."""


def analyse(pipeline: Pipeline, given: Document, layout: Layout, depth: Depth) -> Document:
    if depth == Depth.UNITS:
        return pipeline.segment(given, layout)
    if depth == Depth.TREE:
        return pipeline.parse(given, layout, relations=False)
    return pipeline.parse(given, layout)
