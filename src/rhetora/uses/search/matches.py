"""A node that a search found, as a result, a row and an entry of a concordance."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rhetora.core.document import Document
from rhetora.core.spans import Place, Range, Span, Spans
from rhetora.core.tree import Node
from rhetora.text.typeset import excerpt, one_line
from rhetora.uses import captions, entries

COLUMNS = (
    *("place", "relation", "nuclearity", "role", "confidence", "text", "partner", "within", "edus"),
    *("start", "end", "partner_start", "partner_end"),
)
EXCERPT = 300  # characters of a node in a concordance


@dataclass(slots=True)
class Match:
    """A `node` and the `partner` that `relation` joins it to: its nucleus or satellite, or the next member.

    `nuclearity` is `NS`, `SN` or `NN`, in the order of the text. `within` is the nearest node above with a
    relation that the search asked for under that name, or with any if it asked for none.
    """

    node: Node
    partner: Node
    relation: str
    nuclearity: str
    confidence: float | None
    within: Node | None
    document: Document = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        return self.node.text

    @property
    def edus(self) -> Range:
        """The node and its partner together, as indices into `document.edus` with the end exclusive."""
        return min(self.node.edus[0], self.partner.edus[0]), max(self.node.edus[1], self.partner.edus[1])

    @property
    def place(self) -> Place:
        return self.document.place(self.node.start, self.node.end)

    def to_dict(self) -> dict[str, Any]:
        """A line of `rhetora search --to json`."""
        above = self.within
        fields = {
            "relation": self.relation,
            "nuclearity": self.nuclearity,
            "confidence": self.confidence,
            "edus": list(self.edus),
            "node": _plain(self.node) | {"text": self.node.text},
            "partner": _plain(self.partner) | {"text": self.partner.text},
            "within": above and _plain(above) | {"relation": above.relation},
        }
        return entries.record(self.document, self.place, fields)


def _plain(node: Node) -> dict[str, Any]:
    return {
        "index": node.index,
        "role": node.role,
        "edus": list(node.edus),
        "start": node.start,
        "end": node.end,
    }


def row(match: Match) -> dict[str, Any]:
    """The `COLUMNS`, with one value in each. EDUs count from 1, as `3..5`: `3-5` would become a date."""
    node, partner, (first, stop) = match.node, match.partner, match.edus
    return {
        "place": str(match.place),
        "relation": match.relation,
        "nuclearity": match.nuclearity,
        "role": node.role,
        "confidence": match.confidence,
        "text": one_line(node.text),
        "partner": one_line(partner.text),
        "within": match.within.relation if match.within else "",
        "edus": f"{first + 1}..{stop}",
        "start": node.start,
        "end": node.end,
        "partner_start": partner.start,
        "partner_end": partner.end,
    }


def listing(matches: Iterable[Match], *, width: int | None = None) -> str:
    """For each match, a line that says where and what it is, then both nodes in the order of the text."""
    return "\n".join(_entry(match, width) for match in matches)


def _entry(match: Match, width: int | None) -> str:
    doc, words = match.document, [match.relation, match.nuclearity, f"EDUs {captions.edu_range(*match.edus)}"]
    if match.within:
        words.append(f"in {match.within.relation}")
    parts = []
    for node in sorted((match.node, match.partner), key=lambda node: node.edus):
        name = f"{node.role} *" if node is match.node else node.role
        parts.append((name, excerpt(Spans([Span(node.start, node.end, doc.text)]), EXCERPT)))
    heading = entries.heading(doc, match.node.start, match.place, words, match.confidence)
    return entries.entry(heading, parts, width)
