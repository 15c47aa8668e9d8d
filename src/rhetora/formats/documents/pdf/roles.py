"""What each paragraph of a PDF is, judged by its type and its place: heading, item, caption, note or code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from rhetora.core.spans import Place
from rhetora.formats.documents.blocks import PROSE, SourceBlock, unstyled
from rhetora.formats.documents.pdf.lines import Font, PageLine
from rhetora.formats.documents.pdf.paragraphs import LARGE, Setting, is_below, runs_on
from rhetora.text.markers import find_marker
from rhetora.text.wraps import find_joins

LONGEST_HEADING = 250  # characters
DEEPEST_HEADING = 6

_CAPTION = re.compile(
    r"(?:Fig(?:ure|ura)?|Table|Tab(?:elle|la|ela|leau)?|Abb(?:ildung)?|Chart|Exhibit|Plate|Listing|Photo"
    r"|Рис(?:унок)?|Таблица|รูปที่|ภาพที่|ตารางที่|图|表)"
    r"\.? ?[A-Z]?[\dIVX]+(?:[.-]\d+)*[a-z]?(?:\s?[.:|–—]|$| (?=(?-i:[A-Z])))",
    re.I,
)
_NOTE_MARK = re.compile(r"\d{1,3}(?!\d)|[*∗†‡§¶¹²³⁴⁵⁶⁷⁸⁹]")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? +(?=\w)")
_FLOWING = (*PROSE, "caption", "footnote", "margin", "figure")
_ABBREVIATION = re.compile(r"\b[A-Z][a-z]?\.$")
_BYLINE = re.compile(r"\w@\w|}@|[∗†‡]")
_LEADER = re.compile(r"(?:\. ?){5}\s*[\divx]+(?:, \d+)*$")
_NO_SPACE_AFTER = re.compile(r"(?:\w/|[\u3000-\u9fff\uff00-\uffef])$")


@dataclass(slots=True)
class _Passage:
    kind: str
    lines: list[PageLine]
    level: int = 0

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def to_blocks(lines: list[PageLine], body: Font) -> list[SourceBlock]:
    """The blocks of a document, from its lines in reading order.

    A note, caption or table that interrupts a paragraph is put after it.
    """
    setting = Setting([line for line in lines if not line.kind], body)
    _mark_notes(lines, body)
    _mark_code_and_contents(lines, setting)
    passages = list(_passages(lines, setting))
    for passage, following in zip(passages, [*passages[1:], None], strict=True):
        if passage.kind == "text":
            passage.kind = _role(passage, following, body)
    _rank_headings([passage for passage in passages if passage.kind == "heading"])
    _nest_items(passages)
    return _blocks(passages)


def _mark_notes(lines: list[PageLine], body: Font) -> None:
    """Footnotes are the small type at the foot of a column, from the first line that has a note's mark."""
    for _, group in groupby((line for line in lines if line.kind != "margin"), key=lambda line: line.page):
        page = list(group)
        stops = [index for index, (a, b) in enumerate(pairwise(page), 1) if not is_below(a, b)]
        for start, stop in pairwise([0, *stops, len(page)]):
            small = stop
            while small > start and page[small - 1].font.size < 0.93 * body.size:
                small -= 1
            marked = next((at for at in range(small, stop) if _NOTE_MARK.match(page[at].text)), None)
            if marked is not None and small > start:
                goes_on = page[small].text[0].islower() and not page[small].font.fixed_width
                for line in page[small if goes_on else marked : stop]:
                    line.kind = "footnote"


def _mark_code_and_contents(lines: list[PageLine], setting: Setting) -> None:
    for before, line in zip([None, *lines], lines, strict=False):
        if _LEADER.search(line.text[-40:]):
            line.kind = "contents"
        elif line.font.fixed_width and not setting.body.fixed_width and line.kind in (None, "table"):
            line.kind = line.kind if before and _leads_into(before, line, setting) else "code"
    for kind, group in groupby(lines, key=lambda line: line.kind):
        run = list(group)
        if kind == "table" and not any("\t" in line.text for line in run):  # a sentence between lines of code
            for line in run:
                line.kind = None


