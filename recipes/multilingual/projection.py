"""Model-labelled documents: translations, switched English, and the Thai engine's parses."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import rhetora
from recipes.multilingual.labels import with_splits
from recipes.multilingual.lexicons import Lexicon
from recipes.multilingual.switching import switch
from rhetora import Document, Parser, Relations, Span, Spans, Tree
from rhetora.core.tree import Split
from rhetora.text.characters import trim
from rhetora.training.targets.examples import UNTAUGHT

_WITHHELD_SHARE = 0.6  # of Thai connectives, which are deleted to make implicit relations
_CHARACTERS_TO_A_RELATION = 140  # passages with fewer relations are not worth their time
_THAI_PASSAGE = 1_800  # characters


def translated(record: dict[str, Any], segmenter: Parser) -> Document:
    """A translation, with the nodes of its original's tree that join whole sentences."""
    pairs, language = record["pairs"], record["language"]
    own = segmenter.segment(record["text"], sentences=[pair[2:] for pair in pairs])
    document = Document(own.text, language=language, edus=own.edus, sentences=own.sentences)
    document.meta = {} if language == "th" else {UNTAUGHT: ["edus"]}
    if record["id"].startswith("pud"):
        return document
    english = _parsed(record["english"])
    theirs, ours = ({edu.start: at for at, edu in enumerate(side.edus)} for side in (english, own))
    edges = {theirs[a]: ours[b] for a, _, b, _ in pairs if a in theirs and b in ours}
    edges[len(english.edus)] = len(own.edus)
    whole = [split for split in english.tree.splits() if edges.keys() >= set(split[:3])]
    return with_splits(
        document, [Split(*(edges[edge] for edge in split[:3]), *split[3:5]) for split in whole]
    )


@cache
def _parsed(english: str) -> Document:
    return rhetora.parse(english, model="accurate", lang="en")


def switched(gold: Document, language: str, lexicon: Lexicon, random: np.random.Generator) -> Document:
    """A GUM document with words of another language put in. It teaches EDUs only where no treebank does."""
    spaced = {span.start for span in gold.sentences} | {
        edu.start for edu in gold.edus if random.random() < 0.6
    }
    text, places = switch(gold.text, language, lexicon, spaced, random)
    document = _moved(gold, text, places)
    document.language, document.meta = (
        language,
        {} if language in ("cs", "it", "tr") else {UNTAUGHT: ["edus"]},
    )
    return document if len(document.edus) == len(gold.edus) else gold


def thai_sentences(data: Path) -> Iterator[Document]:
    """TUD's training sentences, in paragraphs of five, cut into clauses by the Thai engine."""
    source = (data / "ud_thai_tud/th_tud-ud-train.conllu").read_text(encoding="utf-8")
    sentences = re.findall("(?m)^# text = (.*)", source)
    for first in range(0, len(sentences), 25):
        chosen = sentences[first : first + 25]
        text = "\n\n".join(" ".join(chosen[at : at + 5]) for at in range(0, len(chosen), 5))
        yield rhetora.segment(text, sentences=chosen, model="th", lang="th")


def thai_connectives(file: Path, count: int, random: np.random.Generator) -> Iterator[Document]:
    """Passages with the engine's clauses and explicit relations, of which some lose their connective."""
    lines = gzip.decompress(file.read_bytes()).splitlines()
    for line in random.permutation(len(lines))[:count]:
        text = json.loads(lines[line])["text"][:_THAI_PASSAGE].rpartition(" ")[0]
        parsed = rhetora.parse(text, model="th", lang="th")
        kept, relations = np.ones(len(text), bool), Relations()
        for relation in parsed.relations.filter(type="explicit"):
            if random.random() < _WITHHELD_SHARE:
                for piece in relation.connective:
                    kept[piece.start : piece.end] = False
                relation = replace(relation, type="implicit", connective=Spans())
            relations.append(relation)
        shorter = "".join(char for char, keep in zip(text, kept, strict=True) if keep)
        given = Document(text, edus=parsed.edus, relations=relations)
        document = _moved(given, shorter, np.append(0, kept.cumsum()))
        if len(document.relations) > max(2, len(text) / _CHARACTERS_TO_A_RELATION):
            yield replace(document, language="th", meta={UNTAUGHT: ["implicit"]})


def _moved(document: Document, text: str, places: np.ndarray) -> Document:
    """The layers of a document in a changed text. Spans that it leaves empty are dropped."""

    def spans(old: list[Span] | Spans) -> list[Span]:
        ranges = (trim(text, int(places[span.start]), int(places[span.end])) for span in old)
        return [Span(start, end, text) for start, end in ranges if start < end]

    moved = Document(text, edus=spans(document.edus), sentences=spans(document.sentences))
    if document.tree and len(moved.edus) == len(document.edus):
        moved.tree = Tree.from_splits(document.tree.splits(), moved.edus)
    for relation in document.relations:
        parts = {name: Spans(spans(getattr(relation, name))) for name in ("connective", "arg1", "arg2")}
        if parts["arg1"] and parts["arg2"]:
            moved.relations.append(replace(relation, **parts, details={}))
    return moved
