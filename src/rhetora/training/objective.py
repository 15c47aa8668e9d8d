"""One forward pass over a batch with its gold structure, and the loss."""

from dataclasses import dataclass, replace
from itertools import batched

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rhetora.neural.anchors import neighbourhoods
from rhetora.neural.causes import surroundings
from rhetora.neural.chart import candidates
from rhetora.neural.outline import SENTENCE
from rhetora.neural.windows import cut_windows
from rhetora.training.model import Model
from rhetora.training.targets.batches import Batch
from rhetora.training.targets.examples import IGNORED

_LABEL_SMOOTHING = 0.05


@dataclass
class CausePrediction:
    signals: Tensor
    pointers: Tensor | None = None
    pointed: np.ndarray | None = None  # the column that each pointer should choose


@dataclass
class Prediction:
    """Logits, in the order of the batch's targets. `splits` has log-probabilities."""

    boundaries: Tensor
    tags: Tensor
    splits: Tensor
    labels: Tensor
    links: Tensor | None = None
    roles: Tensor | None = None
    places: np.ndarray | None = None
    senses: Tensor | None = None
    words: Tensor | None = None
    causes: CausePrediction | None = None


def predict(model: Model, batch: Batch, *, window: int | None = None) -> Prediction:
    config = replace(model.config, window=window or model.config.window)
    encoded = [
        model.encode(cut_windows(passages, config))
        for passages in batched(batch.subwords, model.batch, strict=False)
    ]
    subwords, boundaries, tags = map(model.join, zip(*encoded, strict=True))
    (pooled,) = model.run("pool", subwords, np.concatenate([batch.edus, batch.connectives]))
    vectors, connectives = pooled[: len(batch.edus)], F.pad(pooled[len(batch.edus) :], (0, 0, 1, 0))
    states, sums, tables = model.run("context", vectors, batch.outline.kinds, np.diff(batch.documents))

    first, middle, stop = batch.nodes.T
    places, owners = candidates(first, stop)
    (splits,) = model.run("splits", tables, batch.outline.halves(first[owners], places, stop[owners]))
    (labels,) = model.run("labels", states, sums, batch.outline.halves(first, middle, stop))
    prediction = Prediction(
        boundaries, tags, group_log_softmax(splits, model.tensor(owners), len(first)), labels
    )
    if len(batch.linkable):
        (prediction.links,) = model.run("links", vectors, states, batch.linkable)
    if len((relations := batch.relations).anchors):
        rows = relations.explicit.cumsum() * relations.explicit
        around, prediction.places = neighbourhoods(relations.anchors, batch.documents, batch.outline)
        (prediction.roles,) = model.run(
            "arguments", vectors, states, connectives, rows, around, prediction.places
        )
        prediction.senses, prediction.words = model.run(
            "senses", vectors, states, connectives, rows, relations.members, relations.weights
        )
    if model.config.causes and batch.signals.any():
        prediction.causes = predict_causes(model, batch, subwords)
    return prediction


def predict_causes(model: Model, batch: Batch, subwords: Tensor) -> CausePrediction:
    features, signals = model.run("signals", subwords)
    if not len(batch.causes):
        return CausePrediction(signals)
    sentences = np.union1d([0, len(subwords)], batch.edus[batch.outline.kinds >= SENTENCE, 0])
    anchors = batch.causes[:, 0]
    around, places = surroundings(anchors, sentences)
    (pointers,) = model.run("causes", features, anchors, around, places)
    first, last = around[:, :1], around[:, -1:]
    return CausePrediction(signals, pointers, batch.causes[:, 1:].clip(first, last) - first)


def loss(model: Model, batch: Batch, prediction: Prediction, tagging_weight: float) -> Tensor:
    def mean_error(logits: Tensor, targets: np.ndarray) -> Tensor:
        known = int(np.count_nonzero(targets != IGNORED)) or 1
        return (
            F.cross_entropy(logits, model.tensor(targets).long(), ignore_index=IGNORED, reduction="sum")
            / known
        )

    def soft_error(logits: Tensor, targets: np.ndarray, smoothing: float = 0.0) -> Tensor:
        """A row of several ones allows any of its classes: they share the target as the model sees fit."""
        wanted = model.tensor(targets)
        shares = logits.detach().masked_fill(wanted == 0, -1e4).softmax(1)
        wanted = torch.where(wanted.sum(1, keepdim=True) > 1.5, shares, wanted)
        return F.cross_entropy(logits, wanted, label_smoothing=smoothing)

    tagging = soft_error(prediction.boundaries, batch.boundaries) + mean_error(prediction.tags, batch.tags)
    total = tagging_weight * tagging
    if len(batch.nodes):
        total -= (prediction.splits * model.tensor(batch.splits)).sum() / len(batch.nodes)
        total += soft_error(prediction.labels, batch.labels, _LABEL_SMOOTHING)
    if prediction.links is not None:
        total += F.binary_cross_entropy_with_logits(prediction.links, model.tensor(batch.links))
    if prediction.roles is not None and prediction.senses is not None and prediction.words is not None:
        relations = batch.relations
        roles = np.where(prediction.places == 0, IGNORED, relations.roles)
        total += 2 * mean_error(prediction.roles.flatten(0, 1), roles.ravel())
        total += 0.5 * F.cross_entropy(prediction.senses, model.tensor(relations.senses))
        total += 0.1 * mean_error(prediction.words, np.where(relations.explicit, IGNORED, relations.words))
    return total + cause_loss(model, batch, prediction.causes) if prediction.causes else total


def cause_loss(model: Model, batch: Batch, prediction: CausePrediction) -> Tensor:
    errors = F.cross_entropy(prediction.signals, model.tensor(batch.signals), reduction="sum")
    total = 6 * errors / float(batch.signals.sum())
    if prediction.pointers is not None and prediction.pointed is not None:
        chances = 1 - batch.signals[batch.causes[:, 0], :1]
        errors = F.cross_entropy(prediction.pointers, model.tensor(prediction.pointed), reduction="none")
        total += 0.6 * (errors * model.tensor(chances / chances.mean())).mean()
    return total


def group_log_softmax(logits: Tensor, owners: Tensor, groups: int) -> Tensor:
    peaks = logits.new_full((groups,), -torch.inf).scatter_reduce(0, owners, logits.detach(), "amax")
    shifted = logits - peaks.index_select(0, owners)
    return shifted - logits.new_zeros(groups).index_add(0, owners, shifted.exp()).log().index_select(
        0, owners
    )
