"""A document's EDUs, tree and relations as the page's script takes them: the layers of its record."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rhetora.core.document import Document
from rhetora.core.spans import Range

# What the page draws and can change. As LAYERS in page/editor/record.js.
LAYERS = ("sentences", "edus", "nodes", "relations", "secondary_edges", "signals")


class Mismatch(NamedTuple):
    """How a link or relation differs from the other analysis: a word or two, and a sentence."""

    verdict: str
    note: str


@dataclass
class Analysis:
    """One document on a page. `place` finds its ranges in the text shown, if that is spaced differently."""

    doc: Document
    name: str = ""
    place: Callable[[int, int], Range] | None = None
    node_differences: dict[int, Mismatch] = field(default_factory=dict)
    relation_differences: dict[int, Mismatch] = field(default_factory=dict)

    def data(self) -> dict[str, Any]:
        record = self.doc.to_dict()
        layers = {name: record.get(name, []) for name in LAYERS}
        if self.place:
            _move(layers, self.place)
        for name, differences in (("nodes", self.node_differences), ("relations", self.relation_differences)):
            for index, difference in differences.items():
                layers[name][index]["difference"] = difference._asdict()
        return {"name": self.name, "layers": layers}


def _move(layers: dict[str, Any], place: Callable[[int, int], Range]) -> None:
    for span in (*layers["sentences"], *layers["edus"]):
        span["start"], span["end"] = place(span["start"], span["end"])
    for signal in layers["signals"]:
        signal["spans"] = [place(*pair) for pair in signal.get("spans", ())]
    for relation in layers["relations"]:
        relation.pop("details", None)  # a comparison does not show them
        for part in ("connective", "arg1", "arg2"):
            relation[part] = [place(*pair) for pair in relation[part]]