def _leads_into(before: PageLine, line: PageLine, setting: Setting) -> bool:
    """Whether a line in the type of code is only a long name or address within a sentence."""
    is_next = before.kind is None and is_below(before, line) and not setting.has_gap(before, line)
    return is_next and not before.is_finished and abs(line.left - before.left) < 2 * line.font.size


def _passages(lines: list[PageLine], setting: Setting) -> Iterator[_Passage]:
    running: _Passage | None = None
    waiting: list[_Passage] = []  # what is to follow the running paragraph
    between: set[str] = set()  # the kinds that have come since its last line
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if between and _extends(waiting[-1], line, following, setting):
            waiting[-1].lines.append(line)
            continue
        kind = line.kind
        if not kind and _CAPTION.match(line.text):
            is_clear = bool(between) or running is None or _stands_clear(running.lines[-1], line, setting)
            kind = "caption" if is_clear else None
        if not kind and running and _resumes(running, between, line, following, setting):
            running.lines.append(line)
            between = set()
        elif kind or _is_label(line, following, setting.body):
            if kind or not between or waiting[-1].kind != "figure":
                waiting.append(_Passage(kind or "figure", []))
            waiting[-1].lines.append(line)
            between.add(waiting[-1].kind)
        else:
            yield from [running, *waiting] if running else waiting
            running, waiting, between = _Passage("text", [line]), [], set()
    yield from [running, *waiting] if running else waiting


def _extends(passage: _Passage, line: PageLine, following: PageLine | None, setting: Setting) -> bool:
    last = passage.lines[-1]
    if passage.kind == "caption":
        is_next = line.kind is None and is_below(last, line) and not setting.has_gap(last, line)
        return is_next and setting.continues(passage.lines, line, following)
    if passage.kind == line.kind == "footnote" and _NOTE_MARK.match(line.text):
        return not last.is_finished and last.right > last.column.right - 5 * last.font.size
    return line.kind == passage.kind and (last.page == line.page or passage.kind != "margin")


def _stands_clear(last: PageLine, line: PageLine, setting: Setting) -> bool:
    """Whether a line that opens like a caption is one, and not a sentence's mention of a figure."""
    return not last.font.is_sized_like(line.font) or not is_below(last, line) or setting.has_gap(last, line)


def _resumes(
    running: _Passage, between: set[str], line: PageLine, following: PageLine | None, setting: Setting
) -> bool:
    last = running.lines[-1]
    if between & {"code", "contents"}:
        return False
    if "caption" in between and is_below(last, line):
        return runs_on(last, line) and last.font.is_sized_like(line.font)
    return setting.continues(running.lines, line, following)


def _is_label(line: PageLine, following: PageLine | None, body: Font) -> bool:
    """Whether a line is a few small words on their own, as on a chart, or has no word at all."""
    if line.font.size >= 0.75 * body.size or len(line.text) >= 30 or line.is_finished:
        return not any(map(str.isalnum, line.text))
    return not (following and len(line.text) > 20 and runs_on(line, following))


def _role(passage: _Passage, following: _Passage | None, body: Font) -> str:
    text, first = passage.text, passage.lines[0]
    if len(text) <= LONGEST_HEADING and any(map(str.isalpha, text)) and _is_heading(passage, following, body):
        return "heading"
    if sum(map(str.isalpha, text)) < 0.4 * len(text) and "=" in text:
        return "formula"
    hangs = len(passage.lines) > 1 and abs(passage.lines[1].left - first.hang) < 2
    return "item" if hangs and find_marker(text) else unstyled(text, bold=False).kind


