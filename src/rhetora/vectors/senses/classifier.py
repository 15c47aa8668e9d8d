"""The classifier of implicit relations (section 5.2), with the paper's grid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from rhetora.core.errors import InputError, ModelError, warn
from rhetora.core.files import StrPath
from rhetora.evaluation.counts import Confusion
from rhetora.store.manifest import Manifest, read_manifest, reading, writing
from rhetora.vectors import storage
from rhetora.vectors.senses.additional import AdditionalFeatures
from rhetora.vectors.senses.encoder import DEFAULT_PAIRS, PairEncoder, Vectors
from rhetora.vectors.senses.logistic import PENALTIES, Fit, regularisation_path
from rhetora.vectors.senses.matrices import SideBySide
from rhetora.vectors.senses.pair import ArgumentPair, Pairs, as_pairs
from rhetora.vectors.settings import STRENGTHS
from rhetora.vectors.space.connective_vectors import ConnectiveVectors
from rhetora.vectors.space.word_vectors import WordVectors

CUTOFFS = (1, 2, 5, 10, 15, 20)
HELD_OUT = 5  # without a development set, one in so many examples of each sense

_ENCODING = ("combination", "first_words")


class Trial(NamedTuple):
    """A point of the grid, with its macro-F1 on the development set. `vectors` is an index."""

    vectors: int
    dimensions: int
    cutoff: int
    penalty: str
    strength: float
    macro_f1: float


class _SensePairs(NamedTuple):
    pairs: list[ArgumentPair]
    senses: list[str]


def macro_f1(gold: Sequence[str], predicted: Sequence[str]) -> float:
    return fmean(counts.f1 for counts in Confusion(zip(gold, predicted, strict=True)).per_class().values())


class SenseClassifier(ClassifierMixin, BaseEstimator):
    """Class-weighted multinomial logistic regression on pairs of arguments.

    `vectors` is a set of word vectors, `"one-hot"`, or a list of those to choose from; by default the shipped
    ones. `fit` keeps the best by macro-F1 of every `vectors`, penalty, C in `strengths` and, where features
    are sparse, cut-off. The options of `PairEncoder` are passed to it. Each of `classes` must have examples.

    `predict` treats all senses as equally common, which suits macro-F1. With `calibrate`, `predict_proba`
    and `classify` undo that, so their likeliest sense is more often a common one.
    """

    def __init__(
        self,
        vectors: Vectors | str | Sequence[Vectors | str] | None = None,
        *,
        combination: str = DEFAULT_PAIRS["combination"],
        first_words: float = DEFAULT_PAIRS["first_words"],
        additional: AdditionalFeatures | None = None,
        penalties: Sequence[str] = PENALTIES,
        strengths: Sequence[float] = STRENGTHS,
        cutoffs: Sequence[int] = CUTOFFS,
        classes: Sequence[str] = (),
        calibrate: bool = True,
    ) -> None:
        self.vectors = vectors
        self.combination = combination
        self.first_words = first_words
        self.additional = additional
        self.penalties = penalties
        self.strengths = strengths
        self.cutoffs = cutoffs
        self.classes = classes
        self.calibrate = calibrate

    def fit(
        self, pairs: Pairs, senses: Sequence[str], *, dev: tuple[Pairs, Sequence[str]] | None = None
    ) -> SenseClassifier:
        """Without `dev`, a fifth of the examples choose the settings and then join the rest."""
        everything = _labelled(pairs, senses)
        training, tuning = (everything, _labelled(*dev)) if dev else _hold_out(everything)
        self._check(everything, tuning)
        self.classes_ = np.unique(everything.senses)
        self.trials_: list[Trial] = []
        truth = np.array(tuning.senses)[:, None] == self.classes_
        best_rank = (-1.0, 0, 0, 0.0)
        for trial, encoder, model, scores in self._search(training, tuning):
            # A few examples tie often, and the first of equals would be a model that hardly commits.
            rank = (trial.macro_f1, -trial.vectors, -trial.cutoff, log_softmax(scores, axis=1)[truth].sum())
            if rank > best_rank:
                best_rank, self.best_ = rank, trial
                self.encoder_, self.model_, tuning_scores = encoder, model, scores
            self.trials_.append(trial)
        self.prior_ = np.log(np.bincount(self._labels(everything)) / len(everything.senses))
        self.sharpness_ = self._sharpness(tuning_scores, truth)
        if not dev:
            design = self.encoder_.fit(everything.pairs).design(self.encoder_.sum(everything.pairs))
            path = regularisation_path(
                design, self._labels(everything), self.best_.penalty, [self.best_.strength]
            )
            self.model_ = next(path)
        return self

    def decision_function(self, pairs: Pairs) -> np.ndarray:
        """(pairs, `classes_`) scores, with all senses treated as equally common."""
        design = self._design(pairs)
        return self.model_.scores(design)

    def predict(self, pairs: Pairs) -> np.ndarray:
        scores = self.decision_function(pairs)
        return self.classes_[scores.argmax(axis=1)]

    def predict_proba(self, pairs: Pairs) -> np.ndarray:
        return self._probabilities(self.decision_function(pairs))

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        """The probability of each sense, likeliest first. Warns if neither text has a known word."""
        design = self._design([(arg1, arg2)])
        if design.is_zero():
            warn("the classifier knows no word of either argument, so its sense rests on no evidence")
        probabilities = self._probabilities(self.model_.scores(design))[0]
        order = np.argsort(-probabilities, kind="stable")
        return {str(self.classes_[index]): float(probabilities[index]) for index in order}

    def save(self, folder: StrPath) -> None:
        """Write a folder that needs no other: the chosen vectors and any lexicons are copied into it."""
        encoder = self._encoder()
        config = {
            "senses": self.classes_.tolist(),
            "encoding": {name: getattr(self, name) for name in _ENCODING},
            "chosen": self.best_._asdict(),
            "calibrate": self.calibrate,
            "sharpness": self.sharpness_,
        }
        if encoder.scales_sums_ or any(encoder.places_):
            raise ModelError("this classifier has options that only format 1 stores; copy its folder instead")
        manifest = Manifest("classifier", "vectors", [encoder.vectors_.tokeniser], config)
        with writing(folder, manifest) as scratch:
            encoder.vectors_.save(scratch / "vectors")
            np.savez_compressed(
                scratch / "weights.npz",
                *encoder.columns_,
                weights=self.model_.weights,
                bias=self.model_.bias,
                prior=self.prior_,
                additional=storage.pack(encoder.additional_.words),
                lexicons=storage.pack(self.additional and asdict(self.additional)),
            )

    @classmethod
    def load(cls, folder: StrPath) -> SenseClassifier:
        path = Path(folder)
        config = read_manifest(folder, "classifier").settings
        inner = read_manifest(path / "vectors", "vectors", "table")
        kind = WordVectors if inner.kind == "table" else ConnectiveVectors
        with reading(folder), np.load(path / "weights.npz") as arrays:
            encoding = config["encoding"]
            scales_sums = encoding.pop("normalise_each", False)
            vectors, lexicons = kind.load(path / "vectors"), storage.unpack(arrays["lexicons"])
            options = {**encoding, "additional": lexicons and AdditionalFeatures(**lexicons)}
            self = cls(vectors, calibrate=config["calibrate"], **options)
            self.best_, self.classes_ = Trial(**config["chosen"]), np.array(config["senses"])
            self.encoder_ = PairEncoder(vectors, cutoff=self.best_.cutoff, **options).prepare([])
            self.encoder_.scales_sums_ = scales_sums
            if inner.settings.get("settings", {}).get("per_argument"):
                self.encoder_.places_ = "arg1", "arg2"
            self.encoder_.columns_ = [arrays[name] for name in sorted(arrays) if name.startswith("arr_")]
            self.encoder_.additional_ = WordVectors.one_hot(storage.unpack(arrays["additional"]))
            self.model_ = Fit(self.best_.penalty, self.best_.strength, arrays["weights"], arrays["bias"])
            self.prior_, self.sharpness_ = arrays["prior"], config["sharpness"]
            self.predict([("", "")])  # parts that do not fit each other fail here, as damage
        return self

    def _search(
        self, training: _SensePairs, tuning: _SensePairs
    ) -> Iterator[tuple[Trial, PairEncoder, Fit, np.ndarray]]:
        vectors: Any = ConnectiveVectors.load() if self.vectors is None else self.vectors
        options = {name: getattr(self, name) for name in (*_ENCODING, "additional")}
        labels = self._labels(training)
        for index, candidate in enumerate(vectors if isinstance(vectors, list | tuple) else [vectors]):
            prepared = PairEncoder(candidate, **options).prepare(training.pairs)
            summed, tuning_summed = prepared.sum(training.pairs), prepared.sum(tuning.pairs)
            if not abs(summed.arg1).sum() + abs(summed.arg2).sum():
                raise InputError("no word of the training pairs has a vector: are both in one language?")
            for cutoff in self.cutoffs if self.additional or sparse.issparse(summed.arg1) else [1]:
                encoder = copy(prepared).set_params(cutoff=cutoff).select(summed)
                design, tuning_design = encoder.design(summed), encoder.design(tuning_summed)
                for penalty in self.penalties:
                    for model in regularisation_path(design, labels, penalty, self.strengths):
                        scores = model.scores(tuning_design)
                        figure = macro_f1(tuning.senses, self.classes_[scores.argmax(axis=1)].tolist())
                        trial = Trial(index, summed.arg1.shape[1], cutoff, penalty, model.strength, figure)
                        yield trial, encoder, model, scores

    def _check(self, training: _SensePairs, tuning: _SensePairs) -> None:
        seen = set(training.senses)
        if missing := [name for name in self.classes if name not in seen]:
            raise InputError(f"there is no training example of {' or '.join(missing)}")
        if len(seen) < 2:
            raise InputError(f"training needs examples of two senses or more, not {sorted(seen) or 'none'}")
        if not tuning.senses:
            raise InputError(
                f"no examples to choose settings on: give some, or {HELD_OUT} or more of a sense"
            )
        if unseen := sorted(set(tuning.senses) - seen):
            warn(f"there is no training example of {' or '.join(unseen)}, which will never be predicted")
        if not (self.penalties and self.strengths and self.cutoffs) or self.vectors in ([], ()):
            raise InputError("the grid is empty")
        if set(self.penalties) - set(PENALTIES) or min(self.strengths) <= 0:
            raise InputError(f"penalties must be among {PENALTIES}, and strengths above 0")

    def _labels(self, examples: _SensePairs) -> np.ndarray:
        return np.searchsorted(self.classes_, examples.senses)

    def _sharpness(self, scores: np.ndarray, truth: np.ndarray) -> float:
        """The factor on the scores that, with the senses' shares restored, makes the truth likeliest."""
        best = minimize_scalar(
            lambda factor: -log_softmax(factor * scores + self.prior_, axis=1)[truth].sum(), bounds=(0.05, 5)
        )
        return round(float(best.x), 4)

    def _probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(self.sharpness_ * scores + self.prior_ if self.calibrate else scores, axis=1)

    def _encoder(self) -> PairEncoder:
        if not hasattr(self, "encoder_"):
            raise ModelError("this classifier has not been trained: call fit, or use SenseClassifier.load")
        return self.encoder_

    def _design(self, pairs: Pairs) -> SideBySide:
        encoder = self._encoder()
        return encoder.design(encoder.sum(as_pairs(pairs)))


def _labelled(pairs: Pairs, senses: Sequence[str]) -> _SensePairs:
    examples = _SensePairs(as_pairs(pairs), list(map(str, senses)))
    if len(examples.pairs) != len(examples.senses):
        raise InputError(f"there are {len(examples.pairs):,} pairs but {len(examples.senses):,} senses")
    return examples


def _hold_out(examples: _SensePairs) -> tuple[_SensePairs, _SensePairs]:
    training, tuning = _SensePairs([], []), _SensePairs([], [])
    seen: Counter[str] = Counter()
    for pair, sense in zip(*examples, strict=True):
        seen[sense] += 1
        part = training if seen[sense] % HELD_OUT else tuning
        part.pairs.append(pair)
        part.senses.append(sense)
    return training, tuning
