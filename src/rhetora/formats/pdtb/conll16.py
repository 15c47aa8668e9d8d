"""The JSON of the CoNLL-2015 and 2016 shared tasks: one relation a line, with `raw/<DocID>` beside it."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rhetora.core import files
from rhetora.core.document import Document, Relation
from rhetora.core.errors import InputError, warn
from rhetora.core.relation_sets import all_senses
from rhetora.core.spans import Span, Spans, Token
from rhetora.formats.ids import document_name
from rhetora.formats.json_writer import to_line
from rhetora.formats.pdtb.conll16_task import for_task
from rhetora.formats.pdtb.fields import relation_type, type_name
from rhetora.formats.pdtb.quotations import Quotation, quoted_spans
from rhetora.formats.pdtb.raw import conll16_raw
from rhetora.formats.records import parse_json
from rhetora.formats.registry import PARSES
from rhetora.formats.source import Source
from rhetora.formats.tokens import TokenIndex, runs, sentence_starts, tokens_of

_PARTS = ("Connective", "Arg1", "Arg2")
_MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError)

WordOffsets = list[list[tuple[int, int]]]  # the offsets of each word of each sentence


def read(source: Source) -> Iterator[Document]:
    by_document: dict[str, list[tuple[int, dict[str, Any]]]] = {}
    only_parses = source.path and source.path.name in PARSES.values()  # the input of the whole task
    for line, content in enumerate([] if only_parses else source.lines(), 1):
        if content.strip():
            item = _checked(parse_json(content.encode(), source.where(line)), source, line)
            by_document.setdefault(item["DocID"], []).append((line, item))
    parses = _read_parses(source)
    for name in by_document | parses:
        yield _document(name, by_document.get(name, []), parses.get(name, []), source)


def _checked(item: Any, source: Source, line: int) -> dict[str, Any]:
    for key, kind in {"DocID": str, "Type": str, "Sense": list, **dict.fromkeys(_PARTS, dict)}.items():
        if not isinstance(item, dict) or not isinstance(item.get(key), kind):
            raise source.error(f'"{key}" is missing or of the wrong type', line)
    if not all(isinstance(sense, str) for sense in item["Sense"]):
        raise source.error('"Sense" must be a list of strings', line)
    return item


def _read_parses(source: Source) -> dict[str, WordOffsets]:
    path = source.path
    if path and path.name not in PARSES.values():
        path = path.with_name(PARSES.get(path.name, "parses.json"))
    if not (path and path.is_file()):
        return {}
    parses = parse_json(files.read_bytes(source.allowed(path), limit=10 * files.MAX_FILE_BYTES), str(path))
    try:
        return {
            name: [
                [
                    (int(at["CharacterOffsetBegin"]), int(at["CharacterOffsetEnd"]))
                    for _, at in sentence["words"]
                ]
                for sentence in parse["sentences"]
            ]
            for name, parse in parses.items()
        }
    except _MALFORMED:
        raise Source(str(path)).error("needs sentences of words with character offsets") from None


def _document(
    name: str, items: list[tuple[int, dict[str, Any]]], words: WordOffsets, source: Source
) -> Document:
    offsets = [word for sentence in words for word in sentence]
    path = source.path and source.allowed(conll16_raw(source.path, name))
    raw = files.read_text(path, encoding=source.options.encoding) if path and path.is_file() else None
    if raw is None and source.path and source.path.name in PARSES.values():
        raise source.error(f"the text of {name} is missing: put it in {path}")
    quotations = [_quotation(item[part], offsets, source, line) for line, item in items for part in _PARTS]
    text, spans = quoted_spans(quotations, raw, source)
    document = Document(text, id=name)
    for index, (line, item) in enumerate(items):
        senses, (connective, arg1, arg2) = item["Sense"] or [None], spans[3 * index : 3 * index + 3]
        kind = item["Type"] or ("Explicit" if connective else "Implicit")  # the sense-only task gives none
        relation = Relation(relation_type(kind, source, line), senses[0], connective, arg1, arg2)
        relation.other_senses = tuple(senses[1:])
        if not connective:
            relation.inserted_connective = quotations[3 * index].text or None
        if type(item.get("ID")) is int and item["ID"] != _own_id(name, index):
            relation.details["id"] = str(item["ID"])
        document.relations.append(relation)
    edges = [0, *(edge for word in offsets for edge in word), len(text)]
    if raw is not None and edges == sorted(edges) and all(start < end for start, end in offsets):
        document.tokens = [Token(start, end, text) for start, end in offsets]
        document.sentences = [Span(sentence[0][0], sentence[-1][1], text) for sentence in words if sentence]
    return document


def _quotation(part: dict[str, Any], offsets: list[tuple[int, int]], source: Source, line: int) -> Quotation:
    """A system's output has only the numbers of tokens, which `offsets` turns into characters."""
    try:
        ranges, tokens = part.get("CharacterSpanList"), part.get("TokenList") or []
        if not ranges and tokens and isinstance(tokens[0], list):
            ends = {token[2]: token[:2] for token in tokens}
            ranges = [(ends[run[0]][0], ends[run[-1]][1]) for run in runs(sorted(ends))]
        elif not ranges and tokens:
            if not 0 <= min(tokens) <= max(tokens) < len(offsets):
                raise source.error("counts tokens that no parses.json beside it has", line)
            ranges = [(offsets[run[0]][0], offsets[run[-1]][1]) for run in runs(sorted(tokens))]
        pairs, text = [(start, end) for start, end in ranges or ()], part.get("RawText") or ""
        if isinstance(text, str) and all(type(edge) is int for pair in pairs for edge in pair):
            return Quotation(pairs, text, line)
    except _MALFORMED as error:
        if isinstance(error, InputError):
            raise
    raise source.error("a CharacterSpanList, TokenList or RawText is malformed", line)


