"""Reading CoNLL-U and DISRPT's .tok, with their EDU and connective labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.spans import Paragraph, Spans, Token
from rhetora.formats.source import Source
from rhetora.formats.tokens import TokenIndex, gap_between, partition
from rhetora.text.ruler import Ruler, visible

LABELS_KEY = "disrpt_labels"

# Each spelling of the labels: on a unit's first token, on its other tokens, and outside any unit.
EDU_LABELS = {
    "Seg=B-seg": ("Seg=B-seg", "Seg=O", "Seg=O"),
    "Seg=B-Seg": ("Seg=B-Seg", "", ""),
    "BeginSeg=Yes": ("BeginSeg=Yes", "", ""),
}
CONNECTIVE_LABELS = {
    "Conn=B-conn": ("Conn=B-conn", "Conn=I-conn", "Conn=O"),
    "Seg=B-Conn": ("Seg=B-Conn", "Seg=I-Conn", ""),
}
LABEL = re.compile(r"(?<![^|\t])(?:BeginSeg=Yes|(?:Seg|Conn)=(?:[BI]-(?:[sS]eg|[cC]onn)|O))(?![^|\n])")
NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[\s_]id\s*=\s*(.*))?\s*")
WORD_ROW = re.compile(r"^([0-9]+)\t(.*)\t([^\t\n]*)$", re.MULTILINE)
_OTHER_ID = re.compile(r"[0-9]{1,9}([-.])([0-9]{1,9})")


@dataclass
class _TokenRows:
    """One document's tokens, column by column, and the tokens at which things start."""

    id: str
    forms: list[str] = field(default_factory=list)
    miscs: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    sentences: list[int] = field(default_factory=list)
    paragraphs: dict[int, bool] = field(default_factory=dict)  # whether it is a heading
    texts: dict[int, str] = field(default_factory=dict)
    multiwords: list[tuple[int, int, str, str]] = field(default_factory=list)  # first, count, form, misc


def read(source: Source, *, sentences: bool = True, tokens: bool = True) -> Iterator[Document]:
    """With `source.options.for_parsing`, the labels are not read: they are what the parser has to find."""
    styles = _label_styles(source.text)
    for rows in _documents(source):
        gaps = _gaps(rows)
        text = "".join([gap + form for gap, form in zip(gaps, rows.forms, strict=True)])
        ends = accumulate(len(gap) + len(form) for gap, form in zip(gaps, rows.forms, strict=True))
        columns = zip(ends, rows.forms, rows.lines, strict=True)
        words = [Token(end - len(form), end, text, lines) for end, form, lines in columns]
        meta = {LABELS_KEY: styles} if styles else {}
        document = Document(text, id=rows.id, meta=meta, tokens=words if tokens else [])
        index = TokenIndex(words)
        if sentences or len(rows.sentences) > 1:
            document.sentences = partition(rows.sentences, index, text)
        if rows.paragraphs:
            document.paragraphs = _paragraphs(rows, index, text)
        if not source.options.for_parsing:
            _add_labels(document, rows, index, styles)
        yield document


def read_tok(source: Source) -> Iterator[Document]:
    return read(source, sentences=False)


def word_rows(lines: str) -> list[list[str]]:
    """The ten cells of each word in some lines of CoNLL-U: no comments, multiword tokens or empty nodes."""
    return [row[0].split("\t") for row in WORD_ROW.finditer(lines)]


def _label_styles(text: str) -> list[str]:
    styles = [
        style for style in (*EDU_LABELS, *CONNECTIVE_LABELS) if f"\t{style}" in text or f"|{style}" in text
    ]
    for outside, style in (("Seg=O", "Seg=B-seg"), ("Conn=O", "Conn=B-conn")):
        if style not in styles and outside in text and re.search(f"[\t|]{outside}(?![^|\r\n])", text):
            styles.append(style)
    return styles


