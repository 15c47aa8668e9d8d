"""Matching PDTB-style relations."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from rhetora.core.document import Document, Relation
from rhetora.core.relation_sets import all_senses, is_usable
from rhetora.core.senses import sense_at
from rhetora.evaluation.counts import NONE, Counts, count_matches
from rhetora.evaluation.positions import Positions, Ranges, size, union_size
from rhetora.evaluation.trees import ScoredNode
from rhetora.text.language import is_thai
from rhetora.text.ranges import merged

SCORED_TYPES = ("explicit", "implicit")
ARGUMENT_OVERLAP = 0.7  # Dice coefficient
NODE_OVERLAP = 0.8  # intersection over union
LONGEST_THAI_CONNECTIVE = 25  # characters
_UNSPECIFIC = ["expansion.genexpansion"]  # of the Thai Discourse Treebank; any Expansion answers it


@dataclass(slots=True, eq=False)
class ScoredRelation:
    """A relation as it is scored. `indices` lead to the document's relations with these spans."""

    type: str
    connective: Ranges
    arg1: Ranges
    arg2: Ranges
    confidence: float | None = None
    senses: list[str] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    @property
    def spans(self) -> tuple[str, Ranges, Ranges, Ranges]:
        return self.type, self.connective, self.arg1, self.arg2

    @property
    def extent(self) -> tuple[int, int]:
        whole = merged((*self.connective, *self.arg1, *self.arg2))
        return (whole[0][0], whole[-1][1]) if whole else (0, 0)

    def label(self, depth: int) -> str:
        return sense_at(self.senses[0], depth) if self.senses else "(no sense)"


def has_thai_rules(gold: Document) -> bool:
    """Whether the Thai treebank's conventions apply: by the gold's own language, or else by its script."""
    return gold.language == "th" if gold.language else is_thai(gold.text)


def is_scored(relation: Relation, *, thai: bool) -> bool:
    """Explicit and implicit relations are, unless the annotation is incomplete.

    The Thai treebank has connectives without arguments, and DISRPT's files have nothing but connectives.
    """
    return is_usable(relation, needs_arguments=not thai and relation.sense is not None)


def links_of_both(gold: Positions, predicted: Positions) -> tuple[list[ScoredRelation], list[ScoredRelation]]:
    """The scored relations of each side, by the rules of the gold side's language."""
    thai = has_thai_rules(gold.document)
    links = _links(gold, thai=thai), _links(predicted, thai=thai)
    if thai:
        _shorten_connectives(*links)
    return links


def _links(side: Positions, *, thai: bool) -> list[ScoredRelation]:
    """The scored relations. Those with the same spans are one link with several senses."""
    links: dict[object, ScoredRelation] = {}
    for index, relation in enumerate(side.document.relations):
        if is_scored(relation, thai=thai):
            connective = side.ranges(relation.connective)
            link = ScoredRelation(
                relation.type,
                connective,
                side.ranges(relation.arg1),
                side.ranges(relation.arg2),
                relation.confidence,
            )
            link = links.setdefault(link.spans, link)
            link.senses += [sense.lower() for sense in all_senses(relation)]
            link.indices.append(index)
    return list(links.values())


