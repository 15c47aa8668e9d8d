"""Where results go: a stream, a file, a folder or a running total."""

import gzip
import os
import re
import shutil
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol

from rhetora.core.errors import InputError
from rhetora.core.files import atomic, require_new
from rhetora.corpus.journal import Journal

OWN_NAME = "RHETORA-DOCUMENT-NAME"
"""In the path of a companion file, stands for the name that the document gets in the output folder."""

Rendered = str | tuple[str, Mapping[Path, str]]
"""A document's output, and perhaps the content of companion files."""

Encoded = tuple[bytes, dict[str, bytes]]

MAX_NAME_BYTES = 200
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\ud800-\udfff]|^[. ]|[. ]$')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Form:
    """How the outputs of documents make up a file."""

    extension: str
    """Ends each file's name in a folder, such as `.csv`."""
    header: str = ""
    """Written once, at the top of each file or stream."""
    columns: tuple[str, ...] = ()
    """Those of a CSV file, whose task gives rows. The header then also has the input's own fields."""
    separator: str = ""
    """Written between two documents."""
    many: bool = True
    """Whether one file can hold several documents."""
    json_lines: bool = False
    """Whether a bad document gets a line `{"id", "file", "error"}` in its place."""
    byte_order_mark: bool = False
    """Whether files start with one, which spreadsheets need in order to read UTF-8."""

    @property
    def file_header(self) -> bytes:
        return self.header.encode("utf-8-sig" if self.byte_order_mark else "utf-8")


class Sink:
    """Takes results in order. `start` is given what `checkpoint` returned, or nothing for a new run."""

    def start(self, state: dict[str, Any]) -> None:
        pass

    def add(self, number: int, name: str, result: Any) -> str | None:
        """Take a document's result, or say why not. `number` counts the documents of the run."""
        raise NotImplementedError

    def files(self, name: str, result: Encoded) -> dict[Path, bytes]:
        """The files of its own that a document has, under the name that it got."""
        return {}

    def flush(self) -> None:
        """Called after each batch."""

    def checkpoint(self) -> dict[str, Any]:
        """Make everything added so far last, and say how to return to this point."""
        return {}

    def finish(self) -> None:
        pass

    def close(self) -> None:
        pass


class StreamSink(Sink):
    """Standard output, a pipe or a device."""

    def __init__(self, stream: IO[bytes], form: Form) -> None:
        self._stream = stream
        self._header = form.header.encode()
        self._separator = form.separator.encode()
        self._started = False

    def add(self, number: int, name: str, result: Encoded) -> str | None:
        if data := result[0]:
            self._write((self._separator if self._started else self._header) + data)
            self._started = True
        return None

    def flush(self) -> None:
        self._stream.flush()

    def finish(self) -> None:
        if not self._started:
            self._write(self._header)
        self.flush()

    def _write(self, data: bytes) -> None:
        self._stream.write(data)


class FileSink(StreamSink):
    """One file, which grows in the journal's folder and takes its place at the end.

    Gzip gets a new member at each checkpoint, so that the file can be cut back to any of them.
    """

    def __init__(self, path: Path, form: Form, journal: Journal, force: bool) -> None:
        self._path = path
        self._partial = journal.folder / "output"
        self._partial.touch()
        super().__init__(self._partial.open("r+b"), form)
        self._header = form.file_header
        self._compressed = path.suffix.lower() == ".gz"
        self._member: gzip.GzipFile | None = None
        self._journal = journal
        self._force = force

    def start(self, state: dict[str, Any]) -> None:
        size, self._started = state.get("size", 0), state.get("started", False)
        if self._path.exists() and self._path.stat().st_ino == state.get("inode") and size:
            self._stream.close()  # the run was killed just after it had finished
            self._path.replace(self._partial)
            self._stream = self._partial.open("r+b")
        require_new(self._path, self._force)
        if self._partial.stat().st_size < size:
            raise InputError(f"{self._partial}: cut short; delete its folder to start again")
        self._stream.truncate(size)
        self._stream.seek(size)

    def add(self, number: int, name: str, result: Encoded) -> str | None:
        companions = self.files(name, result)
        for path in companions:
            if self._journal.claim(ascii(_folded(str(path)))) > 1:
                return f"{path}: an earlier document needs a file of the same name"
        if fault := place_files(companions, self._force):
            return fault
        self._journal.add_files(number, "", companions)
        return super().add(number, name, result)

    def files(self, name: str, result: Encoded) -> dict[Path, bytes]:
        return {Path(path): data for path, data in result[1].items()}

    def checkpoint(self) -> dict[str, Any]:
        if self._member:
            self._member.close()
            self._member = None
        self.flush()
        os.fsync(self._stream.fileno())
        return {"size": self._stream.tell(), "started": self._started, "inode": self._partial.stat().st_ino}

    def finish(self) -> None:
        super().finish()
        self.checkpoint()
        self.close()
        require_new(self._path, self._force)
        if self._path.exists():
            self._partial.chmod(self._path.stat().st_mode)
        self._partial.replace(self._path)

    def close(self) -> None:
        for stream in (self._member, self._stream):
            with suppress(OSError):  # on a full disk: what matters was flushed at the last checkpoint
                if stream:
                    stream.close()

    def _write(self, data: bytes) -> None:
        if self._compressed and self._member is None:
            self._member = gzip.GzipFile("", "wb", compresslevel=4, fileobj=self._stream, mtime=0)
        (self._member or self._stream).write(data)


