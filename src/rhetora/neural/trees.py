"""Trees over documents of any length: long ones are parsed in blocks, and then the blocks are joined."""

from collections.abc import Sequence
from itertools import batched, pairwise

import numpy as np

from rhetora.core.spans import Span
from rhetora.core.tree import Split, Tree
from rhetora.neural.arrays import even_cuts
from rhetora.neural.chart import Range, best_trees
from rhetora.neural.network import Array, Network
from rhetora.neural.outline import KINDS, Outline

LONGEST_BLOCK = 320  # EDUs


def parse_trees(
    network: Network, vectors: Array, outline: Outline, documents: Sequence[Range]
) -> tuple[list[list[Split]], Array]:
    """Each document's splits, numbered as `vectors` is, and each EDU's state in the context of its block."""
    blocks = [_blocks(outline, document) for document in documents]
    trees, states = _parse_blocks(network, vectors, outline, [b for own in blocks for b in own])
    parsed = iter(trees)
    return [_join(network, vectors, outline, own, [next(parsed) for _ in own]) for own in blocks], states


def _blocks(outline: Outline, document: Range) -> list[Range]:
    first, stop = document
    if stop - first <= LONGEST_BLOCK:
        return [document]
    strengths = outline.kinds[first:stop] - KINDS * outline.depths[first:stop]
    edges = even_cuts(np.arange(stop - first), strengths, stop - first, LONGEST_BLOCK)
    if outline.bonds is not None:
        edges = _with_subtree_ends(edges, outline.bonds[first:stop])
    return [(first + start, first + end) for start, end in pairwise(edges)]


def _with_subtree_ends(edges: list[int], bonds: np.ndarray) -> list[int]:
    """Each block becomes a subtree, so a fixed subtree that is cut must start and end with a block too.

    Going outwards from a cut, one ends wherever the bonds are fewer than any before.
    """
    ends = set(edges)
    for before, edge, after in zip(edges, edges[1:], edges[2:], strict=False):
        for places in np.arange(edge, after), np.arange(edge, before, -1):
            fewest = np.minimum.accumulate(bonds[places])
            ends.update(places[1:][np.diff(fewest) < 0].tolist())
    return sorted(ends)


def _parse_blocks(
    network: Network, vectors: Array, outline: Outline, blocks: list[Range]
) -> tuple[list[list[Split]], Array]:
    trees, states = [], []
    for batch in batched(blocks, network.batch, strict=False):
        base, edus = batch[0][0], slice(batch[0][0], batch[-1][1])
        lengths = np.array([stop - first for first, stop in batch])
        context = network.run("context", vectors[edus], outline.kinds[edus], lengths)
        states.append(context[0])
        found = best_trees(network, context, outline[edus], [(a - base, b - base) for a, b in batch])
        trees += [[split.moved(base) for split in tree] for tree in found] if base else found
    return trees, network.join(states)


def _join(
    network: Network, vectors: Array, outline: Outline, blocks: list[Range], trees: list[list[Split]]
) -> list[Split]:
    """One tree from the blocks' trees: each block stands in for a paragraph, by the EDU that heads it."""
    splits = [split for tree in trees for split in tree]
    heads, groups = np.arange(blocks[-1][1]), blocks
    while len(blocks) > 1:
        heads = heads[[_head(tree, group) for tree, group in zip(trees, groups, strict=True)]]
        edges = [*(first for first, _ in blocks), blocks[-1][1]]
        upper = outline[np.array(edges[:-1])]
        groups = _blocks(upper, (0, len(blocks)))
        trees, _ = _parse_blocks(network, vectors[heads], upper, groups)
        for tree in trees:
            splits += [Split(edges[own.first], edges[own.middle], edges[own.stop], *own[3:]) for own in tree]
        blocks = [(edges[first], edges[stop]) for first, stop in groups]
    return splits


def _head(splits: list[Split], block: Range) -> int:
    first, stop = block
    leaves = [Span(0, 0, "")] * (stop - first)  # only their number matters
    return first + Tree.from_splits([split.moved(-first) for split in splits], leaves).heads[0]