def _documents(source: Source) -> Iterator[_TokenRows]:
    rows, named, before, expected = _TokenRows(source.id), False, "", 1
    lines, short = [line.rstrip(" ") for line in source.lines()], []
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if len(cells) == 9 and number < len(lines) and line[0] != "#" and line.strip():  # DISRPT's own files
            line, cells = f"{line}\t_", [*cells, "_"]
            short.append(number)
        if line.startswith("#"):
            if opening := NEW_DOCUMENT.fullmatch(line):
                if named and not rows.forms:
                    before = ""
                rows.texts.pop(len(rows.forms), None)  # the comments just before it are the new document's
                rows.paragraphs.pop(len(rows.forms), None)
                if rows.forms or named:
                    yield _checked(rows, source, number)
                rows = _TokenRows((opening[1] or "").strip() or f"{source.id}-{number}")
                named, expected = True, 1
                for comment in before.splitlines():
                    _comment(comment, rows)
                if before:
                    before += "# newdoc\n"  # keeps its place among them
            else:
                _comment(line, rows)
                before += line + "\n"
        elif not line.strip():
            continue
        elif len(cells) != 10 or not cells[1].strip():
            raise source.error(f"needs a word in 10 columns separated by tabs, but has {len(cells)}", number)
        elif cells[0] == str(expected) or cells[0] == "1":
            if cells[0] == "1":
                rows.sentences.append(len(rows.forms))
                expected = 1
            rows.forms.append(cells[1].strip())
            rows.miscs.append(cells[9])
            rows.lines.append(before + line)
            before, expected = "", expected + 1
        elif not (other := _OTHER_ID.fullmatch(cells[0])):
            raise source.error(f"the token id is {cells[0]!r:.20} where {expected} or 1 should come", number)
        elif other[1] == "." and rows.lines and not before and not line.startswith("0."):
            rows.lines[-1] += "\n" + line
        else:
            if other[1] == "-":
                count = int(other[2]) - int(cells[0].split("-")[0]) + 1
                rows.multiwords.append((len(rows.forms), count, cells[1], cells[9]))
            before += line + "\n"
    if short:
        source.repair(f"{len(short)} rows lack the last column", "it is read as empty", short[0])
    if rows.forms or named:
        yield _checked(rows, source, None)


def _checked(rows: _TokenRows, source: Source, line: int | None) -> _TokenRows:
    for first, count, form, _ in rows.multiwords:
        if count < 1 or first + count > len(rows.forms):
            raise source.error(f"{rows.id} lacks the words of the multiword token {form!r:.40}", line)
    if len(rows.forms) in rows.texts:
        raise source.error(f"{rows.id} ends before the tokens of its last sentence", line)
    return rows


def _comment(line: str, rows: _TokenRows) -> None:
    key, _, value = line[1:].partition("=")
    key, token = key.strip(), len(rows.forms)
    if key in ("newpar", "newpar id", "newpar_id"):
        rows.paragraphs.setdefault(token, False)
    elif key == "newpar_block" and token in rows.paragraphs:
        rows.paragraphs[token] = value.split()[:1] == ["head"]
    elif key == "text":
        rows.texts[token] = value.strip()


def _gaps(rows: _TokenRows) -> list[str]:
    """The white space before each token: from `SpaceAfter`, else from `# text`, else one space."""
    forms = rows.forms
    gaps = ["", *("" if "SpaceAfter=No" in misc else " " for misc in rows.miscs)]
    for first, count, form, misc in rows.multiwords:
        if "".join(forms[first : first + count]) == form:
            gaps[first + 1 : first + count] = [""] * (count - 1)
        gaps[first + count] = "" if "SpaceAfter=No" in misc else " "
    marked = any("SpaceAfter=No" in misc for misc in rows.miscs)
    for first, stop in pairwise([*rows.sentences, len(forms)]):
        if not marked:
            gaps[first + 1 : stop] = _unmarked_gaps(
                forms[first:stop], gaps[first + 1 : stop], rows.texts.get(first)
            )
        gaps[first] = " "
    for first in rows.paragraphs:
        gaps[first] = "\n\n"
    return ["", *gaps[1:-1]] if forms else []


def _unmarked_gaps(forms: list[str], gaps: list[str], text: str | None) -> list[str]:
    if text is None or visible(text) != visible("".join(forms)):
        return [gap and gap_between(*pair) for gap, pair in zip(gaps, pairwise(forms), strict=True)]
    word_starts, seen, gaps = set(Ruler(text).word_positions), 0, []
    for form in forms[:-1]:
        seen += len(visible(form))
        gaps.append(" " if seen in word_starts else "")
    return gaps


def _paragraphs(rows: _TokenRows, index: TokenIndex, text: str) -> list[Paragraph]:
    paragraphs = []
    for span in partition(rows.paragraphs, index, text):
        is_heading = rows.paragraphs.get(index.of_span(span).start)  # the file does not give its level
        paragraphs.append(Paragraph(span.start, span.end, text, "heading" if is_heading else "text"))
    return paragraphs


def _add_labels(document: Document, rows: _TokenRows, index: TokenIndex, styles: list[str]) -> None:
    text = document.text
    opening = next((style for style in styles if style in EDU_LABELS), "Discourse=")
    if firsts := [at for at, misc in enumerate(rows.miscs) if opening in misc]:
        document.edus = partition(firsts, index, text)
    if labels := next((CONNECTIVE_LABELS[style] for style in styles if style in CONNECTIVE_LABELS), None):
        runs: list[list[int]] = []
        for at, misc in enumerate(rows.miscs):
            if labels[1] in misc and runs and runs[-1][1] == at - 1:
                runs[-1][1] = at
            elif labels[0] in misc or labels[1] in misc:
                runs.append([at, at])
        connectives = (index.spans(range(first, last + 1), text) for first, last in runs)
        document.relations = Relations(Relation("explicit", None, c, Spans(), Spans()) for c in connectives)
