"""The rules that a tree from any file must meet."""

import re
from collections.abc import Sequence

from rhetora.core.tree import Node

_FAMILY = re.compile("s*n+s*")


def tree_fault(nodes: Sequence[Node], edu_count: int) -> tuple[int, str] | None:
    """The index of the first node that keeps `nodes` from being a pre-order forest over the EDUs, and why."""
    open_nodes: list[int] = []
    roles: dict[int, list[str]] = {}
    covered = 0
    for index, node in enumerate(nodes):
        first, stop = node.edus
        expected = open_nodes[-1] if open_nodes else None
        if not 0 <= first < stop <= edu_count:
            return index, f"is empty or lies outside the {edu_count} EDUs"
        if node.parent != expected or first != covered:
            return index, "is out of place: nodes come in pre-order, and children cover their parent exactly"
        if (node.role == "root") != (expected is None):
            return index, "must be a root if, and only if, it has no parent"
        if expected is not None:
            if stop > nodes[expected].edus[1]:
                return index, "reaches past the end of its parent"
            if not node.relation:
                return index, "has no relation"
            roles[expected].append(node.role[0])
        if stop - first > 1:
            open_nodes.append(index)
            roles[index] = []
            continue
        covered = stop
        while open_nodes and nodes[open_nodes[-1]].edus[1] == covered:
            family = "".join(roles.pop(closed := open_nodes.pop()))
            if len(family) < 2 or not _FAMILY.fullmatch(family):
                return closed, "needs two or more children, with one or more nuclei side by side"
    if open_nodes:
        return open_nodes[-1], "is not covered by its children"
    return None if covered == edu_count else (len(nodes) - 1, f"is the last, but EDU {covered} is in no node")
