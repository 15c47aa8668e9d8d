"""Rebuilds the shipped Thai model: `python -m recipes.thai.recipe DATA OUTPUT`.

DATA holds the folders `ud_thai_tud`, `ud_thai_pud`, `raw_th` and `thai_law`.
"""

import argparse
import gzip
import json
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np

from recipes.thai import valency
from recipes.thai.lexical import word_list, word_tags
from recipes.thai.treebank import TreebankWord, read_treebank, text_of
from rhetora.core.document import Document
from rhetora.core.files import read_text
from rhetora.formats import read_many
from rhetora.text.layout import find_layout
from rhetora.text.thai_dictionary import dictionary_of
from rhetora.thai.grammar import EDU, PHRASE
from rhetora.thai.markers import MARKERS
from rhetora.thai.model import HEADS, SHAPES, ThaiModel
from rhetora.thai.pipeline import ThaiPipeline
from rhetora.thai.senses import SENSES
from rhetora.thai.training.clause_text import read_clause_text
from rhetora.thai.training.fitting import blank_hmm, fit_classifier, fit_hmms, fit_senses
from rhetora.thai.training.passages import UNKNOWN, LabelledText, LabelledWords, to_example
from rhetora.thai.vocabulary import Vocabulary

NAME = "th-2"
_TEXT = Path(__file__).with_name("text")
_SENTENCES_PER_PASSAGE = 8
_WRITTEN_WEIGHT = 3.0
_SPACES_DROPPED = 0.6
_MINED_ONE_IN = 2
_NEAREST_SENSE = {"โดย": MARKERS["ซึ่ง"].sense, "ก็": ""}


def treebank_sentences(data: Path) -> list[list[TreebankWord]]:
    paths = (data / "ud_thai_tud" / "th_tud-ud-train.conllu", data / "ud_thai_pud" / "th_pud-ud-test.conllu")
    return [sentence for path in paths for sentence in read_treebank(path)]


def raw_documents(data: Path) -> Iterator[Document]:
    for path in sorted((data / "raw_th").rglob("*.jsonl.gz")):
        yield from read_many(path)


def word_lists() -> dict[str, list[str]]:
    rows = (line.split("\t") for line in read_text(_TEXT / "word-lists.tsv").splitlines())
    return {name: words.split() for name, words in rows}


def vocabulary_of(data: Path) -> Vocabulary:
    lists = word_lists()
    sentences = treebank_sentences(data)
    words = word_list(sentences, lists)
    dictionary = dictionary_of(tuple(words))
    texts = [list(map(sys.intern, dictionary.split(each.text)[1])) for each in raw_documents(data)]
    return with_valency(words, word_tags(sentences, texts, words, lists), sentences, texts)


def with_valency(
    words: list[str],
    tags: dict[str, str],
    sentences: Sequence[list[TreebankWord]],
    texts: Iterable[list[str]],
) -> Vocabulary:
    frames = valency.treebank_frames(sentences), valency.raw_frames(texts, tags)
    # A few everyday verbs, such as "tell" and "teach", have their two objects only in speech.
    ditransitive = sorted({*valency.ditransitive_verbs(*frames), *word_lists()["two objects"]})
    return Vocabulary(
        words,
        tags,
        transitive=valency.transitive_verbs(*frames),
        objects=valency.object_table(ditransitive, *frames),
        ditransitive=ditransitive,
        noun_prepositions=valency.noun_prepositions(sentences),
    )


def treebank_passage(sentences: Sequence[list[TreebankWord]]) -> LabelledText:
    """Sentences joined by spaces, as in running text."""
    passage = LabelledText("", [])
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


def provisions(data: Path) -> Iterator[tuple[str, str]]:
    """The text of each statute's provisions, named by the statute's id and their place in it."""
    with gzip.open(data / "thai_law" / "statutes.jsonl.gz") as lines:
        for statute in map(json.loads, lines):
            for place, provision in enumerate(statute["provisions"]):
                yield f"{statute['id']}#{place}", provision["content"]


