"""What a page that may be passed around leaves out of a document, and how to put it back.

Front matter and comments become spaces, so every offset in the page still counts in the original text.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PureWindowsPath

from rhetora.core.corrections import META_KEY
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Range
from rhetora.text.layout import find_layout
from rhetora.text.ranges import blanked

_PRIVATE_BLOCKS = ("front matter", "comment")
_COMMENT = re.compile("<!--.*?-->", re.DOTALL)
_IN_A_LINE = re.compile(r"[^\r\n]+")


def withhold(doc: Document) -> tuple[Document, list[str]]:
    """A copy of `doc` with only what a page shows, and the names of what was left out."""
    ranges = _private_ranges(doc)
    meta = {key: value for key, value in doc.meta.items() if key == META_KEY and isinstance(value, dict)}
    source = doc.source and PureWindowsPath(doc.source).name  # which takes both kinds of slash
    shared = replace(doc, text=_blanked(doc.text, ranges), meta=meta, tokens=[], source=source)
    names = list(dict.fromkeys(ranges.values()))
    if meta != doc.meta:
        names.append("metadata")
    if doc.tokens:
        names.append("tokens")
    return shared, names


def restore(saved: Document, original: Document) -> Document:
    """The document saved from a page, with all that the page left out of `original` put back.

    Raises `InputError` if the page was made from another text.
    """
    if saved.text not in (original.text, withhold(original)[0].text):
        raise InputError(f"{saved.id or 'document'}: was not saved from a page of this text")
    whole = Document.from_dict(saved.to_dict() | {"text": original.text})
    return replace(whole, meta=original.meta | saved.meta, tokens=original.tokens, source=original.source)


def _private_ranges(doc: Document) -> dict[Range, str]:
    """Front matter and comments, with their names. Any that a corpus annotated as a whole EDU is text."""
    blocks, inline = doc.non_prose, []
    if "<!--" in doc.text or not doc.paragraphs:
        layout = find_layout(doc.text, doc.markdown)
        blocks = blocks if doc.paragraphs else [*blocks, *layout.non_prose]
        for start, end in layout.markup:
            inline += [match.span() for match in _COMMENT.finditer(doc.text, start, end)]
    ranges = dict.fromkeys(inline, "comments")
    for block in blocks:
        if block.kind in _PRIVATE_BLOCKS:
            ranges[block.start, block.end] = "comments" if block.kind == "comment" else block.kind
    shown = _blanked(doc.text, ranges)
    emptied = [edu for edu in doc.edus if shown[edu.start : edu.end].isspace()] if ranges else []
    return {
        (start, end): name
        for (start, end), name in sorted(ranges.items())
        if not any(start < edu.end and edu.start < end for edu in emptied)
    }


def _blanked(text: str, ranges: Iterable[Range]) -> str:
    """Line ends stay, so that the paragraphs do."""
    return blanked(
        text, (run.span() for start, end in ranges for run in _IN_A_LINE.finditer(text, start, end))
    )
