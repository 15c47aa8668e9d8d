"""From a file or standard input to its items. Only what must be done in order is done here."""

import gzip
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import cast

from rhetora import formats
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import MAX_FILE_BYTES
from rhetora.corpus.items import File, Item, failure, mark
from rhetora.corpus.lines import split_lines
from rhetora.corpus.workers import Pause
from rhetora.formats.records import records
from rhetora.formats.source import Source

STDIN = "stdin"

Stream = BufferedReader | gzip.GzipFile

_NOT_PLAIN_TEXT = {".csv", ".tsv", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".parquet"}
_OPENINGS = re.compile(
    rb'\s*(?:(?P<json>(?:\[\s*)?\{\s*")|(?P<rs4><\?xml|<rst\b)|(?P<dis>\(\s*Root\s*\((?:span|leaf)))'
)

# First lines which show that JSON is not in lines. In a .jsonl file, an unfinished record is just a bad line.
_OPENS_A_LIST_OR_OBJECT = re.compile(rb"\s*(\{\s*$|\[\s*(\]?\s*$|\{))")
_IS_NOT_A_RECORD = re.compile(rb"\s*(\[|\{(?!.*\}\s*$))")


def without_gz(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


class Reader:
    """Reads inputs one after another. `position` counts the bytes of them that have been dealt with."""

    def __init__(self, format: str | None = None, *, strict: bool = False, for_parsing: bool = False) -> None:
        self.position = 0
        self.format = format and formats.input_format("", format).name
        self._options = {"strict": strict, "for_parsing": for_parsing}
        self._folder = str(Path.cwd())

    def stdin(self) -> Iterator[Item | Pause]:
        format = formats.FORMATS[self.format] if self.format else None
        return self._guarded(STDIN, self._stream(STDIN, cast(Stream, sys.stdin.buffer), format, live=True))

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
        start, self.position = self.position, self.position + status.st_size
        compressed = path.suffix.lower() == ".gz"
        format = self._format_of(path.with_suffix("") if compressed else path)
        if not stat.S_ISREG(status.st_mode):  # a pipe, such as <(zcat corpus.gz), can be read only once
            with path.open("rb") as pipe:
                yield from self._stream(name, pipe, format, live=True)
        elif compressed or format is None or format.name == "json":
            with path.open("rb") as file:
                for item in self._stream(name, gzip.GzipFile(fileobj=file) if compressed else file, format):
                    self.position = start + file.tell()
                    yield item
            self.position = start + status.st_size
        elif format.many:
            yield from _ready(name, formats.read_many(path, format.name, **self._options))
        else:
            version = mark(name, status.st_size, status.st_mtime_ns)
            yield Item(name, path.stem, status.st_size, version, File(name, format.name, self._folder))

    def _format_of(self, path: Path) -> formats.Format | None:
        if self.format or formats.detect(path):
            return formats.input_format(path, self.format)
        if path.suffix.lower() in _NOT_PLAIN_TEXT:
            raise InputError(f"{path}: {path.suffix} files cannot be read; save it as text or JSON lines")
        return None

    def _stream(
        self, name: str, stream: Stream, format: formats.Format | None, *, live: bool = False
    ) -> Iterator[Item | Pause]:
        format = format or _by_opening(stream.peek(64)[:256])
        if format.name == "json":
            yield from self._json(name, stream, live)
            return
        data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        yield from _ready(name, formats.loads(data, format.name, name=without_gz(name), **self._options))

    def _json(self, name: str, stream: Stream, live: bool) -> Iterator[Item | Pause]:
        plain = Path(without_gz(name))
        stem = plain.stem
        opening = (
            _OPENS_A_LIST_OR_OBJECT if plain.suffix.lower() in (".jsonl", ".ndjson") else _IS_NOT_A_RECORD
        )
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
            elif first and opening.match(line):
                yield from _values(without_gz(name), [b""] * (number - 1) + [line], lines)
            else:
                yield Item(place, f"{stem}-{number}", _work(line), line, line)
            first = False


def _work(line: bytes) -> int:
    """A record's size as text to parse. A stored parse is about eight times as long as its text."""
    return len(line) // 8 if b'"nodes": [{' in line else len(line)


def _by_opening(data: bytes) -> formats.Format:
    """The format of an input whose name does not tell: text, unless it begins as no prose does."""
    found = _OPENINGS.match(data.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b""))
    return formats.FORMATS[str(found.lastgroup) if found else "text"]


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
