"""The tree as dependencies: a head and a relation for each EDU."""

from typing import Any, NamedTuple

from rhetora.document import Document
from rhetora.errors import InputError
from rhetora.spans import Span
from rhetora.tree import Node
from rhetora.uses.structure import is_same_unit, nodes_of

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


class Dependencies(list[Dependency]):
    """One dependency for each EDU, in order."""

    def __init__(self, links: list[Dependency], edus: list[Span]) -> None:
        super().__init__(links)
        self.edus = edus

    @property
    def nodes(self) -> list[tuple[int, dict[str, Any]]]:
        """`(EDU, attributes)` pairs, for networkx's `add_nodes_from`."""
        return [
            (index, {"start": edu.start, "end": edu.end, "text": edu.text})
            for index, edu in enumerate(self.edus)
        ]

    @property
    def edges(self) -> list[tuple[int, int, dict[str, Any]]]:
        """`(head, dependent, attributes)` triples, for networkx's `add_edges_from`."""
        return [(link.head, link.edu, _attributes(link)) for link in self if link.head is not None]


def dependencies(doc: Document, rule: str = "li", *, keep_same_unit: bool = False) -> Dependencies:
    """A head for each EDU. A satellite depends on its first nucleus; the rules differ on later nuclei.

    - `li`: each depends on the first nucleus.
    - `chain`: each depends on the nucleus before it.
    - `hirao`: each takes the head and relation of the first, so there may be several roots.

    With `keep_same_unit`, the later parts of an interrupted unit depend on its first part under every rule.
    """
    if rule not in RULES:
        raise InputError(f"unknown dependency rule {rule!r}: choose from {', '.join(RULES)}")
    nodes = nodes_of(doc)
    heads = [node.edus[0] for node in nodes]
    heights = [0] * len(nodes)
    links = [Dependency(edu, None, None) for edu in range(len(doc.edus))]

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
        heads[node.index], heights[node.index] = heads[first.index], height + bool(satellites)
    if rule == "hirao":
        _share_heads(links, keep_same_unit)
    return Dependencies(links, doc.edus)


def _share_heads(links: list[Dependency], keep_same_unit: bool) -> None:
    """Give each later nucleus the link of the first, which precedes it and so is already final."""
    for link in links:
        if (
            link.head is not None
            and link.multinuclear
            and not (keep_same_unit and is_same_unit(link.relation))
        ):
            links[link.edu] = links[link.head]._replace(edu=link.edu)


def _attributes(link: Dependency) -> dict[str, Any]:
    """An unknown value is left out, since graph files cannot hold None."""
    attributes = {
        "relation": link.relation,
        "multinuclear": link.multinuclear,
        "height": link.height,
        "confidence": link.confidence,
    }
    return {name: value for name, value in attributes.items() if value is not None}
