"""Word files. Tracked changes count as accepted; headers, footers, comments and hidden text are left out."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rhetora.core.document import Document
from rhetora.formats.documents.archive import Archive, Element, local_name, resolve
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

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_OFF = ("0", "false", "off")
_BODY_OUTLINE = 9  # the outline level that means no heading


def read(source: Source) -> Iterator[Document]:
    """The one document in a .docx file. Raises `InputError` if the file is locked, damaged or empty."""
    archive = Archive(source, "a Word file")
    main = _related(archive, "").get("officeDocument", "word/document.xml")
    root = archive.xml(main)
    if (body := root.find("{*}body")) is None:
        raise archive.damaged("it has no document body")
    parts = {
        kind: archive.xml(name)
        for kind, name in _related(archive, main).items()
        if kind in ("styles", "numbering", "footnotes", "endnotes") and name in archive
    }
    yield build(joined_code(_DocxReader(root.tag.removesuffix("document"), parts).blocks(body)), source)


def _related(archive: Archive, part: str) -> dict[str, str]:
    """The parts that belong to one part, by their kind."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    links = archive.xml(index).iter("{*}Relationship") if index in archive else ()
    return {link.get("Type", "").rpartition("/")[2]: resolve(part, link.get("Target", "")) for link in links}


@dataclass(slots=True)
class _Runs:
    """What one paragraph holds. `after` has the notes and text boxes that are anchored in it."""

    pieces: list[str] = field(default_factory=list)
    bold: bool = True
    after: list[SourceBlock] = field(default_factory=list)