class FolderSink(Sink):
    """A file for each document, which appears whole."""

    def __init__(self, folder: Path, form: Form, journal: Journal, force: bool) -> None:
        self._folder = folder
        self._form = form
        self._journal = journal
        self._force = force

    def add(self, number: int, name: str, result: Encoded) -> str | None:
        stem = self._unique(safe_name(name))
        files = self.files(stem, result)
        if not (fault := place_files(files, self._force)):
            self._journal.add_files(number, stem, files)
        return fault

    def files(self, name: str, result: Encoded) -> dict[Path, bytes]:
        companions = {Path(path.replace(OWN_NAME, name)): data for path, data in result[1].items()}
        return companions | {self._folder / (name + self._form.extension): self._form.file_header + result[0]}

    def _unique(self, name: str) -> str:
        """`name`, `name-2` and so on: distinct even where case and Unicode normalisation are ignored."""
        while (uses := self._journal.claim(_folded(name))) > 1:
            name = f"{name}-{uses}"
        return name


class DeadEnd(InputError):
    """Resuming would end the same way, so the unfinished run is not kept."""


def encode(rendered: Rendered) -> Encoded:
    text, companions = (rendered, {}) if isinstance(rendered, str) else rendered
    try:
        return text.encode(), {str(path): content.encode() for path, content in companions.items()}
    except UnicodeEncodeError as error:
        raise InputError("holds half of a surrogate pair, which UTF-8 cannot encode") from error


def place_files(files: dict[Path, bytes], force: bool) -> str | None:
    """Write each file whole, or none, and say why. One that already has its content is left alone."""
    for path in files:
        if len(path.name.encode("utf-8", "replace")) > 255:
            return f"{path!s:.80}…: the id is too long for the name of a file"
        if path.is_dir():
            return f"{path}: a folder is in the way of the output"
    changed = {path: data for path, data in files.items() if not _holds(path, data)}
    try:
        for path in changed:
            require_new(path, force)
    except InputError as error:
        return str(error)
    for path, data in changed.items():
        with atomic(path) as scratch:
            scratch.write_bytes(data)
    return None


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def safe_name(name: str) -> str:
    """A file name that means the same on every system and never leaves its folder."""
    name = _UNSAFE.sub("_", name.encode("utf-8", "replace")[:MAX_NAME_BYTES].decode("utf-8", "ignore"))
    return f"_{name}" if not name or _RESERVED.match(name) else name


class Total(Protocol):
    """Results summed in the parent process."""

    def add(self, part: Any) -> None:
        """Add what the task returned for one batch."""

    def save(self, path: Path) -> None:
        """Write the sum so far to `path`, which does not exist, as a file or a folder."""

    def restore(self, path: Path) -> None:
        """Become the sum that `save` wrote."""

    def finish(self) -> None:
        """Write the final output. If this fails, the run can be resumed without redoing any document."""


class TotalSink(Sink):
    """Saves a total to two places in turn, so that the one the journal names is never being written."""

    def __init__(self, total: Total, journal: Journal) -> None:
        self._total = total
        self._folder = journal.folder
        self._turn = 0

    def start(self, state: dict[str, Any]) -> None:
        if state:
            self._turn = state["turn"]
            self._total.restore(self._folder / f"total-{self._turn}" / "sum")

    def add(self, number: int, name: str, result: Any) -> None:
        self._total.add(result)

    def checkpoint(self) -> dict[str, Any]:
        self._turn = 1 - self._turn
        place = self._folder / f"total-{self._turn}"
        shutil.rmtree(place, ignore_errors=True)
        place.mkdir()
        self._total.save(place / "sum")
        return {"turn": self._turn}

    def finish(self) -> None:
        self._total.finish()
