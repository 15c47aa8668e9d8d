"""Which line breaks inside a paragraph are the writer's, and which a wrap's.

Each break is evidence, in rough log odds for a wrap: by the words on its two sides, and by whether the next
word would have fitted. A paragraph is judged as a whole, and then by the margin of those that are clear.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from math import log
from statistics import median_high

import numpy as np
from numpy.typing import NDArray

from rhetora.core.spans import Paragraph
from rhetora.text.characters import LINE_BREAKS
from rhetora.text.conventions import Conventions, likeliest_conventions
from rhetora.text.layout.lines import Line
from rhetora.text.layout.plain import WIDEST_WRAP
from rhetora.text.words import english_vocabulary

_LINE_BREAK = re.compile(f"[{LINE_BREAKS}]")
_BREAK = re.compile(rf"[{LINE_BREAKS}]\s*+")
_LABEL = re.compile(r"[^\W\d_][^\s:,.]{0,24}(?: [^\s:,]{1,20}){0,3} ?: \S")

_NARROWEST = 17  # columns that a line and the next word must pass, for a wrap to have parted them
_SLACK = 0.22  # of the margin, by which proportional fonts and even-filling programs fall short of it
_RUNS_ON = 2.0  # the least evidence of words that plainly go on
_CLEAR = 3.0
_UNSPACED_WORD = 10  # columns


@dataclass(slots=True)
class _Break:
    start: int  # of the next line, in the view
    width: int  # of the line before
    reach: int  # its width with the next word
    wording: float
    spaced: bool  # or the view has joined the two sides

    def stops_short(self, margin: int) -> bool:
        return self.reach < max((1 - _SLACK) * margin - 1, _NARROWEST)

    def fit(self, margin: int, is_own: bool) -> float:
        """The evidence of the line's length. That it reaches a margin which it set itself is none."""
        if self.stops_short(margin):
            return -3
        if self.reach <= margin:
            return -0.5 - 6 * (margin - self.reach) / margin
        if is_own and self.width == margin:
            return 0
        return max(log(0.6 * margin / (self.reach - self.width + 3)), 0.2)


@dataclass
class _Block:
    """A paragraph of several lines."""

    breaks: list[_Break]
    widest: int
    wording: float  # of the paragraph as a whole

    def evidence(self, margin: int, is_own: bool) -> float:
        """Breaks that stop short are left out if most do not, since a wrapped paragraph may have a few."""
        full = [each for each in self.breaks if not each.stops_short(margin)]
        judged = full if 2 * len(full) > len(self.breaks) else self.breaks
        outliers = len(self.breaks) - len(judged)
        return self.wording - outliers + sum(each.wording + each.fit(margin, is_own) for each in judged)

    @cached_property
    def own_evidence(self) -> float:
        return self.evidence(self.widest, True)

    def starts(self, page_margin: int | None, longest: int) -> list[int]:
        """`page_margin` is that of the text's clear wraps, and `longest` the width of its longest line."""
        margin, evidence = self.widest, self.own_evidence
        if evidence < _CLEAR and page_margin and margin <= (1 + _SLACK) * page_margin:
            margin = max(margin, page_margin)
            evidence = self.evidence(margin, False) + 2
        elif evidence < _CLEAR and longest > max(1.5 * margin, margin + 30):
            evidence -= 2
        if evidence > 0:
            own = [each for each in self.breaks if each.stops_short(margin) and each.wording < _RUNS_ON]
        else:
            own = [each for each in self.breaks if each.wording < _RUNS_ON + each.stops_short(margin)]
        return [each.start for each in own if each.spaced]


