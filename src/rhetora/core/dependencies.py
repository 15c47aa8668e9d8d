"""Converting a tree to a head and a relation for each EDU."""

from typing import Any, NamedTuple

from rhetora.core.errors import InputError
from rhetora.core.labels import is_same_unit
from rhetora.core.tree import Node, Tree

RULES = ("li", "chain", "hirao")


class Dependency(NamedTuple):
    """The link from one EDU to its head. Both index `doc.edus`; a root has no head and no relation.

    `height` counts the constituents that the head had gained before this link: column 3 of .rsd.
    `added` marks a link that only gives an annotated forest one root.
    """

    edu: int
    head: int | None
    relation: str | None
    multinuclear: bool = False
    height: int = 0
    confidence: float | None = None
    added: bool = False

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def link_edus(tree: Tree, rule: str = "li", *, keep_same_unit: bool = False) -> list[Dependency]:
    """Each EDU's dependency, under one of the `RULES` that `rhetora.uses.dependencies` describes."""
    if rule not in RULES:
        raise InputError(f"unknown dependency rule {rule!r}: choose from {', '.join(RULES)}")
    nodes, heads = tree.nodes, tree.heads
    heights = [0] * len(nodes)
    links = [Dependency(edu, None, None) for edu in range(len(tree.edus))]

    def attach(node: Node, nucleus: Node, height: int) -> None:
        edu, multinuclear = heads[node.index], node.role == "nucleus"
        links[edu] = Dependency(
            edu, heads[nucleus.index], node.relation, multinuclear, height, node.confidence, node.added
        )

    for node in reversed(nodes):
        if not (family := node.children):
            continue
        first, *later = [child for child in family if child.role == "nucleus"]
        previous = first
        for nucleus in later:
            chained = rule == "chain" and not (keep_same_unit and is_same_unit(nucleus.relation))
            target = previous if chained else first
            attach(nucleus, target, heights[target.index])
            previous = nucleus
        height = heights[first.index] + bool(later)
        satellites = [child for child in family if child.role != "nucleus"]
        for satellite in satellites:
            attach(satellite, first, height)
        heights[node.index] = height + bool(satellites)
    if rule == "hirao":
        _share_heads(links, keep_same_unit)
    return links


def _share_heads(links: list[Dependency], keep_same_unit: bool) -> None:
    """Give each later nucleus the link of the first, which precedes it and so is already final."""
    for link in links:
        if (
            link.head is not None
            and link.multinuclear
            and not (keep_same_unit and is_same_unit(link.relation))
        ):
            links[link.edu] = links[link.head]._replace(edu=link.edu)
