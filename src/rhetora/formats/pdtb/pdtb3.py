"""PDTB-3 stand-off: one relation a line, in 34 fields, with offsets into a raw text."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from pathlib import Path

from rhetora.core import files
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.relation_sets import all_senses
from rhetora.core.senses import TYPES
from rhetora.core.spans import Range, Span, Spans
from rhetora.formats.pdtb.fields import (
    as_field,
    attribution_fields,
    default_head,
    relation_type,
    set_labels,
    span_list,
    type_name,
)
from rhetora.formats.pdtb.raw import beside, find_raw
from rhetora.formats.source import Source

FIELDS = 34


_DETAILS = {
    **attribution_fields(2, ""),
    10: "second_connective",
    13: "sup1",
    **attribution_fields(15, "arg1_"),
    **attribution_fields(21, "arg2_"),
    26: "sup2",
    27: "adjudication",
    28: "disagreement",
    29: "propbank_role",
    30: "propbank_verb",
    32: "provenance",
    33: "link",
}
_SPAN_FIELDS = (1, 6, 13, 14, 19, 20, 25, 26)
_SENSE_FIELDS = (8, 9, 11, 12)


def read(source: Source) -> Iterator[Document]:
    raw = source.path and find_raw(source.path)
    rows = list(_rows(source))
    if raw is None:
        raise source.error(f"its raw text is missing: put it in {source.id}.raw or in a parallel raw folder")
    ranges = [
        {i: span_list(cells[i], source, line) for i in _SPAN_FIELDS if cells[i]} for line, cells in rows
    ]
    data = files.read_bytes(source.allowed(raw))
    text = files.decode(data, str(raw), source.options.encoding)
    move = _counting(text, data, [span for row in ranges for spans in row.values() for span in spans], source)
    relations = Relations()
    for (line, cells), row in zip(rows, ranges, strict=True):
        spans = {i: Spans(Span(move(a), move(b), text) for a, b in pieces) for i, pieces in row.items()}
        if any(not span.start < span.end <= len(text) for pieces in spans.values() for span in pieces):
            raise source.error(f"a span lies outside the {len(text):,} characters of {raw}", line)
        relations.append(_relation(cells, spans))
    yield Document(text, id=source.id, relations=relations)


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    overlong = []
    for line, content in enumerate(source.lines(), 1):
        cells = [cell.strip() for cell in content.split("|")] if content.strip() else []
        while cells:
            relation_type(cells[0], source, line)
            if len(cells) < FIELDS:
                raise source.error(f"has {len(cells)} fields, where PDTB-3 has {FIELDS}", line)
            last_start = len(cells) - FIELDS
            joined = (i for i in range(FIELDS - 1, last_start + 1) if cells[i].lower() in TYPES)
            if following := next(joined, None):
                source.repair("two relations share the line", "both are read", line)
            own, cells = ([*cells[:following], ""], cells[following:]) if following else (cells, [])
            if any(own[FIELDS:]):
                overlong.append(line)
            yield line, own
    if overlong:
        source.repair(f"{len(overlong)} lines have over {FIELDS} fields", "the rest is ignored", overlong[0])


def _counting(text: str, data: bytes, ranges: list[Range], source: Source) -> Callable[[int], int]:
    """From the file's offsets to offsets in `text`.

    The PDTB Annotator counts a byte order mark and carriage returns. A text may have gained either after
    it was annotated, so of the possible countings this takes the one that ends most spans at word edges.
    """
    marked = data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    returns = [match.start() - index for index, match in enumerate(re.finditer("\r\n", text))]
    if not (marked or returns):
        return int

    def counting(mark: int, uncounted: list[int]) -> Callable[[int], int]:
        return lambda offset: max(offset - mark, 0) + bisect_left(uncounted, offset - mark)

    def fit(move: Callable[[int], int]) -> int:
        cut = ((move(start), move(end)) for start, end in ranges)
        return sum(_at_edge(text, start - 1, start) + _at_edge(text, end, end - 1) for start, end in cut)

    options = [(mark, uncounted) for mark in (int(marked), 0) for uncounted in ([], returns)]
    mark, uncounted = max(options, key=lambda option: fit(counting(*option)))
    if uncounted:
        source.repair("its offsets do not count the raw text's carriage returns", "they are adjusted")
    return counting(mark, uncounted)


def _at_edge(text: str, outside: int, inside: int) -> bool:
    return bool(text[inside : inside + 1].strip()) and not text[outside : outside + 1].isalnum()


def _relation(cells: list[str], spans: dict[int, Spans]) -> Relation:
    details = {name: spans.get(index) or cells[index] for index, name in _DETAILS.items() if cells[index]}
    kind, connective = cells[0].lower(), spans.get(1, Spans())
    relation = Relation(
        kind, None, connective, spans.get(14, Spans()), spans.get(20, Spans()), details=details
    )
    set_labels(relation, cells[7], [cells[index] for index in _SENSE_FIELDS])
    return relation


def dumps(document: Document) -> str:
    return "".join("|".join(cells) + "\n" for relation in document.relations for cells in _lines(relation))


def companions(document: Document, path: Path) -> dict[Path, str]:
    return {beside(path): document.text}


def _lines(relation: Relation) -> Iterator[list[str]]:
    """A line has room for two senses of its connective, so further senses repeat it."""
    cells = [""] * FIELDS
    for index, name in _DETAILS.items():
        cells[index] = as_field(relation.details.get(name, ""))
    cells[0] = type_name(relation)
    cells[1], cells[14], cells[20] = map(as_field, (relation.connective, relation.arg1, relation.arg2))
    cells[7] = as_field(
        relation.inserted_connective or relation.details.get("head") or default_head(relation)
    )
    cells[31] = cells[1] or str(relation.arg2[0].start if relation.arg2 else "")
    senses = [as_field(sense) for sense in all_senses(relation)]
    second = as_field(relation.details.get("second_connective_senses", "")).split(";")[:2]
    if senses[-len(second) :] == second:
        senses, cells[11 : 11 + len(second)] = senses[: -len(second)], second
    for first in range(0, len(senses) or 1, 2):
        cells[8:10] = [*senses[first : first + 2], "", ""][:2]
        yield list(cells)
