"""Reading DISRPT's .rels: one row for each pair of related units."""

import re
from collections.abc import Iterator

from rhetora.core.document import Document, Relation
from rhetora.core.senses import CLASSES, canonical_sense
from rhetora.core.spans import Span, Spans, Token
from rhetora.formats.disrpt import conllu
from rhetora.formats.source import ReadOptions, Source
from rhetora.formats.tokens import TokenIndex, gap_between, parse_ranges, partition

COLUMNS = (
    *("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "u1_raw", "u2_raw", "s1_toks", "s2_toks"),
    *("unit1_sent", "unit2_sent", "dir", "rel_type", "orig_label", "label"),
)
GAP = "<*>"
FRAMEWORK_KEY = "disrpt_framework"  # rst or pdtb
OLD_LABELS_KEY = "disrpt_old_labels"  # the file is older than the labels that all corpora share since 2025
MAX_TOKENS = 5_000_000

_LONGEST_UNQUOTED = 1000  # tokens
_REQUIRED = ("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "dir", "label")
_QUOTED = {
    "s1_toks": "unit1_sent",
    "s2_toks": "unit2_sent",
    "unit1_toks": "unit1_txt",
    "unit2_toks": "unit2_txt",
}

NumberedRow = tuple[int, dict[str, str]]  # with its line


def read(source: Source) -> Iterator[Document]:
    """The text is that of the .conllu or .tok file of the same name, or else what the rows quote."""
    header, by_document = _rows(source)
    meta: dict[str, object] = {FRAMEWORK_KEY: _framework(source, by_document)}
    if "u1_raw" not in header:
        meta[OLD_LABELS_KEY] = True
    siblings = _siblings(source)
    for name, rows in by_document.items():
        document, numbers = siblings.get(name), None
        if document is None:
            document, numbers = _from_quotations(name, rows, source)
        document.meta = dict(meta)
        index = TokenIndex(document.tokens)
        for line, row in rows:
            units = [_unit(row, key, document, index, numbers, source, line) for key in ("unit1", "unit2")]
            document.relations.append(_relation(row, units, for_parsing=source.options.for_parsing))
        if meta[FRAMEWORK_KEY] == "rst":
            document.edus = _edus(document, index)
        yield document


def _rows(source: Source) -> tuple[list[str], dict[str, list[NumberedRow]]]:
    lines = [(line, content.split("\t")) for line, content in enumerate(source.lines(), 1) if content.strip()]
    header = [name.strip() for name in lines[0][1]] if lines else []
    if missing := [name for name in _REQUIRED if name not in header]:
        raise source.error(f"the header lacks the columns {', '.join(missing)}", 1)
    by_document: dict[str, list[NumberedRow]] = {}
    for line, cells in lines[1:]:
        if len(cells) != len(header):
            raise source.error(f"has {len(cells)} columns, but the header has {len(header)}", line)
        row = dict(zip(header, map(str.strip, cells), strict=True))
        if row["unit1_toks"] != "unit1_toks":  # files joined end to end repeat the header
            by_document.setdefault(row["doc"], []).append((line, row))
    return header, by_document


def _framework(source: Source, by_document: dict[str, list[NumberedRow]]) -> str:
    """From DISRPT's way of naming files, or else from the set of labels."""
    if named := re.search(r"\.(e?rst|dep|sdrt|pdtb|iso)\.", source.id):
        return "pdtb" if named[1] in ("pdtb", "iso") else "rst"
    labels = {row.get("orig_label", "_") for rows in by_document.values() for _, row in rows} - {"_", ""}
    has_senses = any(canonical_sense(name).startswith(CLASSES) for name in labels)
    return "pdtb" if has_senses or not labels else "rst"


def _siblings(source: Source) -> dict[object, Document]:
    for suffix, reader in ((".conllu", conllu.read), (".tok", conllu.read_tok)):
        if source.path and (path := source.path.with_suffix(suffix)) != source.path and path.is_file():
            sibling = Source(
                str(source.allowed(path)),
                options=ReadOptions(encoding=source.options.encoding, for_parsing=True),
            )
            return {document.id: document for document in reader(sibling)}
    return {}


def _numbers(row: dict[str, str], key: str, limit: int, source: Source, line: int) -> list[int]:
    if row[key] == "_":
        return []
    if (ranges := parse_ranges(row[key], limit)) is None:
        raise source.error(
            f"{key} is {row[key]!r:.40}, not ranges such as 2-8,12 within {limit:,} tokens", line
        )
    if sum(map(len, ranges)) > max(len(row[_QUOTED[key]]), _LONGEST_UNQUOTED):
        raise source.error(f"{key} counts far more tokens than {_QUOTED[key]} has", line)
    return sorted({number for run in ranges for number in run})


def _from_quotations(name: str, rows: list[NumberedRow], source: Source) -> tuple[Document, dict[int, int]]:
    """The document, and the index of the token that each of the file's token numbers stands for."""
    forms: dict[int, str] = {}
    sentence_edges, uncounted = set(), []
    for line, row in rows:
        for key in (key for key, quoted in _QUOTED.items() if key in row and quoted in row):
            numbers, words = _numbers(row, key, MAX_TOKENS, source, line), row[_QUOTED[key]].split()
            if len(words) != len(numbers):
                words = [word for word in words if word != GAP]
            if len(words) == len(numbers):
                forms.update(zip(numbers, words, strict=True))
            elif numbers and words and key.startswith("unit"):
                uncounted.append((numbers, " ".join(words)))
            if numbers and key.startswith("s"):
                sentence_edges |= {numbers[0], numbers[-1] + 1}
    for numbers, quoted in uncounted:  # a token holds a space, so the unit cannot be cut into its tokens
        if not any(number in forms for number in numbers):
            forms[numbers[0]] = quoted
    order, text, offsets = sorted(forms), "", []
    for number in order:
        if text:
            text += " " if number in sentence_edges else gap_between(text[-1], forms[number])
        offsets.append((len(text), len(text) + len(forms[number])))
        text += forms[number]
    document = Document(text, id=name, tokens=[Token(start, end, text) for start, end in offsets])
    if firsts := [at for at, number in enumerate(order) if number in sentence_edges]:
        document.sentences = partition(firsts, TokenIndex(document.tokens), text)
    return document, {number: at for at, number in enumerate(order)}


def _unit(
    row: dict[str, str],
    unit: str,
    document: Document,
    index: TokenIndex,
    positions: dict[int, int] | None,
    source: Source,
    line: int,
) -> Spans:
    limit = len(document.tokens) if positions is None else MAX_TOKENS
    numbers = _numbers(row, f"{unit}_toks", limit, source, line)
    found = numbers if positions is None else [positions[number] for number in numbers if number in positions]
    spans = index.spans(found, document.text)
    quoted, own = (
        "".join(text.replace(GAP, "").split()) for text in (row[f"{unit}_txt"], "".join(map(str, spans)))
    )
    if numbers and quoted != own and quoted.strip("_"):
        source.repair(f"{unit}_txt is not the text of {unit}_toks", "the token numbers are followed", line)
    return spans


def _relation(row: dict[str, str], units: list[Spans], *, for_parsing: bool) -> Relation:
    """Arg1 is the unit that `dir` points at. The row's columns are kept, so that it can be written back."""
    hidden = ("doc", "orig_label", "label") if for_parsing else ("doc",)
    details: dict[str, str | Spans] = {key: value for key, value in row.items() if key not in hidden}
    given = "" if for_parsing else row.get("orig_label", "_").strip("_") or row["label"].strip("_")
    senses = [canonical_sense(sense.strip()) for sense in given.split(";") if sense.strip()]
    arg1, arg2 = reversed(units) if row["dir"] == "1>2" else units
    kind = row.get("rel_type", "_").strip("_").lower() or "implicit"
    sense = senses[0] if senses else None
    return Relation(kind, sense, Spans(), arg1, arg2, other_senses=tuple(senses[1:]), details=details)


def _edus(document: Document, index: TokenIndex) -> list[Span]:
    """In an RST corpus every piece of a unit is an EDU."""
    pieces = [piece for relation in document.relations for piece in (*relation.arg1, *relation.arg2)]
    tokens = [index.of_span(span) for span in (*pieces, *document.sentences)]
    return partition([edge for run in tokens for edge in (run.start, run.stop)], index, document.text)
