"""From the rows of a table to one document for each, whatever file they come from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import chain, islice
from math import isfinite
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Origin, Place
from rhetora.formats.columns import SAMPLE_ROWS, Columns, choose_columns
from rhetora.formats.documents.blocks import squeezed
from rhetora.formats.items import Item, failure, mark
from rhetora.formats.source import Source

MOST_TITLE_ROWS = 20

_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
_YEAR = re.compile(r"(?:19|20)\d\d")

SheetRow = tuple[int, Sequence[Any] | InputError]  # the number that a spreadsheet shows, and the cells


def sheet_items(
    rows: Iterable[SheetRow], source: Source, extra: dict[str, Any] | None = None
) -> Iterator[Item]:
    """The documents of a table that has its header among its first rows. `extra` is added to their `meta`.

    Raises `InputError` if the table is empty, or if its column of texts cannot be told.
    """
    filled = (row for row in rows if isinstance(row[1], InputError) or any(map(_is_filled, row[1])))
    first = list(islice(filled, SAMPLE_ROWS))
    sample = [(number, cells) for number, cells in first if not isinstance(cells, InputError)]
    faults = (cells for _, cells in first if isinstance(cells, InputError))
    if not sample:
        raise next(faults, source.error("has no rows"))
    header_row, header = _header(sample, source)
    below = [cells for number, cells in sample if number > header_row]
    names = _names(header, below)
    if not below:
        raise next(faults, source.error("has a header, but no rows under it"))
    columns = choose_columns([_record(names, cells) for cells in below], source)
    for number, cells in chain(first, filled):
        if number <= header_row or cells == header:
            continue
        if not isinstance(cells, InputError) and any(map(_is_filled, cells[len(names) :])):
            fault = (
                f"has more cells than the header's {len(names)}; a text that holds the separator needs quotes"
            )
            cells = InputError(f"{source.name}, row {number}: {fault}")
        if isinstance(cells, InputError):
            yield failure(f"{source.name}, row {number}", cells)
        else:
            yield row_item(number, _record(names, cells) | (extra or {}), columns, source)


def row_item(number: int, record: dict[str, Any], columns: Columns, source: Source) -> Item:
    """The document for one row, with its other cells as `meta`."""
    meta = {name: _plain(value) for name, value in record.items() if name not in columns}
    text, id = _plain(record[columns.text]), _plain(record[columns.id]) if columns.id else None
    text = "" if text is None else str(text)
    name = f"{source.id}-{number}"
    id = name if id in (None, "") else id if type(id) is int else str(id).strip()
    document = Document(
        text, id=id, meta=meta, origins=[Origin(0, len(text), text, Place(row=number))] if text else []
    )
    return Item(f"{source.name}, row {number}", name, len(text), mark(id, text, meta), document)


def _plain(value: Any) -> Any:
    """A cell as JSON can hold it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else None
    if isinstance(value, date | time):
        is_day = isinstance(value, datetime) and value.time() == time() and value.tzinfo is None
        return value.isoformat()[: 10 if is_day else None]
    if isinstance(value, dict):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _header(sample: list[tuple[int, Sequence[Any]]], source: Source) -> tuple[int, Sequence[Any]]:
    """The header's row number and cells. Titles may stand over it; a table without one has an empty one."""
    wanted = (source.options.text_column or "text").strip().casefold()
    widths = Counter(sum(map(_is_filled, cells)) for _, cells in sample)
    usual = max(widths, key=lambda width: (widths[width], width))
    for number, cells in sample[:MOST_TITLE_ROWS]:
        words = [str(cell).strip() for cell in cells if _is_filled(cell)]
        is_named = wanted in map(str.casefold, words) and len(words) >= min(usual, 2)
        is_wide = len(words) >= usual or (
            len(words) >= max(usual - 1, 2)
            and not words[0].endswith(":")
            and not any(map(_NUMBER.fullmatch, words))
        )
        if is_named or (is_wide and not any(map(_is_value, words))):
            return number, cells
        if is_wide:
            break
    source.repair("no row names the columns", "they are called A, B and so on")
    return 0, [None] * max(len(cells) for _, cells in sample)


def _is_value(word: str) -> bool:
    """Whether a cell cannot be a column's name. A survey's question can."""
    is_sentence = (
        word.endswith((".", "!", "。")) and len(word) > 20 and not re.match(r"Please|\w+ your?\b|.*\?", word)
    )
    return is_sentence or (_NUMBER.fullmatch(word) is not None and not _YEAR.fullmatch(word))


def _names(header: Sequence[Any], below: list[Sequence[Any]]) -> list[str | None]:
    """A distinct name for each column, by its letter if it has none, and None for one that is empty."""
    names: list[str | None] = []
    seen: Counter[str] = Counter()
    for index, cell in enumerate(header):
        if _is_filled(cell):
            name = squeezed(str(_plain(cell)))
        elif any(index < len(cells) and _is_filled(cells[index]) for cells in below):
            name = _letters(index)
        else:
            names.append(None)
            continue
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _letters(index: int) -> str:
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _record(names: list[str | None], cells: Sequence[Any]) -> dict[str, Any]:
    padded = chain(cells, [None] * (len(names) - len(cells)))
    return {
        name or _letters(index): cell
        for index, (name, cell) in enumerate(zip(names, padded, strict=False))
        if name or _is_filled(cell)
    }
