"""From files, folders, globs and standard input to documents, for the library and the command alike."""

import glob
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import cast

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.formats.folders import find_files
from rhetora.formats.items import Item, Pause, failure, items_of
from rhetora.formats.registry import input_format
from rhetora.formats.source import ReadOptions, Source


class Inputs:
    """Files, folders, globs and `-`, in the order given. They are listed once, before any is read.

    A file that a folder or glob finds is left out if it `is_output`.
    `size` is the number of bytes to read, or None if there is a pipe; `position` counts those dealt with.
    """

    def __init__(
        self,
        names: Iterable[StrPath],
        options: ReadOptions | None = None,
        *,
        is_output: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        self._options = options or ReadOptions()
        if self._options.format:
            input_format("", self._options.format)
        self._is_output = is_output
        self._entries = [entry for name in names for entry in self._listed(os.fspath(name))]
        sizes = [_size(entry) for entry in self._entries if isinstance(entry, str)]
        self.size = None if None in sizes else sum(filter(None, sizes))
        self.position = 0

    def __iter__(self) -> Iterator[Item | Pause]:
        for entry in self._entries:
            if isinstance(entry, Item):
                yield entry
            elif entry == "-":
                yield from items_of(
                    Source("stdin", None, self._options, cast(BufferedReader, sys.stdin.buffer))
                )
            elif (size := _size(entry)) is None:  # a pipe, such as <(zcat corpus.gz)
                with Path(entry).open("rb") as pipe:
                    yield from items_of(Source(entry, None, self._options, pipe))
            else:
                source, start = Source(entry, None, self._options), self.position
                for item in items_of(source):
                    self.position = start + (source.position or size)
                    yield item
                self.position = start + size

    def documents(self) -> Iterator[Document]:
        """Lazily, each document. Raises an `InputError` at the first that cannot be read."""
        return (item.load() for item in self if isinstance(item, Item))

    def _listed(self, name: str) -> list[str | Item]:
        """The files that a name stands for, and then the folders that could not be listed."""
        if not name:
            return [failure(name, InputError("an input has an empty name"))]
        if name != "-" and os.path.isdir(name):  # noqa: PTH112
            matches, fault = (
                [Path(name)],
                "holds no file of a known format; --from names the format of others",
            )
        elif os.path.lexists(name) or glob.escape(name) == name:
            return [name]
        else:
            matches, fault = sorted(map(Path, glob.glob(name, recursive=True))), "matches no file"  # noqa: PTH207
            if "**" in name:  # the pattern itself descends into folders
                matches = [match for match in matches if not match.is_dir()]
        found: list[str | Item] = []
        faults = []
        for match in matches:
            try:
                for path in find_files(match, self._options.format) if match.is_dir() else [match]:
                    if not self._is_output(path):
                        found.append(str(path))
            except InputError as error:
                faults.append(failure(name, error))
        return [*found, *faults] or [failure(name, InputError(f"{name}: {fault}"))]


def _size(name: str) -> int | None:
    """None for a pipe. A fault is reported in its turn, when the file is read."""
    if name != "-" and os.path.isfile(name):  # noqa: PTH113
        return Path(name).stat().st_size
    return None if name == "-" or os.path.exists(name) else 0  # noqa: PTH110
