"""CSV and TSV as spreadsheets and scripts save them, streamed: one document for each row."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice

from rhetora.core import files
from rhetora.core.errors import InputError
from rhetora.formats.columns import SAMPLE_ROWS
from rhetora.formats.documents.rows import SheetRow, sheet_items
from rhetora.formats.items import Item
from rhetora.formats.lines import split_lines
from rhetora.formats.source import Source, Stream

BATCH_BYTES = 1 << 22  # decoded at once
SAMPLE_LINES = 1000

_NO_SEPARATOR = "\x1f"  # for a table of one column, whose texts may hold commas without quotes
_DECLARED = re.compile(r'"?sep=(.)"?\s*')  # Excel's first line


def read(source: Source) -> Iterator[Item]:
    """A row that cannot be read fails alone. Raises `InputError` if the column of texts cannot be told."""
    csv.field_size_limit(max(csv.field_size_limit(), files.MAX_FILE_BYTES))
    with source.open() as stream:
        lines = _lines(stream, source)
        sample = list(islice(lines, SAMPLE_LINES))
        if sample and (declared := _DECLARED.fullmatch(sample[0])):
            separator, sample = declared[1], sample[1:]
        else:
            separator = _separator(sample, source)
        rows = _rows(chain(sample, lines), separator, _has_quoting(sample, separator), source)
        yield from sheet_items(rows, source)


def _lines(stream: Stream, source: Source) -> Iterator[str]:
    batch: list[bytes] = []
    size = 0
    for line in chain(split_lines(stream), [False]):
        if line is None:
            raise source.error(f"has a line longer than the limit of {files.MAX_FILE_BYTES:,} bytes")
        if isinstance(line, bytes):
            batch.append(line)
            size += len(line) + 1
        if size > BATCH_BYTES or line is False:
            text = files.decode(b"\n".join([*batch, b""]), source.name, source.options.encoding)
            yield from io.StringIO(text.replace("\r\r\n", "\r\n"), newline="")
            batch, size = [], 0


def _separator(sample: list[str], source: Source) -> str:
    """The one that cuts most rows into as many cells as a row near the top has."""

    def fit(separator: str) -> float:
        rows = islice(_rows(sample, separator, True, source), SAMPLE_ROWS)
        widths = [
            len(cells) for _, cells in rows if not isinstance(cells, InputError) and "".join(cells).strip()
        ]
        width, matches = max(Counter(widths).items(), key=lambda pair: pair[::-1], default=(0, 0))
        is_punctuation = separator != "\t" and all(
            line.count(separator) == line.count(f"{separator} ") for line in sample[:SAMPLE_ROWS]
        )
        has_header = width in widths[:1] or (not is_punctuation and matches > 1)
        return matches / len(widths) - 0.1 * is_punctuation if width > 1 and has_header else 0

    is_tsv = source.suffix in (".tsv", ".tab") or source.options.format == "tsv"
    best = max("\t,;|" if is_tsv else ",\t;|", key=fit)
    if fit(best) > 0.3:
        return best
    first = next((line for line in sample if line.strip()), "")
    return next((sign for sign in "\t,;" if sign in first and f"{sign} " not in first), _NO_SEPARATOR)


def _has_quoting(sample: list[str], separator: str) -> bool:
    """Scripts often write TSV with no quoting at all, so that a quote which opens a cell is part of it."""
    if separator != "\t" or len({line.count("\t") for line in sample if line.strip()}) > 1:
        return True
    with suppress(csv.Error):
        deque(csv.reader(sample, delimiter="\t", strict=True), maxlen=0)
        return True
    return False


def _rows(lines: Iterable[str], separator: str, quoting: bool, source: Source) -> Iterator[SheetRow]:
    """After a quote that is not closed, reading goes on from the next line, so that no later row is lost."""
    rest = iter(lines)
    again: deque[str] = deque()
    used: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(rest, None)) is not None:
            used.append(line)
            yield line

    def reader() -> Iterator[list[str]]:
        quote = '"' if quoting else None
        return csv.reader(feed(), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)

    records = reader()
    for number in count(1):
        used.clear()
        try:
            yield number, next(records)
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(used[1:]))
            if separator in ("\t", _NO_SEPARATOR):
                yield number, used[0].rstrip("\r\n").split(separator)
            else:
                fault = "a quote is not closed, or not doubled within its cell"
                yield number, InputError(f"{source.name}, row {number}: {fault}")
            records = reader()
