"""What every reader of a laid-out file finds, and the one way from that to a document."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rhetora.core.document import Document
from rhetora.core.spans import NonProse, Origin, Paragraph, Place
from rhetora.formats.source import Source
from rhetora.text.characters import is_blank
from rhetora.text.markers import BULLETS, DASHES, MARKER

PROSE = ("text", "heading", "item")
LONGEST_CELL = 400  # characters; a table with a longer cell may be there to lay out running text
LONGEST_LABEL = 120  # characters, for a heading that only its look tells
RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")

_SENTENCE_END = re.compile(r"""[.!?…:。！？؟][\s"'”’»«“)\]」』）]*+$""")
_SECTION_LABEL = re.compile(r"(?:[A-Z]|[IVX]+|\d+)[.)] |(?:CHAPTER|PART|SECTION|ARTICLE|APPENDIX) ")
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


@dataclass(slots=True)
class SourceBlock:
    """A paragraph, if `kind` is one of `PROSE`, or else something kept apart from the running text.

    `places` gives, in order, the offset in `text` at which each page or cue begins.
    """

    kind: str
    text: str
    level: int = 0
    places: list[tuple[int, Place]] = field(default_factory=list)

    def append(self, text: str, place: Place | None = None) -> None:
        if place and (not self.places or self.places[-1][1] != place):
            self.places.append((len(self.text), place))
        whole, self.text = self.text, ""  # a string with one reference grows in place
        whole += text
        self.text = whole


def build(blocks: Iterable[SourceBlock], source: Source, meta: dict[str, Any] | None = None) -> Document:
    """The document whose text is the blocks, with a blank line between them. Empty blocks are left out.

    Raises `InputError` if there is no text at all.
    """
    filled = [block for block in blocks if not is_blank(block.text)]
    if not filled:
        raise source.error("holds no text")
    text = "\n\n".join(block.text.rstrip() for block in filled) + "\n"
    document = Document(text, id=source.id, meta=meta or {})
    offset = 0
    for block in filled:
        start, end = offset + len(block.text) - len(block.text.lstrip()), offset + len(block.text.rstrip())
        if block.kind in PROSE:
            document.paragraphs.append(Paragraph(start, end, text, block.kind, block.level))  # type: ignore[arg-type]
        else:
            document.non_prose.append(NonProse(start, end, text, block.kind))
        for index, (at, place) in enumerate(block.places, 1):
            stop = offset + block.places[index][0] if index < len(block.places) else end
            _add_origin(document.origins, Origin(offset + at, min(stop, end), text, place))
        offset = end + 2
    return document


def _add_origin(origins: list[Origin], origin: Origin) -> None:
    origin.end = origin.start + len(origin.text.rstrip())
    if origins and origins[-1].place == origin.place:
        origins[-1].end = origin.end
    elif origin.end > origin.start:
        origins.append(origin)


def squeezed(text: str) -> str:
    """`text` on one line, with single spaces."""
    return " ".join(text.split())


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-8:]) is not None


def unstyled(text: str, *, bold: bool) -> SourceBlock:
    """A paragraph that its file gives no role. People type their own bullets, and headings in bold."""
    is_label = (
        len(text) <= LONGEST_LABEL and not ends_sentence(text) and text[-1:] not in ",;" and text[:1] != "("
    )
    if is_label and bold and any(map(str.isalpha, text)):
        return SourceBlock("heading", text)
    if is_label and text.isupper() and _SECTION_LABEL.match(text):
        return SourceBlock("heading", text)
    if text and not text.strip(BULLETS + DASHES + "_=~#⁂ "):
        return SourceBlock("rule", text)
    if (marker := MARKER.match(text)) and (
        text[0] in BULLETS + DASHES or marker["label"] or text[0].isdigit()
    ):
        is_decimal = marker["section"] and not marker[0].rstrip().endswith(".")
        return SourceBlock("text", text) if is_decimal else SourceBlock("item", text, 1)
    return SourceBlock("text", text)


def table(rows: list[list[list[SourceBlock]]], *, has_header: bool = False) -> list[SourceBlock]:
    """A table of data as one block, with tabs between cells; or, if it only lays out a page, its blocks."""
    texts = [[squeezed(" ".join(block.text for block in cell)) for cell in row] for row in rows]
    texts = [row for row in texts if any(row)]
    cells = [cell for row in rows for cell in row]
    if len(texts) == 1 and len(parts := [text for text in texts[0] if text]) == 2 and len(parts[0]) <= 4:
        return [unstyled(" ".join(parts), bold=False)]  # a bullet or number beside its text
    grid_rows = sum(sum(map(bool, row)) > 1 for row in texts)
    if not grid_rows or (not has_header and (len(texts) < 2 or any(map(_is_passage, cells)))):
        return [block for cell in cells for block in cell]
    return [SourceBlock("table", "\n".join("\t".join(row).rstrip() for row in texts))]


def _is_passage(cell: list[SourceBlock]) -> bool:
    has_heading = len(cell) > 1 and any(block.kind == "heading" and block.level for block in cell)
    return has_heading or sum(len(block.text) for block in cell if block.kind in PROSE) > LONGEST_CELL


def apart(kind: str, blocks: list[SourceBlock]) -> SourceBlock:
    """Several blocks as one that is kept out of the running text, such as a footnote."""
    return SourceBlock(kind, "\n".join(block.text for block in blocks if block.text))


def joined_code(blocks: list[SourceBlock]) -> list[SourceBlock]:
    """One block for the lines of some code or of a table of contents, which are paragraphs in the file."""
    joined: list[SourceBlock] = []
    for block in blocks:
        if joined and block.kind in ("code", "contents") and joined[-1].kind == block.kind:
            joined[-1].append(f"\n{block.text}")
        else:
            joined.append(block)
    return joined


def numeral(number: int, style: str) -> str:
    """An item's number in the style of `1`, `a`, `A`, `i` or `I`."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 1000:
        return str(number)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    letters = ""
    for value, sign in _ROMAN:
        count, number = divmod(number, value)
        letters += sign * count
    return letters if style == "i" else letters.upper()


def integer(value: str | None, default: int) -> int:
    """The number in an attribute, which may be missing or anything."""
    return int(value) if value and value.isdecimal() and len(value) < 10 else default
