"""A document's EDUs, tree and relations as the plain data that the page's script draws."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rhetora.core.document import Document, Relation
from rhetora.core.spans import Range, Span, Spans
from rhetora.core.tree import Node, Tree
from rhetora.text.typeset import one_line
from rhetora.uses import captions
from rhetora.views.palette import family
from rhetora.views.rows import find_rows


class Difference(NamedTuple):
    """How a link or relation differs from the other analysis: a word or two, and a sentence."""

    verdict: str
    note: str


@dataclass
class Analysis:
    """One document on a page. `place` finds its spans in the text shown, which may be spaced differently."""

    doc: Document
    name: str = ""
    place: Callable[[Span], Range] = lambda span: (span.start, span.end)
    node_differences: dict[int, Difference] = field(default_factory=dict)
    relation_differences: dict[int, Difference] = field(default_factory=dict)
    cuts: set[int] = field(default_factory=set, init=False)  # every offset that `data` mentions

    def data(self, text: str) -> dict[str, Any]:
        edus = [
            {"start": start, "end": end, "text": one_line(text[start:end])}
            for start, end in self._ranges(Spans(self.doc.edus))
        ]
        nodes = self._nodes(self.doc.tree) if self.doc.tree else []
        relations = [
            _with(self._relation(relation), self.relation_differences.get(index))
            for index, relation in enumerate(self.doc.relations)
        ]
        return {"name": self.name, "edus": edus, "nodes": nodes, "relations": relations}

    def _ranges(self, spans: Spans) -> list[Range]:
        ranges = list(map(self.place, spans))
        self.cuts.update(*ranges)
        return ranges

    def _nodes(self, tree: Tree) -> list[dict[str, Any]]:
        heads, heights, _, links = find_rows(tree)
        nodes = [_node(node, heads[node.index], heights[node.index]) for node in tree]

        for link in links:
            nodes[link.index]["isLink"] = True
        for index, difference in self.node_differences.items():
            _with(nodes[index], difference)
        for edge in tree.secondary_edges:
            note = f"secondary edge {captions.secondary_edge(tree, edge)}"
            nodes[links[heads[edge.source]].index].setdefault("notes", []).append(note)
        for signal in tree.signals:
            if signal.node is not None:
                nodes[signal.node].setdefault("signals", []).extend(self._ranges(signal.spans))
        return nodes

    def _relation(self, relation: Relation) -> dict[str, Any]:
        return {
            "name": captions.connective(relation),
            "sense": captions.senses(relation),
            "family": family(relation.sense).name,
            "connective": self._ranges(relation.connective),
            "arg1": self._ranges(relation.arg1),
            "arg2": self._ranges(relation.arg2),
            "notes": [one_line(relation.type), *_confidence(relation.confidence)],
        }


def _node(node: Node, head: int, height: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "parent": node.parent,
        "first": node.edus[0],
        "stop": node.edus[1],
        "head": head,
        "height": height,
        "role": node.role,
        "label": captions.label(node),
        "family": family(node.relation).name,
    }
    if node.confidence is not None:
        data["notes"] = _confidence(node.confidence)
    if node.added:
        data["added"] = True
    return data


def _confidence(confidence: float | None) -> list[str]:
    return [] if confidence is None else [f"confidence {confidence:.2f}"]


def _with(data: dict[str, Any], difference: Difference | None) -> dict[str, Any]:
    if difference:
        data.update(verdict=difference.verdict, notes=[difference.note, *data.get("notes", ())])
    return data