class RelationMatcher:
    """The gold and predicted links of one type in one document."""

    def __init__(self, type: str, gold: list[ScoredRelation], predicted: list[ScoredRelation]) -> None:
        self.gold = [link for link in gold if link.type == type]
        self.predicted = [link for link in predicted if link.type == type]
        self._candidates = list(self._same_connective() if type == "explicit" else self._overlapping())

    def count_connectives(self) -> Counts:
        return count_matches(
            (link.connective for link in self.gold), (link.connective for link in self.predicted)
        )

    def count(self, matches: dict[ScoredRelation, ScoredRelation]) -> Counts:
        return Counts(len(matches), len(self.gold), len(self.predicted))

    def match(
        self,
        agree: Callable[[ScoredRelation, ScoredRelation], bool],
        taken: dict[ScoredRelation, ScoredRelation] | None = None,
    ) -> dict[ScoredRelation, ScoredRelation]:
        """From predicted to gold links, one to one: each takes the first free one that agrees with it."""
        matches = dict(taken or {})
        used = set(matches.values())
        for link, candidates in zip(self.predicted, self._candidates, strict=True):
            free = (gold for gold in candidates if gold not in used and agree(gold, link))
            if link not in matches and (gold := next(free, None)):
                matches[link] = gold
                used.add(gold)
        return matches

    def paired_senses(self, right: dict[ScoredRelation, ScoredRelation]) -> Iterator[tuple[str, str]]:
        """The gold and predicted level-2 sense of every link, given those that are wholly `right`."""
        placed = self.match(same_arguments, right)
        for link in self.predicted:
            gold = link if link in right else placed.get(link)
            yield gold.label(2) if gold else NONE, link.label(2)
        used = set(placed.values())
        yield from ((gold.label(2), NONE) for gold in self.gold if gold not in used)

    def _same_connective(self) -> Iterator[list[ScoredRelation]]:
        by_connective = defaultdict(list)
        for link in self.gold:
            by_connective[link.connective].append(link)
        return (by_connective[link.connective] for link in self.predicted)

    def _overlapping(self) -> Iterator[list[ScoredRelation]]:
        starts, ends = _extents(self.gold)
        for link in self.predicted:
            start, end = link.extent
            yield [self.gold[index] for index in np.flatnonzero((starts < end) & (ends > start))]


def same_sense(gold: ScoredRelation, predicted: ScoredRelation, depth: int = 2) -> bool:
    depth = 1 if gold.senses == _UNSPECIFIC else depth
    return any(sense_at(sense, depth) == predicted.label(depth) for sense in gold.senses)


def same_arguments(gold: ScoredRelation, predicted: ScoredRelation) -> bool:
    """Whether both arguments overlap enough. It makes no difference which of them holds a connective."""
    marker = tuple(merged((*gold.connective, *predicted.connective)))
    for wanted, found in ((gold.arg1, predicted.arg1), (gold.arg2, predicted.arg2)):
        total = union_size(wanted, marker) + union_size(found, marker) - 2 * size(marker)
        shared = total - (union_size(wanted, found, marker) - size(marker))
        if 2 * shared < ARGUMENT_OVERLAP * total:
            return False
    return True


def same_relation(gold: ScoredRelation, predicted: ScoredRelation) -> bool:
    return same_sense(gold, predicted) and same_arguments(gold, predicted)


def _shorten_connectives(gold: list[ScoredRelation], predicted: list[ScoredRelation]) -> None:
    """Thai annotation marks one word of a longer connective, so a prediction around it is cut to it."""
    marked = [link for link in gold if link.connective]
    starts = np.array([link.connective[0][0] for link in marked])
    for link in predicted:
        length = size(link.connective)
        if 0 < length <= LONGEST_THAI_CONNECTIVE:
            near = np.flatnonzero((starts >= link.connective[0][0]) & (starts < link.connective[-1][1]))
            words = (marked[index].connective for index in near)
            link.connective = next(
                (w for w in words if union_size(w, link.connective) == length), link.connective
            )


def count_arguments_joined(gold: list[ScoredRelation], nodes: list[ScoredNode]) -> Counts:
    """The gold relations for which some node spans about the same text as both arguments together."""
    extents = [link.extent for link in gold if link.arg1 and link.arg2]
    starts, ends = np.array([node[:2] for node in nodes], int).reshape(-1, 2).T
    joined_up = 0
    for start, end in extents:
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        covered = np.maximum(ends, end) - np.minimum(starts, start)
        if np.any(shared / covered >= NODE_OVERLAP):
            joined_up += 1
    return Counts(joined_up, len(extents), len(extents))


def _extents(links: list[ScoredRelation]) -> np.ndarray:
    return np.array([link.extent for link in links], int).reshape(-1, 2).T