def dumps(document: Document, *, system: bool = False) -> str:
    """With `system`, a token is only its number, as the task's scorer wants of a system's output.

    Then, and for any parse, relations also follow the task's rules for senses and arguments.
    """
    if system and document.relations and not document.tokens:
        warn("tokens are numbered as Rhetora cuts them; for the task's numbers, read its parses.json")
    index, name = TokenIndex(tokens_of(document) if document.relations else []), document_name(document)
    firsts = sentence_starts(document, index)

    def token(at: int) -> Any:
        sentence = bisect_right(firsts, at) - 1
        return at if system else [index.starts[at], index.ends[at], at, sentence, at - firsts[sentence]]

    def part(spans: Spans, inserted: str | None = None) -> dict[str, Any]:
        return {
            "CharacterSpanList": [[span.start, span.end] for span in spans],
            "RawText": " ".join(span.text for span in spans) or inserted or "",
            "TokenList": [token(at) for at in index.of_spans(spans)],
        }

    lines = []
    for number, original in enumerate(document.relations):
        relation = for_task(original, index) if system or document.model else original
        if relation is None:
            continue
        given = str(relation.details.get("id"))
        item = {
            "Arg1": part(relation.arg1),
            "Arg2": part(relation.arg2),
            "Connective": part(relation.connective, relation.inserted_connective),
            "DocID": name,
            "ID": int(given) if re.fullmatch("[0-9]{1,18}", given) else _own_id(name, number),
            "Sense": all_senses(relation) or (["EntRel"] if relation.type == "entrel" else []),
            "Type": type_name(relation),
        }
        lines.append(to_line(item))
    return "".join(lines)


def dumps_system(document: Document) -> str:
    return dumps(document, system=True)


def companions(document: Document, path: Path) -> dict[Path, str]:
    return {conll16_raw(path, document_name(document)): document.text}


def _own_id(name: str, number: int) -> int:
    """Documents are written apart from each other, yet ids should differ across a file."""
    return zlib.crc32(name.encode(errors="replace")) * 1_000_000 + number
