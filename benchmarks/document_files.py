"""Writes one text in each document format, for the benchmark of the readers and for their tests.

A text is a list of (level, words): a heading of that level, or a paragraph if the level is 0.
"""

import io
import zipfile
from dataclasses import dataclass
from email.message import EmailMessage
from html import escape

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

Text = list[tuple[int, str]]

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table")
)


def zipped(parts: dict[str, str | bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def word_file(body: str, **parts: str) -> bytes:
    """`parts` are the contents of `styles`, `numbering` or `footnotes`."""
    links = "".join(f'<Relationship Type="{RELATIONS}/{name}" Target="{name}.xml"/>' for name in parts)
    return zipped(
        {
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )


def writer_file(body: str, styles: str = "") -> bytes:
    content = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    content += f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped(
        {"content.xml": f"<office:document-content {OPEN_DOCUMENT}>{content}</office:document-content>"}
    )


def book(chapters: list[str], **other_parts: str) -> bytes:
    """The chapters are packed last first, so that only the spine has their order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="ch%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
            "book/content.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{
                f"book/ch {n}.xhtml": f"<html><head><title/></head>{chapters[n]}</html>"
                for n in reversed(numbers)
            },
            **other_parts,
        }
    )


def markup(text: Text) -> str:
    tags = [(f"h{level}" if level else "p", words) for level, words in text]
    return "\n".join(f"<{tag}>{escape(words)}</{tag}>" for tag, words in tags)


def html(text: Text) -> bytes:
    menu = '<nav><a href="/">Home</a></nav><div class="cookie-bar">We would like to count your visit.</div>'
    return f"<!doctype html>{menu}<main>{markup(text)}</main><footer>Imprint</footer>".encode()


def docx(text: Text) -> bytes:
    styles = [f'<w:pStyle w:val="Heading{level}"/>' if level else "" for level in range(7)]
    paragraph = "<w:p><w:pPr>{}</w:pPr><w:r><w:t>{}</w:t></w:r></w:p>"
    return word_file("".join(paragraph.format(styles[level], escape(words)) for level, words in text))


def odt(text: Text) -> bytes:
    heading, paragraph = '<text:h text:outline-level="{0}">{1}</text:h>', "<text:p>{1}</text:p>"
    return writer_file(
        "".join((heading if level else paragraph).format(level, escape(words)) for level, words in text)
    )


def epub(text: Text) -> bytes:
    return book([markup(text[start : start + 20]) for start in range(0, len(text), 20)])


def eml(text: Text) -> bytes:
    message = EmailMessage()
    message["From"], message["Subject"] = "desk@example.org", "News"
    message.set_content(markup(text), subtype="html")
    return bytes(message)


def srt(text: Text) -> bytes:
    words = " ".join(words for _, words in text).split()
    cues = []
    for number, start in enumerate(range(0, len(words), 10)):
        times = [f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02},000" for s in (3 * number, 3 * number + 3)]
        cues.append(f"{number + 1}\n{' --> '.join(times)}\n{' '.join(words[start : start + 10])}\n")
    return "\n".join(cues).encode()


@dataclass
class Design:
    """How a PDF is set. With `across`, each page is drawn from top to bottom without regard to columns."""

    columns: int = 1
    font: str = "Times-Roman"
    size: float = 10
    leading: float = 1.3
    indent: float = 0
    space: float = 0.8
    heading_size: float = 1.3
    across: bool = False


def pdf(text: Text, design: Design | None = None) -> bytes:
    """A4 pages with a running head and page numbers."""
    design = design or Design()
    width = (480 + 20) / design.columns - 20
    pages: list[list[tuple[float, float, str, float, str]]] = [[]]
    column, y = 0, 760.0
    for level, words in text:
        size = design.size * (design.heading_size + 0.4 * (level == 1) if level else 1)
        font = "Helvetica-Bold" if level else design.font
        indent = 0 if level else design.indent * size
        y -= size * (1 if level else design.space)
        first, *_ = simpleSplit(words, font, size, width - indent)
        for line in [first, *simpleSplit(words[len(first) :].strip(), font, size, width)]:
            if y < (130 if level and line is first else 80):
                column, y = (column + 1) % design.columns, 760
                pages += [] if column else [[]]
            y -= design.leading * size
            pages[-1].append((-y, 58 + column * (width + 20) + indent, font, size, line))
            indent = 0
    data = io.BytesIO()
    canvas = Canvas(data)
    for number, lines in enumerate(pages, 1):
        furniture = [
            (-805, 58, "Helvetica", 8, "The Harbour Gazette"),
            (-35, 290, "Helvetica", 9, str(number)),
        ]
        for minus_y, x, font, size, line in [*(sorted(lines) if design.across else lines), *furniture]:
            canvas.setFont(font, size)
            canvas.drawString(x, -minus_y, line)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


WRITERS = {"pdf": pdf, "docx": docx, "odt": odt, "epub": epub, "html": html, "eml": eml, "srt": srt}
