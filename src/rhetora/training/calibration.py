"""Scoring a model on dev documents, and fitting its confidences to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression

from rhetora.document import Document, Relations
from rhetora.evaluation import evaluate, outcomes
from rhetora.neural.arrays import log_odds, softmax
from rhetora.neural.network import Network, OnnxNetwork
from rhetora.neural.pipeline import NeuralPipeline
from rhetora.text.layout import find_layout
from rhetora.text.view import View
from rhetora.training.inventory import is_learnable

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
    """Store calibration in an exported model's configuration, and return its scores on `dev`."""
    network = OnnxNetwork(folder)
    config = network.config = replace(network.config, temperature=1.0, calibration={})
    if config.senses:
        config.temperature = _temperature(network, dev)
    gold, predicted = _parse_raw(network, dev)
    rows: dict[str, list[tuple[float | None, bool]]] = {"nodes": [], "explicit": [], "implicit": []}
    for truth, guess in zip(gold, predicted, strict=True):
        right = outcomes(truth, guess)
        if truth.tree and guess.tree:
            rows["nodes"] += zip(
                (split.confidence for split in guess.tree.splits()), right["nodes"], strict=True
            )
        for kind in ("explicit", "implicit") if truth.relations else ():
            rows[kind] += zip(
                (r.confidence for r in guess.relations.filter(type=kind)), right[kind], strict=True
            )
    for kind, own in rows.items():
        confidences, hits = np.array(own, float).reshape(-1, 2).T
        if _FEWEST <= hits.sum() <= len(hits) - _FEWEST:
            fitted = LogisticRegression().fit(log_odds(confidences)[:, None], hits)
            config.calibration[kind] = [round(fitted.coef_.item(), 4), round(fitted.intercept_.item(), 4)]
    config.save(folder)
    return _scores(gold, predicted)


@torch.inference_mode()
def _parse_raw(network: Network, dev: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    pairs = [(gold, view) for gold in dev if (view := View(gold.text, find_layout(gold.text))).text]
    pipeline, predicted = NeuralPipeline(network), []
    for first in range(0, len(pairs), network.batch):
        batch = pairs[first : first + network.batch]
        predicted += pipeline.parse_batch([(Document(gold.text, id=gold.id), view) for gold, view in batch])
    return [gold for gold, _ in pairs], predicted


def _scores(gold: list[Document], predicted: list[Document]) -> dict[str, float]:
    scores = evaluate(gold, predicted).scores
    return {name: scores[name] for name in _REPORTED if name in scores}


def _temperature(network: Network, dev: Sequence[Document]) -> float:
    """The divisor of the sense logits under which the gold senses of gold relations are likeliest."""
    senses, logits, answers = network.config.senses, [], []
    for gold in dev:
        if known := [
            relation for relation in gold.relations if is_learnable(relation) and relation.sense in senses
        ]:
            given = Document(
                gold.text, edus=gold.edus, relations=Relations(replace(r, sense=None) for r in known)
            )
            chances = NeuralPipeline(network).sense_probabilities(given, find_layout(gold.text))
            logits.append(np.log(chances + 1e-12))
            answers += [senses.index(str(relation.sense)) for relation in known]
    if len(answers) < 2 * _FEWEST:
        return 1.0
    table, rows = np.concatenate(logits), np.arange(len(answers))
    best = minimize_scalar(
        lambda t: -np.log(softmax(table / t)[rows, answers] + 1e-12).mean(), bounds=(0.3, 5)
    )
    return round(float(best.x), 3)
