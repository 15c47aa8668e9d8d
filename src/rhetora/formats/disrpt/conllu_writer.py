"""Writing CoNLL-U and DISRPT's .tok. Rows that were read come back with only their labels changed."""

from itertools import pairwise

from rhetora.core.document import Document
from rhetora.core.errors import warn
from rhetora.core.spans import Token
from rhetora.formats.disrpt.conllu import (
    CONNECTIVE_LABELS,
    EDU_LABELS,
    LABEL,
    LABELS_KEY,
    WORD_ROW,
    word_rows,
)
from rhetora.formats.ids import document_name
from rhetora.formats.tokens import TokenIndex, sentence_starts, tokens_of
from rhetora.text.typeset import single_spaced


def dumps(document: Document) -> str:
    """Tokens from a .tok file, or from no file, are set out in the document's sentences."""
    tokens = tokens_of(document)
    labels = _labels(document, tokens)
    if _as_read(document, tokens):
        return _file(document, [_relabelled(*pair) for pair in zip(tokens, labels, strict=True)])
    index, text = TokenIndex(tokens), document.text
    paragraphs = {index.of_span(paragraph).start for paragraph in document.paragraphs}
    edges = sorted({*sentence_starts(document, index), *paragraphs, len(tokens)})
    rows = []
    for count, (first, stop) in enumerate(pairwise(edges), 1):
        rows.append(("\n" if first else "") + ("# newpar\n" if first in paragraphs else ""))
        rows[-1] += f"# sent_id = {document_name(document)}-{count}\n"
        rows[-1] += f"# text = {single_spaced(text[tokens[first].start : tokens[stop - 1].end])}"
        for number, at in enumerate(range(first, stop), 1):
            if at + 1 < len(tokens) and " " not in single_spaced(text[tokens[at].start : tokens[at + 1].end]):
                labels[at].append("SpaceAfter=No")
            rows.append(_row(number, tokens[at], labels[at]))
    return _file(document, rows)


def dumps_tok(document: Document) -> str:
    tokens = tokens_of(document)
    labels = _labels(document, tokens)
    if all(token.lines for token in tokens) and not _has_sentence_rows(tokens):
        return _file(document, [_relabelled(*pair) for pair in zip(tokens, labels, strict=True)])
    return _file(document, [_row(n, *pair) for n, pair in enumerate(zip(tokens, labels, strict=True), 1)])


def _file(document: Document, rows: list[str]) -> str:
    content = "\n".join(["", *rows])
    before, mark, after = content.partition("\n# newdoc\n")
    opening = f"# newdoc id = {document_name(document)}"
    return f"{before[1:]}\n{opening}\n{after}\n\n" if mark else f"{opening}{content}\n\n"


def _as_read(document: Document, tokens: list[Token]) -> bool:
    return all(token.lines for token in tokens) and (
        _has_sentence_rows(tokens) or len(document.sentences) < 2
    )


def _has_sentence_rows(tokens: list[Token]) -> bool:
    """Whether the rows come from CoNLL-U: numbering starts again, or the first has a part of speech."""
    rows = word_rows("\n".join(token.lines for token in tokens))
    return any(row[0] == "1" for row in rows[1:]) or any(row[3:4] != ["_"] for row in rows[:1])


def _row(number: int, token: Token, features: list[str]) -> str:
    return f"{number}\t{single_spaced(token.text)}\t_\t_\t_\t_\t_\t_\t_\t{'|'.join(features) or '_'}"


def _relabelled(token: Token, labels: list[str]) -> str:
    """The token's rows with `labels` where its old ones stood, and a blank line if it starts a sentence."""
    if (row := WORD_ROW.search(token.lines)) is None:
        return token.lines
    features = [feature for feature in row[3].split("|") if feature != "_"]
    kept = [feature for feature in features if not LABEL.fullmatch(feature)]
    at = next((index for index, feature in enumerate(features) if LABEL.fullmatch(feature)), len(kept))
    misc = "|".join(kept[:at] + labels + kept[at:]) or "_"
    blank = "\n" if row[1] == "1" and token.start else ""
    return blank + token.lines[: row.start(3)] + misc + token.lines[row.end(3) :]


def _styles(document: Document) -> list[str]:
    """The labels of the file that the document came from, or else those of DISRPT 2025 for its layers."""
    read = document.meta.get(LABELS_KEY)
    if isinstance(read, list) and (known := [s for s in (*EDU_LABELS, *CONNECTIVE_LABELS) if s in read]):
        return known
    layers = {"Seg=B-seg": document.edus, "Conn=B-conn": document.relations or document.model}
    return [style for style, present in layers.items() if present]


def _labels(document: Document, tokens: list[Token]) -> list[list[str]]:
    index = TokenIndex(tokens)
    columns = []
    for style in _styles(document):
        finder = _edus if style in EDU_LABELS else _connectives
        opening, inside, outside = (EDU_LABELS | CONNECTIVE_LABELS)[style]
        column = [outside] * len(tokens)
        for unit in filter(None, finder(document, index)):
            column[unit.start : unit.stop] = [opening] + [inside] * (len(unit) - 1)
        columns.append(column)
    return [[column[at] for column in columns if column[at]] for at in range(len(tokens))]


def _edus(document: Document, index: TokenIndex) -> list[range]:
    """Every token is in some unit, so a block that is not prose, such as code, becomes one."""
    units = [index.of_span(edu)[:1] for edu in document.edus]
    if len(set(units)) < len(units):
        warn(f"{document_name(document)}: EDUs that start inside one token are written as one")
    blocks = [index.of_span(block)[:1] for block in document.non_prose]
    return [range(len(index.starts))[:1], *units, *blocks] if units else []


def _connectives(document: Document, index: TokenIndex) -> list[range]:
    explicit = document.relations.filter(type="explicit")
    return [index.of_span(piece) for relation in explicit for piece in relation.connective]
