"""Stretches of a document's text. Offsets count code points in the text as given, end exclusive."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Span:
    """`source[start:end]`, where `source` is the whole text of the document."""

    start: int
    end: int
    source: str = field(compare=False)

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.start}, {self.end}, {self.text!r})"

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Paragraph(Span):
    """A block of prose, with its markup. `level` is a heading's rank or an item's nesting, from 1."""

    kind: Literal["text", "heading", "item"] = "text"
    level: int = 0


@dataclass(slots=True, unsafe_hash=True, repr=False)
class NonProse(Span):
    """A block that belongs to no EDU. `kind` says what it is, such as `code`, `table` or `rule`."""

    kind: str


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Token(Span):
    """A word as an input file cut it. `lines` holds its CoNLL-U row, with the comments and multiword row
    before it and the empty nodes after it, so that the file can be written back with new labels."""

    lines: str = ""


class Spans(tuple[Span, ...]):
    """The pieces, in order, of something that may be interrupted: a connective, an argument or a signal."""

    __slots__ = ()

    @property
    def start(self) -> int | None:
        return self[0].start if self else None

    @property
    def end(self) -> int | None:
        return self[-1].end if self else None

    @property
    def text(self) -> str:
        """The pieces' text, with ` … ` at each gap."""
        return " … ".join(piece.text for piece in self)

    def __str__(self) -> str:
        return self.text
