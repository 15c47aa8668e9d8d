"""Rhetora's own format: one JSON record for each document."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from rhetora.core import files
from rhetora.core.document import Document, Relation
from rhetora.core.errors import InputError
from rhetora.core.record import FORMAT, from_record
from rhetora.core.spans import Span, Spans
from rhetora.core.tree import Node, Signal, Tree
from rhetora.formats.source import Source

__all__ = ["dumps", "from_record", "parse_json", "read", "records", "to_line", "to_record"]

# Lone surrogates cannot be encoded, and some programs end a line at the others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ONE_RECORD = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{.*\}\s*")


def to_record(document: Document) -> dict[str, Any]:
    """The document as plain data, in format 1. Optional keys that are empty are left out."""
    record: dict[str, Any] = {
        "format": FORMAT,
        "id": document.id,
        "language": document.language,
        "model": document.model,
        "text": document.text,
        "sentences": [{"start": span.start, "end": span.end} for span in document.sentences],
        "edus": [{"start": span.start, "end": span.end} for span in document.edus],
        "nodes": [_node(node) for node in document.tree or ()],
        "relations": [_relation(relation) for relation in document.relations],
    }
    optional = {
        "paragraphs": [_span(span, kind=span.kind, level=span.level) for span in document.paragraphs],
        "non_prose": [_span(span, kind=span.kind) for span in document.non_prose],
        "tokens": [_span(span, lines=span.lines) for span in document.tokens],
        **(_tree_layers(document.tree) if document.tree else {}),
        "meta": document.meta,
    }
    return record | _filled(optional)


def dumps(document: Document) -> str:
    """One line, with its newline."""
    try:
        return to_line(to_record(document))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{document.id or 'document'}: cannot be written as JSON: {error}") from error


def to_line(value: Any) -> str:
    """Any plain data as one line of JSON, with its newline, that is safe to print and to encode."""
    line = json.dumps(value, ensure_ascii=False, check_circular=False, default=_plain)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def read(source: Source) -> Iterator[Document]:
    for place, record in records(source):
        yield from_record(record, place)


def records(source: Source) -> Iterator[tuple[str, Any]]:
    """Each record with its place. Lines are read lazily; one object or list over many lines is read whole."""
    try:
        with source.open() as raw:
            stream = gzip.GzipFile(fileobj=raw) if source.name.lower().endswith(".gz") else raw
            lines = enumerate(iter(lambda: stream.readline(files.MAX_FILE_BYTES + 1), b""), 1)
            filled = ((number, line) for number, line in lines if line.strip())
            number, first = next(filled, (0, b""))
            if _ONE_RECORD.fullmatch(first):
                for number, line in chain([(number, first)], filled):  # noqa: B020
                    yield source.place(number), parse_json(line, source.place(number))
            elif first:
                whole = b"\n" * (number - 1) + first + stream.read(files.MAX_FILE_BYTES)
                yield from _values(_decoded(whole, source.name), source)
    except (OSError, EOFError, zlib.error) as error:
        raise source.error(f"cannot be read: {error}") from error


def parse_json(line: bytes, place: str) -> Any:
    """The value on one line."""
    try:
        return json.loads(_decoded(line, place))
    except json.JSONDecodeError as error:
        raise InputError(f"{place}: not valid JSON: {error.msg} (column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{place}: JSON that is nested too deeply or has too long a number") from error


def _decoded(data: bytes, place: str) -> str:
    if len(data) > files.MAX_FILE_BYTES:
        raise InputError(f"{place}: larger than the limit of {files.MAX_FILE_BYTES:,} bytes")
    return files.decode(data, place)


def _values(text: str, source: Source) -> Iterator[tuple[str, Any]]:
    decoder, visible = json.JSONDecoder(), re.compile(r"\S")
    position, line = 0, 1
    while start := visible.search(text, position):
        line += text.count("\n", position, start.start())
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise source.error(f"not valid JSON: {error.msg} (column {error.colno})", error.lineno) from error
        except (RecursionError, ValueError) as error:
            raise source.error("JSON that is nested too deeply or has too long a number", line) from error
        if isinstance(value, list):
            yield from ((f"{source.name}, record {n}", record) for n, record in enumerate(value, 1))
        else:
            yield source.place(line), value
        line += text.count("\n", start.start(), position)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _span(span: Span, **attributes: Any) -> dict[str, Any]:
    return {"start": span.start, "end": span.end, **_filled(attributes)}


def _pairs(spans: Spans) -> list[list[int]]:
    return [[span.start, span.end] for span in spans]


def _node(node: Node) -> dict[str, Any]:
    record: dict[str, Any] = {
        "edus": list(node.edus),
        "parent": node.parent,
        "role": node.role,
        "relation": node.relation,
    }
    if node.confidence is not None:
        record["confidence"] = node.confidence
    if node.added:
        record["added"] = True
    return record


def _relation(relation: Relation) -> dict[str, Any]:
    record: dict[str, Any] = {"type": relation.type, "sense": relation.sense}
    if relation.confidence is not None:
        record["confidence"] = relation.confidence
    record["connective"] = _pairs(relation.connective)
    record["arg1"], record["arg2"] = _pairs(relation.arg1), _pairs(relation.arg2)
    if relation.inserted_connective is not None:
        record["inserted_connective"] = relation.inserted_connective
    if relation.other_senses:
        record["other_senses"] = list(relation.other_senses)
    if relation.details:
        record["details"] = {k: v if isinstance(v, str) else _pairs(v) for k, v in relation.details.items()}
    return record


def _signal(signal: Signal) -> dict[str, Any]:
    record = signal._asdict() | {"spans": _pairs(signal.spans)}
    return {key: value for key, value in record.items() if value is not None}


def _tree_layers(tree: Tree) -> dict[str, Any]:
    return {
        "secondary_edges": [edge._asdict() for edge in tree.secondary_edges],
        "signals": [_signal(signal) for signal in tree.signals],
        "relation_types": [{"name": name, "type": kind} for name, kind in tree.relation_types],
        "signal_types": tree.signal_types,
    }
