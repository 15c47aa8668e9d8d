"""The labels that a page can show or offer, each with its colour and its plain words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rhetora.core.document import Document
from rhetora.core.glossary import UNNAMED_PARTS, find_gloss, glossary
from rhetora.core.relation_sets import all_senses
from rhetora.core.senses import roles
from rhetora.views.palette import family

# Of a relation's two parts, one is lit in its colour and the other in grey. These are the grey ones. The
# choice goes by a part's name, not by nuclearity or argument order, so that a cause always looks the same.
_GREY_PARTS = frozenset(
    (
        *("action", "answer", "claim", "content", "denial", "effect", "event", "first part", "general"),
        *("later", "main part", "outcome", "point", "prevented effect", "rule", "solution", "speech act"),
        "substitute",
    )
)
_PLACEHOLDERS = {"S": "{0}", "N": "{1}", "A": "{0}", "B": "{1}", "Arg1": "{0}", "Arg2": "{1}"}
_PLACEHOLDER = re.compile(rf"\b({'|'.join(_PLACEHOLDERS)})\b")
_UNKNOWN = {
    "satellite": ("S supports N", ("supporting part", "main part")),
    "multinuclear": ("A and B are equal parts", UNNAMED_PARTS),
    "sense": ("Arg1 is related to Arg2", UNNAMED_PARTS),
}


def terms(docs: Iterable[Document]) -> list[dict[str, Any]]:
    """The documents' labels and the glossary's. Each kind also has a nameless term, for any other label.

    A corpus with labels of its own is offered those when editing, and any other document is offered GUM's.
    """
    own = dict.fromkeys(label for doc in docs for label in _labels(doc))
    standard = dict.fromkeys((gloss.label, gloss.kind) for gloss in glossary())
    tree_labels = [label for label in own if label[1] != "sense"]
    is_foreign = 2 * sum(label not in standard for label in tree_labels) > len(tree_labels)
    offered = own | {label: None for label in standard if label[1] == "sense" or not is_foreign}
    labels = standard | own | dict.fromkeys(("", kind) for kind in _UNKNOWN)
    return [_term(*label) | {"isOffered": label in offered} for label in labels]


def _labels(doc: Document) -> Iterator[tuple[str, str]]:
    for relation in doc.relations:
        yield from ((sense, "sense") for sense in all_senses(relation))
    if tree := doc.tree:
        for name, kind in tree.relation_types:
            if name != "span":
                yield name, "satellite" if kind == "rst" else "multinuclear"
        for node in tree:
            if node.relation and node.relation != "span" and not node.added:
                yield node.relation, "satellite" if node.role == "satellite" else "multinuclear"


def _term(label: str, kind: str) -> dict[str, Any]:
    gloss = find_gloss(label, kind)
    meaning, parts = (gloss.meaning, gloss.parts) if gloss else _UNKNOWN[kind]
    parts = roles(label) or parts
    return {
        "name": label,
        "kind": kind,
        "family": family(label).name,
        "meaning": _PLACEHOLDER.sub(lambda match: _PLACEHOLDERS[match[0]], meaning),
        "parts": parts,
        "coloured": 1 if parts[0] in _GREY_PARTS else 0,
        "example": gloss.example.replace("*", "") if gloss else "",
    }
