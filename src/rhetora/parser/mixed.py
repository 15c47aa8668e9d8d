"""One document and one tree for a text whose paragraphs need different models."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rhetora.core.depth import Depth
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.spans import Spans
from rhetora.core.tree import Split, Tree
from rhetora.parser.pipeline import Pipeline, analyse
from rhetora.text.given import layout_of
from rhetora.text.layout import Layout, cut_spans, moved
from rhetora.text.outline import Block, chain, join_blocks

_GUESS_CONFIDENCE = 0.3


def parse_mixed(
    given: Document,
    layout: Layout,
    pipeline_for: Callable[[str], Pipeline],
    depth: Depth,
) -> Document:
    """Analyse each run of paragraphs that one pipeline reads, by the layout's languages, and join them.

    The document's model names those that were used.
    """
    whole = replace(given, sentences=[], edus=[], tree=None, relations=Relations())
    splits: list[Split] = []
    blocks: list[Block] = []
    models: dict[str, None] = {}
    for language, start, end in _runs(given, layout, pipeline_for):
        text = given.text[start:end]  # on its own, so that a run's cost does not grow with the document
        part_layout = layout.cut(start, text)
        part = Document(text, paragraphs=part_layout.paragraphs)
        part.sentences = cut_spans(given.sentences, start, text)
        part.edus = cut_spans(given.edus, start, text)
        if given.edus and not part.edus:
            continue
        part_layout.bonds = layout.bonds[len(whole.edus) : len(whole.edus) + len(part.edus)]
        part.language, pipeline = language, pipeline_for(language)
        done = analyse(pipeline, part, part_layout, depth)
        first = len(whole.edus)
        whole.edus += moved(done.edus, start, given.text)
        whole.sentences += moved(done.sentences, start, given.text)
        whole.relations += [_moved_relation(each, start, given.text) for each in done.relations]
        models[done.model or language] = None
        if done.tree:
            splits += [split.moved(first) for split in done.tree.splits()]
        if len(part_layout.paragraphs) == 1:
            blocks.append(Block.of(part_layout.paragraphs[0], first, len(whole.edus)))
        else:
            blocks.append(Block(first, len(whole.edus)))
    whole.sentences = given.sentences or whole.sentences
    if given.relations:
        whole.relations = _with_senses(given, layout, pipeline_for) if depth > Depth.TREE else given.relations
    if depth > Depth.UNITS:
        splits += join_blocks(blocks, lambda edges: chain(edges, "joint-other", _GUESS_CONFIDENCE))
        whole.tree = Tree.from_splits(splits, whole.edus)
    whole.model = " ".join(models)
    return whole


def _runs(
    given: Document, layout: Layout, pipeline_for: Callable[[str], Pipeline]
) -> list[tuple[str, int, int]]:
    """Each run's first language and its extent. They cover the text; none ends in a given EDU or sentence."""
    inside = np.zeros(len(given.text) + 1, dtype=bool)
    for span in (*given.edus, *given.sentences):
        inside[span.start + 1 : span.end] = True
    names, starts = [layout.languages[0]], [0]
    for paragraph, language in zip(layout.paragraphs, layout.languages, strict=True):
        if pipeline_for(language) is not pipeline_for(names[-1]) and not inside[paragraph.start]:
            names.append(language)
            starts.append(paragraph.start)
    return list(zip(names, starts, [*starts[1:], len(given.text)], strict=True))


def _moved_relation(relation: Relation, distance: int, source: str) -> Relation:
    connective, arg1, arg2 = (
        Spans(moved(spans, distance, source)) for spans in (relation.connective, relation.arg1, relation.arg2)
    )
    return replace(relation, connective=connective, arg1=arg1, arg2=arg2)


def _with_senses(given: Document, layout: Layout, pipeline_for: Callable[[str], Pipeline]) -> Relations:
    """Given relations may join two runs, so each goes, with the text that it spans, to Arg2's language."""
    relations = Relations()
    for relation in given.relations:
        pieces = [*relation.connective, *relation.arg2, *relation.arg1]
        if relation.sense or not pieces:
            relations.append(relation)
            continue
        language = layout.language_at(pieces[0].start) or layout.languages[0]
        start, end = min(piece.start for piece in pieces), max(piece.end for piece in pieces)
        text = given.text[start:end]
        part = Document(
            text, language=language, relations=Relations([_moved_relation(relation, -start, text)])
        )
        part_layout = layout_of(part)
        if part_layout.paragraphs:
            part = pipeline_for(language).parse(part, part_layout)
        relations.append(_moved_relation(part.relations[0], start, given.text))
    return relations
