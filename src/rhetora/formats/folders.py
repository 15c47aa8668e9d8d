"""Finding the documents' files below a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.formats.pdtb.raw import ANNOTATION_FOLDERS, PARSES
from rhetora.formats.registry import STANDOFF, Format, by_extension, detect, input_format
from rhetora.formats.source import Source


def find_files(folder: StrPath, format: str | None = None) -> Iterator[Path]:
    """Lazily and in order, the readable files, without hidden ones and the raw text of stand-off files.

    With a `format`, those that have it, or every file if none does.
    Subfolders that cannot be listed raise one `InputError`, after every other file has been given.
    """
    extensions = input_format(folder, format).extensions if format else None
    found = False
    faults: list[str] = []
    for path, own in _walk(Path(folder), faults, with_raw=format == "text"):
        if own and own.reader and extensions in (None, own.extensions):
            found = True
            yield path
    if format and not found:
        yield from (path for path, _ in _walk(Path(folder), [], with_raw=False))
    if faults:
        raise InputError("; ".join(faults))


def _walk(root: Path, faults: list[str], *, with_raw: bool) -> Iterator[tuple[Path, Format | None]]:
    pending = [(root, iter(_entries(root, with_raw, faults)))]
    while pending:
        folder, entries = pending[-1]
        for name, is_folder in entries:
            if is_folder:
                pending.append((folder / name, iter(_entries(folder / name, with_raw, faults))))
                break
            yield folder / name, _format(folder / name)
        else:
            pending.pop()


def _format(path: Path) -> Format | None:
    try:
        return detect(Source(str(path)), among_others=True)
    except InputError:  # reading it gives the error again
        return by_extension(path)


def _entries(folder: Path, with_raw: bool, faults: list[str]) -> list[tuple[str, bool]]:
    """Each name, and whether it is a folder. Links to folders are not followed; broken links are listed."""
    try:
        with os.scandir(folder) as scan:
            entries = sorted(
                (entry.name, entry.is_dir(follow_symlinks=False))
                for entry in scan
                if not entry.name.startswith(".") and _is_listed(entry)
            )
    except OSError as error:
        faults.append(f"{folder}: {error.strerror}")
        return []
    parts = set() if with_raw else _parts_of_standoff(folder, [name for name, _ in entries])
    return [entry for entry in entries if entry[0] not in parts]


def _is_listed(entry: os.DirEntry[str]) -> bool:
    """What cannot be examined is listed, so that reading it gives the error."""
    try:
        return entry.is_file() or entry.is_dir(follow_symlinks=False) or not Path(entry).exists()
    except OSError:
        return True


def _parts_of_standoff(folder: Path, names: list[str]) -> set[str]:
    """The names in a folder that are read as part of a stand-off file, and are no documents themselves."""
    parts = set()
    for name in names:
        if name.lower() in ANNOTATION_FOLDERS and "raw" in names and (folder / name).is_dir():
            first = next((own for _, own in _walk(folder / name, [], with_raw=True) if own), None)
            parts |= {"raw"} if first and first.name in STANDOFF else set()
        elif (
            name.endswith((".pdtb", ".pipe", ".json"))
            and (own := by_extension(name))
            and own.name in STANDOFF
        ):
            parts |= {"raw", f"{Path(name).stem}.txt", *PARSES.values()}
    return parts
