"""OpenDocument text. Tracked changes count as accepted; headers, footers and comments are left out."""

from collections.abc import Iterator
from dataclasses import replace

from rhetora.core.document import Document
from rhetora.formats.documents.archive import Archive, Element, local_name
from rhetora.formats.documents.blocks import (
    RAISED,
    SourceBlock,
    apart,
    build,
    integer,
    joined_code,
    numeral,
    table,
)
from rhetora.formats.documents.styles import Style, named, styled
from rhetora.formats.source import Source

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_WEIGHT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}font-weight"
_BOLD = ("bold", "600", "700", "800", "900")
_MANIFEST = "META-INF/manifest.xml"
_UNSEEN = {"tracked-changes", "annotation", "forms", "ruby-text", "number", "binary-data", "script", "desc"}
_INDEXES = {"table-of-content", "illustration-index", "table-index", "alphabetical-index"}
_ROW_GROUPS = {"table-header-rows", "table-rows", "table-row-group"}
_MOST_SPACES = 80


def read(source: Source) -> Iterator[Document]:
    """The one document in an .odt file. Raises `InputError` if the file is locked, damaged or empty."""
    archive = Archive(source, "an OpenDocument text")
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise archive.locked()
    content = archive.xml("content.xml")
    if (body := content.find("{*}body/{*}text")) is None:
        raise archive.damaged("it has no text body")
    roots = [archive.xml("styles.xml"), content] if "styles.xml" in archive else [content]
    yield build(joined_code(_OdtReader(roots).blocks(body)), source)


class _OdtReader:
    """Reads the blocks of one file, given the parts that define its styles."""

    def __init__(self, roots: list[Element]) -> None:
        self._definitions = {
            style.get(f"{_STYLE}name"): style
            for root in roots
            for style in root.iter(f"{_STYLE}style", f"{_TEXT}list-style")
        }
        self._styles: dict[str | None, Style] = {None: Style()}
        self._last_numbers: dict[tuple[str | None, int], int] = {}

    def blocks(self, parent: Element, list_style: str | None = None, depth: int = 0) -> list[SourceBlock]:
        blocks: list[SourceBlock] = []
        for child in parent:
            name = local_name(child)
            if name in ("p", "h"):
                blocks += self._paragraph(child)
            elif name == "list":
                blocks += self._list(child, child.get(f"{_TEXT}style-name", list_style), depth)
            elif name == "table":
                rows = [[self.blocks(cell) for cell in row] for row in _rows(child)]
                blocks += table(rows, has_header=child.find("{*}table-header-rows") is not None)
            elif name in _INDEXES:
                blocks.append(apart("contents", self.blocks(child)))
            elif name not in _UNSEEN:
                blocks += self.blocks(child, list_style, depth)
        return blocks

    def _list(self, items: Element, style: str | None, depth: int) -> list[SourceBlock]:
        definition = self._definitions.get(style)
        path = f"{_TEXT}list-level-style-number[@{_TEXT}level='{depth + 1}']"
        numbered = None if definition is None else definition.find(path)
        number = 0 if numbered is None else integer(numbered.get(f"{_TEXT}start-value"), 1) - 1
        if items.get(f"{_TEXT}continue-numbering") == "true" or items.get(f"{_TEXT}continue-list"):
            number = self._last_numbers.get((style, depth), number)
        blocks: list[SourceBlock] = []
        for item in items:
            inner = self.blocks(item, style, depth + 1)
            if inner and local_name(item) == "list-item" and local_name(item[0]) == "p":
                number = self._last_numbers[style, depth] = integer(
                    item.get(f"{_TEXT}start-value"), number + 1
                )
                inner[:1] = styled(inner[0].text, Style(depth=depth), _label(numbered, number))
            blocks += inner
        return blocks

    def _paragraph(self, paragraph: Element) -> list[SourceBlock]:
        style = self._style(paragraph.get(f"{_TEXT}style-name"))
        if local_name(paragraph) == "h":
            style = Style("heading", integer(paragraph.get(f"{_TEXT}outline-level"), 1))
        anchored: list[SourceBlock] = []
        pieces = list(self._pieces(paragraph, style.bold, anchored))
        text = "".join(piece for piece, _ in pieces)
        bold = all(bold for piece, bold in pieces if piece.strip())
        return [*styled(text, replace(style, bold=bold)), *anchored] if text.strip() else anchored

    def _pieces(self, parent: Element, bold: bool, anchored: list[SourceBlock]) -> Iterator[tuple[str, bool]]:
        """Each piece of text and whether it is bold. Notes and frames are added to `anchored`."""
        yield (parent.text or "").replace("\n", " "), bold
        for child in parent:
            name = local_name(child)
            if name == "s":
                yield " " * min(integer(child.get(f"{_TEXT}c"), 1), _MOST_SPACES), bold
            elif name in ("tab", "line-break"):
                yield "\t" if name == "tab" else "\n", bold
            elif name == "note":
                anchored.append(apart("footnote", self.blocks(child)))
            elif name and name not in _UNSEEN and not child.tag.startswith(_TEXT):
                anchored += self.blocks(child)
            elif name and name not in _UNSEEN:
                style = self._style(child.get(f"{_TEXT}style-name"))
                for piece, is_bold in self._pieces(child, bold or style.bold, anchored):
                    yield piece.translate(RAISED) if style.raised else piece, is_bold
            yield (child.tail or "").replace("\n", " "), bold

    def _style(self, name: str | None) -> Style:
        if name not in self._styles:
            self._styles[name] = style = Style()  # in case it is its own parent
            if (definition := self._definitions.get(name)) is not None:
                style = self._style(definition.get(f"{_STYLE}parent-style-name"))
                for font in definition.iterchildren(f"{_STYLE}text-properties"):
                    bold = font.get(_WEIGHT) in _BOLD if font.get(_WEIGHT) else style.bold
                    raised = font.get(f"{_STYLE}text-position", "").startswith(("super", "3"))  # or 33%
                    style = replace(style, bold=bold, raised=raised)
            self._styles[name] = named(name or "", style)
        return self._styles[name]


def _rows(parent: Element) -> Iterator[Element]:
    for child in parent:
        if local_name(child) == "table-row":
            yield child
        elif local_name(child) in _ROW_GROUPS:
            yield from _rows(child)


def _label(numbered: Element | None, number: int) -> str:
    if numbered is None:
        return "-"
    shown = numeral(number, numbered.get(f"{_STYLE}num-format", "1"))
    return (
        numbered.get(f"{_STYLE}num-prefix", "")[:40] + shown + numbered.get(f"{_STYLE}num-suffix", ".")[:40]
    )
