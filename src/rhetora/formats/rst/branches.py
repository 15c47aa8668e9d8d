"""What the readers of tree files share: nested branches, which become a document with a flat tree."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rhetora.core.document import Document
from rhetora.core.spans import Paragraph, Span
from rhetora.core.tree import Node, Role, Tree
from rhetora.core.tree_checks import tree_fault
from rhetora.formats.source import Source

ADDED = "added-link"  # the relation written for a link that is not annotation


@dataclass(slots=True, eq=False)
class Branch:
    """A node in the making, over EDUs `first` to `stop`. `flatten` sets `index`, its place in the tree."""

    first: int
    stop: int
    children: Sequence[Branch] = field(default=())
    role: Role = "root"
    relation: str | None = None
    index: int = -1


def joined(children: list[Branch]) -> Branch:
    return Branch(children[0].first, children[-1].stop, children)


def flatten(roots: Sequence[Branch]) -> list[Node]:
    """The nodes in pre-order. Roots that only an added link joins are separate again."""
    nodes: list[Node] = []
    pending: list[tuple[Branch, int | None]] = [(root, None) for root in reversed(roots)]
    while pending:
        branch, parent = pending.pop()
        branch.index = index = len(nodes)
        edus, children = (branch.first, branch.stop), branch.children
        if parent is not None:
            nodes.append(Node(edus, parent, branch.role, branch.relation, None, branch.relation == ADDED))
        elif children and all(child.relation == ADDED for child in children):
            pending += [(child, None) for child in reversed(children)]
            continue
        else:
            nodes.append(Node(edus, None, "root", None))
        if children:
            pending += [(child, index) for child in reversed(children)]
    return nodes


def tree_document(
    source: Source, texts: list[str], roots: Sequence[Branch], paragraph_ends: Collection[int] = ()
) -> Document:
    """The EDUs' texts joined by a space, or by a blank line after each EDU in `paragraph_ends`."""
    gaps = ["\n\n" if index in paragraph_ends else " " for index in range(len(texts) - 1)]
    text = "".join([piece for pair in zip(texts, [*gaps, ""], strict=False) for piece in pair])
    edus, start = [], 0
    for unit, gap in zip(texts, [*gaps, ""], strict=False):
        edus.append(Span(start, start + len(unit), text))
        start += len(unit) + len(gap)
    document = Document(text, id=source.id, edus=edus)
    if paragraph_ends:
        edges = sorted({0, len(edus), *(index + 1 for index in paragraph_ends)})
        document.paragraphs = [Paragraph(edus[a].start, edus[b - 1].end, text) for a, b in pairwise(edges)]
    nodes = flatten(roots)
    if fault := tree_fault(nodes, len(edus)):
        first, stop = nodes[fault[0]].edus
        raise source.error(f"the node over EDUs {first + 1} to {stop} {fault[1]}")
    document.tree = Tree(nodes, edus) if nodes else None
    return document
