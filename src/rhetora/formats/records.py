"""Reading Rhetora's own format: one JSON record for each document."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from rhetora.core import files
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.record import from_record
from rhetora.formats.source import Source

_ONE_RECORD = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{.*\}\s*")


def read(source: Source) -> Iterator[Document]:
    for place, record in records(source):
        yield from_record(record, place)


def records(source: Source) -> Iterator[tuple[str, Any]]:
    """Each record with its place. Lines are read lazily; one object or list over many lines is read whole."""
    try:
        with source.open() as raw:
            stream = gzip.GzipFile(fileobj=raw) if source.name.lower().endswith(".gz") else raw
            lines = enumerate(iter(lambda: stream.readline(files.MAX_FILE_BYTES + 1), b""), 1)
            filled = ((number, line) for number, line in lines if line.strip())
            number, first = next(filled, (0, b""))
            if _ONE_RECORD.fullmatch(first):
                for number, line in chain([(number, first)], filled):  # noqa: B020
                    yield source.place(number), parse_json(line, source.place(number))
            elif first:
                whole = b"\n" * (number - 1) + first + stream.read(files.MAX_FILE_BYTES)
                yield from _values(_decoded(whole, source.name), source)
    except (OSError, EOFError, zlib.error) as error:
        raise source.error(f"cannot be read: {error}") from error


def parse_json(line: bytes, place: str) -> Any:
    """The value on one line."""
    try:
        return json.loads(_decoded(line, place))
    except json.JSONDecodeError as error:
        raise InputError(f"{place}: not valid JSON: {error.msg} (column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{place}: JSON that is nested too deeply or has too long a number") from error


def _decoded(data: bytes, place: str) -> str:
    if len(data) > files.MAX_FILE_BYTES:
        raise InputError(f"{place}: larger than the limit of {files.MAX_FILE_BYTES:,} bytes")
    return files.decode(data, place)


def _values(text: str, source: Source) -> Iterator[tuple[str, Any]]:
    decoder, visible = json.JSONDecoder(), re.compile(r"\S")
    position, line = 0, 1
    while start := visible.search(text, position):
        line += text.count("\n", position, start.start())
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise source.error(f"not valid JSON: {error.msg} (column {error.colno})", error.lineno) from error
        except (RecursionError, ValueError) as error:
            raise source.error("JSON that is nested too deeply or has too long a number", line) from error
        if isinstance(value, list):
            yield from ((f"{source.name}, record {n}", record) for n, record in enumerate(value, 1))
        else:
            yield source.place(line), value
        line += text.count("\n", start.start(), position)
