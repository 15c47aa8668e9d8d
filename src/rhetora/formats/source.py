"""What every reader is handed, and how it reports what it repairs."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rhetora.core import files
from rhetora.core.errors import InputError, warn

Stream = io.BufferedReader | gzip.GzipFile

OPENING_BYTES = 4096


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read. What is left as None is told from the file.

    `text_column` and `id_column` name columns of a table, or fields of JSON records.
    `strict` refuses a file that needs a repair.
    `for_parsing` leaves out a DISRPT file's labels, which are what the parser has to find.
    `within` is a folder outside which no further file is read, such as a stand-off file's raw text.
    """

    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    strict: bool = False
    for_parsing: bool = False
    within: Path | None = None

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise InputError(f"unknown encoding {self.encoding!r}; names are like utf-8 and cp1252") from None


@dataclass
class Source:
    """The file called `name`, or `content` from elsewhere, or a `pipe`, which can be read only once.

    `id` is the id of its document, and `folder` what a relative name starts from. Gzip is undone.
    """

    name: str
    content: bytes | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    pipe: Stream | None = None
    id: str = ""
    folder: str = ""

    def __post_init__(self) -> None:
        self.id = self.id or file_id(self.name)
        self.suffix = os.path.splitext(without_gz(self.name))[1].lower()  # noqa: PTH122
        self._file: io.BufferedReader | None = None

    @property
    def path(self) -> Path | None:
        """Where the file lies, if it is on disk and not compressed."""
        on_disk = self.content is None and self.pipe is None and self.name == without_gz(self.name)
        return Path(self.folder, self.name) if on_disk else None

    @property
    def position(self) -> int:
        """How many bytes of the open file have been read."""
        return self._file.tell() if self._file and not self._file.closed else 0

    @contextmanager
    def open(self) -> Iterator[Stream]:
        """The bytes as a stream, of any length. A fault in reading them raises an `InputError`."""
        try:
            with ExitStack() as stack:
                if self.pipe:
                    self.pipe = _unzipped(self.pipe)
                    yield self.pipe
                elif self.content is not None:
                    yield _unzipped(io.BufferedReader(io.BytesIO(self.content)))
                else:
                    self._file = stack.enter_context(Path(self.folder, self.name).open("rb"))
                    yield _unzipped(self._file)
        except EOFError:
            raise self.error("the compressed file is cut short; its last documents are missing") from None
        except (OSError, zlib.error, UnicodeError) as error:
            raise self.error(str(getattr(error, "strerror", None) or error)) from error

    @cached_property
    def opening(self) -> bytes:
        """The first bytes, without a byte order mark or zeros, so that ASCII in UTF-16 reads as ASCII."""
        with self.open() as stream:
            start = stream.peek(OPENING_BYTES)[:OPENING_BYTES]
        return start.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"")

    @cached_property
    def data(self) -> bytes:
        with self.open() as stream:
            data = stream.read(files.MAX_FILE_BYTES + 1)
        if len(data) > files.MAX_FILE_BYTES:
            raise self.error(f"larger than the limit of {files.MAX_FILE_BYTES:,} bytes")
        return data

    @cached_property
    def text(self) -> str:
        return files.decode(self.data, self.name, self.options.encoding)

    def lines(self) -> list[str]:
        """The lines without their endings. Unlike `splitlines`, no other character ends one."""
        return self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def allowed(self, companion: Path) -> Path:
        """A further file that reading needs. Raises `InputError` unless the options' `within` has it."""
        if not files.is_within(companion, self.options.within):
            raise self.error(f"it needs {companion.name}, which lies outside {self.options.within}")
        return companion

    def where(self, line: int | None) -> str:
        """What messages call the source, or a line of it."""
        return f"{self.name}, line {line}" if line else self.name

    def error(self, fault: str, line: int | None = None) -> InputError:
        return InputError(f"{self.where(line)}: {fault}")

    def repair(self, fault: str, remedy: str, line: int | None = None) -> None:
        """Warn of a fault and its remedy or, in strict mode, refuse the file."""
        if self.options.strict:
            raise self.error(f"{fault} (refused in strict mode)", line)
        warn(f"{self.where(line)}: {fault}; {remedy}")


def file_id(path: files.StrPath) -> str:
    """A file's name without its folders and its extension."""
    return os.path.splitext(without_gz(os.path.basename(path)))[0]  # noqa: PTH119, PTH122


def without_gz(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def _unzipped(stream: Stream) -> Stream:
    return gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(b"\x1f\x8b") else stream
