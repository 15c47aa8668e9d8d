"""Parseval over binarised trees, with nodes identified by their characters."""

from collections.abc import Callable, Hashable, Iterator
from typing import Literal, NamedTuple

from rhetora.core.labels import coarse
from rhetora.evaluation.counts import NONE, Counts, count_matches
from rhetora.evaluation.positions import Positions

Parseval = Literal["original", "marcu"]


class ScoredNode(NamedTuple):
    start: int
    end: int
    nuclearity: str
    relation: str


_MEASURES: dict[str, Callable[[ScoredNode], Hashable]] = {
    "span": lambda node: node[:2],
    "nuclearity": lambda node: node[:3],
    "relation": lambda node: (*node[:2], coarse(node.relation)),
    "full": lambda node: (*node[:3], coarse(node.relation)),
    "full_fine": lambda node: node,
}


def constituents(
    side: Positions, parseval: Parseval = "original", *, seams: frozenset[int] = frozenset()
) -> list[ScoredNode]:
    """Original Parseval has one for each binary node; Marcu's has one for each of that node's two children.

    Nodes that only join pieces across `seams` are left out.
    """
    found = []
    for split in side.document.tree.splits() if side.document.tree else ():
        start, middle, end = (side.edges[index] for index in split[:3])
        relation = split.relation.lower()
        if seams.issuperset((start, middle, end)):
            continue
        if parseval == "original":
            found.append(ScoredNode(start, end, split.nuclearity, relation))
            continue
        for edges, role in zip(((start, middle), (middle, end)), split.nuclearity, strict=True):
            is_span = role == "N" and split.nuclearity != "NN"
            found.append(ScoredNode(*edges, role, "span" if is_span else relation))
    return found


def find_seams(gold: Positions) -> frozenset[int]:
    """The edges of the trees of an annotated forest. The annotation does not say how those trees join."""
    tops = [node for node in gold.document.tree or () if node.parent is None or node.added]
    return frozenset(gold.edges[index] for node in tops for index in node.edus)


def count_constituents(gold: list[ScoredNode], predicted: list[ScoredNode]) -> dict[str, Counts]:
    return {name: count_matches(map(key, gold), map(key, predicted)) for name, key in _MEASURES.items()}


def paired_relations(gold: list[ScoredNode], predicted: list[ScoredNode]) -> Iterator[tuple[str, str]]:
    """The gold and the predicted relation of each span that either tree has."""
    found = {node[:2]: node.relation for node in predicted}
    for node in gold:
        yield node.relation, found.pop(node[:2], NONE)
    for relation in found.values():
        yield NONE, relation
