"""Which lines belong to one paragraph. A document shows by its own habits what a gap or an indent means."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from rhetora.formats.documents.pdf.lines import Font, PageLine
from rhetora.text.conventions import UNFINISHED
from rhetora.text.markers import BULLETS, find_marker

LARGE = 1.07  # times the size of the running text

_LOWER_START = re.compile(r"""["'“‘(\[]*+([^\W\d_])""")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]")  # scripts that may wrap inside a `word`


class Setting:
    """How a document's lines are set: their usual distance, their margins, and how full they run."""

    def __init__(self, lines: list[PageLine], body: Font) -> None:
        self.body = body
        _settle_margins(lines)
        pairs = [(a, b) for a, b in pairwise(lines) if is_below(a, b) and a.font.is_sized_like(b.font)]
        for a, b in pairs:
            ends_alike = abs(a.right - b.right) < 0.22 * a.font.size
            if ends_alike and a.width > 12 * a.font.size and not a.font.fixed_width:
                a.is_justified = b.is_justified = True
        unfinished = [(a, b) for a, b in pairs if not a.is_finished]

        pitches: defaultdict[float, Counter[float]] = defaultdict(Counter)
        for a, b in unfinished:
            if _spare(a, b) < 2:
                pitches[b.font.size][round(b.baseline - a.baseline, 1)] += 1
        usual = {size: counts.most_common(1)[0][0] for size, counts in pitches.items()}
        self._pitches = {size: pitch for size, pitch in usual.items() if pitches[size].total() > 2}
        self._leading = max(usual.get(body.size, 0) / body.size, 1.2)

        wraps = [(a, b) for a, b in unfinished if a.font == body and runs_on(a, b) and not self.has_gap(a, b)]
        spare = sorted(_spare(a, b) for a, b in wraps)
        self._slack = min(max(spare[len(spare) * 9 // 10] if len(spare) > 9 else 2, 0), 4) + 0.15
        flush = sum(a.column.right - a.right < 0.3 * body.size for a, _ in wraps)
        self._is_justified = flush > max(0.85 * len(wraps), 5)

        ends = [(a, b) for a, b in pairs if a.is_finished and a.font == body and _spare(a, b) > self._slack]
        marked = sum(self.has_gap(a, b) or _indent(b) > 0.5 for a, b in ends)
        self._marks_paragraphs = marked > 0.8 * len(ends)

    def continues(self, paragraph: list[PageLine], line: PageLine, following: PageLine | None) -> bool:
        """Whether `line` goes on with a paragraph. The surest signs are looked at first."""
        last = paragraph[-1]
        stacked, spare, mid_sentence = is_below(last, line), _spare(last, line), runs_on(last, line)
        if not last.font.is_sized_like(line.font):
            return stacked and mid_sentence and self._is_odd_line(last, line, spare)
        if _opens_item(paragraph, line, following):
            return False
        if stacked and self.has_gap(last, line):  # a tall sign or a figure may part two lines too
            is_near = not self.has_gap(last, line, 2.2 if mid_sentence else 1.1)
            return is_near and spare <= 0 and not last.is_finished
        if not (mid_sentence and spare < 0) and self._changes_emphasis(paragraph, line, following):
            return False
        if last.font.size > LARGE * self.body.size:
            return stacked or spare < 0
        if mid_sentence:
            are_short = spare > 8 and line.column.right - line.right > 8 * line.font.size
            return self._marks_paragraphs or not (stacked and are_short)
        if _is_centred(last) and _is_centred(line) and abs(last.left - line.left) > 1:
            return last.width + line.first_word > 0.75 * (last.column.right - last.column.left)
        return not _changes_indent(paragraph, line, following) and not self._stops_short(last, line)

    def has_gap(self, above: PageLine, below: PageLine, times: float = 1.0) -> bool:
        """Whether two lines of one column are further apart than those of a paragraph."""
        size = below.font.size
        pitch = self._pitches.get(size) or self._leading * size * (1.15 if size > self.body.size else 1)
        return below.baseline - above.baseline > times * pitch + max(0.14 * size, 1)

    def _is_odd_line(self, last: PageLine, line: PageLine, spare: float) -> bool:
        """Whether a change of size is only that of some code, a formula or small capitals in a sentence."""
        is_near = 0.65 < line.font.size / last.font.size < 1.5 and not self.has_gap(last, line, 1.5)
        is_full = spare < 0 or self.body not in (last.font, line.font)
        return is_near and is_full and last.font.bold == line.font.bold

    def _changes_emphasis(
        self, paragraph: list[PageLine], line: PageLine, following: PageLine | None
    ) -> bool:
        """Whether a heading of the text's own size begins or ends here."""
        last = paragraph[-1]
        if _emphasis(last) == _emphasis(line):
            return False
        if line.font != self.body and last.is_finished:
            return line.font.bold or following is None or _spare(line, following) > 0
        throughout = all(_emphasis(other) == _emphasis(last) for other in paragraph[-4:])
        return throughout and last.font != self.body and (last.font.bold or _spare(last, line) > 0)

    def _stops_short(self, last: PageLine, line: PageLine) -> bool:
        """Whether no wrap explains where `last` ends."""
        is_body = last.font == self.body
        if self._is_justified and is_body and last.is_finished and not last.is_justified:
            inset = min(_indent(last), _indent(line)) + 0.5
            if last.column.right - last.right > inset * last.font.size:
                return True
        if self._marks_paragraphs and is_body and is_below(last, line) and _indent(line) < 0.5:
            return _spare(last, line) > self._slack + (4 if last.is_finished else 12)
        return _spare(last, line) > self._slack + (0 if last.is_finished else 2)


def _changes_indent(paragraph: list[PageLine], line: PageLine, following: PageLine | None) -> bool:
    """Whether `line` is set in as a first line is, or set out as the next entry of a list is."""
    first, last = paragraph[0], paragraph[-1]
    shift = (
        (line.left - last.left) / line.font.size if is_below(last, line) else _indent(line) - _indent(last)
    )
    may_end = last.is_finished or _spare(last, line) > 0
    is_block = following is not None and abs(following.left - line.left) < 1 and not line.is_finished
    if len(paragraph) > 1:
        return shift > 0.5 or (shift < -0.5 and may_end)
    if find_marker(first.text):
        return shift < -0.5 and may_end
    if shift > 0.5:
        hangs = abs(line.left - first.hang) < 2 and is_block
        return may_end and not hangs and not (is_block and _spare(last, line) < 0)
    return shift > -0.5 and _indent(line) > 0.5 and last.is_finished and not is_block


def _spare(line: PageLine, following: PageLine) -> float:
    """The ems that would have been left had the next line's first word been set on this one."""
    if line.is_justified:
        return -1
    size, word = line.font.size, following.first_word
    if word > 3 * size and _UNSPACED.match(following.text):
        word = 3 * size
    inset = min(line.left - line.column.left, following.left - following.column.left)  # as of a quotation
    return (line.column.right - max(inset, 0) - line.right - word) / size - 0.3


def _settle_margins(lines: list[PageLine]) -> None:
    """A column's margins are where its lines most often start and end, here and in others like it."""
    by_column = defaultdict(list)
    for line in lines:
        by_column[line.column].append(line)
    margins: defaultdict[int, list[float]] = defaultdict(list)
    for column, members in by_column.items():
        long_enough = column.left + 0.75 * (column.right - column.left)
        rights = sorted(line.right for line in members if line.right > long_enough)
        column.right = rights[len(rights) * 9 // 10] if len(rights) > 10 else column.right
        starts = Counter(round(line.left) for line in members)
        common = [left for left, count in starts.items() if count >= 0.2 * len(members)]
        column.left = min(common, default=column.left)
        if len(rights) > 3:
            margins[round(column.left / 4)].append(column.right)
    usual = {left: median(rights) for left, rights in margins.items()}
    for column, members in by_column.items():
        if len(members) < 8:
            column.right = max(column.right, usual.get(round(column.left / 4), 0))


def is_below(above: PageLine, line: PageLine) -> bool:
    """Whether a line stands under another, and not in the next column or on the next page."""
    return above.page == line.page and line.baseline > above.baseline and line.left < above.column.right


def runs_on(line: PageLine, following: PageLine) -> bool:
    """Whether the words alone show that a sentence goes on."""
    if (start := _LOWER_START.match(following.text)) and start[1].islower():
        return not line.is_finished
    return line.text.rpartition(" ")[2] in UNFINISHED and _emphasis(line) == _emphasis(following)


def _indent(line: PageLine) -> float:
    return max(line.left - line.column.left, 0) / line.font.size


def _emphasis(line: PageLine) -> tuple[object, ...]:
    return line.font.bold, line.font.italic, line.font.colour


def _is_centred(line: PageLine) -> bool:
    before, after = line.left - line.column.left, line.column.right - line.right
    return before > line.font.size and abs(before - after) < line.font.size


def _opens_item(paragraph: list[PageLine], line: PageLine, following: PageLine | None) -> bool:
    """A wrap may put a dash or a number first too, so those need a list to belong to or a sentence before."""
    if line.text[0] in BULLETS and line.text[0] != "·":
        return True
    if (marker := find_marker(line.text)) is None:
        return False
    previous = find_marker(paragraph[0].text)
    if previous and previous.shifted(1) & marker.places and line.left < paragraph[0].left + 2:
        return True
    hangs = following is not None and abs(following.left - line.hang) < 2
    return hangs or (paragraph[-1].text.endswith(":") and not marker.is_doubtful)
