"""From a file or standard input to its items. Only what must be done in order is done here."""

import gzip
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from rhetora import formats
from rhetora.corpus.items import File, Item, failure, mark
from rhetora.corpus.lines import split_lines
from rhetora.corpus.workers import Pause
from rhetora.document import Document
from rhetora.errors import InputError
from rhetora.files import MAX_FILE_BYTES
from rhetora.formats.json import records
from rhetora.formats.source import Source

STDIN = "stdin"

_OPENS_A_LARGER_VALUE = re.compile(rb"\s*(\{\s*$|\[\s*(\]?\s*$|\{))")


class Reader:
    """Reads inputs one after another. `position` counts the bytes of them that have been dealt with."""

    def __init__(self, format: str | None, *, strict: bool = False) -> None:
        self.position = 0
        self._format = format
        self._strict = strict
        self._folder = str(Path.cwd())

    def stdin(self) -> Iterator[Item | Pause]:
        return self._guarded(STDIN, self._stream(STDIN, cast(BufferedIOBase, sys.stdin.buffer), self._format))

    def file(self, path: Path) -> Iterator[Item | Pause]:
        return self._guarded(str(path), self._file(path))

    def _guarded(self, name: str, items: Iterator[Item | Pause]) -> Iterator[Item | Pause]:
        """Turn a fault in the input as a whole into a last, failed item."""
        try:
            yield from items
        except InputError as error:
            yield failure(name, str(error))
        except EOFError:
            yield failure(name, f"{name}: the compressed file is cut short; its last documents are missing")
        except (OSError, zlib.error, UnicodeError) as error:
            yield failure(name, f"{name}: {getattr(error, 'strerror', None) or error}")

    def _file(self, path: Path) -> Iterator[Item | Pause]:
        name, status = str(path), path.stat()
        if not stat.S_ISREG(status.st_mode):  # a pipe, such as <(zcat corpus.gz), can be read only once
            implied = formats.by_extension(path)
            with path.open("rb") as stream:
                yield from self._stream(name, stream, self._format or (implied and implied.name))
            return
        start, self.position = self.position, self.position + status.st_size
        format = self._file_format(path)
        if format.name == "json":
            with path.open("rb") as stream:
                for item in self._json(name, stream, live=False):
                    self.position = start + stream.tell()
                    yield item
            self.position = start + status.st_size
        elif format.many:
            yield from _ready(name, formats.read_many(path, format.name, strict=self._strict))
        else:
            version = mark(name, status.st_size, status.st_mtime_ns)
            yield Item(name, path.stem, status.st_size, version, File(name, format.name, self._folder))

    def _file_format(self, path: Path) -> formats.Format:
        """A file that the user named is text unless its name, or the user, says otherwise."""
        if self._format:
            return formats.input_format(path, self._format)
        return formats.input_format(path, (formats.detect(path) or formats.FORMATS["text"]).name)

    def _stream(self, name: str, stream: BufferedIOBase, format: str | None) -> Iterator[Item | Pause]:
        chosen = formats.input_format(name, format or "text")
        if chosen.name == "json":
            yield from self._json(name, stream, live=True)
            return
        data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        yield from _ready(name, formats.loads(data, chosen.name, name=name, strict=self._strict))

    def _json(self, name: str, stream: BufferedIOBase, *, live: bool) -> Iterator[Item | Pause]:
        if name.lower().endswith(".gz"):
            stream, live = gzip.GzipFile(fileobj=stream), False
        stem = Path(name.removesuffix(".gz")).stem
        lines = split_lines(stream, live=live)
        number, first = 0, True
        for line in lines:
            if isinstance(line, Pause):
                yield line
                continue
            number += 1
            place = f"{name}, line {number}"
            if line is None:
                yield failure(place, f"{place}: longer than the limit of {MAX_FILE_BYTES:,} bytes")
            elif not line.strip():
                continue
            elif first and _OPENS_A_LARGER_VALUE.match(line):
                yield from _values(name.removesuffix(".gz"), [b""] * (number - 1) + [line], lines)
            else:
                yield Item(place, f"{stem}-{number}", len(line), line, line)
            first = False


def _values(name: str, lines: list[bytes], rest: Iterator[bytes | Pause | None]) -> Iterator[Item]:
    """JSON that is not in lines: a list of records, or records set out over several lines."""
    size = 0
    for line in rest:
        if isinstance(line, Pause):
            continue
        if line is None or (size := size + len(line)) > MAX_FILE_BYTES:
            raise InputError(f"{name}: over {MAX_FILE_BYTES:,} bytes, which only JSON lines may be")
        lines.append(line)
    for number, (place, record) in enumerate(records(Source(name, b"\n".join(lines))), 1):
        written = mark(record)
        yield Item(place, f"{Path(name).stem}-{number}", len(written), written, record)


def _ready(name: str, documents: Iterator[Document]) -> Iterator[Item]:
    for number, document in enumerate(documents, 1):
        layers = (len(document.edus), len(document.sentences), len(document.relations))
        version = mark(name, document.id, document.text, layers)
        yield Item(name, f"{Path(name).stem}-{number}", len(document.text), version, document)
