"""Excel workbooks, streamed: one document for each row of each visible sheet that has texts."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from rhetora.core.errors import InputError
from rhetora.formats.documents.archive import Archive
from rhetora.formats.documents.rows import sheet_items
from rhetora.formats.items import Item
from rhetora.formats.source import Source

MAX_WORKBOOK_BYTES = 2_000_000_000  # unpacked; only the shared strings are held in memory
MOST_ROWS = 1 << 20  # in a sheet, as in Excel

_FAULTS = (
    KeyError,
    ValueError,
    TypeError,
    IndexError,
    SyntaxError,
    OSError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
)


def read(source: Source) -> Iterator[Item]:
    """Where several sheets are filled, ids and `meta` name the sheet, and one without texts gets a warning.

    Raises `InputError` if the file is locked or damaged, or if no sheet has a column of texts.
    """
    archive = Archive(source, "an Excel workbook", MAX_WORKBOOK_BYTES)
    try:
        book = openpyxl.load_workbook(
            io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
        )
    except _FAULTS as error:
        raise archive.damaged("its sheets cannot be found") from error
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    sheets = [sheet for sheet in visible if any(any(cells) for _, cells in _rows(sheet, archive))]
    if len(sheets) < 2:
        yield from sheet_items(_rows(sheets[0], archive) if sheets else (), source)
        return
    readable, faults = [], []
    for sheet in sheets:
        part = replace(source, name=f"{source.name}, sheet {sheet.title}", id=f"{source.id}-{sheet.title}")
        items = sheet_items(_rows(sheet, archive), part, {"sheet": sheet.title})
        try:
            readable.append(chain([next(items)], items))
        except InputError as error:
            faults.append(error)
    if not readable:
        raise InputError(f"{faults[0]}; nor do the other sheets have an obvious one")
    for fault in faults:
        source.repair(str(fault).removeprefix(f"{source.name}, "), "it was left out")
    yield from chain(*readable)


def _rows(sheet: Any, archive: Archive) -> Iterator[tuple[int, list[Any]]]:
    sheet.reset_dimensions()  # many programs write them wrongly
    try:
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > MOST_ROWS:
                raise IndexError(number)
            yield number, [unescape(cell) if isinstance(cell, str) else cell for cell in cells]
    except _FAULTS as error:
        raise archive.damaged(f"the sheet {sheet.title} cannot be read") from error
