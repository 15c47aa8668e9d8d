"""PDF files, which hold only letters and where they stand. Each module recovers one more thing from that."""

from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.core.errors import some_of
from rhetora.formats.documents.blocks import build
from rhetora.formats.documents.pdf.furniture import strip_furniture
from rhetora.formats.documents.pdf.lines import Page, body_font
from rhetora.formats.documents.pdf.order import reading_order
from rhetora.formats.documents.pdf.pages import read_pages
from rhetora.formats.documents.pdf.roles import to_blocks
from rhetora.formats.source import Source

_MOST_NAMED = 10


def read(source: Source) -> Iterator[Document]:
    """The one document in a PDF. A warning names the pages that have no text.

    Raises `InputError` if the file is locked or damaged, or if none of its pages has text.
    """
    pages = read_pages(source)
    if not any(page.lines for page in pages):
        raise source.error(_why_no_text(pages))
    body = body_font(line for page in pages for line in page.lines)
    strip_furniture(pages, body)
    empty = [f"{page.number} ({page.fault or 'only a head or foot'})" for page in pages if not page.lines]
    if empty:
        noun = "pages" if len(empty) > 1 else "page"
        source.repair(f"no text on {noun} {some_of(empty, _MOST_NAMED)}", "the rest was read")
    lines = [line for page in pages for line in reading_order(page.lines, body.size)]
    yield build(to_blocks(lines, body), source)


def _why_no_text(pages: list[Page]) -> str:
    faults = {page.fault for page in pages}
    if "unreadable" in faults:
        return "its fonts do not say which letters they show; run OCR on it first"
    if "damaged" in faults:
        return "damaged: its pages cannot be read"
    if faults - {"blank"}:
        return "has no text, only pictures, as a scan does; run OCR on it first"
    return "is blank"
