"""One document of a corpus, in the cheapest shape to hand to a worker."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from rhetora import formats
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.record import from_record
from rhetora.formats.records import parse_json


class Item(NamedTuple):
    """`place` is what messages call the document, and `name` its id if it has none of its own.

    `content` is a `File`, a line of JSON, a decoded record, a Document, or the error that stands for one.
    `mark` changes whenever the document does.
    """

    place: str
    name: str
    size: int
    mark: bytes
    content: Any


class File(NamedTuple):
    """A file of one document, which the worker reads. `folder` is the working directory of the run."""

    path: str
    format: str
    folder: str


class Unreadable(InputError):
    """A record that is not a document, but has an id."""

    def __init__(self, message: str, id: str | int | None) -> None:
        super().__init__(message)
        self.id = id


def failure(place: str, message: str) -> Item:
    return Item(place, Path(place).stem, 0, mark(message), InputError(message))


def mark(*values: object) -> bytes:
    return ascii(values).encode()


def load(item: Item, *, strict: bool = False) -> Document:
    content = item.content
    if isinstance(content, bytes):
        document = _from_record(parse_json(content, item.place), item.place)
    elif isinstance(content, File):
        path = content.path if content.folder == os.getcwd() else Path(content.folder, content.path)  # noqa: PTH109
        document = formats.read(path, content.format, strict=strict)
    elif isinstance(content, Document):
        document = content
    elif isinstance(content, InputError):
        raise content
    else:
        document = _from_record(content, item.place)
    if document.id is None:
        document.id = item.name
    return document


def _from_record(record: Any, place: str) -> Document:
    try:
        return from_record(record, place)
    except InputError as error:
        if not isinstance(record, dict):
            raise
        earlier = record.get("error") if "text" not in record else None
        message = f"{place}: failed in an earlier run: {earlier}" if earlier else str(error)
        id = record.get("id")
        raise Unreadable(message, id if isinstance(id, str | int) else None) from None
