"""Rows as CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rhetora.formats.json_writer import to_line
from rhetora.text.typeset import printable

_FORMULA = re.compile(r"[\s\ufeff]*[-=+@＝＋－＠]")


def csv_header(columns: Sequence[str]) -> str:
    return ",".join([*columns, "meta"]) + "\n"


def csv_rows(rows: Iterable[Mapping[str, Any]], meta: Mapping[str, Any]) -> str:
    """One line for each row, ending with the document's `meta` as JSON.

    Text is quoted, and gets an apostrophe in front if it would run as a formula.
    """
    last = to_line(meta).rstrip() if meta else ""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_as_text(value) if isinstance(value, str) else value for value in (*row.values(), last)]
        for row in rows
    )
    return output.getvalue()


def _as_text(value: str) -> str:
    value = printable(value)
    return f"'{value}" if _FORMULA.match(value) else value
