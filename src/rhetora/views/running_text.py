"""A document's text as HTML paragraphs, cut into the pieces that the page lights and hides."""

import re
from bisect import bisect_left
from html import escape
from itertools import pairwise

from rhetora.core.document import Document
from rhetora.text.typeset import is_right_to_left, unwrap_thai, without_controls

_AFTER_BLANK_LINE = re.compile(r"\n[ \t\r]*\n\s*")


def running_text(doc: Document, cuts: set[int]) -> str:
    """One `span` for each stretch between `cuts`, with its offset in `data-at`."""
    kinds: dict[int, str] = {paragraph.start: paragraph.kind for paragraph in doc.paragraphs}
    if not kinds:
        kinds = {match.end(): "text" for match in _AFTER_BLANK_LINE.finditer(doc.text)}
    for block in doc.non_prose:
        kinds.setdefault(block.end, "text")
    kinds |= {block.start: "pre" for block in doc.non_prose}
    edges = sorted({0, *kinds, len(doc.text)})
    offsets = sorted(cuts.union(edges))
    blocks = []
    for start, end in pairwise(edges):
        if (text := doc.text[start:end]).isspace():
            continue
        kind = kinds.get(start, "text")
        pieces = pairwise(offsets[bisect_left(offsets, start) : bisect_left(offsets, end) + 1])
        content = "".join(_piece(doc.text[a:b], a, is_prose=kind != "pre") for a, b in pieces)
        direction = ' dir="rtl"' * is_right_to_left(text)
        paragraph = f'<p class="{escape(kind)}"{direction}>{content}</p>'
        blocks.append(f"<pre>{content}</pre>" if kind == "pre" else paragraph)
    return "\n".join(blocks)


def _piece(text: str, offset: int, *, is_prose: bool) -> str:
    shown = without_controls(unwrap_thai(text) if is_prose else text)
    return f'<span data-at="{offset}">{escape(shown, quote=False)}</span>'
