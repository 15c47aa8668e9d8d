"""Joining annotations of one text whose white space differs, by counting visible characters."""

from dataclasses import replace

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.spans import Span, Spans
from rhetora.core.tree import Node, Tree
from rhetora.formats.ids import document_name
from rhetora.text.ruler import Ruler


class Alignment:
    """Moves spans from one text to another with the same visible characters."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = Ruler(old), Ruler(new)

    def spans[SpanType: Span](self, spans: list[SpanType] | tuple[SpanType, ...]) -> list[SpanType]:
        """Spans of nothing but white space are dropped."""
        moved = []
        for span in spans:
            first, stop = self.old.position(span.start), self.old.position(span.end)
            if first < stop:
                start, end = self.new.offsets(first, stop)
                moved.append(replace(span, start=start, end=end, source=self.new.text))
        return moved

    def pieces(self, spans: Spans) -> Spans:
        return Spans(self.spans(spans))

    def relation(self, relation: Relation) -> Relation:
        return replace(
            relation,
            connective=self.pieces(relation.connective),
            arg1=self.pieces(relation.arg1),
            arg2=self.pieces(relation.arg2),
            details={k: v if isinstance(v, str) else self.pieces(v) for k, v in relation.details.items()},
        )

    def tree(self, tree: Tree, edus: list[Span]) -> Tree:
        nodes = [Node(n.edus, n.parent, n.role, n.relation, n.confidence, n.added) for n in tree]
        moved = Tree(nodes, edus)
        moved.signals = [signal._replace(spans=self.pieces(signal.spans)) for signal in tree.signals]
        moved.secondary_edges = list(tree.secondary_edges)
        moved.relation_types, moved.signal_types = list(tree.relation_types), dict(tree.signal_types)
        return moved


def merge(base: Document, *others: Document) -> Document:
    """A copy of `base`, with its text, and with each layer that it lacks taken from the first that has it.

    A tree brings its own EDUs. Raises `InputError` if the texts differ in more than white space.
    """
    merged = replace(base)
    for other in others:
        alignment = Alignment(other.text, merged.text)
        if difference := alignment.new.difference(alignment.old):
            name = document_name(base)
            raise InputError(f"{name}: the texts to be joined differ: {' against '.join(difference)}")
        if merged.source is None or (other.origins and not merged.origins):
            merged.source = other.source  # origins are places in that file
        for layer in ("paragraphs", "non_prose", "sentences", "tokens", "origins"):
            if not getattr(merged, layer):
                setattr(merged, layer, alignment.spans(getattr(other, layer)))
        if merged.tree is None and (other.tree or not merged.edus):
            merged.edus = alignment.spans(other.edus)
            if len(merged.edus) != len(other.edus):
                raise InputError(f"{document_name(other)}: an EDU holds nothing but white space")
            merged.tree = other.tree and alignment.tree(other.tree, merged.edus)
        if other.relations and not any(relation.arg1 for relation in merged.relations):
            merged.relations = Relations(map(alignment.relation, other.relations))
        merged.language = merged.language or other.language
        merged.meta = other.meta | merged.meta
    return merged
