"""What every use reads from a tree."""

from rhetora.document import Document
from rhetora.errors import InputError
from rhetora.tree import Node


def nodes_of(doc: Document) -> list[Node]:
    """The tree's nodes in pre-order: none for a document without prose, an error for one not yet parsed."""
    if doc.tree is not None:
        return doc.tree.nodes
    if doc.edus or not _has_only_non_prose(doc):
        raise InputError(f"{doc.id or 'the document'}: has no tree; parse it first")
    return []


def is_same_unit(relation: str | None) -> bool:
    """Whether a label is `same-unit`, in any corpus's spelling."""
    return relation is not None and relation.lower().replace("_", "-") in ("same-unit", "sameunit")


def _has_only_non_prose(doc: Document) -> bool:
    starts = [0, *(block.end for block in doc.non_prose)]
    ends = [*(block.start for block in doc.non_prose), len(doc.text)]
    return not any(
        char.isalnum() for start, end in zip(starts, ends, strict=True) for char in doc.text[start:end]
    )
