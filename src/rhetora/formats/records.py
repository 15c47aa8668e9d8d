"""Reading JSON records. Lines are streamed undecoded; a list, or a record over many lines, is read whole."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import msgspec

from rhetora.core import files
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import MAX_FILE_BYTES
from rhetora.core.record import from_record
from rhetora.formats.columns import SAMPLE_ROWS, Columns, choose_columns
from rhetora.formats.items import Item, Pause, failure, mark
from rhetora.formats.lines import split_lines
from rhetora.formats.source import Source

# First lines which show that JSON is not in lines. In a .jsonl file, an unfinished record is just a bad line.
_OPENS_A_LIST_OR_OBJECT = re.compile(rb"\s*(\{\s*$|\[\s*(\]?\s*$|\{))")
_IS_NOT_A_RECORD = re.compile(rb"\s*(\[|\{(?!.*\}\s*$))")


class _Entry(NamedTuple):
    """A record as it was `written` on a line, or its `value` where the file was read whole."""

    where: str
    number: int
    written: bytes
    value: list[Any] | None = None

    def record(self, encoding: str | None) -> Any:
        return self.value[0] if self.value else parse_json(self.written, self.where, encoding)

    def given_id(self, columns: Columns | None, encoding: str | None) -> str | int | None:
        """Found without decoding the rest of a plain line, which is a worker's job."""
        key = columns.id if columns else "id"
        if key is None:
            return None
        if encoding is None:
            with suppress(ValueError, RecursionError, msgspec.DecodeError):
                fields = msgspec.json.decode(self.written, type=dict[str, msgspec.Raw])
                return msgspec.json.decode(fields.get(key, b"null"), type=str | int | None, strict=False)
        with suppress(InputError, AttributeError, msgspec.ValidationError):  # the record fails in its turn
            return msgspec.convert(self.record(encoding).get(key), str | int | None, strict=False)
        return None


def read(source: Source) -> Iterator[Item | Pause]:
    if codecs.lookup(source.options.encoding or "utf-8").name.startswith(("utf-16", "utf-32")):
        as_split = replace(source.options, encoding="utf-8")  # `split_lines` converts them
        source = replace(source, options=as_split)
    with source.open() as stream:
        entries = _entries(source, split_lines(stream, live=source.pipe is not None))
        first: list[_Entry | Item | Pause] = []
        is_known = False
        for entry in entries:
            first.append(entry)
            if is_known := _needs_no_choice(entry, source):
                break
            if len(first) >= SAMPLE_ROWS or (isinstance(entry, Pause) and _sample(first, source)):
                break
        rows = [] if is_known else _sample(first, source)
        columns = choose_columns(rows, source) if rows else None
        for entry in chain(first, entries):
            if isinstance(entry, _Entry):
                where, number, written, _ = entry
                is_parse = b'"nodes"' in written  # which is about eight times as long as its text
                size = len(written) // 8 if is_parse else len(written)
                document = partial(_document, entry, columns, source.options.encoding)
                given_id = entry.given_id(columns, source.options.encoding)
                entry = Item(where, f"{source.id}-{number}", size, written, document, given_id=given_id)
            yield entry


def _entries(source: Source, lines: Iterator[bytes | Pause | None]) -> Iterator[_Entry | Item | Pause]:
    named_as_lines = source.suffix in (".jsonl", ".ndjson")
    opening = _OPENS_A_LIST_OR_OBJECT if named_as_lines else _IS_NOT_A_RECORD
    number, first = 0, True
    for line in lines:
        if isinstance(line, Pause):
            yield line
            continue
        number += 1
        if line is None:
            error = source.error(f"longer than the limit of {MAX_FILE_BYTES:,} bytes", number)
            yield failure(source.where(number), error)
        elif not line.strip():
            continue
        elif first and opening.match(line):
            yield from _whole(source, [b""] * (number - 1) + [line], lines)
        else:
            yield _Entry(source.where(number), number, line)
        first = False


def _sample(entries: Sequence[object], source: Source) -> list[dict[str, Any]]:
    """The records among the entries, without those that fail when their turn comes."""
    records = []
    for entry in entries:
        with suppress(InputError):
            records.append(entry.record(source.options.encoding) if isinstance(entry, _Entry) else None)
    return [record for record in records if isinstance(record, dict) and not _is_failure(record)]


def _is_failure(record: dict[str, Any]) -> bool:
    """Whether a record is what a run wrote in the place of a bad document."""
    return "error" in record and record.keys() <= {"id", "file", "error"}


def _needs_no_choice(entry: object, source: Source) -> bool:
    """Whether the record is a stored document, or has Rhetora's own fields while no option names others."""
    named = source.options.text_column or source.options.id_column
    return any(
        _is_stored(record) or (not named and record.keys() & {"text", "sentences", "edus"})
        for record in _sample([entry], source)
    )


def _is_stored(record: dict[str, Any]) -> bool:
    return type(record.get("format")) is int


def parse_json(line: bytes, where: str, encoding: str | None = None) -> Any:
    """The value on one line. An `InputError` starts with `where`."""
    text = files.decode(line, where, encoding)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{where}: not valid JSON: {error.msg} (column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{where}: JSON that is nested too deeply or has too long a number") from error


def _whole(source: Source, lines: list[bytes], rest: Iterator[bytes | Pause | None]) -> Iterator[_Entry]:
    size = 0
    for line in rest:
        if isinstance(line, Pause):
            continue
        if line is None or (size := size + len(line)) > MAX_FILE_BYTES:
            raise source.error(f"over {MAX_FILE_BYTES:,} bytes, which only JSON lines may be")
        lines.append(line)
    text = files.decode(b"\n".join(lines), source.name, source.options.encoding)
    for number, (where, record) in enumerate(_values(text, source), 1):
        yield _Entry(where, number, mark(record), [record])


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
            yield source.where(line), value
        line += text.count("\n", start.start(), position)


def _document(entry: _Entry, columns: Columns | None, encoding: str | None) -> Document:
    record, where = entry.record(encoding), entry.where
    if not isinstance(record, dict):
        return from_record(record, where)
    if _is_failure(record):
        raise InputError(f"{where}: failed in an earlier run: {record['error']}")
    if columns is None or _is_stored(record):
        return from_record(record, where)
    if not isinstance(record.get(columns.text), str):
        raise InputError(f'{where}: "{columns.text}" is missing, or is no text')
    others = {key: value for key, value in record.items() if key not in columns}
    document = from_record(others | {"text": record[columns.text], "id": record.get(columns.id)}, where)
    document.meta |= {key: others[key] for key in ("id", "text") if key in others}
    return document
