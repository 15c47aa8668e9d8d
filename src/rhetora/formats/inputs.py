"""From files, folders, globs and standard input to documents, for the library and the command alike."""

import glob
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from itertools import chain, dropwhile, islice, takewhile
from pathlib import Path
from typing import cast

from rhetora.core.document import Document
from rhetora.core.errors import InputError, on_warning, some_of, warn
from rhetora.core.files import StrPath
from rhetora.formats.copies import annotated_texts, own_outputs
from rhetora.formats.folders import find_files
from rhetora.formats.ids import distinct_ids, with_unique_ids
from rhetora.formats.items import Item, Pause, failure, items_of
from rhetora.formats.registry import input_format
from rhetora.formats.source import ReadOptions, Source

SAMPLED_RECORDS = 200
NAMED_FILES = 50

Items = Iterator[Item | Pause]


class Inputs:
    """Files, folders, globs and `-`, in the order given. They are listed once, and can be read once.

    A file that a folder or glob finds is left out, with a warning, if it `is_output` or is a second copy.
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
        self.size: int | None = 0
        self.position = 0
        self._entries = [entry for name in names for entry in self._listed(os.fspath(name))]
        files = [entry for entry in self._entries if isinstance(entry, Path)]
        self._ids = distinct_ids(files)
        self._sizes = {file: _size(file) for file in files}
        if self.size is not None:
            self.size = sum(self._sizes[file] for file in files)

    def __iter__(self) -> Items:
        return with_unique_ids(self._items())

    def _items(self) -> Items:
        for entry in self._entries:
            if not isinstance(entry, Path):
                yield from entry
                continue
            source = Source(str(entry), None, self._options, id=self._ids.get(entry, ""))
            start, size = self.position, self._sizes[entry]
            for item in items_of(source):
                self.position = start + (source.position or size)
                yield item
            self.position = start + size

    def documents(self) -> Iterator[Document]:
        """Lazily, each document. Raises an `InputError` at the first that cannot be read."""
        return (item.load() for item in self if isinstance(item, Item))

    def fields(self) -> list[str]:
        """The names in `meta` of the first records and rows of each input. Call it before reading."""
        chosen = [index for index, entry in enumerate(self._entries) if self._has_records(entry)]
        count = max(1, SAMPLED_RECORDS // max(1, len(chosen)))
        names: dict[str, None] = {}
        for index in chosen[:SAMPLED_RECORDS]:
            entry = self._entries[index]
            if isinstance(entry, Path):
                with on_warning(lambda warning: None):  # they come again in their turn
                    first = list(islice(items_of(Source(str(entry), None, self._options)), count))
            else:
                started = dropwhile(lambda item: isinstance(item, Pause), entry)
                first = list(islice(takewhile(lambda item: isinstance(item, Item), started), count))
                self._entries[index] = chain(first, [Pause()], entry)  # the pause may have been taken
            for item in first:
                with suppress(InputError):
                    names |= dict.fromkeys(item.read().meta if isinstance(item, Item) else ())
        return list(names)

    def _has_records(self, entry: Path | Items) -> bool:
        if not isinstance(entry, Path):
            return True
        with suppress(InputError):
            format = input_format(entry, self._options.format)
            return format.name == "json" or (format.many and not format.annotated)
        return False

    def _listed(self, name: str) -> Sequence[Path | Items]:
        """The files that a name stands for, and then the folders that could not be listed."""
        if not name:
            return [_failed(name, "an input has an empty name")]
        if name != "-" and os.path.isdir(name):  # noqa: PTH112
            return self._found(
                name, [Path(name)], "holds no file of a known format; --from names the format of others"
            )
        if name == "-" or (os.path.exists(name) and not os.path.isfile(name)):  # noqa: PTH110, PTH113
            self.size = None
            return [self._piped(name)]
        if os.path.lexists(name) or glob.escape(name) == name:
            return [Path(name)]
        matches = sorted(map(Path, glob.glob(name, recursive=True)))  # noqa: PTH207
        if "**" in name:  # the pattern itself descends into folders
            matches = [match for match in matches if not match.is_dir()]
        return self._found(name, matches, "matches no file")

    def _piped(self, name: str) -> Items:
        """Standard input, or a pipe such as <(zcat corpus.gz)."""
        if name == "-":
            yield from items_of(Source("stdin", None, self._options, cast(BufferedReader, sys.stdin.buffer)))
        else:
            with Path(name).open("rb") as pipe:
                yield from items_of(Source(name, None, self._options, pipe))

    def _found(self, name: str, matches: list[Path], fault_if_empty: str) -> Sequence[Path | Items]:
        files: list[Path] = []
        unknown: list[Path] = []
        faults = []
        for match in matches:
            if not match.is_dir():
                files.append(match)
                continue
            try:
                for file in find_files(match, self._options.format, unread=unknown.append):
                    files.append(file)  # those found before a fault are kept
            except InputError as error:
                faults.append(_failed(name, str(error)))
        total = len(files) + len(unknown)
        if files:
            reason = "in another format" if self._options.format else "in no known format"
            _name_unread(name, unknown, total, reason)
        for find, reason in (
            (lambda files: filter(self._is_output, files), "where the output goes"),
            (own_outputs, "Rhetora's own output"),
            (annotated_texts, "a text that an annotated file of the same name holds"),
        ):
            left_out = set(find(files))
            _name_unread(name, [file for file in files if file in left_out], total, reason)
            files = [file for file in files if file not in left_out]
        return [*files, *faults] or [_failed(name, f"{name}: {fault_if_empty}")]


def _name_unread(name: str, files: list[Path], total: int, reason: str) -> None:
    if files:
        names = [file.relative_to(name) if file.is_relative_to(name) else file for file in files]
        warn(f"{name}: {len(files):,} of {total:,} files not read ({reason}): {some_of(names, NAMED_FILES)}")


def _failed(name: str, message: str) -> Items:
    return iter([failure(name, InputError(message))])


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:  # it is reported in its turn, when the file is read
        return 0
