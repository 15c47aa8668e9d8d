"""What every reader is handed, and how readers and writers report what they repair or lose."""

import io
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from rhetora.core import files
from rhetora.core.errors import InputError, RhetoraWarning


@dataclass
class Source:
    """A file to read or, with `content`, bytes from elsewhere. `name` is what messages call it.

    `for_parsing` leaves out a DISRPT file's labels, which are what the parser has to find.
    """

    name: str
    content: bytes | None = None
    strict: bool = False
    for_parsing: bool = False

    @property
    def path(self) -> Path | None:
        return Path(self.name) if self.content is None else None

    @property
    def id(self) -> str:
        return Path(self.name).stem

    @cached_property
    def data(self) -> bytes:
        return files.read_bytes(self.name) if self.content is None else self.content

    @cached_property
    def text(self) -> str:
        return files.decode(self.data, self.name)

    def lines(self) -> list[str]:
        """The lines without their endings. Unlike `splitlines`, no other character ends one."""
        return self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def open(self) -> BinaryIO:
        try:
            return Path(self.name).open("rb") if self.content is None else io.BytesIO(self.content)
        except OSError as error:
            raise self.error(str(error.strerror)) from error

    def place(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def error(self, fault: str, line: int | None = None) -> InputError:
        return InputError(f"{self.place(line)}: {fault}")

    def repair(self, fault: str, remedy: str, line: int | None = None) -> None:
        """Warn of a fault and its remedy or, in strict mode, refuse the file."""
        if self.strict:
            raise self.error(f"{fault} (refused in strict mode)", line)
        warnings.warn(f"{self.place(line)}: {fault}; {remedy}", RhetoraWarning, stacklevel=2)
