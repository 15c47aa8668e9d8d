"""The layout of the terminal and the page: one row for each EDU, and each node on its head's row.

A node's head is its first nucleus's head. So a nucleus runs straight along a row, and every other child
branches off above or below, to a row of its own that carries its label.
"""

from typing import NamedTuple

from rhetora.core.tree import Node, Tree


class TreeRows(NamedTuple):
    heads: list[int]  # by node: the row that it lies on
    heights: list[int]  # by node: 0 for a leaf, else one more than its highest child
    chains: list[list[Node]]  # by row: the nodes on it, outermost first, ending with the leaf
    links: list[Node]  # by row: the node whose label it shows


def find_rows(tree: Tree) -> TreeRows:
    heads, heights = tree.heads, [0] * len(tree)
    for node, children in zip(reversed(tree.nodes), reversed(tree.families), strict=True):
        if children:
            heights[node.index] = 1 + max([heights[child.index] for child in children])
    chains: list[list[Node]] = [[] for _ in tree.edus]
    for node, head in zip(tree.nodes, heads, strict=True):
        chains[head].append(node)
    return TreeRows(heads, heights, chains, list(map(_link, chains)))


def _link(chain: list[Node]) -> Node:
    """The node that branches off. A root does not, so its row can show a multinuclear relation instead."""
    if chain[0].parent is not None:
        return chain[0]
    return next((node for node in chain if node.relation not in (None, "span")), chain[0])
