"""The part of a tree that lies over a range of EDUs, as a tree of its own."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rhetora.core.spans import Range, Span
from rhetora.core.tree import Node, Tree


class Clipping(NamedTuple):
    """Each leaf of `tree` is a unit: one EDU of the document, or a folded node. `units` has their EDUs."""

    tree: Tree
    units: list[Range]


@dataclass(slots=True, eq=False)
class _Part:
    link: Node  # whose role and relation it has
    edus: Range
    children: list[_Part] = field(default_factory=list)


def clip(tree: Tree, first: int, stop: int, *, most_units: int | None = None) -> Clipping:
    """The links between EDUs `first` to `stop`. A satellite whose nucleus is left out becomes a root.

    With `most_units`, nodes are opened from the top only while there are no more units than that.
    """
    roots = sorted(_roots(tree, first, stop), key=lambda part: part.edus)
    if most_units is not None:
        _fold(roots, most_units)
    nodes: list[Node] = []
    units: list[Range] = []
    pending: list[tuple[_Part, int | None]] = [(root, None) for root in reversed(roots)]
    while pending:
        part, parent = pending.pop()
        pending += [(child, len(nodes)) for child in reversed(part.children)]
        own = (len(units), len(units) + 1)
        root = Node(own, None, "root", None)
        link = part.link
        nodes.append(
            root if parent is None else Node(own, parent, link.role, link.relation, added=link.added)
        )
        if not part.children:
            units.append(part.edus)
    for node in reversed(nodes):
        if node.parent is not None:
            above = nodes[node.parent]
            above.edus = above.edus[0], max(above.edus[1], node.edus[1])
    spans = [Span(tree.edus[a].start, tree.edus[b - 1].end, tree.edus[a].source) for a, b in units]
    return Clipping(Tree(nodes, spans), units)


def _roots(tree: Tree, first: int, stop: int) -> list[_Part]:
    def overlapping(nodes: list[Node]) -> list[Node]:
        return [node for node in nodes if node.edus[0] < stop and first < node.edus[1]]

    touched = overlapping(tree.roots)
    for node in touched:  # which grows, with each parent before its children
        touched += overlapping(node.children)
    parts: dict[int, _Part] = {}
    for node in reversed(touched):
        kept = [child for child in node.children if child.index in parts]
        if node.is_leaf:
            parts[node.index] = _Part(node, node.edus)
        elif any(child.role == "nucleus" for child in kept):
            children = [parts.pop(child.index) for child in kept]
            whole = _Part(node, (children[0].edus[0], children[-1].edus[1]), children)
            parts[node.index] = whole if len(children) > 1 else replace(children[0], link=node)
    return list(parts.values())


def _fold(roots: list[_Part], most_units: int) -> None:
    units, pending = len(roots), deque(roots)
    while pending:
        part = pending.popleft()
        if part.children and (part in roots or units + len(part.children) - 1 <= most_units):
            units += len(part.children) - 1
            pending += part.children
        else:
            part.children = []
