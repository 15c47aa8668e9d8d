"""PDTB-2 pipe files: one relation a line, in 48 fields that quote the text. Gorn addresses are not read."""

from collections.abc import Iterator

from rhetora.core import files
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.senses import CLASSES
from rhetora.core.spans import Spans
from rhetora.formats.pdtb.fields import attribution_fields, relation_type, set_labels, span_list
from rhetora.formats.pdtb.quotations import Quotation, quoted_spans
from rhetora.formats.pdtb.raw import find_raw
from rhetora.formats.source import Source

FIELDS = 48

_DETAILS = {
    10: "second_connective",
    **attribution_fields(15, ""),
    **attribution_fields(25, "arg1_"),
    **attribution_fields(35, "arg2_"),
    42: "sup1",
    45: "sup2",
}
_SPAN_FIELDS = (3, 19, 22, 29, 32, 39, 42, 45)  # each has its text two fields on


def read(source: Source) -> Iterator[Document]:
    rows = [(line, text.rstrip().split("|")) for line, text in enumerate(source.lines(), 1) if text.strip()]
    for line, cells in rows:
        _check(cells, source, line)
        if not _has_arguments(cells):
            source.repair("an argument has no span list", "the relation is left out", line)
    rows = [(line, cells) for line, cells in rows if _has_arguments(cells)]
    quotations = [
        Quotation(span_list(cells[index], source, line), cells[index + 2], line)
        for line, cells in rows
        for index in _SPAN_FIELDS
    ]
    path = source.path and find_raw(source.path)
    raw = files.read_text(source.allowed(path), encoding=source.options.encoding) if path else None
    text, found = quoted_spans(quotations, raw, source)
    spans = iter(found)
    relations = (_relation(cells, {index: next(spans) for index in _SPAN_FIELDS}) for _, cells in rows)
    yield Document(text, id=source.id, relations=Relations(relations))


def _has_arguments(cells: list[str]) -> bool:
    return bool(cells[22] and cells[32])


def _check(cells: list[str], source: Source, line: int) -> None:
    relation_type(cells[0].strip(), source, line)
    if len(cells) != FIELDS:
        raise source.error(f"has {len(cells)} fields, where PDTB-2 has {FIELDS}", line)
    for sense in cells[11:15]:
        if sense and sense.split(".")[0] not in CLASSES:
            raise source.error(f"{sense!r:.40} is not a sense under {', '.join(CLASSES)}", line)


def _relation(cells: list[str], spans: dict[int, Spans]) -> Relation:
    details = {name: spans.get(index) or cells[index] for index, name in _DETAILS.items() if cells[index]}
    relation = Relation(cells[0].strip().lower(), None, spans[3], spans[22], spans[32], details=details)
    set_labels(relation, cells[8] or cells[9], cells[11:15])
    return relation
