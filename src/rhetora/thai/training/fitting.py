"""Fitting the two hidden Markov models and the boundary classifier."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from rhetora.thai.features import BITS, TEMPLATES, features
from rhetora.thai.grammar import EDGE, Shape
from rhetora.thai.hmm import Hmm, observe, with_edges
from rhetora.thai.segmenter import decode_states
from rhetora.thai.training.passages import UNKNOWN, Example

TOLERANCE = 0.02  # the paper's: training stops when no transition probability moves by more
_MOST_ROUNDS = 50
_SMOOTHING = 0.1
_INVERSE_PENALTY = 0.1
_SMALLEST_WEIGHT = 0.01


def blank_hmm(shape: Shape, symbols: int) -> Hmm:
    """A model that knows only its patterns. Steps that they forbid stay at zero through all training."""
    emissions = np.full((shape.size, symbols), _SMOOTHING)
    emissions[EDGE], emissions[:, EDGE], emissions[EDGE, EDGE] = 0, 0, 1
    return Hmm(shape, _SMOOTHING * shape.allowed, emissions)


def with_counts(hmm: Hmm, states: np.ndarray, symbols: np.ndarray) -> Hmm:
    """The model with the counts of a labelled sequence added. Both arrays have their edges."""
    transitions, emissions = np.zeros(hmm.transitions.shape), np.zeros(hmm.emissions.shape)
    np.add.at(transitions, (states[:-1], states[1:]), 1)
    np.add.at(emissions, (states, symbols), 1)
    return Hmm(
        hmm.shape,
        hmm.transitions + transitions * hmm.shape.allowed,
        hmm.emissions + emissions * (hmm.emissions > 0),
    )


def baum_welch(hmm: Hmm, symbols: np.ndarray) -> Hmm:
    """Re-estimate on an unlabelled sequence. The model's counts are the prior, so its states keep their meaning."""
    from hmmlearn.hmm import CategoricalHMM

    def rows(counts: np.ndarray) -> np.ndarray:
        sums = counts.sum(axis=1, keepdims=True, dtype=float)
        return np.where(sums > 0, counts / np.maximum(sums, 1e-12), np.arange(counts.shape[1]) == EDGE)

    learner = CategoricalHMM(
        hmm.shape.size,
        n_features=hmm.emissions.shape[1],
        transmat_prior=hmm.transitions + 1.0,
        emissionprob_prior=hmm.emissions + 1.0,
        params="te",
        init_params="",
        n_iter=1,
        implementation="scaling",
    )
    learner.startprob_ = np.eye(hmm.shape.size)[EDGE]
    learner.transmat_, learner.emissionprob_ = rows(hmm.transitions), rows(hmm.emissions)
    for _ in range(_MOST_ROUNDS):
        before = learner.transmat_.copy()
        learner.fit(symbols[:, None])
        if abs(learner.transmat_ - before).max() <= TOLERANCE:
            break
    return Hmm(
        hmm.shape,
        learner.transmat_ * hmm.transitions.sum(axis=1, keepdims=True),
        learner.emissionprob_ * hmm.emissions.sum(axis=1, keepdims=True),
    )


def fit_hmms(examples: Sequence[Example], phrase_hmm: Hmm, edu_hmm: Hmm) -> tuple[Hmm, Hmm]:
    """Count the states where a treebank gives them, then run Baum-Welch on the text where it does not.

    There the EDU model also counts the likeliest states within the known clause boundaries.
    """
    labelled = [example for example in examples if example.states is not None]
    others = [example for example in examples if example.states is None]

    def joined(part: Sequence[Example], arrays: Sequence[np.ndarray]) -> np.ndarray:
        return with_edges(np.concatenate(arrays), np.concatenate([each.words.opens for each in part]))

    def tags(example: Example) -> np.ndarray:
        return observe(example.words.tags, example.words.spaced)

    def phrases(example: Example) -> np.ndarray:
        return observe(phrase_hmm.decode(tags(example), example.words.opens), example.words.spaced)

    gold = [example.states for example in labelled if example.states is not None]
    if labelled:
        phrase_hmm = with_counts(
            phrase_hmm,
            joined(labelled, [each[:, 0] for each in gold]),
            joined(labelled, [*map(tags, labelled)]),
        )
    if others:
        phrase_hmm = baum_welch(phrase_hmm, joined(others, [*map(tags, others)]))
    if labelled:
        edu_hmm = with_counts(
            edu_hmm,
            joined(labelled, [each[:, 1] for each in gold]),
            joined(labelled, [*map(phrases, labelled)]),
        )
    if others:
        seen = [phrases(example) for example in others]
        roles = [
            edu_hmm.decode(symbols, each.words.opens, each.begins)
            for symbols, each in zip(seen, others, strict=True)
        ]
        edu_hmm = baum_welch(
            with_counts(edu_hmm, joined(others, roles), joined(others, seen)), joined(others, seen)
        )
    return phrase_hmm, edu_hmm


def fit_classifier(
    examples: Sequence[Example], phrase_hmm: Hmm, edu_hmm: Hmm, start: np.ndarray
) -> np.ndarray:
    """Logistic weights for each head, held near `start`. A head without annotation keeps its weights."""
    indices = np.concatenate(
        [
            np.stack([*features(each.words, *decode_states(each.words, phrase_hmm, edu_hmm))], axis=1)
            for each in examples
        ]
    )
    rows = np.arange(0, indices.size + 1, len(TEMPLATES))
    matrix = sparse.csr_array((np.ones(indices.size), indices.ravel(), rows), shape=(len(indices), 2**BITS))
    targets = np.concatenate([example.targets for example in examples])
    importance = np.fromiter(chain.from_iterable([each.weight] * len(each.words) for each in examples), float)
    weights = start.copy()
    for head, column in enumerate(targets.T):
        if (known := np.flatnonzero(column != UNKNOWN)).size:
            weights[:, head] += _logistic_change(
                matrix[known], column[known], importance[known], start[:, head]
            )
    return weights


def _logistic_change(
    matrix: sparse.csr_array, targets: np.ndarray, importance: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """scikit-learn's regression cannot shrink towards given weights, so the loss is minimised here."""
    from scipy.optimize import minimize
    from scipy.special import expit

    offsets = matrix @ start
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=len(start)) > 1)
    matrix = matrix[:, used]

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        scores = offsets + matrix @ change
        misfit = importance @ (np.logaddexp(0, scores) - targets * scores)
        gradient = matrix.T @ (importance * (expit(scores) - targets))
        return misfit + change @ change / (2 * _INVERSE_PENALTY), gradient + change / _INVERSE_PENALTY

    change = np.zeros(len(start))
    if used.size:
        change[used] = minimize(
            loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options={"maxiter": 100}
        ).x
    return np.where(abs(change) < _SMALLEST_WEIGHT, 0, change)
