"""What a caller hands the parser, as one document whose layers must be kept."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from rhetora.core.corrections import META_KEY, is_corrected
from rhetora.core.document import Document, Relations
from rhetora.core.errors import InputError
from rhetora.core.spans import NonProse, Paragraph, Span
from rhetora.text.addresses import find_addresses
from rhetora.text.characters import is_blank, trim
from rhetora.text.layout import Layout, find_layout, moved
from rhetora.text.markers import MARKER
from rhetora.text.ranges import blanked, gaps

Given = str | dict[str, Any] | Document | None
GivenUnits = Iterable[str | tuple[int, int] | Span] | None

MAX_CHARACTERS = 10_000_000

_WORD = re.compile(r"[^\W_]")


def prepare(text: Given, edus: GivenUnits = None, sentences: GivenUnits = None) -> Document:
    """A new document with the layers that must be kept, which never include a tree."""
    given = {"edus": edus, "sentences": sentences}
    layers = {name: _plain(name, units) for name, units in given.items() if units is not None}
    if isinstance(text, dict):
        document = _to_parse_again(_from_record(text | layers))
    elif isinstance(text, Document):
        document = _to_parse_again(text)
        if layers:
            units = _from_record({"text": text.text, **layers})
            document = replace(document, **{name: getattr(units, name) for name in layers})
    elif not (isinstance(text, str) or (text is None and layers)):
        raise InputError(f"the text must be a string, a record or a Document, not {type(text).__name__}")
    elif any(layers.values()):
        document = _from_record(layers if text is None else {"text": text, **layers})
    else:
        document = Document(text or "")
    if (length := len(document.text)) > MAX_CHARACTERS:
        raise InputError(f"the text has {length:,} characters, over the limit of {MAX_CHARACTERS:,}")
    is_annotated = isinstance(text, Document) and edus is None and bool(text.tree or text.tokens)
    if document.edus and not (is_annotated or (isinstance(text, dict) and text.get("nodes"))):
        _refuse_uncovered(document)
    return document


def _refuse_uncovered(document: Document) -> None:
    """Given EDUs may leave out headings, list markers, punctuation and markup, but no word of the prose."""
    text, edus = document.text, [(edu.start, edu.end) for edu in document.edus]
    if not any(_WORD.search(text, start, end) for start, end in gaps(edus, len(text))):
        return
    layout = layout_of(document)
    headings = [each for each in layout.paragraphs if each.kind == "heading"]
    skipped = [(block.start, block.end) for block in (*layout.non_prose, *headings)]
    markers = (MARKER.match(text, each.start) for each in layout.paragraphs if each.kind == "item")
    skipped += [marker.span() for marker in markers if marker]
    for start, end in gaps([*edus, *skipped, *layout.markup], len(text)):
        if word := _WORD.search(text, start, end):
            name = "" if document.id is None else f"{document.id}: "
            missed = text[word.start() : min(end, word.start() + 40)].rstrip()
            raise InputError(
                f"{name}the given EDUs leave out {missed!r} at offset {word.start()}; "
                "give EDUs for all of the prose, or none"
            )


def _to_parse_again(document: Document) -> Document:
    """A copy. Relations are dropped if a parser found them, or if they are bare connectives, as in DISRPT."""
    relations = document.relations
    predicted = document.model and all(relation.sense for relation in relations)
    bare = not any(relation.sense or relation.arg1 or relation.arg2 for relation in relations)
    meta = dict(document.meta)
    if is_corrected(document):
        del meta[META_KEY]  # it describes the analysis that is being replaced
    return replace(
        document,
        edus=list(document.edus),
        sentences=list(document.sentences),
        tree=None,
        relations=Relations(() if predicted or bare else relations),
        meta=meta,
        markdown=_is_markdown(document),
    )


def layout_of(given: Document) -> Layout:
    """The document's own paragraphs and non-prose, and a guess for any text that they leave out.

    A block that holds a given EDU counts as prose. Raises `InputError` if two given blocks overlap.
    """
    markdown = _is_markdown(given)
    has_blocks = given.paragraphs or given.non_prose
    layout = _given_layout(given, markdown) if has_blocks else find_layout(given.text, markdown)
    if not (given.edus and layout.non_prose):
        return layout
    edus, non_prose = iter(given.edus), []
    edu = next(edus, None)
    for block in layout.non_prose:
        while edu and edu.end <= block.start:
            edu = next(edus, None)
        if edu and edu.start < block.end:
            layout.paragraphs.append(Paragraph(block.start, block.end, given.text))
        else:
            non_prose.append(block)
    return replace(layout, paragraphs=sorted(layout.paragraphs, key=lambda p: p.start), non_prose=non_prose)


def _is_markdown(document: Document) -> bool | None:
    """Paragraphs that come from a reader, and not from an earlier parse, hold no markup."""
    if document.markdown is None and document.paragraphs and not document.model:
        return False
    return document.markdown


def _given_layout(given: Document, markdown: bool | None) -> Layout:
    text = given.text
    blocks: list[Paragraph | NonProse] = [*given.paragraphs, *given.non_prose]
    blocks = [block for block in blocks if block.start < block.end]
    for start, end in gaps([(block.start, block.end) for block in blocks], len(text)):
        if not is_blank(text[start:end]):
            guess = find_layout(text[start:end], markdown)
            blocks += moved(guess.paragraphs, start, text)
            blocks += moved(guess.non_prose, start, text)
    blocks.sort(key=lambda block: (block.start, block.end))
    for before, block in pairwise(blocks):
        if block.start < before.end:
            raise InputError(
                f"two of the given paragraphs or non-prose blocks overlap at offset {block.start}"
            )

    marks = Layout(literals=list(find_addresses(text))) if markdown is False else find_layout(text, markdown)
    shown = blanked(text, marks.markup)
    layout = Layout(markup=marks.markup, literals=marks.literals)
    for block in blocks:
        start, end = trim(text, block.start, block.end)
        if isinstance(block, NonProse):
            layout.non_prose.append(replace(block, source=text))
        elif not is_blank(shown[start:end]):
            layout.paragraphs.append(replace(block, start=start, end=end, source=text))
        elif not is_blank(text[start:end]):
            layout.non_prose.append(NonProse(start, end, text, "markup"))
    return layout


def _plain(name: str, units: Iterable[str | tuple[int, int] | Span]) -> list[str | tuple[int, int]]:
    if isinstance(units, str):
        raise InputError(f"{name} must be a list, not one string")
    return [(unit.start, unit.end) if isinstance(unit, Span) else unit for unit in units]


def _from_record(record: dict[str, Any]) -> Document:
    from rhetora.core.record import from_record

    return from_record(record, str(record.get("id", "the input")))
