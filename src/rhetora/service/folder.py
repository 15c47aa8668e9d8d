"""The served folder: its files, where the corrections of each go, and saving them."""

import json
import os
import re
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Any

from rhetora.core.corrections import CORRECTED, META_KEY
from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.core.files import StrPath, atomic, is_within, read_bytes, require_path
from rhetora.formats import dumps, find_files
from rhetora.formats.folders import format_among_others
from rhetora.formats.source import ReadOptions, Source
from rhetora.service.answers import ConflictError, NotServedError

UNSAVED = "unsaved"  # the version of a file that does not exist

_OF_ONE_AMONG_MANY = re.compile(rf"(.+)\.[0-9a-f]{{12}}{re.escape(CORRECTED)}")


@dataclass
class FolderEntry:
    """A file. `corrected` counts its corrected documents. `is_newer`: it changed after they were saved."""

    name: str
    corrected: int
    holds_many: bool = False
    is_newer: bool = False


def corrections_name(name: str, document: Document | None = None) -> str:
    """Where the corrections of a file go. One `document` among many is known by its text, as rows move."""
    if document is None:
        return name + CORRECTED
    return f"{name}.{_digest(document.text.encode(errors='surrogatepass'))[:12]}{CORRECTED}"


class Folder:
    """Names are relative to the folder, with `/`. None leads out of it, not even by a link, or is hidden."""

    def __init__(self, root: StrPath) -> None:
        require_path(root)
        self.root = Path(root).resolve()
        if not self.root.is_dir():
            raise InputError(f"{root}: not a folder; give the folder that holds it")
        self._saving = threading.Lock()

    def entries(self) -> list[FolderEntry]:
        """Every readable file in order. A file of corrections is listed only if its source is gone."""
        paths = {}
        try:
            for path in find_files(self.root, within=self.root):
                paths[path.relative_to(self.root).as_posix()] = path
        except InputError as error:  # subfolders that cannot be listed
            warn(str(error))
        owners = {name: owner for name in paths if (owner := _source_name(name, paths))}
        counts = Counter(owners.values())
        entries = []
        for name, path in paths.items():
            if name in owners:
                continue
            format = format_among_others(path)
            if (is_corrected := _record_state(path)) is not None:
                entries.append(FolderEntry(name, int(is_corrected)))
            else:
                saved = paths.get(corrections_name(name))
                is_newer = bool(saved and _changed_at(path) > _changed_at(saved))
                entries.append(FolderEntry(name, counts[name], bool(format and format.many), is_newer))
        return entries

    def source(self, name: str, options: ReadOptions) -> Source:
        """A file to read. Raises `NotServedError` unless it is one that a listing could hold."""
        path = self._path(name)
        if not (os.path.isfile(path) and (format := format_among_others(path)) and format.reader):  # noqa: PTH113
            raise NotServedError(f"{name}: no such document in the folder")
        return Source(str(path), options=replace(options, within=self.root))

    def size(self, name: str) -> int:
        return self._path(name).stat().st_size

    def is_record(self, name: str) -> bool:
        """Whether a file is one document in Rhetora's own JSON, which is corrected in place."""
        return _record_state(self._path(name)) is not None

    def has(self, name: str) -> bool:
        return os.path.isfile(self._path(name))  # noqa: PTH113

    def load(self, name: str) -> tuple[Source | None, str]:
        """A file's present content, if it exists, and the version of that very content."""
        if not self.has(name):
            return None, UNSAVED
        content = read_bytes(self._path(name))
        return Source(name, content), _digest(content)

    def save(self, name: str, document: Document, version: str | None) -> str:
        """Write a document over `version` of a file, whole or not at all, and return the new version.

        Raises `ConflictError` if the file has another version, or is neither a record nor one of corrections.
        """
        content = dumps(document, "json").encode()
        with self._saving:
            if not (name.endswith(CORRECTED) or self.is_record(name)):
                raise ConflictError(f"{name} is not, or is no longer, a document in Rhetora's JSON")
            try:
                with atomic(self._path(name).resolve()) as scratch:
                    with scratch.open("wb") as file:
                        file.write(content)
                        file.flush()
                        os.fsync(file.fileno())
                    present = self.load(name)[1]  # last, to leave another program the least time
                    if present != version:
                        change = "removed" if present == UNSAVED else "changed"
                        raise ConflictError(f"{name} was {change} elsewhere after you opened it", present)
            except OSError as error:
                raise InputError(f"{name}: {error.strerror}") from error
        return _digest(content)

    def _path(self, name: str) -> Path:
        """The name is judged before the disk is asked, since on Windows it could be another machine's."""
        as_on_windows = PureWindowsPath(name)
        is_plain = not (Path(name).anchor or any(part.startswith(".") for part in as_on_windows.parts))
        if not (is_plain and name and "\0" not in name and is_within(self.root / name, self.root)):
            raise NotServedError(f"{name}: no such document in the folder")
        return self.root / name


def _source_name(name: str, paths: dict[str, Path]) -> str | None:
    """The file whose corrections these are, if it is there."""
    if not name.endswith(CORRECTED):
        return None
    among_many = _OF_ONE_AMONG_MANY.fullmatch(name)
    source = among_many[1] if among_many else name.removesuffix(CORRECTED)
    if source not in paths or _record_state(paths[source]) is not None:
        return None
    format = format_among_others(paths[source])
    return source if format and format.many == bool(among_many) else None


def _changed_at(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _record_state(path: Path) -> bool | None:
    """Whether a file that is one record of format 1 has been corrected. None for any other file."""
    with suppress(OSError):
        if path.suffix.lower() == ".json":
            status = path.stat()
            return _read_state(path, (status.st_mtime_ns, status.st_size, status.st_ino))
    return None


@lru_cache(100_000)
def _read_state(path: Path, version: tuple[int, ...]) -> bool | None:
    with suppress(ValueError, RecursionError):
        record: Any = json.loads(read_bytes(path))
        if isinstance(record, dict) and record.get("format") == 1:
            meta = record.get("meta")
            return isinstance(meta, dict) and isinstance(meta.get(META_KEY), dict)
    return None


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
