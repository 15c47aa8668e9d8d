"""The lines of a plain text, and what each shows by itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rhetora.text.characters import BLANK, THAI_LETTER, is_blank
from rhetora.text.conventions import LONGEST_SAMPLE, Conventions, likeliest_conventions
from rhetora.text.markers import CHINESE_LABEL, LAW_LABEL, ListMarker, find_marker
from rhetora.text.scripts import HAN_LETTERS, WIDE_CLOSERS, WIDE_MARKS, WIDE_OPENERS, compile_on_use

LONGEST_HEADING = 80
MOST_HEADING_WORDS = 12
LONGEST_THAI_HEADING = 40
LONGEST_CHINESE_HEADING = 60  # columns

RULE = re.compile(r"([-=_*~—─━═#])(?: {0,8}\1){2,}+")
_THAI_LEAD_INS = ("ดังนี้", "ต่อไปนี้", "คือ", "ได้แก่")  # "as follows" and the like, which do a colon's work
_CLOSERS = "\"'”“’‘»«)]*_ \u202f" + WIDE_CLOSERS
_OPENERS = "\"'“„‘‚«»([*_¿¡" + WIDE_OPENERS
_WIDE = compile_on_use(f"[{HAN_LETTERS}{WIDE_MARKS}]")


@dataclass(slots=True)
class Line:
    """A line without the blanks at its ends. `indent` counts the columns before it."""

    start: int
    text: str
    indent: int
    marker: ListMarker | None
    conventions: Conventions
    wide: int = field(init=False)  # how many of its characters are Chinese, and take two columns

    def __post_init__(self) -> None:
        self.wide = 0 if self.text.isascii() else len(_WIDE.findall(self.text))

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return self.indent + len(self.text) + self.wide

    @property
    def last(self) -> str:
        """The last character, apart from closing quotes and brackets."""
        return self.text.rstrip(_CLOSERS)[-1:] or " "

    @property
    def ends_sentence(self) -> bool:
        return self.last in ".!?…:。！？：؟" or self.text.endswith(_THAI_LEAD_INS)

    @property
    def starts_lower(self) -> bool:
        return self.text.lstrip(_OPENERS)[:1].islower()

    @property
    def is_thai(self) -> bool:
        return THAI_LETTER.search(self.text) is not None

    @property
    def is_chinese(self) -> bool:
        return 4 * self.wide > len(self.text)

    @property
    def law_part(self) -> str | None:
        """The kind of part, if the line is only a label such as `มาตรา 12`."""
        label = LAW_LABEL.fullmatch(self.text)
        return label[1] if label else None


def find_runs(shown: str, start: int, end: int) -> Iterator[list[Line]]:
    """Groups of lines with no blank line between them. A rule is a group of its own."""
    run: list[Line] = []
    gap = new_page = False
    conventions = likeliest_conventions(shown[start : min(end, start + LONGEST_SAMPLE)])
    for raw in shown[start:end].splitlines(keepends=True):
        body = raw.lstrip(BLANK)
        stripped = body.rstrip(BLANK)
        if is_blank(stripped):
            gap = gap or raw[-1] in "\r\n\u2028\u2029\x85"
        else:
            margin = raw[: len(raw) - len(body)]
            indent = len(margin.lstrip("\ufeff").replace("\u3000", "  ").expandtabs(4))
            line = Line(start + len(margin), stripped, indent, find_marker(stripped), conventions)
            if run and new_page:
                gap = _ends_at_page_break(run[-1], line, gap)
            if run and (gap or RULE.fullmatch(stripped) or RULE.fullmatch(run[-1].text)):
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
    return gap and (before.ends_sentence or (reads_as_heading(before) and not after.starts_lower))


def dangles(line: Line) -> bool:
    return line.last in ",-–—/&(\u00ad，、،" or line.text.rsplit(None, 1)[-1] in line.conventions.unfinished


def reads_as_heading(line: Line) -> bool:
    if len(line.text) > LONGEST_HEADING or line.ends_sentence or line.last in ";；؛" or dangles(line):
        return False
    if line.is_thai:
        return len(line.text) <= LONGEST_THAI_HEADING
    if line.is_chinese:
        is_article = (label := CHINESE_LABEL.match(line.text)) and label[4]
        return (
            line.width - line.indent <= LONGEST_CHINESE_HEADING and "。" not in line.text and not is_article
        )
    has_letters = any(map(str.isalpha, line.text))
    return has_letters and not line.starts_lower and len(line.text.split()) <= MOST_HEADING_WORDS
