"""RST trees, stored flat and in pre-order so that no operation recurses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rhetora.core.labels import coarse
from rhetora.core.spans import Range, Span, Spans

Role = Literal["root", "nucleus", "satellite"]

_LAYERS = ("nodes", "secondary_edges", "signals")


class Split(NamedTuple):
    """A binary node: EDUs `first` to `middle` joined with `middle` to `stop`, ends exclusive."""

    first: int
    middle: int
    stop: int
    nuclearity: str  # NS, SN or NN
    relation: str
    confidence: float | None = None

    def moved(self, edus: int) -> Split:
        """The same node, that many EDUs later."""
        return Split(self.first + edus, self.middle + edus, self.stop + edus, *self[3:])

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(slots=True)
class Node:
    """A range of EDUs, end exclusive, and how it relates to its siblings.

    The nucleus of a satellite has the relation `span`. `parent` is an index into the tree.
    `added` marks a link that Rhetora made to give an annotated forest one root; it is never scored.
    """

    edus: Range
    parent: int | None
    role: Role
    relation: str | None
    confidence: float | None = None
    added: bool = False
    index: int = field(init=False, repr=False, compare=False)
    tree: Tree = field(init=False, repr=False, compare=False)

    @property
    def children(self) -> list[Node]:
        return self.tree.families[self.index]

    @property
    def parent_node(self) -> Node | None:
        """The node that `parent` is the index of. A root has none."""
        return None if self.parent is None else self.tree.nodes[self.parent]

    @property
    def ancestors(self) -> Iterator[Node]:
        """The parent, its parent, and so on to the root."""
        node = self.parent_node
        while node is not None:
            yield node
            node = node.parent_node

    @property
    def nuclei_beside(self) -> list[Node]:
        """What the node relates to: a satellite's nucleus, or the other nuclei of a list."""
        family = [] if self.parent is None else self.tree.families[self.parent]
        return [node for node in family if node.role == "nucleus" and node is not self]

    @property
    def is_leaf(self) -> bool:
        return not self.children

    @property
    def coarse_relation(self) -> str | None:
        return self.relation and coarse(self.relation)

    @property
    def start(self) -> int:
        return self.tree.edus[self.edus[0]].start

    @property
    def end(self) -> int:
        return self.tree.edus[self.edus[1] - 1].end

    @property
    def text(self) -> str:
        return self.tree.edus[0].source[self.start : self.end]

    def to_dict(self) -> dict[str, Any]:
        """The node's fields and its offsets in the text."""
        names = ("parent", "role", "relation", "confidence", "added", "start", "end")
        return {"edus": list(self.edus)} | {name: getattr(self, name) for name in names}


class SecondaryEdge(NamedTuple):
    """An eRST relation outside the tree, between two nodes given by index."""

    source: int
    target: int
    relation: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


class Signal(NamedTuple):
    """The words, perhaps none, that signal the relation of a `node` or of a secondary `edge`, by index."""

    type: str
    subtype: str
    spans: Spans
    node: int | None = None
    edge: int | None = None
    status: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | self.spans.to_dict()


class Tree:
    """Every node over a document's EDUs, leaves included, in pre-order.

    Annotated files may have several roots.

    `relation_types` are the (name, `rst` or `multinuc`) pairs that an annotated file declares, used or not,
    and `signal_types` its subtypes of each type of signal.
    """

    def __init__(self, nodes: list[Node], edus: Sequence[Span]) -> None:
        self.nodes = nodes
        self.edus = edus
        self.secondary_edges: list[SecondaryEdge] = []
        self.signals: list[Signal] = []
        self.relation_types: list[tuple[str, str]] = []
        self.signal_types: dict[str, list[str]] = {}
        for index, node in enumerate(nodes):
            node.index, node.tree = index, self

    @classmethod
    def from_splits(cls, splits: Iterable[Split], edus: Sequence[Span], *, binary: bool = False) -> Tree:
        """The tree with these binary nodes, in any order.

        Unless `binary`, a right-branching chain of one multinuclear relation becomes one node.
        Each child takes the confidence of the split that attaches it.
        """
        by_range = {(split.first, split.stop): split for split in splits}
        nodes: list[Node] = []
        pending = [Node((0, len(edus)), None, "root", None)]
        while pending:
            node = pending.pop()
            if node.edus[1] - node.edus[0] > 1:
                pending += reversed(_children(by_range, node.edus, len(nodes), binary))
            nodes.append(node)
        return cls(nodes, edus)

    @cached_property
    def families(self) -> list[list[Node]]:
        """The children of each node, by the node's index."""
        families: list[list[Node]] = [[] for _ in self.nodes]
        for node in self.nodes:
            if node.parent is not None:
                families[node.parent].append(node)
        return families

    @cached_property
    def heads(self) -> list[int]:
        """The EDU that heads each node, by the node's index: that of its first nucleus, down to a leaf."""
        heads = [node.edus[0] for node in self.nodes]
        for node in reversed(self.nodes):
            if node.children:
                nuclei = (child for child in node.children if child.role == "nucleus")
                heads[node.index] = heads[next(nuclei, node.children[0]).index]
        return heads

    @property
    def root(self) -> Node:
        """The first root; a parsed document has no other."""
        return self.nodes[0]

    @property
    def roots(self) -> list[Node]:
        return [node for node in self.nodes if node.parent is None]

    @property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if node.is_leaf]

    def splits(self) -> list[Split]:
        """The tree in binary form, without added links.

        Nuclei join from the right. Then the satellites after them attach, nearest first, then those before.
        """
        splits = []
        for family in self.families:
            nuclei = [child for child in family if child.role == "nucleus"]
            if not nuclei:
                continue
            first, stop = nuclei[0].edus[0], nuclei[-1].edus[1]
            links = [(child, *child.edus, stop, "NN") for child in nuclei[:-1]]
            links += [(child, first, *child.edus, "NS") for child in family if child.edus[0] >= stop]
            end = family[-1].edus[1]
            links += [(child, *child.edus, end, "SN") for child in reversed(family) if child.edus[1] <= first]
            splits += [
                Split(a, b, c, nuclearity, child.relation or "", child.confidence)
                for child, a, b, c, nuclearity in links
                if not child.added
            ]
        return splits

    def to_dict(self) -> dict[str, Any]:
        return {name: [item.to_dict() for item in getattr(self, name)] for name in _LAYERS}

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, index: int) -> Node:
        return self.nodes[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and all(
            getattr(self, name) == getattr(other, name) for name in _LAYERS
        )

    def __repr__(self) -> str:
        return f"Tree({len(self.nodes)} nodes over {len(self.edus)} EDUs)"


def _children(by_range: dict[Range, Split], edus: Range, parent: int, binary: bool) -> list[Node]:
    first, middle, stop, nuclearity, relation, confidence = by_range[edus]
    if nuclearity == "NS":
        return [
            Node((first, middle), parent, "nucleus", "span", confidence),
            Node((middle, stop), parent, "satellite", relation, confidence),
        ]
    if nuclearity == "SN":
        return [
            Node((first, middle), parent, "satellite", relation, confidence),
            Node((middle, stop), parent, "nucleus", "span", confidence),
        ]
    nuclei = [Node((first, middle), parent, "nucleus", relation, confidence)]
    while not binary and (rest := by_range.get((middle, stop))):
        if (rest.nuclearity, rest.relation) != ("NN", relation):
            break
        middle, confidence = rest.middle, rest.confidence
        nuclei.append(Node((rest.first, middle), parent, "nucleus", relation, confidence))
    return [*nuclei, Node((middle, stop), parent, "nucleus", relation, confidence)]
