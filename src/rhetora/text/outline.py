"""A text's outline: headings over their sections, lists, and the numbered parts of a law."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from rhetora.core.spans import Paragraph, Range
from rhetora.core.tree import Split
from rhetora.text.markers import CHINESE_LABEL, CHINESE_SECTION, LAW_LABEL, LAW_PARTS, SECTION_NUMBER

LAYOUT_CONFIDENCE = 0.9

JoinRanges = Callable[[list[int]], list[Split]]
"""Given the edges of neighbouring ranges of EDUs, the splits that make them one tree."""

_LAW_PART = re.compile(rf"[\W_]{{0,9}}{LAW_LABEL.pattern}(?![^\s.*:])")
# Ranks. A heading whose level is known has that as its rank.
_LAW, _PLAIN_HEADING, _TEXT, _ITEM = 10, 20, 30, 40


@dataclass(slots=True)
class Block:
    """EDUs `first` to `stop`, which already form a subtree, and the blocks that belong under them."""

    first: int
    stop: int
    rank: int = _TEXT
    is_heading: bool = False
    children: list[Block] = field(default_factory=list)

    @classmethod
    def of(cls, paragraph: Paragraph, first: int, stop: int) -> Block:
        return cls(first, stop, rank_of(paragraph), paragraph.kind == "heading")


def rank_of(paragraph: Paragraph) -> int:
    """A paragraph stands over those that follow it, up to the next whose rank is no higher than its own."""
    if paragraph.kind == "heading" and paragraph.level:
        return paragraph.level
    if part := _LAW_PART.match(paragraph.source, paragraph.start, paragraph.end):
        return _LAW + LAW_PARTS.index(part[1])
    if part := CHINESE_LABEL.match(paragraph.source, paragraph.start, paragraph.end):
        return _LAW + (part.lastindex or 0)
    if paragraph.kind == "heading":
        if section := CHINESE_SECTION.match(paragraph.source, paragraph.start, paragraph.end):
            return _PLAIN_HEADING + (0 if section[1] else 1)
        number = SECTION_NUMBER.match(paragraph.source, paragraph.start, paragraph.end)
        if number and number[0].endswith(("、", "．")):  # Chinese puts these under 一、 and （一）
            return _PLAIN_HEADING + 2
        return _PLAIN_HEADING + (number[1].count(".") if number else 0)
    return _ITEM + paragraph.level if paragraph.kind == "item" else _TEXT


def heading_paths(headings: Iterable[Paragraph]) -> list[tuple[Paragraph, ...]]:
    """For each of a document's headings, those that it stands under, outermost first, and then itself.

    A heading of unknown level never stands over one whose level is marked.
    """
    paths: list[tuple[Paragraph, ...]] = [()]
    for heading in headings:
        outer = [above for above in paths[-1] if rank_of(above) < rank_of(heading)]
        paths.append((*outer, heading))
    return paths[1:]


def find_sections(paragraphs: Sequence[Paragraph]) -> list[Range]:
    """The range of paragraphs that each heading of known level, and each numbered part of a law, opens."""
    ranks = {index: rank for index, each in enumerate(paragraphs) if (rank := rank_of(each)) < _PLAIN_HEADING}
    stops: dict[int, int] = {}
    unclosed: list[int] = []
    for index, rank in ranks.items():
        while unclosed and ranks[unclosed[-1]] >= rank:
            stops[unclosed.pop()] = index
        unclosed.append(index)
    return [(index, stops.get(index, len(paragraphs))) for index in ranks]


def find_lists(paragraphs: Sequence[Paragraph]) -> Iterator[list[int]]:
    """For each list, the paragraph that starts each item, and then the one after the list."""
    levels = [max(each.level, 1) if each.kind == "item" else 0 for each in paragraphs]
    for level in sorted(set(levels) - {0}):
        for inside, run in groupby(range(len(levels)), key=lambda index: levels[index] >= level):
            members = list(run)
            if inside and (items := [index for index in members if levels[index] == level]):
                yield [*items, members[-1] + 1]


def join_blocks(blocks: Iterable[Block], join: JoinRanges) -> list[Split]:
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


def _close(block: Block, join: JoinRanges) -> list[Split]:
    """Join a block with its children, and widen it to cover them."""
    if not block.children:
        return []
    middle, block.stop = block.stop, block.children[-1].stop
    label = ("SN", "organization-heading") if block.is_heading else ("NS", "elaboration-additional")
    return [
        *_join_siblings(block.children, join),
        Split(block.first, middle, block.stop, *label, LAYOUT_CONFIDENCE),
    ]


def _join_siblings(blocks: list[Block], join: JoinRanges) -> list[Split]:
    splits = []
    stop = blocks[-1].stop if blocks else 0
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
    if len(edges) > 1:
        splits += join([*edges, stop])
    return splits
