"""Reading bytes as text, and writing files and folders so that they appear whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rhetora.core.errors import InputError

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 100_000_000


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in `data`, without a byte order mark and with its line endings untouched.

    Without an `encoding`, what is not valid UTF-8 is detected. An `InputError` starts with `name`.
    """
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode(encoding or "utf-8")):
            return text.removeprefix("\ufeff")
    if encoding:
        fault = "has NUL or other bytes that are not text in"
        raise InputError(f"{name}: {fault} {encoding}; remove them, or give another --encoding")
    from chardet import EncodingEra, detect

    # With the code pages of DOS and the old Mac, four times as many short texts come out wrong.
    eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
    found = detect(data, encoding_era=eras, max_bytes=len(data), prefer_superset=True, no_match_encoding=None)
    if not found["encoding"]:
        raise InputError(f"{name}: not text, or in an encoding that --encoding has to name")
    return decode(data, name, found["encoding"])


def require_path(path: StrPath) -> None:
    """Say that a path is missing before anything is made of its name."""
    try:
        Path(path).stat()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def is_within(path: StrPath, folder: StrPath | None) -> bool:
    """Whether a path, with its links followed, lies in `folder`. Without one, every path does."""
    return folder is None or Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def require_new(path: StrPath, force: bool) -> None:
    """The one rule for a command's outputs: an existing file is replaced only with `--force`."""
    if not force and os.path.lexists(path):
        raise InputError(f"{path}: already exists; --force replaces it")


def read_bytes(path: StrPath, *, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's content. Raises `InputError` if it cannot be read, or has over `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: StrPath, *, limit: int = MAX_FILE_BYTES, encoding: str | None = None) -> str:
    """`read_bytes`, and then `decode`."""
    return decode(read_bytes(path, limit=limit), str(path), encoding)


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path to fill, as a file or a folder, which takes the place of `path` on success.

    A file replaces a file, and keeps its permissions. A folder replaces nothing but an empty folder.
    """
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}.partial")
    try:
        yield scratch
        if scratch.is_dir() and target.is_dir():
            target.rmdir()
        elif target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)
