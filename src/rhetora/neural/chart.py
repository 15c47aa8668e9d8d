"""Choosing binary trees over blocks of EDUs.

The network gives, for any range of EDUs, the probability of each place to split it. Splitting from the top,
the search follows the likeliest split and its near rivals, which yields a small chart of ranges. A range's
probability is the sum over all the ways of reaching it. The answer is the tree in the chart with the highest
expected number of right nodes.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rhetora.core.labels import coarse, is_same_unit
from rhetora.core.spans import Range
from rhetora.core.tree import Split
from rhetora.neural.arrays import group_softmax, likeliest_group, masks, ranges, softmax
from rhetora.neural.network import Array, Network, chunks
from rhetora.neural.outline import CLAUSE, Outline

Chart = dict[Range, list[tuple[int, float]]]  # the splits worth trying, each with its probability

RIVAL_SHARE = 0.03  # a split besides the best is explored if this much probability flows through it
SMALL_RANGE = 12  # EDUs; a range this short is cheap, so it is explored as if it were certain
MANY_SENTENCES = 3  # breaks between sentences that make a range long


def candidates(first: np.ndarray, stop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every place to split each range, and the index of the range."""
    return ranges(first + 1, stop - first - 1)


def best_trees(
    network: Network, context: Sequence[Array], outline: Outline, blocks: Sequence[Range]
) -> list[list[Split]]:
    """Each block's splits, root first, with raw probabilities as confidences."""
    states, sums, tables = context
    chart = _explore(network, tables, outline, [block for block in blocks if block[1] - block[0] > 1])
    if not chart:
        return [[] for _ in blocks]
    spans = sorted(chart, key=lambda span: span[0] - span[1])  # parents before their children
    edges = [(first, middle, stop) for first, stop in spans for middle, _ in chart[first, stop]]
    first, middle, stop = np.array(edges).T
    chances = softmax(_score(network, "labels", (states, sums), outline.halves(first, middle, stop)))
    names, classes, multinuclear = _inventory(tuple(network.config.labels))
    _agree_on_lists(chances, outline.lists[middle], multinuclear)

    # A node is scored by its range and label, wherever it splits: so pool the evidence over a range's splits.
    counts = np.array([len(chart[span]) for span in spans])
    weighted = chances * _edge_probabilities(chart, spans, blocks)[:, None]
    pooled = np.add.reduceat(weighted, counts.cumsum() - counts).repeat(counts, axis=0)
    in_class = likeliest_group(chances, classes)
    labels = (chances * in_class).argmax(axis=1)
    gains = (pooled * (1 + in_class)).sum(axis=1)  # a point for a right range, and one more for its class
    chosen = _best_edges(edges, gains.tolist())
    label_of, confidence_of = labels.tolist(), pooled[np.arange(len(edges)), labels].tolist()

    trees = []
    for block in blocks:
        splits, pending = [], [block]
        while pending:
            if (index := chosen.get(pending.pop())) is not None:
                nuclearity, relation = names[label_of[index]]
                splits.append(split := Split(*edges[index], nuclearity, relation, confidence_of[index]))
                pending += [(split.middle, split.stop), (split.first, split.middle)]
        trees.append(splits)
    return trees


def _score(network: Network, head: str, context: Sequence[Array], halves: np.ndarray) -> np.ndarray:
    parts = [network.run(head, *context, halves[:, chunk])[0] for chunk in chunks(network, halves.shape[1])]
    return network.numpy(network.join(parts))


