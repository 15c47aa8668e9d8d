"""What is known about the boundary before each EDU, in the form that the heads and the tree decoder read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from rhetora.core.spans import Paragraph
from rhetora.text.outline import find_lists, find_sections

CLAUSE, SENTENCE, PARAGRAPH = 0, 1, 2
KINDS = 3

_BUCKET_EDGES = ([2, 3, 4, 5, 7, 11, 19, 35, 71], [1, 2, 3, 5, 10], [1, 2, 3, 6])
_EDUS, _SENTENCES, _PARAGRAPHS = (np.searchsorted(edges, np.arange(72), "right") for edges in _BUCKET_EDGES)
BUCKETS = tuple(len(edges) + 1 for edges in _BUCKET_EDGES)


@dataclass
class Outline:
    """One entry for each EDU of one or more documents."""

    kinds: np.ndarray  # CLAUSE, SENTENCE or PARAGRAPH: what the EDU starts
    depths: np.ndarray  # how many ranges that must be subtrees a cut before the EDU would break
    lists: np.ndarray  # for the start of a list's second or later item, a number for that list; otherwise 0
    bonds: np.ndarray | None = None  # how many of those ranges a person fixed, if any

    @classmethod
    def unconstrained(cls, kinds: np.ndarray) -> Outline:
        return cls(kinds, np.zeros_like(kinds), np.zeros_like(kinds))

    @classmethod
    def of(cls, kinds: np.ndarray, paragraphs: Sequence[Paragraph], firsts: np.ndarray) -> Outline:
        """An outline in which lists, their items and ranked sections are subtrees.

        A ranked heading is one sentence. `firsts` has each paragraph's first EDU.
        """
        kinds = kinds.copy()
        outline = cls.unconstrained(kinds)
        sections = find_sections(paragraphs)
        if not sections and all(paragraph.kind == "text" for paragraph in paragraphs):
            return outline
        edges = [*firsts.tolist(), len(kinds)]
        subtrees = list(sections)
        for heading, stop in sections:
            if paragraphs[heading].kind == "heading":
                kinds[edges[heading] + 1 : edges[heading + 1]] = CLAUSE
                subtrees += [(heading, heading + 1), (heading + 1, stop)]
        for number, items in enumerate(find_lists(paragraphs), 1):
            # Each item and each tail of the list: only the right-branching tree fits.
            subtrees += [*pairwise(items), *((item, items[-1]) for item in items[:-1])]
            outline.lists[[edges[item] for item in items[1:-1] if edges[item] < len(kinds)]] = number
        steps = np.zeros(len(kinds) + 1, np.int64)
        for first, stop in subtrees:
            if edges[stop] > edges[first]:
                steps[edges[first] + 1] += 1
                steps[edges[stop]] -= 1
        outline.depths = steps.cumsum()[:-1]
        return outline

    @classmethod
    def join(cls, outlines: Sequence[Outline]) -> Outline:
        if len(outlines) == 1:
            return outlines[0]
        kinds = np.concatenate([outline.kinds for outline in outlines])
        depths = np.concatenate([outline.depths for outline in outlines])
        # No two documents' lists may have the same number.
        lists = [np.where(own.lists, own.lists * len(outlines) + n, 0) for n, own in enumerate(outlines)]
        return cls(kinds, depths, np.concatenate(lists))

    def __getitem__(self, edus: np.ndarray | slice) -> Outline:
        bonds = None if self.bonds is None else self.bonds[edus]
        return Outline(self.kinds[edus], self.depths[edus], self.lists[edus], bonds)

    def bonded(self, bonds: Sequence[int]) -> Outline:
        """The outline with a person's subtrees, each of which outweighs all those of the layout."""
        if not bonds:
            return self
        counts = np.array(bonds)
        return Outline(self.kinds, self.depths + counts * (self.depths.max() + 1), self.lists, counts)

    @cached_property
    def sentences(self) -> np.ndarray:
        """The number of each EDU's sentence."""
        return (self.kinds >= SENTENCE).cumsum()

    @cached_property
    def paragraphs(self) -> np.ndarray:
        return (self.kinds == PARAGRAPH).cumsum()

    def sizes(self, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
        """One index for each range's bucketed counts of EDUs, sentence breaks and paragraph breaks."""
        last = stop - 1
        edus = _EDUS.take(stop - first, mode="clip")
        sentences = _SENTENCES.take(self.sentences[last] - self.sentences[first], mode="clip")
        paragraphs = _PARAGRAPHS.take(self.paragraphs[last] - self.paragraphs[first], mode="clip")
        return (edus * BUCKETS[1] + sentences) * BUCKETS[2] + paragraphs

    def halves(self, first: np.ndarray, middle: np.ndarray, stop: np.ndarray) -> np.ndarray:
        """The `[5, splits]` input of the split and label heads."""
        return np.array([first, middle, stop, self.sizes(first, middle), self.sizes(middle, stop)])
