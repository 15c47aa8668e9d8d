"""Paragraphs, headings and list items in text that has no markup: which line breaks mean something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rhetora.core.spans import NonProse, Paragraph
from rhetora.text.characters import BLANK, THAI_LETTER, is_blank
from rhetora.text.function_words import SENTENCE_OPENERS, UNFINISHED
from rhetora.text.markers import LAW_LABEL, MARKER, SECTIONS, ListMarker, find_marker

WIDEST_WRAP = 140  # characters; a longer line is not taken for a wrapped one without evidence
NARROWEST_WRAP = 18
LONGEST_HEADING = 80
MOST_HEADING_WORDS = 12
LONGEST_THAI_HEADING = 40
DEEPEST_ITEM = 9

_RULE = re.compile(r"([-=_*~—─━═#])(?: {0,8}\1){2,}+")
_FIRST_WORD = re.compile(r"\S{0,40}")
_TURN = re.compile(  # a speaker or a header's name, or a time
    r"[^\W\d][^\s:]{0,24}(?: [A-Z\d][^\s:]{0,20}){0,2}:[ \t]|<[\w@+-]{1,24}> "
    r"|[\[(]?(?:[\d/.-]{6,10},? )?\d\d?:\d\d"
)
_THAI_LEAD_INS = ("ดังนี้", "ต่อไปนี้", "คือ", "ได้แก่")  # "as follows" and the like, which do a colon's work
_THAI_CITING = ("ตาม", "ใน", "แห่ง", "และ", "หรือ", "ถึง", "นำ")  # words before a cited section
_CLOSERS = "\"'”’»)]*_"
_OPENERS = "\"'“‘«([*_"


@dataclass(slots=True)
class Line:
    """A line without the blanks at its ends. `indent` counts the columns before it."""

    start: int
    text: str
    indent: int
    marker: ListMarker | None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return self.indent + len(self.text)

    @property
    def last(self) -> str:
        """The last character, apart from closing quotes and brackets."""
        return self.text.rstrip(_CLOSERS)[-1:] or " "

    @property
    def ends_sentence(self) -> bool:
        return self.last in ".!?…:" or self.text.endswith(_THAI_LEAD_INS)

    @property
    def starts_lower(self) -> bool:
        return self.text.lstrip(_OPENERS)[:1].islower()

    @property
    def is_thai(self) -> bool:
        return THAI_LETTER.search(self.text) is not None

    @property
    def law_part(self) -> str | None:
        """The kind of part, if the line is only a label such as `มาตรา 12`."""
        label = LAW_LABEL.fullmatch(self.text)
        return label[1] if label else None


def plain_blocks(text: str, shown: str, start: int, end: int) -> list[Paragraph | NonProse]:
    """The paragraphs and rules of `text[start:end]`. `shown` is `text` with any markup blanked out."""
    runs = list(_runs(shown, start, end))
    page = _Page(runs) if any(len(run) > 1 for run in runs) else None
    blocks: list[Paragraph | NonProse] = []
    indents: list[int] = []
    above: Line | None = None
    for index, run in enumerate(runs):
        if _RULE.fullmatch(run[0].text):
            _mark_underlined(blocks, run[0], shown)
            blocks.append(NonProse(run[0].start, run[0].end, text, "rule"))
            above = run[0]
            continue
        neighbours = [runs[other][0] for other in (index - 1, index + 1) if 0 <= other < len(runs)]
        _settle_first_marker(run, neighbours)
        turns = _turns(run) if len(run) > 1 else set()
        groups = page.divide(run, turns) if page and len(run) > 1 else [run]
        for place, lines in enumerate(groups):
            paragraph = Paragraph(lines[0].start, lines[-1].end, text)
            followed = lines is not groups[-1] or index + 1 < len(runs)
            if lines[0].marker:
                paragraph.kind, paragraph.level = "item", _nesting(indents, lines[0].indent)
            else:
                indents.clear()
                may_head = followed and len(lines) <= 4 and lines[0].start not in turns
                if (
                    may_head
                    and _reads_as_heading(_unwrapped(lines))
                    and not _is_thai_body(groups, place, above)
                ):
                    paragraph.kind = "heading"
            above = lines[-1]
            blocks.append(paragraph)
    return blocks


def _is_thai_body(groups: list[list[Line]], place: int, above: Line | None) -> bool:
    """Thai has no full stop, so only its position tells a short sentence from a heading."""
    line = groups[place][0]
    if not line.is_thai or above is None or LAW_LABEL.match(line.text):
        return False
    if above.law_part:
        return above.law_part in SECTIONS
    if place == 0:
        return False
    closes = place + 1 == len(groups) or groups[place + 1][0].law_part is not None
    return closes or groups[0][0].law_part in SECTIONS or _reads_as_heading(above)


def _runs(shown: str, start: int, end: int) -> Iterator[list[Line]]:
    """Groups of lines with no blank line between them. A rule is a group of its own."""
    run: list[Line] = []
    gap = new_page = False
    for raw in shown[start:end].splitlines(keepends=True):
        body = raw.lstrip(BLANK)
        stripped = body.rstrip(BLANK)
        if is_blank(stripped):
            gap = gap or raw[-1] in "\r\n\u2028\u2029\x85"
        else:
            margin = raw[: len(raw) - len(body)]
            indent = len(margin.lstrip("\ufeff").expandtabs(4))
            line = Line(start + len(margin), stripped, indent, find_marker(stripped))
            if run and new_page:
                gap = _ends_at_page_break(run[-1], line, gap)
            if run and (gap or _RULE.fullmatch(stripped) or _RULE.fullmatch(run[-1].text)):
                yield run
                run = []
            run.append(line)
            gap, new_page = raw[-1] == "\u2029", False
        new_page = new_page or raw[-1] == "\f"
        start += len(raw)
    if run:
        yield run


def _ends_at_page_break(before: Line, after: Line, gap: bool) -> bool:
    """Blank lines around a form feed end a paragraph, except in mid-sentence."""
    return gap and (before.ends_sentence or (_reads_as_heading(before) and not after.starts_lower))


def _settle_first_marker(run: list[Line], neighbours: list[Line]) -> None:
    """`A. Smith` and `2.5 million` open list items only beside the item before or after them."""
    marker = run[0].marker
    if marker and marker.is_doubtful:
        adjacent = marker.shifted(1) | marker.shifted(-1)
        if not any(line.marker and line.marker.places & adjacent for line in (*run[1:], *neighbours)):
            run[0].marker = None


class _Page:
    """How a text's lines are broken: at a margin, or only where paragraphs end."""

    def __init__(self, runs: list[list[Line]]) -> None:
        self.width = max((line.width for run in runs for line in run if " " in line.text), default=0)
        inner = [line for run in runs for line in run[:-1]]
        running_on = sum(len(line.text) for line in inner if _runs_on(line))
        self.unwrapped = self.width > WIDEST_WRAP and 2 * running_on < sum(len(line.text) for line in inner)
        wrapped = sorted(line.width for line in inner if not line.ends_sentence)
        if len(wrapped) >= 8 and not self.unwrapped:
            self.width = wrapped[len(wrapped) * 9 // 10]
        filled = sum(width >= 0.8 * self.width for width in wrapped)
        self.justified = self.width >= 50 and filled >= max(3, 0.7 * len(wrapped))
        self.ragged_thai = _is_ragged_thai(runs)

    def divide(self, run: list[Line], turns: set[int]) -> list[list[Line]]:
        """The paragraphs in a run of lines. Markers that open no item are taken off their lines."""
        last_seen = {place: line.start for line in run if line.marker for place in line.marker.places}
        listed = set(run[0].marker.places) if run[0].marker else set()
        groups = [[run[0]]]
        for line, after in zip_longest(run[1:], run[2:]):
            if line.marker and self._opens_item(groups[-1], line, after, listed, last_seen):
                listed |= line.marker.places
                groups.append([line])
                continue
            line.marker = None
            if line.start in turns or self._opens_paragraph(groups[-1], line, after):
                groups.append([line])
            else:
                groups[-1].append(line)
        return groups

    def _stops_short(self, line: Line, following: Line, share: float = 0.8) -> bool:
        """Whether the next line's first word would easily have fitted, so that no wrap explains the break."""
        word = _FIRST_WORD.match(following.text)
        needed = 10 if THAI_LETTER.match(following.text) or not word else word.end()
        return self.unwrapped or line.width + 1 + needed <= max(share * self.width, NARROWEST_WRAP)

    def _opens_item(
        self,
        group: list[Line],
        line: Line,
        after: Line | None,
        listed: set[tuple[str, int]],
        last_seen: dict[tuple[str, int], int],
    ) -> bool:
        marker, before = line.marker, group[-1]
        assert marker is not None
        if marker.is_bullet or marker.shifted(-1) & listed:
            return True
        if after and after.marker and after.marker.places & marker.shifted(1):
            return True
        has_sequel = any(last_seen.get(place, -1) > line.start for place in marker.shifted(1))
        is_first = any(position == 1 for _, position in marker.places)
        if has_sequel and (before.ends_sentence or (is_first and not marker.is_dash)):
            return True
        if group[0].marker and line.indent > group[0].indent and before.indent != line.indent and is_first:
            return has_sequel or self._stops_short(before, line, 1)
        clean_end = before.ends_sentence or before.is_thai or (len(group) == 1 and _reads_as_heading(before))
        return clean_end and (has_sequel or not marker.is_doubtful) and self._stops_short(before, line)

    def _opens_paragraph(self, group: list[Line], line: Line, after: Line | None) -> bool:
        first, before = group[0], group[-1]
        if before.law_part or (line.law_part and after and not before.text.endswith(_THAI_CITING)):
            return True
        if self.unwrapped:
            return before.ends_sentence or not line.starts_lower
        if line.starts_lower:
            return False
        if before.is_thai and line.is_thai:
            indented = line.indent > before.indent + 1 and not first.marker
            return indented or self.ragged_thai or (self.justified and self._stops_short(before, line, 0.7))
        if first.marker:
            return line.indent <= first.indent and self._stops_short(before, line) and not _dangles(before)
        if len(group) == 1 and self._heads(before, line):
            return True
        if not before.ends_sentence:
            return False
        if line.indent > before.indent + 1 and len(group) > 1:
            return True
        if line.indent > 1 and after and after.indent < line.indent:
            return True
        if after and self._heads(line, after) and self._stops_short(before, line, 1):
            return True
        return self.justified and self._stops_short(before, line, 0.7)

    def _heads(self, line: Line, following: Line) -> bool:
        """Whether `line` is a heading although no blank line follows it."""
        if following.starts_lower or not _reads_as_heading(line):
            return False
        words, opener = line.text.split(), following.text.split(None, 1)[0]
        title_case = not any(word.islower() and word not in UNFINISHED for word in words)
        opens_sentence = opener.lower() in SENTENCE_OPENERS
        if self._stops_short(line, following):
            return title_case or opens_sentence or words[-1].islower() or following.marker is not None
        return title_case and opens_sentence and len(words) > 1 and opener[1:].islower()


def _turns(run: list[Line]) -> set[int]:
    """Where the turns of a chat or transcript, or the headers of a mail, start. Wrapped prose has too few."""
    starts = {line.start for line in run if _TURN.match(line.text)}
    if len(starts) < max(2, len(run) / 4) or (len(starts) == 2 and run[0].start not in starts):
        return set()
    return starts


def _is_ragged_thai(runs: list[list[Line]]) -> bool:
    """Whether most Thai lines that could have been wrapped end too far from any margin for that."""
    widths = [
        line.width
        for run in runs
        for line, following in pairwise(run)
        if line.is_thai
        and not (line.law_part or following.law_part or following.marker or line.ends_sentence)
    ]
    if not widths:
        return False
    longest = max(line.width for run in runs for line in run if line.is_thai)
    margin = sorted(widths)[len(widths) * 9 // 10] if len(widths) >= 8 else longest
    filled = sum(width >= min(0.8 * margin, margin - 10) for width in widths)
    is_law = runs[0][0].law_part is not None  # its paragraphs are often alike in length by chance
    return 2 * filled < len(widths) or (is_law and (filled < 2 or margin > WIDEST_WRAP))


def _runs_on(line: Line) -> bool:
    """Whether the line looks cut by a wrap. Thai has no full stop, so only its length tells."""
    if line.is_thai:
        return LONGEST_THAI_HEADING < line.width <= WIDEST_WRAP
    return not line.ends_sentence and not line.marker and not _reads_as_heading(line)


def _unwrapped(lines: list[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    return Line(lines[0].start, " ".join(line.text for line in lines), 0, None)


def _dangles(line: Line) -> bool:
    return line.last in ",-–—/&(\u00ad" or line.text.rsplit(None, 1)[-1] in UNFINISHED


def _reads_as_heading(line: Line) -> bool:
    if len(line.text) > LONGEST_HEADING or line.ends_sentence or line.last == ";" or _dangles(line):
        return False
    if line.is_thai:
        return len(line.text) <= LONGEST_THAI_HEADING
    has_letters = any(map(str.isalpha, line.text))
    return has_letters and not line.starts_lower and len(line.text.split()) <= MOST_HEADING_WORDS


def _mark_underlined(blocks: list[Paragraph | NonProse], rule: Line, shown: str) -> None:
    """A line with `===` or `---` right under it is a heading of rank 1 or 2."""
    above = blocks[-1] if blocks else None
    if not isinstance(above, Paragraph) or rule.text[0] not in "=-" or " " in rule.text:
        return
    if len(shown[above.start : rule.end].splitlines()) == 2 and not MARKER.match(shown, above.start):
        above.kind, above.level = "heading", 1 if rule.text[0] == "=" else 2


def _nesting(indents: list[int], indent: int) -> int:
    """The level of an item, given the indents of the lists that are open, which it updates."""
    while indents and indents[-1] > indent + 1:
        indents.pop()
    if not indents or indent > indents[-1] + 1:
        indents.append(indent)
    return min(len(indents), DEEPEST_ITEM)