def _is_heading(passage: _Passage, following: _Passage | None, body: Font) -> bool:
    text, font = passage.text, passage.lines[0].font
    is_sentence = text.rstrip("\"'”’)").endswith((".", ",", ";", "。")) and not _ABBREVIATION.search(text)
    is_numbered = _SECTION_NUMBER.match(text) is not None
    if passage.lines[0].page == 1 and font.size < 1.3 * body.size and _BYLINE.search(text):
        return False
    if font.size > LARGE * body.size:
        return not is_sentence or is_numbered or len(text) < (120 if font.bold else 60)
    if is_sentence or following is None or font.size < 0.8 * body.size or len(passage.lines) > 5:
        return False
    if (marker := find_marker(text)) and (marker.is_bullet or marker.is_dash):
        return False
    if all(line.font.bold for line in passage.lines) and not body.bold:
        return not text.endswith(":") or len(text) < 40
    below = following.lines[0]
    if text.endswith(":") or text[0].islower() or text[0] in "—–(" or not below.font.is_sized_like(body):
        return False
    is_code = font.fixed_width and not body.fixed_width
    if text.isupper() or (all(line.font != body for line in passage.lines) and not is_code):
        return font.size > 0.93 * body.size and not (text[0] in '“"' and text[-1] in '”"')
    is_alone = find_marker(below.text) is None and len(following.lines) > 1
    return is_numbered and is_alone and len(text) < 80 and not passage.lines[-1].is_finished


def _rank_headings(headings: list[_Passage]) -> None:
    """Larger and bolder type ranks higher. Within one type, `2.1` ranks under `2`."""
    types = [(-round(2 * heading.lines[0].font.size), not heading.lines[0].font.bold) for heading in headings]
    numbers = [_SECTION_NUMBER.match(heading.lines[0].text) for heading in headings]
    shallowest: dict[tuple[int, bool], int] = {}  # which the unnumbered headings of a type rank with
    for type_, number in zip(types, numbers, strict=True):
        if number:
            shallowest[type_] = min(number[1].count("."), shallowest.get(type_, DEEPEST_HEADING))
    weights = [
        (type_, number[1].count(".") if number else shallowest.get(type_, 0))
        for type_, number in zip(types, numbers, strict=True)
    ]
    ranks = {weight: rank for rank, weight in enumerate(sorted(set(weights)), 1)}
    for heading, weight in zip(headings, weights, strict=True):
        heading.level = min(ranks[weight], DEEPEST_HEADING)


def _nest_items(passages: list[_Passage]) -> None:
    indents: list[float] = []
    for passage in passages:
        first = passage.lines[0]
        if passage.kind in PROSE:
            indent = first.left - first.column.left
            indents = [outer for outer in indents if outer < indent - 0.6 * first.font.size]
        if passage.kind == "item":
            indents.append(indent)
            passage.level = len(indents)


def _blocks(passages: list[_Passage]) -> list[SourceBlock]:
    unwrapped = _unwrapped([passage for passage in passages if passage.kind in _FLOWING])
    blocks = []
    for passage in passages:
        blocks.append(SourceBlock(passage.kind, "", passage.level))
        texts = next(unwrapped) if passage.kind in _FLOWING else _as_set(passage)
        for page, pieces in groupby(zip(passage.lines, texts, strict=True), key=lambda pair: pair[0].page):
            blocks[-1].append("".join(text for _, text in pieces), Place(page=page))
    return blocks


def _as_set(passage: _Passage) -> list[str]:
    """The lines of a table or of code, which keeps its indents."""
    if passage.kind != "code":
        return [f"{line.text}\n" for line in passage.lines]
    indents = [(line.left - line.column.left) / (0.55 * line.font.size) for line in passage.lines]
    least = min(indents)
    spaces = [min(round(indent - least), 40) for indent in indents]
    return [f"{' ' * count}{line.text}\n" for count, line in zip(spaces, passage.lines, strict=True)]


def _unwrapped(passages: list[_Passage]) -> Iterator[list[str]]:
    """Each passage's lines, ready to be joined: with a space after each, or else without a wrap's hyphen."""
    whole = "".join("\n".join(line.text for line in passage.lines) + "\0" for passage in passages)
    if whole.count("\u2010") == whole.count("\u2010\n"):  # a browser keeps this hyphen for its own breaks
        whole = whole.replace("\u2010", "\u00ad")
    joins = {end: start for start, end in find_joins(whole)}
    offset = 0
    for passage in passages:
        starts = list(accumulate((len(line.text) + 1 for line in passage.lines), initial=offset))
        texts = []
        for start, end in pairwise(starts):
            text = whole[start : joins.get(end, end - 1)].removesuffix("\u00ad")
            texts.append(text if end in joins or _NO_SPACE_AFTER.search(text[-2:]) else f"{text} ")
        yield texts
        offset = starts[-1]
