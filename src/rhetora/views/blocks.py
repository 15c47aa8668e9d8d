"""The paragraphs and other blocks in which the page sets a document's text."""

import re
from itertools import pairwise
from typing import NamedTuple

from rhetora.core.document import Document
from rhetora.text.typeset import is_right_to_left

_AFTER_BLANK_LINE = re.compile(r"\n[ \t\r]*\n\s*")


class PageBlock(NamedTuple):
    start: int
    end: int
    kind: str  # a paragraph's kind, or `pre`
    is_right_to_left: bool


def page_blocks(doc: Document) -> list[PageBlock]:
    """Blocks that hold every visible character, whether or not the document knows its paragraphs."""
    kinds: dict[int, str] = {paragraph.start: paragraph.kind for paragraph in doc.paragraphs}
    if not kinds:
        kinds = {match.end(): "text" for match in _AFTER_BLANK_LINE.finditer(doc.text)}
    for block in doc.non_prose:
        kinds.setdefault(block.end, "text")
    kinds |= {block.start: "pre" for block in doc.non_prose}
    return [
        PageBlock(start, end, kinds.get(start, "text"), is_right_to_left(text))
        for start, end in pairwise(sorted({0, *kinds, len(doc.text)}))
        if not (text := doc.text[start:end]).isspace()
    ]
