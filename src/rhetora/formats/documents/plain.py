"""Plain text and Markdown."""

from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.formats.source import Source


def read(source: Source) -> Iterator[Document]:
    """A name such as `notes.md` settles that the text is markdown. Otherwise its content decides."""
    is_named = source.suffix in (".md", ".markdown")
    yield Document(source.text, id=source.id, markdown=True if is_named else None)