def find_line_starts(
    source: str, paragraphs: Sequence[Paragraph], text: str, locate: Callable[[list[int]], NDArray[np.intp]]
) -> list[int]:
    """Where the writer started a line inside a paragraph, in the view whose `text` and `locate` are given."""
    if not any(map(source.__contains__, LINE_BREAKS)):
        return []
    blocks, conventions, longest, done = [], None, 0, 0
    for paragraph in paragraphs:
        if gaps := [gap.span() for gap in _BREAK.finditer(source, paragraph.start, paragraph.end)]:
            conventions = conventions or likeliest_conventions(text)
            firsts = [paragraph.start, *(end for _, end in gaps)]
            ends = [*(start for start, _ in gaps), paragraph.end]
            rows = []
            for first, end in zip(firsts, ends, strict=True):
                rows.append(_LINE_BREAK.split(source[done:first])[-1] + source[first:end])
                done = end
            if block := _read_block(rows, text, locate([*firsts, done]).tolist(), conventions):
                block.wording += 2 * (paragraph.kind == "item")
                blocks.append(block)
        elif paragraph.kind == "text" and source.count(" ", paragraph.start, paragraph.end) > 5:
            longest = max(longest, paragraph.end - paragraph.start)
        done = paragraph.end
    clear = [block.widest for block in blocks if block.own_evidence >= _CLEAR]
    margin = median_high(clear) if clear else None
    return [start for block in blocks for start in block.starts(margin, longest)]


def _read_block(rows: list[str], text: str, edges: list[int], conventions: Conventions) -> _Block | None:
    """`rows` are the lines as the source has them, and `edges` their bounds in the view."""
    lines, widths, words = [], [], []
    for row, (start, end) in zip(rows, pairwise(edges), strict=True):
        if shown := text[start:end].strip():
            line = Line(end - len(text[start:end].lstrip()), shown, 0, None, conventions)
            lines.append(line)
            widths.append(len(row.rstrip().expandtabs()) + line.wide)
            words.append(_first_word(row, line))
    if len(lines) < 2:
        return None
    is_cased = not lines[0].starts_lower and not all(line.text.isupper() for line in lines)
    breaks = []
    for index, (before, line) in enumerate(pairwise(lines)):
        spaced = text[line.start - 1] == " "
        wording = _wording(before, line, is_cased) if spaced else _RUNS_ON
        breaks.append(
            _Break(line.start, widths[index], widths[index] + 1 + words[index + 1], wording, spaced)
        )
    # One long word, such as an address, may pass the margin.
    spanning = (
        w for w, line in zip(widths, lines, strict=True) if " " in line.text or not line.text.isascii()
    )
    widest = max(spanning, default=_NARROWEST)
    is_closed = lines[-1].ends_sentence and lines[-1].last != ":"
    wording = 1.5 if is_closed or lines[0].is_thai else -0.7
    return _Block(breaks, widest, wording - 3 * (widest > WIDEST_WRAP))


def _first_word(row: str, line: Line) -> int:
    """The columns of the first piece that a wrap could have left on the line above."""
    if line.is_thai or line.is_chinese:
        return _UNSPACED_WORD
    pieces = row.lstrip(" \t>").split(" ", 1)
    return max(len(pieces[0]), len(line.text.split(" ", 1)[0]))


def _wording(before: Line, line: Line, is_cased: bool) -> float:
    """The evidence of the words on both sides. In a paragraph that `is_cased`, sentences have a capital."""
    last, first = before.text.rsplit(" ", 1)[-1], line.text.split(" ", 1)[0]
    if _LABEL.match(line.text) and _LABEL.match(before.text):
        return -4
    word = "".join(takewhile(str.isalpha, first))
    is_capitalised = word.istitle() and word != "I"
    is_opener = is_capitalised and word.lower() in line.conventions.openers | line.conventions.unfinished
    if (last.lower() if len(last) > 1 and before.text.isupper() else last) in line.conventions.unfinished:
        return 0.5 if is_opener else 3.5
    if line.starts_lower:
        return (1 if before.ends_sentence else 2.5) if is_cased else 0
    if before.ends_sentence:
        return -1.3
    if not is_capitalised:
        return -0.3
    if is_opener:
        return -3
    is_common = word.lower() in english_vocabulary()
    return -1.5 if is_common and not last.istitle() else -0.6
