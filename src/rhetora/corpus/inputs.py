"""The files that a command's inputs stand for, and which files are therefore never overwritten."""

import glob
import os
import stat
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from rhetora import formats
from rhetora.core.errors import InputError, RhetoraWarning
from rhetora.corpus.items import Item, failure
from rhetora.corpus.reading import Reader
from rhetora.corpus.workers import Pause

Identity = tuple[int, int]


class Inputs:
    """Files, folders, globs and `-`, in the order given.

    What a folder or glob finds leaves out the run's own `output`: that file, or everything in that folder.
    If the output folder is itself an input, only its files that end in `extension` are left out.
    `size` is the number of bytes to read, or None if a stream is among the inputs.
    """

    def __init__(
        self,
        names: Sequence[str],
        reader: Reader | None = None,
        *,
        output: Path | None = None,
        extension: str = "",
    ) -> None:
        self._names = names
        self._reader = reader or Reader()
        self._format = self._reader.format
        self._extension = extension
        self._output = identity(output) if output else stream_identity(sys.stdout)
        self._named: set[Identity | None] = set()
        self._found: set[Identity | None] = set()
        self.size: int | None = 0
        self._survey()

    @property
    def position(self) -> int:
        return self._reader.position

    def __iter__(self) -> Iterator[Item | Pause]:
        for name in self._names:
            if name == "-":
                yield from self._reader.stdin()
                continue
            try:
                for path in self._files(name):
                    yield from self._reader.file(path)
            except InputError as error:
                yield failure(name, str(error))

    def names(self, path: Path) -> bool:
        """Whether `path` was given as an input, under any name."""
        return identity(path) in self._named

    def holds(self, path: Path) -> bool:
        """Whether the existing file at `path` is an input, or lies where inputs are looked for."""
        if self.names(path) or identity(path) in self._found:
            return True
        if formats.detect(path) is None and not self._format:
            return False
        for parent in map(identity, path.resolve().parents):
            if parent in self._named:
                return True
            if parent == self._output:
                break
        return False

    def _survey(self) -> None:
        """Go over the files once before anything is written, for their size and to know which to protect."""
        self._named = {stream_identity(sys.stdin) if n == "-" else identity(n) for n in self._names} - {None}
        size, streams = 0, "-" in self._names
        for name in self._names:
            with suppress(InputError):  # faults are reported in their turn, when the inputs are read
                for path in self._files(name, surveying=True) if name != "-" else ():
                    with suppress(OSError):
                        status = path.stat()
                        size += status.st_size
                        streams |= not stat.S_ISREG(status.st_mode)
        self.size = None if streams else size

    def _files(self, name: str, *, surveying: bool = False) -> Iterator[Path]:
        path = Path(name)
        if identity(name) is None and glob.has_magic(name):
            matches = sorted(map(Path, glob.glob(name, recursive=True)))  # noqa: PTH207
            if "**" in name:  # the pattern itself descends into folders
                matches = [match for match in matches if not match.is_dir()]
            if surveying:
                self._found.update(filter(None, map(identity, matches)))
            fault = "matches no file"
        elif identity(name) and path.is_dir():
            matches, fault = [path], "holds no file of a known format; --from names the format of others"
        elif name:
            yield path
            return
        else:
            raise InputError("an input has an empty name")
        files = self._below(matches)
        empty = True
        for file in self._without_output(files, surveying):
            empty = False
            yield file
        if empty:
            raise InputError(f"{name}: {fault}")

    def _below(self, matches: list[Path]) -> Iterator[Path]:
        """A folder that cannot be listed is reported last, so that it keeps no other file from being read."""
        faults = []
        for match in matches:
            try:
                yield from formats.find_files(match, self._format) if match.is_dir() else [match]
            except InputError as error:
                faults.append(str(error))
        if faults:
            raise InputError("; ".join(faults))

    def _without_output(self, files: Iterator[Path], surveying: bool) -> Iterator[Path]:
        """`depth` is how far below the output folder a file's folder lies, unless it is an input by name."""
        folder, depth, warned = None, None, False
        for file in files:
            if surveying and file.is_symlink():
                self._found.update(filter(None, [identity(file)]))
            if file.parent != folder:
                folder = file.parent
                above = [identity(parent) for parent in (folder / "_").resolve().parents]
                depth = above.index(self._output) if self._output and self._output in above else None
                if depth is not None and self._named.intersection(above[:depth]):
                    depth = None
            if depth is None:
                if self._output is None or identity(file) != self._output:
                    yield file
            elif self._is_input_folder(above[depth:]):
                if depth or not self._extension or not file.name.endswith(self._extension):
                    yield file
                elif surveying and not warned:
                    warned = True
                    message = f"{folder}: its {self._extension} files are not read, as the output goes there"
                    warnings.warn(message, RhetoraWarning, stacklevel=2)

    def _is_input_folder(self, from_output_up: list[Identity | None]) -> bool:
        """Whether the output folder is a place for inputs, rather than a subfolder set aside within one."""
        return self._output in self._named or not self._named.intersection(from_output_up)


def identity(path: str | Path) -> Identity | None:
    """What tells an existing file from every other, through links and whatever the case of its name."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def stream_identity(stream: IO[Any]) -> Identity | None:
    """The identity of the regular file behind a redirected stream."""
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
