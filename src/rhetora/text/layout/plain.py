"""Paragraphs, headings and list items in text that has no markup: which line breaks mean something."""

import re
from itertools import pairwise, zip_longest

from rhetora.core.spans import NonProse, Paragraph
from rhetora.text.characters import THAI_LETTER
from rhetora.text.layout.lines import LONGEST_THAI_HEADING, RULE, Line, dangles, find_runs, reads_as_heading
from rhetora.text.layout.numbered import numbered_headings, set_apart
from rhetora.text.markers import CHINESE_LABEL, LAW_LABEL, SECTION_NUMBER, SECTIONS

WIDEST_WRAP = 140  # characters; a longer line is not taken for a wrapped one without evidence
NARROWEST_WRAP = 18
DEEPEST_ITEM = 9

_FIRST_WORD = re.compile(r"\S{0,40}")
_LATIN_WORD = re.compile(r"[!-~]{1,40}")
_TURN = re.compile(  # a speaker or a header's name, or a time
    r"[^\W\d][^\s:]{0,24}(?: [A-Z\d][^\s:]{0,20}){0,2}:[ \t]|<[\w@+-]{1,24}> "
    r"|[\[(]?(?:[\d/.-]{6,10},? )?\d\d?:\d\d"
)
_WIKI_HEADING = re.compile(r"(=(?: ?=){0,5}) ?[^\s=][^=]{0,200}?\1")
_THAI_CITING = ("ตาม", "ใน", "แห่ง", "และ", "หรือ", "ถึง", "นำ")  # words before a cited section


