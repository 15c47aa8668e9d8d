"""The documents of a source, in the cheapest shape to hand to a worker.

A reader yields a `Document` for each record or, to leave the work to a worker or to let one record fail
alone, an `Item`. A reader of a pipe may yield a `Pause` between them.
"""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.formats.registry import Format, load, source_format
from rhetora.formats.source import Source


class Item(NamedTuple):
    """A document that is yet to be read. `content` is the document, its error, or a picklable function.

    `where` is what messages call it, and `name` its id if it has none of its own.
    `size` is about the length of its text, and `mark` changes whenever the document does.
    `given_id` is its own id. If an earlier document had that, it is `renamed` to `name`.
    """

    where: str
    name: str
    size: int
    mark: bytes
    content: Document | InputError | Callable[[], Document]
    file: str | None = None
    given_id: str | int | None = None
    renamed: bool = False

    def read(self) -> Document:
        """The document as its source has it. Raises an `InputError` if it cannot be read."""
        if isinstance(self.content, InputError):
            raise self.content
        return self.content if isinstance(self.content, Document) else self.content()

    def load(self) -> Document:
        """The same, with an id and a source. A stored document keeps the source that it was made from."""
        document = self.read()
        if self.renamed and self.given_id is not None:
            document.meta["given_id"] = self.given_id
        if self.renamed or document.id is None:
            document.id = self.name
        document.source = document.source or self.file
        return document


class Pause:
    """Stands among the items where a stream has nothing ready: finish what is in hand before waiting."""


def failure(where: str, error: InputError) -> Item:
    return Item(where, Path(where).stem, 0, mark(str(error)), error, where)


def mark(*values: object) -> bytes:
    return ascii(values).encode()


def items_of(source: Source) -> Iterator[Item | Pause]:
    """Only what must be done in order is done here. A fault in the source as a whole is a last item."""
    try:
        format = source_format(source)
        if not format.many and source.content is None and source.pipe is None:
            status = os.stat(source.name)  # noqa: PTH116
            version = mark(source.name, status.st_size, status.st_mtime_ns)
            read = partial(_read_file, replace(source), format, os.getcwd())  # noqa: PTH109
            yield Item(source.name, source.id, status.st_size, version, read, source.name)
            return
        for number, found in enumerate(load(str(format.reader))(source), 1):
            if isinstance(found, Document):
                layers = (len(found.edus), len(found.sentences), len(found.relations))
                version = mark(source.name, found.id, found.text, layers)
                found = Item(source.name, f"{source.id}-{number}", len(found.text), version, found)
            if isinstance(found, Item):
                given_id = found.content.id if isinstance(found.content, Document) else found.given_id
                found = found._replace(file=source.name, given_id=given_id)
            yield found
    except InputError as error:
        yield failure(source.name, error)
    except OSError as error:
        yield failure(source.name, source.error(str(error.strerror)))


def _read_file(source: Source, format: Format, folder: str) -> Document:
    """A worker on a cluster may have another working directory than the run's `folder`."""
    source = replace(source, folder="" if folder == os.getcwd() else folder)  # noqa: PTH109
    for document in load(str(format.reader))(source):
        return document
    raise source.error("holds no document")
