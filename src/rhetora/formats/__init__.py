"""Reading and writing documents in every format of the table in `rhetora.formats.table`."""

import gzip
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from rhetora.document import Document
from rhetora.errors import InputError
from rhetora.files import StrPath, atomic
from rhetora.formats.source import Source
from rhetora.formats.table import FORMATS, Format, by_extension, detect, input_format, load, output_format

__all__ = [
    "FORMATS",
    "Format",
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


def read(path: StrPath, format: str | None = None, *, strict: bool = False) -> Document:
    """The one document in a file. A repair gives a `RhetoraWarning` or, if `strict`, an `InputError`."""
    documents = list(islice(read_many(path, format, strict=strict), 2))
    if len(documents) != 1:
        raise InputError(
            f"{path}: holds {'several documents; use read_many' if documents else 'no document'}"
        )
    return documents[0]


def read_many(path: StrPath, format: str | None = None, *, strict: bool = False) -> Iterator[Document]:
    """Lazily, every document in a file, or in the files below a folder in order of name."""
    for file in find_files(path, format) if Path(path).is_dir() else [path]:
        yield from load(str(input_format(file, format).reader))(Source(str(file), strict=strict))


def loads(data: bytes | str, format: str, *, name: str = "input", strict: bool = False) -> Iterator[Document]:
    """Every document in the content of a file."""
    content = data.encode() if isinstance(data, str) else data
    return load(str(input_format(name, format).reader))(Source(name, content, strict))


def find_files(folder: StrPath, format: str | None = None) -> list[Path]:
    """The readable files below a folder, in order, without hidden ones.

    With a `format`, those that have it, or every file if none does.
    """
    root = Path(folder)
    visible = (p for p in root.rglob("*") if not any(part[0] == "." for part in p.relative_to(root).parts))
    found = {path: detect(path) for path in sorted(visible) if path.is_file()}
    if format is None:
        return [path for path, own in found.items() if own and own.reader]
    wanted = input_format(folder, format).extensions
    return [path for path, own in found.items() if own and own.extensions == wanted] or list(found)


def dumps(document: Document, format: str, *, first: bool = True) -> str:
    """The content of a file, ending in a newline unless it is empty.

    In a format that holds many documents, pass `first=False` for all but the first and join the results.
    """
    chosen = output_format("", format)
    content = load(str(chosen.writer))(document)
    if chosen.name == "rels" and not first:
        return content.partition("\n")[2]
    return content if not content or content.endswith("\n") else content + "\n"


def companions(document: Document, path: StrPath, format: str | None = None) -> dict[Path, str]:
    """The content of each further file that belongs with a document written to `path`."""
    function = output_format(path, format).companions
    return load(function)(document, Path(path)) if function else {}


def write(document: Document, path: StrPath, format: str | None = None) -> None:
    """Write a document, whole or not at all. A `RhetoraWarning` names what the format cannot hold."""
    write_many([document], path, format)


def write_many(documents: Iterable[Document], path: StrPath, format: str | None = None) -> None:
    """Write documents to one file, which is compressed if its name ends in `.gz`."""
    chosen = output_format(path, format)
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with atomic(path) as scratch, opener(scratch, "wb") as file:
            for index, document in enumerate(documents):
                if index and not chosen.many:
                    raise InputError(f"{path}: the format {chosen.name} holds one document per file")
                file.write(dumps(document, chosen.name, first=not index).encode())
                for companion, content in companions(document, path, chosen.name).items():
                    with atomic(companion) as companion_scratch:
                        companion_scratch.write_bytes(content.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