class _DocxReader:
    """Reads the blocks of one file. `w` is the namespace of its tags, in braces."""

    def __init__(self, w: str, parts: dict[str, Element]) -> None:
        self.w = w
        self._definitions = self._index(parts.get("styles"), "style", "styleId")
        self._lists = self._index(parts.get("numbering"), "num", "numId")
        self._schemes = self._index(parts.get("numbering"), "abstractNum", "abstractNumId")
        self._notes = {
            f"{kind}Reference": self._index(parts.get(f"{kind}s"), kind, "id")
            for kind in ("footnote", "endnote")
        }
        self._styles: dict[str | None, Style] = {None: Style()}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def blocks(self, parent: Element) -> list[SourceBlock]:
        blocks: list[SourceBlock] = []
        for child in parent:
            name = local_name(child)
            if name == "p":
                blocks += self._paragraph(child)
            elif name == "tbl":
                rows = [row for row in self._within(child, "tr") if row.find("{*}trPr/{*}del") is None]
                cells = [[self.blocks(cell) for cell in self._within(row, "tc")] for row in rows]
                blocks += table(cells, has_header=child.find("{*}tr/{*}trPr/{*}tblHeader") is not None)
            elif name not in _UNSEEN:
                blocks += self.blocks(child)
        return blocks

    def _within(self, parent: Element, name: str) -> Iterator[Element]:
        """Rows or cells, which content controls may wrap."""
        for child in parent:
            if local_name(child) == name:
                yield child
            else:
                yield from self._within(child, name)

    def _paragraph(self, paragraph: Element) -> list[SourceBlock]:
        properties = paragraph.find(f"{self.w}pPr")
        style = self._with(self._style(self._value(properties, "pStyle")), properties)
        runs = _Runs()
        self._gather(paragraph, runs, style.bold)
        text = "".join(runs.pieces)
        if not text.strip():
            return runs.after
        if paragraph.find("{*}oMathPara") is not None and paragraph.find(f"{self.w}r/{self.w}t") is None:
            return [SourceBlock("formula", text), *runs.after]
        return [*styled(text, replace(style, bold=runs.bold), self._label(style)), *runs.after]

    def _gather(self, parent: Element, runs: _Runs, bold: bool) -> None:
        for child in parent:
            name = local_name(child)
            if name == "t":
                runs.pieces.append(text := child.text or "")
                runs.bold &= bold or not text.strip()
            elif name == "r":
                properties = child.find(f"{self.w}rPr")
                if not self._switch(properties, "vanish", False):
                    strong = bold or self._style(self._value(properties, "rStyle")).bold
                    before = len(runs.pieces)
                    self._gather(child, runs, self._switch(properties, "b", strong))
                    if self._value(properties, "vertAlign") == "superscript":
                        runs.pieces[before:] = [piece.translate(RAISED) for piece in runs.pieces[before:]]
            elif name in _SIGNS:
                runs.pieces.append(_SIGNS[name])
            elif name in self._notes:
                if (note := self._notes[name].pop(child.get(f"{self.w}id"), None)) is not None:
                    runs.after.append(apart("footnote", self.blocks(note)))
            elif name == "txbxContent":
                runs.after += self.blocks(child)
            elif name not in _UNSEEN:
                self._gather(child, runs, bold)

    def _style(self, key: str | None) -> Style:
        if key not in self._styles:
            self._styles[key] = Style()  # in case it is based on itself
            if (definition := self._definitions.get(key)) is not None:
                style = named(
                    self._value(definition, "name") or "", self._style(self._value(definition, "basedOn"))
                )
                bold = self._switch(definition.find(f"{self.w}rPr"), "b", style.bold)
                self._styles[key] = replace(self._with(style, definition.find(f"{self.w}pPr")), bold=bold)
            else:
                self._styles[key] = named(key or "", Style())
        return self._styles[key]

    def _with(self, style: Style, properties: Element | None) -> Style:
        """A style with the outline level and numbering that paragraph properties give it."""
        if properties is None:
            return style
        if (outline := self._value(properties, "outlineLvl")) and style.kind in ("text", "heading"):
            level = integer(outline, _BODY_OUTLINE)
            style = replace(style, kind="heading" if level < _BODY_OUTLINE else "text", level=level + 1)
        if (numbering := properties.find(f"{self.w}numPr")) is not None:
            depth = min(integer(self._value(numbering, "ilvl"), style.depth), 8)
            style = replace(style, numbering=self._value(numbering, "numId") or style.numbering, depth=depth)
        return style

    def _label(self, style: Style) -> str:
        """The bullet or number that Word shows before the next paragraph in this style."""
        if style.numbering is None or (instance := self._lists.get(style.numbering)) is None:
            return ""
        scheme = self._value(instance, "abstractNumId")
        levels = self._index(self._schemes.get(scheme), "lvl", "ilvl") | self._index(instance, "lvl", "ilvl")
        level = levels.get(str(style.depth))
        if level is None or self._value(level, "numFmt") == "bullet":
            return "-"
        counts = self._counts.setdefault(scheme, {})
        counts[style.depth] = counts.get(style.depth, integer(self._value(level, "start"), 1) - 1) + 1
        if (style.numbering, style.depth) not in self._begun:
            self._begun.add((style.numbering, style.depth))
            override = self._index(instance, "lvlOverride", "ilvl").get(str(style.depth))
            counts[style.depth] = integer(self._value(override, "startOverride"), counts[style.depth])
        for deeper in [depth for depth in counts if depth > style.depth]:
            del counts[deeper]

        def number(placeholder: re.Match[str]) -> str:
            depth = int(placeholder[1]) - 1
            form = self._value(levels.get(str(depth)), "numFmt") or ""
            return numeral(counts.get(depth, 1), _NUMERALS.get(form, "1"))

        return re.sub(r"%(\d)", number, (self._value(level, "lvlText") or "")[:80]).strip()

    def _index(self, parent: Element | None, tag: str, key: str) -> dict[str | None, Element]:
        return (
            {} if parent is None else {child.get(self.w + key): child for child in parent.iter(self.w + tag)}
        )

    def _value(self, parent: Element | None, tag: str) -> str | None:
        child = None if parent is None else parent.find(self.w + tag)
        return None if child is None else child.get(f"{self.w}val", "")

    def _switch(self, properties: Element | None, tag: str, inherited: bool) -> bool:
        value = self._value(properties, tag)
        return inherited if value is None else value not in _OFF
