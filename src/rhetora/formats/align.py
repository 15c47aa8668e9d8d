"""Joining annotations of one text whose white space differs, by counting visible characters."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate, count
from typing import TypeVar

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.spans import Span, Spans
from rhetora.core.tree import Node, Tree

SpanType = TypeVar("SpanType", bound=Span)

_WORD = re.compile(r"\S+")


def visible(text: str) -> str:
    return "".join(text.split())


class Ruler:
    """Converts between offsets in a text and counts of the visible characters before them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [word.start() for word in _WORD.finditer(text)]
        self.counts = list(accumulate(map(len, text.split()), initial=0))

    def count(self, offset: int) -> int:
        word = bisect_right(self.starts, offset) - 1
        return 0 if word < 0 else min(self.counts[word] + offset - self.starts[word], self.counts[word + 1])

    def offsets(self, first: int, stop: int) -> tuple[int, int]:
        """The tight span of the visible characters `first` to `stop`, of which there is at least one."""
        opening, closing = bisect_right(self.counts, first) - 1, bisect_left(self.counts, stop) - 1
        return (
            self.starts[opening] + first - self.counts[opening],
            self.starts[closing] + stop - self.counts[closing],
        )


class Alignment:
    """Moves spans from one text to another with the same visible characters."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = Ruler(old), Ruler(new)

    def spans(self, spans: "list[SpanType] | tuple[SpanType, ...]") -> list[SpanType]:
        """Spans of nothing but white space are dropped."""
        moved = []
        for span in spans:
            first, stop = self.old.count(span.start), self.old.count(span.end)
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

    The texts may differ in white space only. A tree brings its own EDUs.
    """
    merged = replace(base)
    for other in others:
        _check_same_text(merged, other)
        alignment = Alignment(other.text, merged.text)
        if merged.source is None or (other.origins and not merged.origins):
            merged.source = other.source  # origins are places in that file
        for layer in ("paragraphs", "non_prose", "sentences", "tokens", "origins"):
            if not getattr(merged, layer):
                setattr(merged, layer, alignment.spans(getattr(other, layer)))
        if merged.tree is None and (other.tree or not merged.edus):
            merged.edus = alignment.spans(other.edus)
            if len(merged.edus) != len(other.edus):
                raise InputError(f"{other.id}: an EDU holds nothing but white space")
            merged.tree = other.tree and alignment.tree(other.tree, merged.edus)
        if other.relations and not any(relation.arg1 for relation in merged.relations):
            merged.relations = Relations(map(alignment.relation, other.relations))
        merged.language = merged.language or other.language
        merged.meta = other.meta | merged.meta
    return merged


def _check_same_text(base: Document, other: Document) -> None:
    ours, theirs = visible(base.text), visible(other.text)
    if ours != theirs:
        at = next(at for at in count() if ours[at : at + 1] != theirs[at : at + 1])
        raise InputError(
            f"{base.id}: the texts to be joined differ after {at} visible characters: "
            f"{ours[at : at + 20]!r} against {theirs[at : at + 20]!r}"
        )
