"""Saying what a format cannot keep."""

import re
from collections.abc import Callable, Collection

from rhetora.core.document import Document
from rhetora.core.errors import RhetoraWarning, warn
from rhetora.formats import disrpt
from rhetora.formats.ids import document_name


class LayerWarning(RhetoraWarning):
    """A format has no place for some of a document's layers."""


_LAYERS: dict[str, Callable[[Document], object]] = {
    "EDUs": lambda document: document.edus,
    "tree": lambda document: document.tree and len(document.tree) > len(document.edus),
    "secondary edges": lambda document: document.tree and document.tree.secondary_edges,
    "signals": lambda document: document.tree and document.tree.signals,
    "connectives": lambda document: any(relation.connective for relation in document.relations),
    "PDTB-style relations": lambda document: any(relation.arg1 for relation in document.relations),
    "inserted connectives": lambda document: any(r.inserted_connective for r in document.relations),
    "attribution and other PDTB fields": lambda document: any(
        relation.details.keys() - {"id"} and not disrpt.is_row(relation) for relation in document.relations
    ),
    "sentences": lambda document: len(document.sentences) > 1,
    "paragraphs": lambda document: len(document.paragraphs) > 1,
    "headings": lambda document: document.headings,
    "token columns": lambda document: any(token.lines for token in document.tokens[:1]),
    "confidences": lambda document: any(
        item.confidence is not None for layer in (document.tree or (), document.relations) for item in layer
    ),
    "metadata": lambda document: any(
        not key.startswith(disrpt.META_PREFIX) for key in map(str, document.meta)
    ),
}


def encodable(content: str, document: Document) -> str:
    """`content` with U+FFFD for each lone surrogate, which JSON can bring in but UTF-8 cannot hold."""
    try:
        content.encode()
    except UnicodeEncodeError:
        warn(f"{document_name(document)}: UTF-8 cannot hold lone surrogates; each is written as U+FFFD")
        return re.sub("[\ud800-\udfff]", "\ufffd", content)
    return content


def warn_lost(document: Document, format: str, holds: Collection[str]) -> None:
    """The message names no document, so that a whole corpus gives it once."""
    if lost := [name for name, present in _LAYERS.items() if name not in holds and present(document)]:
        warn(f"{format} does not keep: {', '.join(lost)}", LayerWarning)
    if "whole text" not in holds and _has_text_outside_edus(document):
        warn(f"{document_name(document)}: {format} leaves out code, tables and other text in no EDU")


def _has_text_outside_edus(document: Document) -> bool:
    ends = [0, *(edu.end for edu in document.edus)]
    starts = [*(edu.start for edu in document.edus), len(document.text)]
    between = "".join([document.text[end:start] for end, start in zip(ends, starts, strict=True)])
    return bool(between.lstrip("\ufeff").strip())