def labelled_paragraphs(data: Path) -> Iterator[LabelledText]:
    """The model-labelled paragraphs of government news and statutes, from their offsets."""
    _, *rows = (line.split("\t") for line in read_text(_TEXT / "labels.tsv").splitlines())
    wanted = {row[0] for row in rows}
    sources = chain(((str(each.id), each.text) for each in raw_documents(data)), provisions(data))
    texts = {name: text for name, text in sources if name in wanted}
    for name, start, end, *labels in rows:
        clauses, sentences = ([int(offset) for offset in cell.split()] for cell in labels)
        text = texts[name][int(start) : int(end)]
        yield LabelledText(text, clauses, sentences, weight=_WRITTEN_WEIGHT, only_at_spaces=True)


def with_fewer_spaces(passage: LabelledText, chance: random.Random) -> LabelledText:
    """A copy with some spaces hidden, so that the classifier does not lean on them alone."""
    text = "".join(
        "\u200b" if char == " " and chance.random() < _SPACES_DROPPED else char for char in passage.text
    )
    return replace(passage, text=text, weight=passage.weight / 3)


def for_markers(example: LabelledWords) -> LabelledWords:
    """A copy that teaches only which markers are in use. They depend on spaces less than boundaries do."""
    targets = example.targets.copy()
    targets[:, [HEADS.index("clause"), HEADS.index("sentence")]] = UNKNOWN
    return replace(example, targets=targets, weight=2 * example.weight)


def build(data: Path, vocabulary: Vocabulary) -> ThaiModel:
    sentences = treebank_sentences(data)
    step = _SENTENCES_PER_PASSAGE
    passages = [treebank_passage(sentences[first : first + step]) for first in range(0, len(sentences), step)]
    for path in sorted(_TEXT.glob("*.txt")):
        passages += [replace(each, weight=_WRITTEN_WEIGHT) for each in read_clause_text(read_text(path))]
    model = ThaiModel(
        NAME,
        vocabulary,
        blank_hmm(PHRASE, SHAPES["phrase_emissions"][1]),
        blank_hmm(EDU, SHAPES["edu_emissions"][1]),
        np.zeros(SHAPES["classifier"], np.float32),
        np.zeros(SHAPES["senses"], np.float32),
    )
    examples = [to_example(passage, model.tokenizer) for passage in passages]
    model.phrase_hmm, model.edu_hmm = fit_hmms(examples, model.phrase_hmm, model.edu_hmm)
    labelled = list(labelled_paragraphs(data))
    passages += labelled
    examples += [to_example(passage, model.tokenizer) for passage in labelled]
    chance = random.Random(0)
    examples += [to_example(with_fewer_spaces(passage, chance), model.tokenizer) for passage in passages]
    examples += [
        for_markers(to_example(with_fewer_spaces(each, chance), model.tokenizer)) for each in passages
    ]
    model.classifier = fit_classifier(examples, model.phrase_hmm, model.edu_hmm, model.classifier)
    return model


def mined_pairs(
    model: ThaiModel, documents: Iterable[Document]
) -> Iterator[tuple[list[str], list[str], str]]:
    """Neighbouring clauses that a connective after a space joins, without it. Repeated text counts once."""
    pipeline = ThaiPipeline()
    pipeline.model = model
    seen = set()
    for document in documents:
        layout = find_layout(document.text)
        if not layout.paragraphs:
            continue
        builder = pipeline.analyse(document, layout).builder
        keys = builder.words.keys
        for (before, clause), link in zip(pairwise(builder.clauses), builder.links[1:], strict=True):
            cue = link.cue
            if cue and clause.first <= cue.word < clause.stop and builder.words.spaced[clause.first]:
                sense = _NEAREST_SENSE.get(cue.marker.word, cue.marker.sense)
                arg1 = keys[before.first : before.stop]
                arg2 = keys[clause.first : cue.word] + keys[cue.word + 1 : clause.stop]
                pair = tuple(arg1), tuple(arg2)
                if sense in SENSES and pair not in seen:
                    seen.add(pair)
                    yield arg1, arg2, sense


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("output", type=Path)
    arguments = options.parse_args()
    data = arguments.data
    model = build(data, vocabulary_of(data))
    model.senses = fit_senses(list(mined_pairs(model, islice(raw_documents(data), 0, None, _MINED_ONE_IN))))
    model.save(arguments.output)


if __name__ == "__main__":
    main()
