"""The tree as dependencies: a head and a relation for each EDU."""

from typing import Any

from rhetora.core.dependencies import Dependency, link_edus
from rhetora.core.document import Document
from rhetora.core.spans import Span
from rhetora.uses.structure import tree_of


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

    def to_dict(self) -> dict[str, Any]:
        return {"dependencies": [link.to_dict() for link in self]}


def dependencies(doc: Document, rule: str = "li", *, keep_same_unit: bool = False) -> Dependencies:
    """A head for each EDU. A satellite depends on its first nucleus; the rules differ on later nuclei.

    - `li`: each depends on the first nucleus.
    - `chain`: each depends on the nucleus before it.
    - `hirao`: each takes the head and relation of the first, so there may be several roots.

    With `keep_same_unit`, the later parts of an interrupted unit depend on its first part under every rule.
    Raises `InputError` for an unknown rule, or a document without a tree.
    """
    return Dependencies(link_edus(tree_of(doc), rule, keep_same_unit=keep_same_unit), doc.edus)


def _attributes(link: Dependency) -> dict[str, Any]:
    """An unknown value is left out, since graph files cannot hold None."""
    attributes = {
        "relation": link.relation,
        "multinuclear": link.multinuclear,
        "height": link.height,
        "confidence": link.confidence,
    }
    return {name: value for name, value in attributes.items() if value is not None}
