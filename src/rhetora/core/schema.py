"""The shape of a stored document, format 1: what is checked on reading, written, and given as JSON Schema.

A field that is at its default is not written. One whose default is `UNSET` is always written.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from rhetora.core.spans import Range
from rhetora.core.tree import Role

FORMAT = 1

_Derived = Annotated[
    Any, Meta(description="Derived from `origins`; ignored on reading.", extra_json_schema={"type": "number"})
]


class _Record(Struct, omit_defaults=True):
    pass


class _Placed(_Record, kw_only=True):
    page: _Derived = None
    last_page: _Derived = None
    row: _Derived = None
    start_time: _Derived = None
    end_time: _Derived = None


class SpanRecord(_Placed):
    """A stretch of `text`, in code points, end exclusive."""

    start: int
    end: int


class ParagraphRecord(SpanRecord):
    """A block of prose. `level` is a heading's rank or an item's nesting, from 1."""

    kind: Literal["text", "heading", "item"] | UnsetType = UNSET
    level: int | None = None


class NonProseRecord(SpanRecord):
    """A block in no EDU, such as code or a table."""

    kind: str


class TokenRecord(_Record):
    """A word as a file cut it, with its rows in a CoNLL-U file."""

    start: int
    end: int
    lines: str | None = None


class OriginRecord(_Record):
    """A stretch that came from one page, cue or row. Pages and rows count from 1, and times are seconds."""

    start: int
    end: int
    page: int | None = None
    last_page: int | None = None
    row: int | None = None
    start_time: float | None = None
    end_time: float | None = None


PieceRecord = SpanRecord | Range
UnitRecord = SpanRecord | Range | str
BinaryNode = tuple[int, int, int, Literal["NS", "SN", "NN"], Annotated[str, Meta(min_length=1)]]


class NodeRecord(_Record, kw_only=True):
    """A range of EDUs, end exclusive. `parent` is an index into `nodes`."""

    edus: Range
    parent: int | UnsetType | None = UNSET
    role: Role
    relation: str | UnsetType | None = UNSET
    confidence: float | None = None
    added: bool = False


class RelationRecord(_Placed, kw_only=True):
    """A PDTB-style relation. Without a `type`, it is explicit if it has a connective and else implicit."""

    type: str | None = None
    sense: str | UnsetType | None = UNSET
    confidence: float | None = None
    connective: list[PieceRecord] | None = None
    arg1: list[PieceRecord]
    arg2: list[PieceRecord]
    inserted_connective: str | None = None
    other_senses: list[str] | None = None
    details: dict[str, str | list[PieceRecord] | None] | None = None


class EdgeRecord(_Record):
    """A relation outside the tree, between two indices into `nodes`."""

    source: int
    target: int
    relation: str


class SignalRecord(_Record):
    """The words that signal the relation of a `node` or of a secondary `edge`, by index."""

    type: str
    subtype: str
    spans: list[PieceRecord] | None = None
    node: int | None = None
    edge: int | None = None
    status: str | None = None


class RelationTypeRecord(_Record):
    """A relation that the header of a tree file declares."""

    name: str
    type: Literal["rst", "multinuc"]


class CorrectionsRecord(_Record, forbid_unknown_fields=True):
    """What a new parse must keep. A node is [start, middle, end, nuclearity, relation], in offsets.

    A number in `relations` is an index into the document's relations.
    """

    starts: list[int] = []
    joins: list[int] = []
    nodes: list[BinaryNode] = []
    relations: list[RelationRecord | int] = []
    removed: list[RelationRecord] = []


class DocumentRecord(_Record, kw_only=True):
    """A text and its discourse structure. `nodes` is in pre-order, leaves included."""

    format: Literal[1] | UnsetType = UNSET
    id: str | int | UnsetType | None = UNSET
    source: str | None = None
    language: str | UnsetType | None = UNSET
    model: str | UnsetType | None = UNSET
    text: str
    sentences: list[UnitRecord] | UnsetType = UNSET
    edus: list[UnitRecord] | UnsetType = UNSET
    nodes: list[NodeRecord | BinaryNode] | UnsetType = UNSET
    relations: list[RelationRecord] | UnsetType = UNSET
    sentence_starts: list[int] = []
    paragraphs: list[ParagraphRecord] = []
    non_prose: list[NonProseRecord] = []
    markdown: bool | None = None
    tokens: list[TokenRecord] = []
    origins: list[OriginRecord] = []
    secondary_edges: list[EdgeRecord] = []
    signals: list[SignalRecord] = []
    relation_types: list[RelationTypeRecord] = []
    signal_types: dict[str, list[str]] = {}
    meta: dict[Any, Any] = {}


def json_schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of a stored document."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(DocumentRecord)}
