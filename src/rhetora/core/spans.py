"""Stretches of a document's text. Offsets count code points in the text as given, end exclusive."""

from dataclasses import asdict, dataclass, field, fields, replace
from datetime import timedelta
from typing import Any, Literal

Range = tuple[int, int]
"""A start and an exclusive end: of characters, words or EDUs."""


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Span:
    """`source[start:end]`, where `source` is the whole text of the document."""

    start: int
    end: int
    source: str = field(compare=False)

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def to_dict(self) -> dict[str, Any]:
        """`start`, `end`, `text` and what else this kind of span knows."""
        own = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "source"}
        return own | {"text": self.text}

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


@dataclass(frozen=True, slots=True)
class Place:
    """Where some text stood in its file. What the format does not have is None.

    Pages and rows count from 1, and times are seconds. `last_page` is set only if it differs from `page`.
    """

    page: int | None = None
    last_page: int | None = None
    row: int | None = None
    start_time: float | None = None
    end_time: float | None = None

    def through(self, later: Place) -> Place:
        """The place that runs from this one to the end of a later one."""
        last_page = later.last_page or later.page
        return replace(self, last_page=None if last_page == self.page else last_page, end_time=later.end_time)

    def to_dict(self) -> dict[str, float]:
        """The fields that are known."""
        return {name: value for name, value in asdict(self).items() if value is not None}

    def __str__(self) -> str:
        if self.page is not None:
            return f"pp. {self.page}-{self.last_page}" if self.last_page else f"p. {self.page}"
        if self.start_time is not None and self.end_time is not None:
            return "-".join(str(timedelta(seconds=int(time))) for time in (self.start_time, self.end_time))
        return "" if self.row is None else f"row {self.row}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Origin(Span):
    """A stretch of the text that came from one page, cue or row."""

    place: Place

    def to_dict(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "text": self.text, **self.place.to_dict()}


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

    def to_dict(self) -> dict[str, Any]:
        return {"spans": [[piece.start, piece.end] for piece in self], "text": self.text}

    def __str__(self) -> str:
        return self.text
