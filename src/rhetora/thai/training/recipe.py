"""Rebuilds the shipped Thai model: `python -m rhetora.thai.training.recipe DATA OUTPUT`.

DATA holds the folders `ud_thai_tud`, `ud_thai_pud` and `raw_th`.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from rhetora.files import read_text
from rhetora.formats import read_many
from rhetora.thai.grammar import EDU, PHRASE
from rhetora.thai.model import SHAPES, Model
from rhetora.thai.training.clause_text import read_clause_text
from rhetora.thai.training.fitting import blank_hmm, fit_classifier, fit_hmms
from rhetora.thai.training.lexical import build_vocabulary
from rhetora.thai.training.passages import Passage, to_example
from rhetora.thai.training.treebank import Token, read_treebank, text_of
from rhetora.thai.vocabulary import Vocabulary

NAME = "th-1"
_SENTENCES_PER_PASSAGE = 8
_WRITTEN_WEIGHT = 3.0
_SPACES_DROPPED = 0.6


def treebank_sentences(data: Path) -> list[list[Token]]:
    paths = (data / "ud_thai_tud" / "th_tud-ud-train.conllu", data / "ud_thai_pud" / "th_pud-ud-test.conllu")
    return [sentence for path in paths for sentence in read_treebank(path)]


def raw_texts(data: Path) -> Iterator[str]:
    for path in sorted((data / "raw_th").rglob("*.jsonl.gz")):
        yield from (document.text for document in read_many(path))


def treebank_passage(sentences: Sequence[list[Token]]) -> Passage:
    """Sentences joined by spaces, as in running text."""
    passage = Passage("", [])
    clauses, starts, connectives = [], [], []
    for sentence in sentences:
        passage.text += " " * bool(passage.text)
        offset = len(passage.text)
        starts.append(offset)
        clauses += [offset + token.start for token in sentence if token.begins_clause]
        connectives += [offset + token.start for token in sentence if token.is_connective]
        passage.states += [(offset + token.start, *token.states) for token in sentence]
        passage.text += text_of(sentence)
    return replace(passage, clauses=clauses, sentences=starts, connectives=connectives)


def with_fewer_spaces(passage: Passage, chance: random.Random) -> Passage:
    """A copy with some spaces hidden, so that the classifier does not lean on them alone."""
    text = "".join(
        "\u200b" if char == " " and chance.random() < _SPACES_DROPPED else char for char in passage.text
    )
    return replace(passage, text=text, weight=passage.weight / 3)


def build(data: Path, vocabulary: Vocabulary) -> Model:
    sentences = treebank_sentences(data)
    step = _SENTENCES_PER_PASSAGE
    passages = [treebank_passage(sentences[first : first + step]) for first in range(0, len(sentences), step)]
    for path in sorted(Path(__file__).with_name("text").glob("*.txt")):
        passages += [replace(each, weight=_WRITTEN_WEIGHT) for each in read_clause_text(read_text(path))]
    model = Model(
        NAME,
        vocabulary,
        blank_hmm(PHRASE, SHAPES["phrase_emissions"][1]),
        blank_hmm(EDU, SHAPES["edu_emissions"][1]),
        np.zeros(SHAPES["classifier"], np.float32),
        np.zeros(SHAPES["senses"], np.float32),
    )
    examples = [to_example(passage, model.tokenizer) for passage in passages]
    model.phrase_hmm, model.edu_hmm = fit_hmms(examples, model.phrase_hmm, model.edu_hmm)
    chance = random.Random(0)
    examples += [to_example(with_fewer_spaces(passage, chance), model.tokenizer) for passage in passages]
    model.classifier = fit_classifier(examples, model.phrase_hmm, model.edu_hmm, model.classifier)
    return model
