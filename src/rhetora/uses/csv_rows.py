"""Rows as CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rhetora.core.document import Document
from rhetora.formats.json_writer import to_line
from rhetora.text.typeset import printable

CsvRows = Iterable[Mapping[str, Any]]

_FORMULA = re.compile(r"[\s\ufeff]*[-=+@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]+)?")


class CsvLayout(NamedTuple):
    """The id and file, a command's other `columns`, the input's `fields`, and any further fields as JSON."""

    columns: Sequence[str]
    fields: Sequence[str] = ()

    @property
    def _own(self) -> list[str]:
        return list(dict.fromkeys(["id", "file", *self.columns]))

    def header(self) -> str:
        """A field that has the name of another column is called `meta.NAME`."""
        taken = {*self._own, "meta"}
        fields = [f"meta.{field}" if field in taken else field for field in self.fields]
        return _lines([[*self._own, *fields, "meta"]], csv.QUOTE_MINIMAL)

    def rows(self, rows: CsvRows, document: Document) -> str:
        """A line for each row. Text is quoted, with an apostrophe in front if it would run as a formula."""
        further = {name: value for name, value in document.meta.items() if name not in self.fields}
        last = [*map(document.meta.get, self.fields), further or ""]
        own, first = self._own, {"id": document.id, "file": document.source}
        whole = ({**first, **row} for row in rows)
        return _lines(([*(row[name] for name in own), *last] for row in whole), csv.QUOTE_NONNUMERIC)


def _lines(rows: Iterable[Sequence[Any]], quoting: Any) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n", quoting=quoting).writerows(map(_cell, row) for row in rows)
    return output.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, dict | list):
        return to_line(value).rstrip()
    if not isinstance(value, str):
        return value
    value = printable(value)
    return f"'{value}" if _FORMULA.match(value) and not _NEGATIVE_NUMBER.fullmatch(value) else value
