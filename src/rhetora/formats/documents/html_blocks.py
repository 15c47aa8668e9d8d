"""The blocks that a browser would show for some HTML, be it a web page, a chapter or a mail."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from lxml import etree

from rhetora.formats.documents.archive import Element
from rhetora.formats.documents.blocks import (
    RAISED,
    SourceBlock,
    apart,
    integer,
    numeral,
    squeezed,
    table,
    unstyled,
)
from rhetora.formats.source import Source

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
DEEPEST = 250  # elements; browsers stop nesting at about twice this

_BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dir"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr"),
    *("legend", "li", "main", "menu", "ol", "p", "pre", "section", "summary"),
    *("table", "td", "th", "tr", "ul"),
}
_UNSHOWN = {
    *("audio", "button", "canvas", "datalist", "dialog", "iframe", "map", "nav", "noembed", "noframes"),
    *("object", "rp", "rt", "script", "select", "style", "svg", "template", "textarea", "title", "video"),
    *("annotation", "annotation-xml", "ix:header"),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_HIDING_CLASSES = {
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "mw-editsection", "headerlink"),
    *("pagenum", "pagebreak", "doc-pagebreak", "noteref", "doc-noteref", "footnote-ref", "footnote-back"),
    *("doc-backlink", "mw-cite-backlink", "footnote-reference", "pg-boilerplate"),
}
_APART = {
    **dict.fromkeys(("figcaption", "caption", "wp-caption-text", "thumbcaption"), "caption"),
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes"), "footnote"),
    **dict.fromkeys(("doc-footnote", "doc-endnote", "doc-endnotes", "references"), "footnote"),
    **dict.fromkeys(("toc", "doc-toc"), "contents"),
    **dict.fromkeys(("aside", "pullquote", "pull-quote"), "aside"),
}
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:(bold|[6-9]00)|\w)", re.I)
_CHARSET = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?(?!utf)([\w-]+)""", re.I)
_AS_BROWSERS_READ = {
    "iso-8859-1": "cp1252",
    "iso-8859-9": "cp1254",
    "tis-620": "cp874",
    "windows-874": "cp874",
}
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-zA-Z][\w:-]*+)((?:\s[^<>]*?)?)/>")
_NOTE_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}|[a-z*†‡§]|note \d+)[\])]?\s*|\s*[#¶§↩🔗]\ufe0e?\s*")
_PLAIN_WORD = re.compile(r"""["“‘(¿¡]?[^\W\d_]+(?:['’-][^\W\d_]+)*[.,;:!?"”’)]*|[.:!?]["”]?""")
_BREAK = "\0"  # stands for <br> while a paragraph is gathered; the parser lets none through
_EMPTY_LINE = re.compile(rf"{_BREAK}\s*+{_BREAK}")


def html_text(source: Source) -> str:
    """The characters of a page. One that is not in Unicode is believed when it names its encoding."""
    declared = _CHARSET.search(source.data, 0, 2048)
    if declared and not source.options.encoding:
        name = declared[1].decode().lower()
        for encoding in ("utf-8-sig", _AS_BROWSERS_READ.get(name, name)):
            with suppress(UnicodeError, LookupError):
                return source.data.decode(encoding)
    return source.text


def parse_html(text: str, source: Source, *, xhtml: bool = False) -> Element:
    """The root of a page, without what is never shown. Raises `InputError` if it is nested too deeply."""
    if xhtml or text.lstrip().startswith("<?xml"):
        text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)
    text = re.sub(r"</(?:body|html)\s*>", "", text, flags=re.I)  # browsers show what follows them
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.replace("\0", "").encode(errors="replace"), parser)
    if root is None:
        return etree.Element("html")
    if root.xpath("boolean(" + "/".join("*" * DEEPEST) + ")"):
        raise source.error(f"its elements are nested deeper than the limit of {DEEPEST}")
    for element in [element for element in root.iterdescendants() if _is_unshown(element)]:
        if element.tag == "title" and root.get("title") is None:
            root.set("title", squeezed(element.text or ""))
        remove(element)
    return root


