"""Which column of a table, or field of JSON records, holds the text, and which the id."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rhetora.core.errors import some_of
from rhetora.formats.source import Source

SAMPLE_ROWS = 100

_TEXT_NAMES = {"body", "content", "document", "article", "review", "comment", "message", "abstract"}
_PROSE_LENGTH = 15
_CLEARLY_LONGER = 4
_LISTED = 30


class Columns(NamedTuple):
    text: str
    id: str | None


def choose_columns(rows: Sequence[Mapping[str, Any]], source: Source) -> Columns:
    """The columns that the source's options name, in any case, or else the obvious ones in the first `rows`.

    The text is in the column called `text`, or in the only one with prose. Among several with prose it is in
    the one with a name such as `body`, if that is also the longest, or in one far longer than the rest.
    The id is in the column called `id`, if any. Otherwise an `InputError` lists the columns.
    """
    names = list(dict.fromkeys(name for row in rows for name in row))
    listed = some_of([repr(name) for name in names], _LISTED)

    def column(wanted: str | None, default: str) -> str | None:
        name = wanted or default
        alike = (own for own in names if own.strip().casefold() == name.strip().casefold())
        found = name if name in names else next(alike, None)
        if wanted and found is None:
            raise source.error(f"has no column {wanted!r}; its columns are {listed}")
        return found

    id = column(source.options.id_column, "id")
    text = column(source.options.text_column, "text") or _obvious(rows, [n for n in names if n != id])
    if text is None:
        raise source.error(f"name the column with the text by --text-column; its columns are {listed}")
    return Columns(text, id)


def _obvious(rows: Sequence[Mapping[str, Any]], names: list[str]) -> str | None:
    cells = {name: [row[name] for row in rows if isinstance(row.get(name), str)] for name in names}
    lengths = {name: sum(map(len, own)) for name, own in cells.items() if any(map(_is_prose, own))}
    if not lengths:
        named = [name for name in names if name.strip().casefold() in _TEXT_NAMES and cells[name]]
        return named[0] if len(named) == 1 else None
    longest, *others = sorted(lengths, key=lambda name: -lengths[name])
    if [name for name in lengths if name.strip().casefold() in _TEXT_NAMES] == [longest]:
        return longest
    return longest if all(lengths[longest] >= _CLEARLY_LONGER * lengths[name] for name in others) else None


def _is_prose(cell: str) -> bool:
    """Several words, or a script without spaces; not a date, a name, a code or an address."""
    has_words = len(cell.split()) > 2 or not cell.isascii()
    return len(cell) >= _PROSE_LENGTH and has_words and 2 * sum(map(str.isalpha, cell)) > len(cell)
