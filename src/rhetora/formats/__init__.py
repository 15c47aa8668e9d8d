"""Reading and writing documents in every format of the table in `rhetora.formats.registry`."""

import gzip
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypedDict, Unpack

import lazy_loader

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, atomic
from rhetora.formats.folders import find_files
from rhetora.formats.inputs import Inputs
from rhetora.formats.items import Item, items_of
from rhetora.formats.losses import LayerWarning, encodable, warn_lost
from rhetora.formats.registry import FORMATS, Format, by_extension, input_format, load, output_format
from rhetora.formats.source import ReadOptions, Source

__all__ = [
    "FORMATS",
    "Format",
    "LayerWarning",
    "ReadOptions",
    "by_extension",
    "companions",
    "dumps",
    "find_files",
    "input_format",
    "loads",
    "output_format",
    "read",
    "read_many",
    "write",
    "write_many",
]
__getattr__ = lazy_loader.attach(__name__, ["align", "corpus"])[0]


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions` that the reading functions take by name."""

    encoding: str | None
    text_column: str | None
    id_column: str | None
    strict: bool
    for_parsing: bool


def read(path: StrPath, format: str | None = None, **options: Unpack[ReadKeywords]) -> Document:
    """The one document in a file. The options are those of `read_many`.

    Raises `InputError` if the file cannot be read, or holds no document or several.
    """
    documents = list(islice(read_many(path, format, **options), 2))
    if len(documents) != 1:
        fault = "holds several documents; use read_many" if documents else "holds no document"
        raise InputError(f"{path}: {fault}")
    return documents[0]


def read_many(
    path: StrPath, format: str | None = None, **options: Unpack[ReadKeywords]
) -> Iterator[Document]:
    """Lazily, every document in a file, a folder or a glob, as the command reads them.

    `ReadOptions` describes the options. A repair gives a `RhetoraWarning`, and a fault an `InputError`.
    """
    yield from Inputs([path], ReadOptions(format=format, **options)).documents()


def loads(
    data: bytes | str, format: str | None = None, *, name: str = "input", **options: Unpack[ReadKeywords]
) -> Iterator[Document]:
    """Lazily, every document in the content of a file. The options and errors are those of `read_many`.

    Without `format`, the `name` or the content tells it.
    """
    content = data.encode() if isinstance(data, str) else data
    items = items_of(Source(name, content, ReadOptions(format=format, **options)))
    return (item.read() for item in items if isinstance(item, Item))


def dumps(document: Document, format: str, *, first: bool = True) -> str:
    """The content of a file, ending in a newline unless it is empty.

    In a format that holds many documents, pass `first=False` for all but the first and join the results.
    Raises `InputError` if the format cannot be written, or needs a layer that the document lacks.
    """
    chosen = output_format("", format)
    content = load(str(chosen.writer))(document)
    if chosen.holds is not None:
        warn_lost(document, chosen.name, chosen.holds)
        content = encodable(content, document)
    if ".rels" in chosen.extensions and not first:
        return content.partition("\n")[2]
    return content if not content or content.endswith("\n") else content + "\n"


def companions(document: Document, path: StrPath, format: str | None = None) -> dict[Path, str]:
    """The content of each further file that belongs with a document written to `path`."""
    function = output_format(path, format).companions
    contents = load(function)(document, Path(path)) if function else {}
    return {companion: encodable(content, document) for companion, content in contents.items()}


def write(document: Document, path: StrPath, format: str | None = None) -> None:
    """Write a document, whole or not at all, in `format` or else in that of the path's extension.

    A `RhetoraWarning` names what the format cannot hold. Raises `InputError` as `dumps` and `write_many` do.
    """
    write_many([document], path, format)


def write_many(documents: Iterable[Document], path: StrPath, format: str | None = None) -> None:
    """Write documents to one file, which is compressed if its name ends in `.gz`.

    Only `path` is replaced: a different file in the place of a companion raises an `InputError`.
    So does a repeated id, in a format whose rows are told apart by it.
    """
    chosen = output_format(path, format)
    ids = set()
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with atomic(path) as scratch, opener(scratch, "wb") as file:
            for index, document in enumerate(documents):
                if index and not chosen.many:
                    raise InputError(f"{path}: the format {chosen.name} holds one document per file")
                if chosen.extensions[0] in (".rels", ".conll16.json"):
                    if str(document.id) in ids:
                        raise InputError(
                            f"{path}: {chosen.name} would mix up two documents with the id {document.id!r}"
                        )
                    ids.add(str(document.id))
                file.write(dumps(document, chosen.name, first=not index).encode())
                for companion, content in companions(document, path, chosen.name).items():
                    if companion.exists() and companion.read_bytes() != content.encode():
                        raise InputError(f"{companion}: is needed for {path}, but holds something else")
                    with atomic(companion) as companion_scratch:
                        companion_scratch.write_bytes(content.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
