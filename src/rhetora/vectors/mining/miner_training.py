"""Training and scoring the paper's miner on documents with tags and explicit relations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from rhetora import formats
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.formats.gum import read_gum
from rhetora.vectors.mining.arguments import VERB_TAGS, Sentences
from rhetora.vectors.mining.connectives import PDTB_CONNECTIVES, ConnectiveMatcher
from rhetora.vectors.mining.logistic_miner import FEATURE_SETS, LinearJudge, MinerModel
from rhetora.vectors.mining.tagger import Tagged, Tagger
from rhetora.vectors.mining.tagger_training import Annotated, annotate, train_tagger
from rhetora.vectors.settings import STRENGTHS


class _JudgedMention(NamedTuple):
    connective: str
    features: list[str]
    discourse_use: bool
    same_sentence: bool | None


def read_tagged_gum(folder: StrPath, split: str) -> list[Document]:
    """GUM's documents with their treebank tokens, which a miner is trained on."""
    return [
        replace(document, tokens=formats.read(Path(folder, "dep", f"{document.id}.conllu")).tokens)
        for document in read_gum(folder, split)
    ]


def train_miner(
    train: Sequence[Document],
    dev: Sequence[Document],
    *,
    connectives: Sequence[str] = PDTB_CONNECTIVES,
    features: str = "wide",
    tagger: Tagger | None = None,
) -> MinerModel:
    """Fit the tagger, unless one is given, and both judges, whose C is chosen by accuracy on `dev`.

    `features` is `paper` for the paper's eight, or `wide` to add where the nearest verbs stand.
    """
    if features not in FEATURE_SETS:
        raise InputError(f"no feature set is called {features!r}; choose from {', '.join(FEATURE_SETS)}")
    splits = [[annotate(document) for document in split] for split in (train, dev)]
    tagger = tagger or train_tagger(splits[0])
    matcher = ConnectiveMatcher(connectives)
    training, tuning = (list(_candidates(split, _tag(tagger, split), matcher, features)) for split in splits)
    return MinerModel(
        tagger,
        _fit_judge(training, tuning, "discourse_use"),
        _fit_judge(training, tuning, "same_sentence"),
        sorted({candidate.connective for candidate in training}),
        features,
    )


def score_miner(
    model: MinerModel,
    documents: Sequence[Document],
    *,
    connectives: Sequence[str] = PDTB_CONNECTIVES,
    gold_tags: bool = False,
) -> dict[str, float]:
    """Percentages for each stage, from raw text or, with `gold_tags`, on gold tags and sentences."""
    corpus = [annotate(document) for document in documents]
    tagged = [item.gold for item in corpus] if gold_tags else _tag(model.tagger, corpus)
    pairs = list(zip(corpus, tagged, strict=True))
    tags = [pair for item, found in pairs for pair in zip(item.gold.tags, found.tags, strict=True)]
    bounds = [(set(item.gold.bounds[1:-1]), set(found.bounds[1:-1])) for item, found in pairs]
    starts_agreed = sum(len(gold & found) for gold, found in bounds)
    starts_in_all = sum(len(gold) + len(found) for gold, found in bounds)
    scores: dict[str, Any] = {
        "tag_accuracy": np.mean([gold == found for gold, found in tags]),
        "verb_accuracy": np.mean([(gold in VERB_TAGS) == (found in VERB_TAGS) for gold, found in tags]),
        "sentence_f1": 2 * starts_agreed / max(1, starts_in_all),
    }
    candidates = list(_candidates(corpus, tagged, ConnectiveMatcher(connectives), model.features))
    for task in ("discourse_use", "same_sentence"):
        rows, gold = _task(candidates, task)
        found = np.array([getattr(model, task).accepts(row) for row in rows])
        scores[f"{task}_accuracy"] = np.mean(gold == found)
        scores[f"{task}_macro_f1"] = f1_score(gold, found, average="macro")
    return {name: round(100 * float(score), 1) for name, score in scores.items()}


def _tag(tagger: Tagger, corpus: Sequence[Annotated]) -> list[Tagged]:
    return tagger.tag([item.tokens for item in corpus])


def _candidates(
    corpus: Sequence[Annotated], tagged: Sequence[Tagged], matcher: ConnectiveMatcher, features: str
) -> Iterator[_JudgedMention]:
    """A mention is a discourse use if it starts inside an annotated connective."""
    for item, layers in zip(corpus, tagged, strict=True):
        text = Sentences(layers)
        relations = {
            index: relation
            for relation in item.document.relations.filter(type="explicit")
            for piece in relation.connective
            for index in range(*np.searchsorted(item.offsets, [piece.start, piece.end]))
            if relation.arg1
        }
        for mention in matcher.find(text.words, text.stops):
            same_sentence = None
            if relation := relations.get(mention.start):
                first, stop = np.searchsorted(item.offsets, [relation.arg1[0].start, relation.arg1[-1].end])
                same_sentence = bool(stop > text.starts[mention.start] and first < text.stops[mention.start])
            described = FEATURE_SETS[features](text, mention)
            yield _JudgedMention(mention.connective, described, relation is not None, same_sentence)


def _task(candidates: Sequence[_JudgedMention], task: str) -> tuple[list[list[str]], np.ndarray]:
    asked = [candidate for candidate in candidates if getattr(candidate, task) is not None]
    labels = np.array([getattr(candidate, task) for candidate in asked])
    if len(set(labels)) < 2:
        raise InputError(f"the documents need connectives with and without {task.replace('_', ' ')}")
    return [candidate.features for candidate in asked], labels


def _fit_judge(
    training: Sequence[_JudgedMention], tuning: Sequence[_JudgedMention], task: str
) -> LinearJudge:
    (rows, labels), (dev_rows, dev_labels) = _task(training, task), _task(tuning, task)
    vectoriser = DictVectorizer()
    design = vectoriser.fit_transform(dict.fromkeys(row, 1) for row in rows)
    dev_design = vectoriser.transform(dict.fromkeys(row, 1) for row in dev_rows)
    models = [LogisticRegression(C=strength, max_iter=1000).fit(design, labels) for strength in STRENGTHS]
    best = max(models, key=lambda model: model.score(dev_design, dev_labels))
    weights = zip(vectoriser.feature_names_, best.coef_[0].round(3).tolist(), strict=True)
    return LinearJudge(
        {name: weight for name, weight in weights if weight}, round(float(best.intercept_[0]), 3)
    )