def _explore(network: Network, tables: Array, outline: Outline, blocks: Sequence[Range]) -> Chart:
    """Probability is handed down from range to range and never grows, which bounds the chart's width."""
    chart: Chart = {}
    frontier = dict.fromkeys(blocks, 1.0)
    while frontier:
        chart.update({span: [(span[0] + 1, 1.0)] if span[1] - span[0] == 2 else [] for span in frontier})
        if not (spans := [span for span in frontier if not chart[span]]):
            break
        first, stop = np.array(spans).T
        middle, owners = _allowed(outline, first, stop, by_sentences=network.config.languages == ["en"])
        logits = _score(network, "splits", (tables,), outline.halves(first[owners], middle, stop[owners]))
        chances = group_softmax(logits, owners)
        reached = np.where(stop - first <= SMALL_RANGE, 1.0, [frontier[span] for span in spans])[owners]
        best = np.maximum.reduceat(chances, owners.searchsorted(np.arange(len(spans))))[owners]
        kept = np.flatnonzero((chances * reached >= RIVAL_SHARE) | (chances == best))
        owners, chances = owners[kept], chances[kept]
        chances /= np.bincount(owners, chances)[owners]
        frontier = {}
        rows = (column.tolist() for column in (owners, middle[kept], chances, chances * reached[kept]))
        for owner, place, chance, flow in zip(*rows, strict=True):
            span = spans[owner]
            chart[span].append((place, chance))
            for child in (span[0], place), (place, span[1]):
                if child[1] - child[0] > 1 and child not in chart:
                    frontier[child] = frontier.get(child, 0.0) + flow
    return chart


def _allowed(
    outline: Outline, first: np.ndarray, stop: np.ndarray, *, by_sentences: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The candidates that break no range that must be a subtree.

    `by_sentences`, a long range keeps its sentences whole too. That halves the work, but suits only a model
    that seldom misses a sentence's start: in Chinese it costs two points.
    """
    middle, owners = candidates(first, stop)
    costs = outline.depths[middle]
    if by_sentences:
        is_long = outline.sentences[stop - 1] - outline.sentences[first] >= MANY_SENTENCES
        costs = 2 * costs + (is_long[owners] & (outline.kinds[middle] == CLAUSE))
    if not costs.any():
        return middle, owners
    allowed = costs == np.minimum.reduceat(costs, owners.searchsorted(np.arange(len(first))))[owners]
    return middle[allowed], owners[allowed]


def _edge_probabilities(chart: Chart, spans: list[Range], blocks: Sequence[Range]) -> np.ndarray:
    """For each split in the chart, the probability that the tree has it, given that it stays in the chart."""
    reached = dict.fromkeys(blocks, 1.0)
    flows = []
    for first, stop in spans:
        own = reached[first, stop]
        for middle, chance in chart[first, stop]:
            flows.append(flow := own * chance)
            reached[first, middle] = reached.get((first, middle), 0.0) + flow
            reached[middle, stop] = reached.get((middle, stop), 0.0) + flow
    return np.array(flows, np.float32)


def _best_edges(edges: list[tuple[int, int, int]], gains: list[float]) -> dict[Range, int]:
    """For each range, the split that heads its subtree of highest total gain."""
    totals: dict[Range, float] = {}
    chosen = {}
    for index in reversed(range(len(edges))):
        first, middle, stop = edges[index]
        total = gains[index] + totals.get((first, middle), 0.0) + totals.get((middle, stop), 0.0)
        if total > totals.get((first, stop), -1.0):
            totals[first, stop], chosen[first, stop] = total, index
    return chosen


def _agree_on_lists(chances: np.ndarray, lists: np.ndarray, multinuclear: np.ndarray) -> None:
    """Give all the items of a list the same multinuclear label."""
    if lists.any() and multinuclear.any():
        for number in np.unique(lists[lists > 0]):
            shared = chances[lists == number].mean(axis=0) * multinuclear
            chances[lists == number] = shared / shared.sum()


@cache
def _inventory(labels: tuple[str, ...]) -> tuple[list[tuple[str, str]], np.ndarray, np.ndarray]:
    """Each label's nuclearity and relation, the masks of their classes, and which suit a list."""
    names = [(label[:2], label[3:]) for label in labels]
    classes = masks([f"{nuclearity}:{coarse(relation)}" for nuclearity, relation in names])
    multinuclear = [nuclearity == "NN" and not is_same_unit(relation) for nuclearity, relation in names]
    return names, classes, np.array(multinuclear)
