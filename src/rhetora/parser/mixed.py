"""One document and one tree for a text whose paragraphs are partly Thai and partly English."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.spans import Span, Spans
from rhetora.core.tree import Split, Tree
from rhetora.parser.pipeline import Pipeline
from rhetora.text.layout import Layout, find_layout
from rhetora.text.outline import Block, chain, join_blocks

_GUESS_CONFIDENCE = 0.3
_S = TypeVar("_S", bound=Span)


def parse_mixed(
    given: Document,
    layout: Layout,
    languages: Sequence[str],
    pipeline_for: Callable[[str], Pipeline],
    *,
    segment_only: bool = False,
) -> Document:
    """Analyse each run of paragraphs in its own language, and join them. `languages` has each paragraph's.

    The document's language is the one with more text, and its model names those that were used.
    """
    whole = replace(given, sentences=[], edus=[], tree=None, relations=Relations())
    splits: list[Split] = []
    blocks: list[Block] = []
    models: dict[str, None] = {}
    runs = _runs(given, layout, languages)
    for language, start, end in runs:
        part, part_layout = _cut(given, layout, start, end)
        if given.edus and not part.edus:
            continue
        pipeline = pipeline_for(language)
        done = (pipeline.segment if segment_only else pipeline.parse)(part, part_layout)
        first = len(whole.edus)
        whole.edus += _moved(done.edus, start, given.text)
        whole.sentences += _moved(done.sentences, start, given.text)
        whole.relations += [_moved_relation(each, start, given.text) for each in done.relations]
        models[done.model or language] = None
        if done.tree:
            splits += [split.moved(first) for split in done.tree.splits()]
        alone = len(part_layout.paragraphs) == 1
        blocks.append(
            Block.of(part_layout.paragraphs[0], first, len(whole.edus))
            if alone
            else Block(first, len(whole.edus))
        )
    whole.sentences = given.sentences or whole.sentences
    if given.relations:
        whole.relations = given.relations if segment_only else _with_senses(given, runs, pipeline_for)
    if not segment_only:
        splits += join_blocks(blocks, lambda edges: chain(edges, "joint-other", _GUESS_CONFIDENCE))
        whole.tree = Tree.from_splits(splits, whole.edus)
    sizes = {
        language: sum(end - start for own, start, end in runs if own == language) for language in ("en", "th")
    }
    whole.language, whole.model = max(sizes, key=sizes.__getitem__), " ".join(models)
    return whole


def _runs(given: Document, layout: Layout, languages: Sequence[str]) -> list[tuple[str, int, int]]:
    """The language and extent of each run. They cover the text; none ends inside a given EDU or sentence."""
    inside = np.zeros(len(given.text) + 1, dtype=bool)
    for span in (*given.edus, *given.sentences):
        inside[span.start + 1 : span.end] = True
    opened = [(languages[0], 0)]
    for paragraph, language in zip(layout.paragraphs, languages, strict=True):
        if language != opened[-1][0] and not inside[paragraph.start]:
            opened.append((language, paragraph.start))
    return [
        (language, start, end) for (language, start), (_, end) in pairwise([*opened, ("", len(given.text))])
    ]


def _cut(given: Document, layout: Layout, start: int, end: int) -> tuple[Document, Layout]:
    """A run as a text of its own, so that its cost does not grow with the rest of the document."""
    text = given.text[start:end]

    def spans(every: list[_S]) -> list[_S]:
        first, stop = (bisect_left(every, edge, key=lambda span: span.start) for edge in (start, end))
        return _moved(every[first:stop], -start, text)

    def ranges(every: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [
            (a - start, b - start)
            for a, b in every[bisect_left(every, (start,)) : bisect_left(every, (end,))]
        ]

    part = Layout(
        spans(layout.paragraphs), spans(layout.non_prose), ranges(layout.markup), ranges(layout.literals)
    )
    return Document(
        text, paragraphs=part.paragraphs, sentences=spans(given.sentences), edus=spans(given.edus)
    ), part


def _moved(spans: Sequence[_S], distance: int, source: str) -> list[_S]:
    return [
        replace(span, start=span.start + distance, end=span.end + distance, source=source) for span in spans
    ]


def _moved_relation(relation: Relation, distance: int, source: str) -> Relation:
    connective, arg1, arg2 = (
        Spans(_moved(spans, distance, source))
        for spans in (relation.connective, relation.arg1, relation.arg2)
    )
    return replace(relation, connective=connective, arg1=arg1, arg2=arg2)


def _with_senses(
    given: Document, runs: list[tuple[str, int, int]], pipeline_for: Callable[[str], Pipeline]
) -> Relations:
    """Given relations may join two runs, so each goes, with the text that it spans, to Arg2's language."""
    relations = Relations()
    for relation in given.relations:
        pieces = [*relation.connective, *relation.arg2, *relation.arg1]
        if relation.sense or not pieces:
            relations.append(relation)
            continue
        language = runs[bisect_left(runs, pieces[0].start + 1, key=lambda run: run[1]) - 1][0]
        start, end = min(piece.start for piece in pieces), max(piece.end for piece in pieces)
        text = given.text[start:end]
        part, layout = (
            Document(text, relations=Relations([_moved_relation(relation, -start, text)])),
            find_layout(text),
        )
        found = (
            pipeline_for(language).parse(part, layout).relations[0]
            if layout.paragraphs
            else part.relations[0]
        )
        relations.append(_moved_relation(found, start, given.text))
    return relations
