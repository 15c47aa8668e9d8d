"""Scoring a model on dev documents, and fitting its confidences to them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import batched
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression

from rhetora.core.document import Document, Relations
from rhetora.evaluation import evaluate, outcomes
from rhetora.neural.altlex import says_the_same
from rhetora.neural.arrays import log_odds, softmax
from rhetora.neural.network import Network, OnnxNetwork
from rhetora.neural.pipeline import NeuralPipeline
from rhetora.text.given import layout_of
from rhetora.training.targets.causes import teaches_causes
from rhetora.training.targets.corpus import view_of
from rhetora.training.targets.inventory import is_learnable

_REPORTED = (
    "segmentation",
    "span",
    "full",
    "full_fine",
    "connective",
    "connective_sense",
    "explicit",
    "implicit",
)
_FEWEST = 20  # right answers, and wrong ones, that a calibration needs


def dev_scores(network: Network, dev: Sequence[Document]) -> dict[str, float]:
    return _scores(*_parse_raw(network, dev))


def calibrate(folder: Path, dev: Sequence[Document]) -> dict[str, float]:
    """Store calibration in an exported model's configuration, and return its scores on `dev`.

    Where `dev` has too few answers to fit, the model keeps the calibration of the one that it started from.
    """
    network = OnnxNetwork(folder)
    earlier = network.config
    config = network.config = replace(earlier, temperatures={}, calibration={})
    if config.senses:
        config.temperatures = earlier.temperatures | _temperatures(network, dev)
    gold, predicted = _parse_raw(network, dev)
    rows: dict[str, list[tuple[float | None, bool]]] = defaultdict(list)
    for truth, guess in zip(gold, predicted, strict=True):
        if teaches_causes(truth):
            stated = truth.relations.filter(type="altlex")
            for found in guess.relations.filter(type="altlex"):
                rows["altlex"].append((found.confidence, any(says_the_same(found, each) for each in stated)))
        right = outcomes(truth, guess)
        if truth.tree and guess.tree:
            rows["nodes"] += zip(
                (split.confidence for split in guess.tree.splits()), right["nodes"], strict=True
            )
        for kind in ("explicit", "implicit") if any(map(is_learnable, truth.relations)) else ():
            rows[kind] += zip(
                (r.confidence for r in guess.relations.filter(type=kind)), right[kind], strict=True
            )
    for kind, own in rows.items():
        confidences, hits = np.array(own, float).reshape(-1, 2).T
        if _FEWEST <= hits.sum() <= len(hits) - _FEWEST:
            fitted = LogisticRegression().fit(log_odds(confidences)[:, None], hits)
            config.calibration[kind] = [round(fitted.coef_.item(), 4), round(fitted.intercept_.item(), 4)]
    config.calibration = earlier.calibration | config.calibration
    config.save(folder)
    return _scores(gold, predicted)


@torch.inference_mode()
def _parse_raw(network: Network, dev: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    pairs = [
        (gold, view) for gold in dev if (view := view_of(Document(gold.text, language=gold.language))).text
    ]
    pipeline, predicted = NeuralPipeline(network), []
    for batch in batched(pairs, network.batch, strict=False):
        raw = [(Document(gold.text, id=gold.id), view) for gold, view in batch]
        predicted += pipeline.parse_batch(raw, repeats=True)
    return [gold for gold, _ in pairs], predicted


def _scores(gold: list[Document], predicted: list[Document]) -> dict[str, float]:
    """A document that marks only stated causes has no answer for these measures."""
    judged = [at for at, each in enumerate(gold) if each.edus or any(map(is_learnable, each.relations))]
    scores = evaluate([gold[at] for at in judged], [predicted[at] for at in judged]).scores if judged else {}
    return {name: scores[name] for name in _REPORTED if name in scores}


def _temperatures(network: Network, dev: Sequence[Document]) -> dict[str, float]:
    senses, pipeline = network.config.senses, NeuralPipeline(network)
    rows: dict[str, list[tuple[np.ndarray, int]]] = {"explicit": [], "implicit": []}
    for gold in dev:
        if known := [r for r in gold.relations if is_learnable(r) and r.sense in senses]:
            unnamed = Relations(replace(relation, sense=None) for relation in known)
            given = Document(gold.text, edus=gold.edus, relations=unnamed)
            for relation, chances in zip(
                known, pipeline.sense_probabilities(given, layout_of(given)), strict=True
            ):
                rows[relation.type].append((np.log(chances + 1e-12), senses.index(str(relation.sense))))
    return {kind: _temperature(own) for kind, own in rows.items() if len(own) >= 2 * _FEWEST}


def _temperature(rows: list[tuple[np.ndarray, int]]) -> float:
    """The divisor of the logits under which the answers are likeliest."""
    logits, answers = map(np.array, zip(*rows, strict=True))

    def surprise(temperature: float) -> float:
        return -np.log(softmax(logits / temperature)[np.arange(len(answers)), answers] + 1e-12).mean()

    return round(float(minimize_scalar(surprise, bounds=(0.3, 5)).x), 3)