def remove(element: Element) -> None:
    """Empty an element and take away its meaning. The text after it stays."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]
    element.tag = "div" if element.tag in _BLOCKS else "span"


def _roles(element: Element) -> list[str]:
    """The words that say what an element is for."""
    return (
        f"{element.get('class', '')} {element.get('role', '')} {element.get('epub:type', '')}".lower().split()
    )


def text_of(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _is_unshown(element: Element) -> bool:
    if element.tag in _UNSHOWN:
        return element.tag != "button" or next(element.iterancestors(*HEADINGS), None) is None
    if not element.attrib or element.tag == "body":
        return False
    if element.get("hidden") not in (None, "until-found") or _HIDING_STYLE.search(element.get("style", "")):
        return True
    if (
        element.tag == "a"
        and "#" in element.get("href", "")
        and _NOTE_MARK.fullmatch(mark := text_of(element))
    ):
        raised = element.find("sup") is not None or next(element.iterancestors("sup"), None) is not None
        if raised or not mark.strip().isalnum():
            return True
    return not _HIDING_CLASSES.isdisjoint(_roles(element))


def html_blocks(root: Element) -> list[SourceBlock]:
    """The blocks of an element and of everything in it."""
    flow = _Flow()
    flow.add(root, _Setting())
    flow.close(_Setting())
    return flow.blocks


@dataclass(frozen=True, slots=True)
class _Setting:
    """What the elements around some text make of it. `depth` counts the lists around it."""

    heading: int = 0
    depth: int = 0
    bold: bool = False


class _Flow:
    """Gathers inline text until a block element closes it."""

    def __init__(self) -> None:
        self.blocks: list[SourceBlock] = []
        self._pieces: list[str] = []
        self._bold = True
        self._label = ""  # of the item whose first paragraph is still to come

    def add(self, element: Element, outer: _Setting, label: str = "-") -> None:
        tag, setting = element.tag, _within(element, outer)
        is_block = tag in _BLOCKS and not outer.heading
        if is_block:
            self.close(outer)
            if (whole := _as_a_whole(element, setting)) is not None:
                self.blocks += whole
                return
        if tag == "li":
            self._label = label
        elif tag == "br" or (outer.heading and tag in _BLOCKS):
            self._pieces.append(_BREAK)
        elif tag == "sup" and (raised := text_of(element)).lstrip("+-−").isdigit():
            self._pieces.append(raised.translate(RAISED))
            return
        self.fill(element, setting)
        if is_block:
            self.close(setting)
        if tag == "li":
            self._label = ""

    def fill(self, element: Element, setting: _Setting) -> None:
        self._write(element.text, setting)
        number = integer(element.get("start"), 1) - 1
        for child in element:
            label = "-"
            if element.tag == "ol" and child.tag == "li":
                number = integer(child.get("value"), number + 1)
                label = numeral(number, element.get("type", "1")) + "."
            self.add(child, setting, label)
            self._write(child.tail, setting)

    def close(self, setting: _Setting) -> None:
        """End the paragraph that is being gathered. Two line breaks in a row end one too."""
        whole = "".join(self._pieces)
        for part in [whole] if setting.heading else _EMPTY_LINE.split(whole):
            if not (text := squeezed(part.replace(_BREAK, " "))):
                continue
            if setting.heading:
                self.blocks.append(SourceBlock("heading", text, setting.heading))
            elif self._label:
                self.blocks.append(SourceBlock("item", f"{self._label} {text}", max(setting.depth, 1)))
            else:
                self.blocks.append(unstyled(text, bold=self._bold))
            self._label = ""
        self._pieces, self._bold = [], True

    def _write(self, text: str | None, setting: _Setting) -> None:
        if text:
            self._pieces.append(text)
            self._bold &= setting.bold or text.isspace()


def _within(element: Element, setting: _Setting) -> _Setting:
    if element.tag in HEADINGS:
        return replace(setting, heading=int(element.tag[1]))
    if element.get("role") == "heading":
        return replace(setting, heading=integer(element.get("aria-level"), 2))
    if element.tag in ("ul", "ol", "menu", "dir"):
        return replace(setting, depth=setting.depth + 1)
    if weight := _BOLD_STYLE.search(element.get("style", "")):
        return replace(setting, bold=bool(weight[1]))
    return replace(setting, bold=True) if element.tag in ("b", "strong") else setting


def _as_a_whole(element: Element, setting: _Setting) -> list[SourceBlock] | None:
    """The blocks of an element that is not running text."""
    if element.tag == "pre":
        for line_break in element.iter("br"):
            line_break.text = "\n"
        return _preformatted(text_of(element).strip("\r\n"), is_code=element.find("code") is not None)
    kind = next((_APART[word] for word in (*_roles(element), element.tag) if word in _APART), None)
    if element.tag == "table" and kind is None:
        return _table(element, setting)
    return [apart(kind, _inside(element, setting))] if kind else None


def _preformatted(text: str, *, is_code: bool) -> list[SourceBlock]:
    """Archives of mail and old pages keep whole texts in <pre>. Sentences are prose there too."""
    words = text.split()
    plain = sum(_PLAIN_WORD.fullmatch(word) is not None for word in words)
    sentences = sum(word.rstrip("\"'”’)").endswith((".", "!", "?")) for word in words)
    is_code = is_code or any(sign in text for sign in ("{", "/*", "==", ");"))
    if is_code or len(words) < 40 or plain < 0.8 * len(words) or sentences < len(words) / 60:
        return [SourceBlock("code", text)]
    return [unstyled(squeezed(part), bold=False) for part in re.split(r"\n\s*\n", text)]


def _inside(element: Element, setting: _Setting) -> list[SourceBlock]:
    flow = _Flow()
    flow.fill(element, setting)
    flow.close(setting)
    return flow.blocks


def _table(element: Element, setting: _Setting) -> list[SourceBlock] | None:
    """None for a table that is only there for the layout, or holds text outside its cells."""
    rows = [row for part in (element, *element) for row in part.iterchildren("tr")]
    cells = [list(row.iterchildren("td", "th")) for row in rows]
    captions = list(element.iterchildren("caption"))
    if element.get("role") == "presentation" or element.find(".//table") is not None:
        return None
    held = "".join(text_of(part) for row in (captions, *cells) for part in row)
    if len("".join(held.split())) != len("".join(text_of(element).split())):
        return None
    has_header = element.find("thead") is not None or any(cell.tag == "th" for row in cells for cell in row)
    blocks = table([[_inside(cell, setting) for cell in row] for row in cells], has_header=has_header)
    return [*(apart("caption", _inside(caption, setting)) for caption in captions), *blocks]
