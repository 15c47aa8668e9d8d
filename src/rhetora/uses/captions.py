"""The words that every view uses for a document and its relations."""

from rhetora.core.document import Document, Relation
from rhetora.core.relation_sets import all_senses
from rhetora.core.tree import Node, SecondaryEdge, Tree
from rhetora.text.typeset import excerpt, one_line


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def hidden_note(number: int, noun: str) -> str:
    return f"{count(number, f'less certain {noun}')} hidden; --min-confidence 0 shows all"


def title(doc: Document) -> str:
    return "" if doc.id is None else one_line(str(doc.id))


def facts(doc: Document) -> str:
    """Such as `en · 7 EDUs · 3 relations`."""
    parts = [doc.language, count(len(doc.edus), "EDU")]
    if doc.relations:
        parts.append(count(len(doc.relations), "relation"))
    return one_line(" · ".join(filter(None, parts)))


def label(node: Node) -> str:
    """A node's relation, or `root`. A link that was not annotated says so."""
    if node.parent is None:
        return "root"
    relation = one_line(node.relation or "")
    return f"{relation} (added)" if node.added else relation


def edu_range(first: int, stop: int) -> str:
    """EDUs as people count them: `3` or `3–5`."""
    return f"{first + 1}–{stop}" if stop - first > 1 else str(stop)


def secondary_edge(tree: Tree, edge: SecondaryEdge) -> str:
    source, target = (edu_range(*tree[index].edus) for index in edge[:2])
    return f"{source} → {target} {one_line(edge.relation)}"


def connective(relation: Relation) -> str:
    """The connective as written, or in brackets the one that would fit, or else the relation's type."""
    if relation.connective:
        return excerpt(relation.connective, 60)
    return one_line(f"({relation.inserted_connective or relation.type})")


def senses(relation: Relation) -> str:
    return one_line(", ".join(all_senses(relation)))
