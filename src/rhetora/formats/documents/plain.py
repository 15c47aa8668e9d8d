"""Plain text and Markdown."""

from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.formats.source import Source


def read(source: Source) -> Iterator[Document]:
    yield Document(source.text, id=source.id)
