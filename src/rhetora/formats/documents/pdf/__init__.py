"""PDF files, which hold only letters and where they stand. Each module recovers one more thing from that."""

from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.formats.documents.blocks import build
from rhetora.formats.documents.pdf.furniture import strip_furniture
from rhetora.formats.documents.pdf.lines import body_font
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
    missing = [page.number for page in pages if not page.lines]
    if len(missing) == len(pages):
        causes = {page.fault for page in pages} - {"blank"}
        if "unreadable" in causes:
            raise source.error("its fonts do not say which letters they show; run OCR on it first")
        if "damaged" in causes:
            raise source.error("damaged: its pages cannot be read")
        raise source.error(
            "has no text, only pictures, as a scan does; run OCR on it first" if causes else "is blank"
        )
    if missing:
        named = ", ".join(
            f"{page.number} ({page.fault})" for page in [p for p in pages if not p.lines][:_MOST_NAMED]
        )
        more = f" and {len(missing) - _MOST_NAMED:,} more" if len(missing) > _MOST_NAMED else ""
        source.repair(f"no text on page{'s' * (len(missing) > 1)} {named}{more}", "the rest was read")
    body = body_font(line for page in pages for line in page.lines)
    strip_furniture(pages, body)
    lines = [line for page in pages for line in reading_order(page.lines, body.size)]
    yield build(to_blocks(lines, body), source)