def plain_blocks(text: str, shown: str, start: int, end: int) -> list[Paragraph | NonProse]:
    """The paragraphs and rules of `text[start:end]`. `shown` is `text` with any markup blanked out."""
    runs = list(find_runs(shown, start, end))
    numbered = numbered_headings(runs)
    runs = list(set_apart(runs, numbered))
    page = _Page(runs) if any(len(run) > 1 for run in runs) else None
    blocks: list[Paragraph | NonProse] = []
    indents: list[int] = []
    above: Line | None = None
    for index, run in enumerate(runs):
        if RULE.fullmatch(run[0].text):
            _mark_underlined(blocks, runs[index - 1], run[0], shown)
            blocks.append(NonProse(run[0].start, run[0].end, text, "rule"))
            above = run[0]
            continue
        if run[0].start in numbered:
            blocks.append(Paragraph(run[0].start, run[0].end, text, "heading"))
            above, run[0].marker = run[0], None
            continue
        neighbours = [runs[other][0] for other in (index - 1, index + 1) if 0 <= other < len(runs)]
        _settle_first_marker(run, neighbours)
        turns = _turns(run) if len(run) > 1 else set()
        groups = page.divide(run, turns) if page and len(run) > 1 else [run]
        for place, lines in enumerate(groups):
            paragraph = Paragraph(lines[0].start, lines[-1].end, text)
            followed = lines is not groups[-1] or index + 1 < len(runs)
            if len(lines) == 1 and (wiki := _WIKI_HEADING.fullmatch(lines[0].text)):
                paragraph.kind, paragraph.level = "heading", wiki[1].count("=")
            elif lines[0].marker:
                paragraph.kind, paragraph.level = "item", _nesting(indents, lines[0].indent)
            else:
                indents.clear()
                may_head = followed and len(lines) <= 4 and lines[0].start not in turns
                if (
                    may_head
                    and reads_as_heading(_unwrapped(lines))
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
    return closes or groups[0][0].law_part in SECTIONS or reads_as_heading(above)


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
        self.width = max(
            (line.width for run in runs for line in run if " " in line.text or line.is_chinese), default=0
        )
        inner = [line for run in runs for line in run[:-1]]
        running_on = sum(len(line.text) for line in inner if _runs_on(line))
        self.unwrapped = self.width > WIDEST_WRAP and 2 * running_on < sum(len(line.text) for line in inner)
        wrapped = sorted(line.width for line in inner if not line.ends_sentence)
        if len(wrapped) >= 8 and not self.unwrapped:
            self.width = wrapped[len(wrapped) * 9 // 10]
        filled = sum(width >= 0.8 * self.width for width in wrapped)
        self.justified = self.width >= 50 and filled >= max(3, 0.7 * len(wrapped))
        self.ragged_thai = _is_ragged_thai(runs)
        self.chinese_margin = _chinese_margin(inner)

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
        needed = 10 if THAI_LETTER.match(following.text) or following.is_chinese or not word else word.end()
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
        clean_end = before.ends_sentence or before.is_thai or (len(group) == 1 and reads_as_heading(before))
        return clean_end and (has_sequel or not marker.is_doubtful) and self._stops_short(before, line)

    def _opens_paragraph(self, group: list[Line], line: Line, after: Line | None) -> bool:
        first, before = group[0], group[-1]
        if before.law_part or (line.law_part and after and not before.text.endswith(_THAI_CITING)):
            return True
        if before.is_chinese or (line.is_chinese and before.wide):
            return self._opens_chinese(first, before, line)
        if self.unwrapped:
            return before.ends_sentence or not line.starts_lower
        if line.starts_lower:
            return False
        if before.is_thai and line.is_thai:
            indented = line.indent > before.indent + 1 and not first.marker
            return indented or self.ragged_thai or (self.justified and self._stops_short(before, line, 0.7))
        if first.marker:
            return line.indent <= first.indent and self._stops_short(before, line) and not dangles(before)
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

    def _opens_chinese(self, first: Line, before: Line, line: Line) -> bool:
        """Chinese wraps anywhere but inside a Latin word, so a wrapped line reaches the margin."""
        if dangles(before):
            return False
        if CHINESE_LABEL.match(line.text) or (line.indent > before.indent + 1 and not first.marker):
            return True
        latin = _LATIN_WORD.match(line.text)
        reach = before.width + (latin.end() if latin else 0)
        return (
            self.chinese_margin is None
            or reach < (0.92 if before.ends_sentence else 0.75) * self.chinese_margin
        )

    def _heads(self, line: Line, following: Line) -> bool:
        """Whether `line` is a heading although no blank line follows it."""
        if following.starts_lower or not reads_as_heading(line):
            return False
        words, opener = line.text.split(), following.text.split(None, 1)[0]
        title_case = not any(word.islower() and word not in line.conventions.unfinished for word in words)
        opens_sentence = opener.lower() in line.conventions.openers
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


def _chinese_margin(inner: list[Line]) -> int | None:
    """The width at which Chinese is wrapped, if it is: the longest lines end in mid-sentence, about alike."""
    lines = sorted((line for line in inner if line.is_chinese), key=lambda line: line.width)
    if not lines:
        return None
    margin = lines[len(lines) * 9 // 10].width
    full = [line for line in lines if line.width >= 0.85 * margin]
    cut = [line for line in full if not line.ends_sentence and line.last != "；"]
    is_prose = len(cut) > 2 or any(mark in line.text for line in cut for mark in "，。")
    return (
        margin
        if is_prose and 2 * len(cut) >= len(full) and NARROWEST_WRAP <= margin <= 2 * WIDEST_WRAP
        else None
    )


def _runs_on(line: Line) -> bool:
    """Whether the line looks cut by a wrap. Thai has no full stop, so only its length tells."""
    if line.is_thai:
        return LONGEST_THAI_HEADING < line.width <= WIDEST_WRAP
    return not line.ends_sentence and not line.marker and not reads_as_heading(line)


def _unwrapped(lines: list[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    return Line(lines[0].start, " ".join(line.text for line in lines), 0, None, lines[0].conventions)


def _mark_underlined(blocks: list[Paragraph | NonProse], run: list[Line], rule: Line, shown: str) -> None:
    """A line with `===` or `---` right under it is a heading of rank 1 or 2, unless it ends a list."""
    above = blocks[-1] if blocks else None
    if not isinstance(above, Paragraph) or rule.text[0] not in "=-" or " " in rule.text:
        return
    is_numbered_title = len(run) == 1 and SECTION_NUMBER.match(run[0].text) and not run[0].text.endswith(".")
    if len(shown[above.start : rule.end].splitlines()) == 2 and (above.kind != "item" or is_numbered_title):
        above.kind, above.level = "heading", 1 if rule.text[0] == "=" else 2


def _nesting(indents: list[int], indent: int) -> int:
    """The level of an item, given the indents of the lists that are open, which it updates."""
    while indents and indents[-1] > indent + 1:
        indents.pop()
    if not indents or indent > indents[-1] + 1:
        indents.append(indent)
    return min(len(indents), DEEPEST_ITEM)
