"""What it costs to cut before each piece: by the layout, and by the words on either side."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from rhetora.core.document import Document
from rhetora.core.spans import NonProse, Paragraph
from rhetora.uses.chunks.pieces import Gauge, Piece
from rhetora.uses.cues import SENTENCE_END, cues_of, opens_with_pointer
from rhetora.uses.structure import holders

# Chosen on the retrieval benchmark, with the weights in `ties`.
ANY_CUT = 0.5
AT_LINE_IN_PARAGRAPH = 0.6
INSIDE_PARAGRAPH = 3.0
AT_LINE_IN_SENTENCE = 4.0
BEFORE_POINTER = 1.0
BEFORE_HEADING = -0.45
BETWEEN_LONG_SECTIONS = -3.0  # a gain
LONG_SECTION = 0.15  # of the cap
# These keep together what cannot be read apart.
INSIDE_LIST = 0.3
BEFORE_BLOCK = 4.5
AFTER_LEAD_IN = 7.0
INSIDE_SENTENCE = 9.0
AFTER_HEADING = 14.0
INSIDE_FORMULA = 50.0
HARMFUL = AFTER_LEAD_IN  # overlap gives way rather than force a cut that costs this much

_LED_INTO = ("code", "table", "formula")
_COLON = re.compile(r"[:：][*_\s]*\Z")
_FORMULA = re.compile(
    r"\$\$[^$]{1,4000}\$\$|\\\[.{1,2000}?\\\]|\\\(.{1,500}?\\\)|(?<![\w$])\$(?![\s$])[^$\n]{1,500}(?<!\s)\$(?!\d)",
    re.DOTALL,
)


def layout_costs(doc: Document, pieces: list[Piece], gauge: Gauge, room: int) -> list[float]:
    """For a cut before each piece. `room` is how much a chunk can hold."""
    costs = _neighbour_costs(doc, pieces)
    offsets = [piece.start for piece in pieces]
    for formula in _FORMULA.finditer(doc.text):
        for index in range(bisect_right(offsets, formula.start()), bisect_left(offsets, formula.end())):
            costs[index] += INSIDE_FORMULA
    paragraphs = doc.paragraphs
    for index in _inside_short_lists(paragraphs, offsets, gauge, room):
        costs[index] += BEFORE_BLOCK
    opening = [
        own for before, own in pairwise(paragraphs) if own.kind == "heading" and before.kind != "heading"
    ]
    for index in _between_long_sections(opening, offsets, gauge, room):
        costs[index] += BETWEEN_LONG_SECTIONS
    return costs


def _neighbour_costs(doc: Document, pieces: list[Piece]) -> list[float]:
    text, cues = doc.text, cues_of(doc)
    blocks: list[Paragraph | NonProse] = sorted(
        [*doc.paragraphs, *doc.non_prose], key=lambda block: block.start
    )
    blocks = blocks or [Paragraph(0, len(text), text)]
    offsets = [piece.start for piece in pieces]
    sentence_of, block_of = holders(doc.sentences, offsets), holders(blocks, offsets)
    costs = [0.0] if pieces else []
    for index, (before, piece) in enumerate(pairwise(pieces), 1):
        cost = ANY_CUT
        last_words = text[max(before.start, before.end - 40) : before.end]
        at_line = "\n" in text[before.end : piece.start]
        if piece.cut is not None:
            cost += piece.cut
        elif block_of[index] != block_of[index - 1]:
            cost += _between_blocks(blocks[block_of[index - 1]], blocks[block_of[index]], last_words)
        elif blocks[block_of[index]].kind == "heading":
            cost += AFTER_HEADING + INSIDE_SENTENCE
        elif doc.sentences and sentence_of[index] == sentence_of[index - 1]:
            cost += AT_LINE_IN_SENTENCE if at_line else INSIDE_SENTENCE
        elif _COLON.search(last_words):
            cost += AFTER_LEAD_IN
        else:
            cost += AT_LINE_IN_PARAGRAPH if at_line else INSIDE_PARAGRAPH
        opens_sentence = piece.edu is not None and sentence_of[index] != sentence_of[index - 1]
        if opens_sentence and opens_with_pointer(text[piece.start : piece.end], cues):
            cost += BEFORE_POINTER
        costs.append(cost)
    return costs


def _between_blocks(before: Paragraph | NonProse, after: Paragraph | NonProse, last_words: str) -> float:
    if before.kind == "heading":
        return AFTER_HEADING
    if after.kind == "heading":
        return BEFORE_HEADING
    if isinstance(before, NonProse):
        goes_on = isinstance(after, Paragraph) and after.source[after.start].islower()
        return BEFORE_BLOCK if goes_on and before.kind == "formula" else 0.0
    if _COLON.search(last_words):
        return AFTER_LEAD_IN
    if after.kind in _LED_INTO:
        return BEFORE_BLOCK if SENTENCE_END.search(last_words) else AFTER_LEAD_IN
    if after.kind == "item":
        return INSIDE_LIST if before.kind == "item" or SENTENCE_END.search(last_words) else BEFORE_BLOCK
    is_label = before.kind == "text" and len(last_words) == before.end - before.start
    return BEFORE_BLOCK if is_label and not SENTENCE_END.search(last_words) else 0.0


def _inside_short_lists(
    paragraphs: list[Paragraph], offsets: list[int], gauge: Gauge, room: int
) -> Iterator[int]:
    """The pieces that open the later items of each list that a colon leads into, and that fits a chunk."""
    before = None
    for is_list, group in groupby(paragraphs, lambda paragraph: paragraph.kind == "item"):
        members = list(group)
        if is_list and before and _COLON.search(before.text[-8:]):
            firsts = [bisect_left(offsets, item.start) for item in members]
            stop = bisect_left(offsets, members[-1].end)
            if firsts[0] > 0 and gauge.size(firsts[0] - 1, stop) <= room:
                yield from (first for first in firsts[1:] if first < stop)
        before = members[-1]


def _between_long_sections(
    openings: list[Paragraph], offsets: list[int], gauge: Gauge, room: int
) -> list[int]:
    """The pieces at those of the `openings` that are far enough from the one before and the one after."""
    edges = sorted({0, len(offsets), *(bisect_left(offsets, opening.start) for opening in openings)})
    is_long = [gauge.size(first, stop) >= LONG_SECTION * room for first, stop in pairwise(edges)]
    return [edges[index] for index in range(1, len(is_long)) if is_long[index - 1] and is_long[index]]
