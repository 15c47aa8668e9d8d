"""Reading and writing documents in every format of the table in `rhetora.formats.registry`."""

import gzip
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, atomic
from rhetora.formats.folders import find_files
from rhetora.formats.losses import LayerWarning, encodable, warn_lost
from rhetora.formats.registry import FORMATS, Format, by_extension, detect, input_format, load, output_format
from rhetora.formats.source import Source

__all__ = [
    "FORMATS",
    "Format",
    "LayerWarning",
    "by_extension",
    "companions",
    "detect",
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


def read(
    path: StrPath, format: str | None = None, *, strict: bool = False, for_parsing: bool = False
) -> Document:
    """The one document in a file. The options are those of `read_many`."""
    documents = list(islice(read_many(path, format, strict=strict, for_parsing=for_parsing), 2))
    if len(documents) != 1:
        fault = "holds several documents; use read_many" if documents else "holds no document"
        raise InputError(f"{path}: {fault}")
    return documents[0]


def read_many(
    path: StrPath, format: str | None = None, *, strict: bool = False, for_parsing: bool = False
) -> Iterator[Document]:
    """Lazily, every document in a file, or in the files below a folder in order of name.

    A repair gives a `RhetoraWarning` or, if `strict`, an `InputError`.
    `for_parsing` leaves out the labels of DISRPT files, so that the parser finds them and does not keep them.
    """
    for file in find_files(path, format) if Path(path).is_dir() else [path]:
        yield from load(str(input_format(file, format).reader))(Source(str(file), None, strict, for_parsing))


def loads(
    data: bytes | str, format: str, *, name: str = "input", strict: bool = False, for_parsing: bool = False
) -> Iterator[Document]:
    """Every document in the content of a file."""
    content = data.encode() if isinstance(data, str) else data
    return load(str(input_format(name, format).reader))(Source(name, content, strict, for_parsing))


def dumps(document: Document, format: str, *, first: bool = True) -> str:
    """The content of a file, ending in a newline unless it is empty.

    In a format that holds many documents, pass `first=False` for all but the first and join the results.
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
    """Write a document, whole or not at all. A `RhetoraWarning` names what the format cannot hold."""
    write_many([document], path, format)


def write_many(documents: Iterable[Document], path: StrPath, format: str | None = None) -> None:
    """Write documents to one file, which is compressed if its name ends in `.gz`."""
    chosen = output_format(path, format)
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    written: dict[Path, int] = {}
    try:
        with atomic(path) as scratch, opener(scratch, "wb") as file:
            for index, document in enumerate(documents):
                if index and not chosen.many:
                    raise InputError(f"{path}: the format {chosen.name} holds one document per file")
                file.write(dumps(document, chosen.name, first=not index).encode())
                for companion, content in companions(document, path, chosen.name).items():
                    if written.setdefault(companion, hash(content)) != hash(content):
                        raise InputError(f"{path}: two documents have the id {document.id!r}")
                    with atomic(companion) as companion_scratch:
                        companion_scratch.write_bytes(content.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
