"""The top of a tree: headings over their sections, lists, and the numbered parts of a law."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from rhetora.core.spans import Paragraph
from rhetora.core.tree import Split
from rhetora.text.markers import LAW_LABEL, LAW_PARTS

LAYOUT_CONFIDENCE = 0.9

Join = Callable[[list[int]], list[Split]]
"""Given the edges of neighbouring ranges of EDUs, the splits that make them one tree."""

_LAW_PART = re.compile(rf"[\W_]{{0,9}}{LAW_LABEL.pattern}(?![^\s.*:])")
# A block holds the following blocks of a higher rank. Markdown headings have the ranks 1 to 6.
_LAW, _PLAIN_HEADING, _TEXT, _ITEM = 10, 20, 30, 40


@dataclass(slots=True)
class Block:
    """EDUs `first` to `stop`, which already form a subtree, and the blocks that belong under them."""

    first: int
    stop: int
    rank: int = _TEXT
    is_heading: bool = False
    children: list["Block"] = field(default_factory=list)

    @classmethod
    def of(cls, paragraph: Paragraph, first: int, stop: int) -> "Block":
        is_heading = paragraph.kind == "heading"
        if is_heading and paragraph.level:
            return cls(first, stop, paragraph.level, True)
        if part := _LAW_PART.match(paragraph.source, paragraph.start, paragraph.end):
            return cls(first, stop, _LAW + LAW_PARTS.index(part[1]), is_heading)
        rank = (
            _PLAIN_HEADING if is_heading else _ITEM + paragraph.level if paragraph.kind == "item" else _TEXT
        )
        return cls(first, stop, rank, is_heading)


def join_blocks(blocks: Iterable[Block], join: Join) -> list[Split]:
    """The splits that make one tree of the blocks. `join` decides wherever the layout does not."""
    splits: list[Split] = []
    root = Block(0, 0, rank=0)
    stack = [root]
    for block in [*blocks, Block(0, 0, rank=1)]:
        while stack[-1].rank >= block.rank:
            splits += _close(stack.pop(), join)
        stack[-1].children.append(block)
        stack.append(block)
    return splits + _join_siblings(root.children[:-1], join)


def chain(edges: Sequence[int], relation: str, confidence: float) -> list[Split]:
    """The splits of one multinuclear node over the ranges between `edges`."""
    return [Split(a, b, edges[-1], "NN", relation, confidence) for a, b in pairwise(edges[:-1])]


def _close(block: Block, join: Join) -> list[Split]:
    """Join a block with its children, and widen it to cover them."""
    if not block.children:
        return []
    middle, block.stop = block.stop, block.children[-1].stop
    label = ("SN", "organization-heading") if block.is_heading else ("NS", "elaboration-additional")
    return [
        *_join_siblings(block.children, join),
        Split(block.first, middle, block.stop, *label, LAYOUT_CONFIDENCE),
    ]


def _join_siblings(blocks: list[Block], join: Join) -> list[Split]:
    splits, stop = [], blocks[-1].stop if blocks else 0
    titles = 0
    while titles < len(blocks) - 1 and blocks[titles].is_heading and not blocks[titles].children:
        title = blocks[titles]
        splits.append(Split(title.first, title.stop, stop, "SN", "organization-heading", LAYOUT_CONFIDENCE))
        titles += 1
    edges = []
    for rank, group in groupby(blocks[titles:], key=lambda block: block.rank):
        members = list(group)
        firsts = [block.first for block in members]
        if rank == _TEXT:
            edges += firsts
        else:
            splits += chain([*firsts, members[-1].stop], "joint-list", LAYOUT_CONFIDENCE)
            edges.append(firsts[0])
    return splits + join([*edges, stop]) if len(edges) > 1 else splits
