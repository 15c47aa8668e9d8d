"""A ZIP archive whose name does not say what it is, as on standard input."""

from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.formats.documents.archive import Archive
from rhetora.formats.items import Item
from rhetora.formats.registry import FORMATS, load
from rhetora.formats.source import Source

_TELLING_PARTS = {
    "word/document.xml": "docx",
    "word/styles.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "META-INF/container.xml": "epub",
    "content.xml": "odt",
}


def read(source: Source) -> Iterator[Document | Item]:
    """What the reader of its format gives. Raises `InputError` for any other archive."""
    archive = Archive(source, "a document")
    name = next((name for part, name in _TELLING_PARTS.items() if part in archive), None)
    if name is None:
        raise source.error("a ZIP archive, but no .docx, .xlsx, .odt or .epub file; unpack it first")
    yield from load(str(FORMATS[name].reader))(source)
