"""What every use reads from a parsed document."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from rhetora.core.document import Document, Relation
from rhetora.core.errors import InputError
from rhetora.core.spans import Span
from rhetora.core.tree import Node, Tree
from rhetora.uses.words import prose_of


def nodes_of(doc: Document) -> list[Node]:
    """The tree's nodes in pre-order: none for a document without prose, an error for one not yet parsed."""
    if doc.tree is not None:
        return doc.tree.nodes
    if doc.edus or any(map(str.isalnum, prose_of(doc))):
        raise InputError("the document has no tree: parse it first")
    return []


def tree_of(doc: Document) -> Tree:
    """The same as a tree."""
    return doc.tree or Tree(nodes_of(doc), [])


def anchor(relation: Relation) -> int:
    """The offset at which a relation is said to be: its connective's, or else Arg2's."""
    return (relation.connective or relation.arg2 or relation.arg1).start or 0


def holders(spans: Sequence[Span], offsets: Iterable[int]) -> list[int]:
    """For each offset, the index of the last span that starts at or before it, or else 0."""
    starts = [span.start for span in spans[1:]]
    return [bisect_right(starts, offset) for offset in offsets]
