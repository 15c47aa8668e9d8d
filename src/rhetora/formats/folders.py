"""Finding the documents' files below a folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, is_within
from rhetora.formats.pdtb.raw import find_raw
from rhetora.formats.registry import PARSES, STANDOFF, Format, by_extension, detect, input_format
from rhetora.formats.source import Source


def find_files(
    folder: StrPath,
    format: str | None = None,
    *,
    unread: Callable[[Path], object] = lambda path: None,
    within: StrPath | None = None,
) -> Iterator[Path]:
    """In order, the readable files, without hidden ones and the raw text of stand-off files.

    With a `format`, those that have it, or every file if none does. `unread` is called with each of the rest.
    Subfolders that cannot be listed raise one `InputError`, after every other file has been given.
    Links that lead out of the folder `within` are passed over.
    """
    extensions = input_format(folder, format).extensions if format else None
    faults: list[str] = []
    formats = {path: format_among_others(path) for path in _walk(Path(folder), faults, within)}
    parts = set() if format == "text" else _parts_of_standoff(formats)
    wanted = {
        path for path, own in formats.items() if own and own.reader and extensions in (None, own.extensions)
    }
    for path in formats:
        if parts and path.absolute() in parts:
            continue
        if path in wanted or (format and not wanted):
            yield path
        else:
            unread(path)
    if faults:
        raise InputError("; ".join(faults))


def format_among_others(path: Path) -> Format | None:
    """The format of a file that was found, not named."""
    try:
        return detect(Source(str(path)), among_others=True)
    except InputError:  # reading it gives the error again
        return by_extension(path)


def _walk(root: Path, faults: list[str], within: StrPath | None) -> Iterator[Path]:
    """Links are followed, but no folder is entered twice. A broken link is given, to fail when read."""
    pending, entered = [root], set()
    while pending:
        path = pending.pop()
        if not is_within(path, within):
            continue
        if not os.path.isdir(path):  # noqa: PTH112
            if os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113
                yield path
        elif (real := path.resolve()) not in entered:
            entered.add(real)
            try:
                with os.scandir(path) as scan:
                    names = sorted((entry.name for entry in scan), reverse=True)
            except OSError as error:
                faults.append(f"{path}: {error.strerror}")
            else:
                pending += [path / name for name in names if not name.startswith(".")]


def _parts_of_standoff(formats: dict[Path, Format | None]) -> set[Path | None]:
    """The files that are read as part of a stand-off file, and are no documents themselves."""
    parts: set[Path | None] = set()
    for path, own in formats.items():
        if own and own.name == "conll16":
            if path.name not in PARSES.values():
                parts.update(path.absolute().with_name(name) for name in PARSES.values())
            if path.name in PARSES:  # the same relations again
                parts.add(path.absolute().with_name("relations-no-senses.json"))
            parts.update(path.absolute().with_name("raw").glob("*"))
        elif own and own.name in STANDOFF:
            parts.add(find_raw(path))
    return parts
