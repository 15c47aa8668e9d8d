"""Fitting the two hidden Markov models and the boundary classifier."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from rhetora.thai.features import BITS, TEMPLATES, features
from rhetora.thai.grammar import EDGE, Shape
from rhetora.thai.hmm import Hmm, with_edges
from rhetora.thai.segmenter import decode_states, phrase_symbols, tag_symbols
from rhetora.thai.senses import SENSE_BITS, SENSES, pair_features
from rhetora.thai.training.passages import UNKNOWN, LabelledWords

# The paper's two stopping rules: no transition probability moves by more, or the accuracy is this high.
TOLERANCE = 0.02
ENOUGH_ACCURACY = 0.98
_MOST_ROUNDS = 50
_SMOOTHING = 0.1
_INVERSE_PENALTY = 0.1
_SMALLEST_WEIGHT = 0.01


def blank_hmm(shape: Shape, symbols: int) -> Hmm:
    """A model that knows only its patterns. Steps that they forbid stay at zero through all training."""
    emissions = np.full((shape.size, symbols), _SMOOTHING)
    emissions[EDGE], emissions[:, EDGE], emissions[EDGE, EDGE] = 0, 0, 1
    return Hmm(shape, _SMOOTHING * shape.allowed, emissions)


def with_counts(hmm: Hmm, states: np.ndarray, symbols: np.ndarray, *, weight: float = 1.0) -> Hmm:
    """The model with the counts of a labelled sequence added. Both arrays have their edges."""
    transitions, emissions = np.zeros(hmm.transitions.shape), np.zeros(hmm.emissions.shape)
    np.add.at(transitions, (states[:-1], states[1:]), weight)
    np.add.at(emissions, (states, symbols), weight)
    return Hmm(
        hmm.shape,
        hmm.transitions + transitions * (hmm.transitions > 0),
        hmm.emissions + emissions * (hmm.emissions > 0),
    )


def baum_welch(hmm: Hmm, symbols: np.ndarray, accuracy: Callable[[Hmm], float] | None = None) -> Hmm:
    """Re-estimate on unlabelled symbols, with the model as the prior so that states keep their meaning.

    Each state's prior weighs as much as the whole sequence. With only their own few counts behind them,
    the rare states would turn into a second, meaningless model that takes over the text.
    It stops at `TOLERANCE`, or as soon as `accuracy` gives `ENOUGH_ACCURACY` for the model.
    """
    transitions, emissions = _probabilities(hmm.transitions), _probabilities(hmm.emissions)
    prior_steps, prior_symbols = len(symbols) * transitions, len(symbols) * emissions
    for _ in range(_MOST_ROUNDS):
        if accuracy and accuracy(hmm) >= ENOUGH_ACCURACY:
            break
        before = transitions
        steps, emitted = _expected_counts(transitions, emissions, symbols)
        transitions, emissions = _probabilities(prior_steps + steps), _probabilities(prior_symbols + emitted)
        hmm = Hmm(
            hmm.shape,
            transitions * hmm.transitions.sum(axis=1, keepdims=True),
            emissions * hmm.emissions.sum(axis=1, keepdims=True),
        )
        if abs(transitions - before).max() <= TOLERANCE:
            break
    return hmm


def _probabilities(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(axis=1, keepdims=True, dtype=float), 1e-12)


def _expected_counts(
    transitions: np.ndarray, emissions: np.ndarray, symbols: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How often each step is taken and each symbol emitted, by the scaled forward-backward algorithm.

    The state at an edge is certain, so paragraphs are independent, and all of them advance together.
    """
    edges = np.flatnonzero(symbols == EDGE)
    depths = np.arange(1, len(symbols)) - np.repeat(edges[:-1], np.diff(edges))
    by_depth = np.split(1 + np.argsort(depths, kind="stable"), np.cumsum(np.bincount(depths))[1:-1])
    evidence = emissions.T[symbols]  # positions × states
    forward, backward = np.zeros_like(evidence), np.ones_like(evidence)
    forward[edges, EDGE] = 1
    for here in by_depth:
        reached = forward[here - 1] @ transitions
        evidence[here] /= (reached * evidence[here]).sum(axis=1, keepdims=True)
        forward[here] = reached * evidence[here]
    for here in reversed(by_depth[1:]):
        backward[here - 1] = (evidence[here] * backward[here]) @ transitions.T
    emitted = np.zeros_like(emissions)
    np.add.at(emitted.T, symbols, forward * backward)
    return transitions * (forward[:-1].T @ (evidence * backward)[1:]), emitted


def fit_hmms(examples: Sequence[LabelledWords], phrase_hmm: Hmm, edu_hmm: Hmm) -> tuple[Hmm, Hmm]:
    """For each model in turn, add the counts of the known states and then run Baum-Welch on all the text.

    Where only clause boundaries are known, the EDU model counts its likeliest states within them.
    """
    tags = [tag_symbols(example.words) for example in examples]
    phrase_starts: list[np.ndarray | None] = []
    for example, seen in zip(examples, tags, strict=True):
        if example.states is None:
            phrase_starts.append(None)
        else:
            phrase_hmm = _with_example(phrase_hmm, example, example.states[:, 0], seen)
            phrase_starts.append(phrase_hmm.shape.begins[example.states[:, 0]])
    phrase_hmm = _reestimated(phrase_hmm, examples, tags, phrase_starts)
    phrases = [
        phrase_symbols(example.words, phrase_hmm.decode(seen, example.words.opens))
        for example, seen in zip(examples, tags, strict=True)
    ]
    for example, seen in zip(examples, phrases, strict=True):
        known = example.states
        roles = edu_hmm.decode(seen, example.words.opens, example.begins) if known is None else known[:, 1]
        edu_hmm = _with_example(edu_hmm, example, roles, seen)
    return phrase_hmm, _reestimated(edu_hmm, examples, phrases, [example.begins for example in examples])


def _reestimated(
    hmm: Hmm,
    examples: Sequence[LabelledWords],
    symbols: list[np.ndarray],
    starts: Sequence[np.ndarray | None],
) -> Hmm:
    """Baum-Welch on all the examples. `starts` flags the first words of each one's gold units, if known.

    The accuracy is the share of those units that the model finds exactly, as in equation 16.
    """

    def accuracy(candidate: Hmm) -> float:
        right = total = 0
        for example, seen, gold in zip(examples, symbols, starts, strict=True):
            if gold is not None:
                found = candidate.shape.begins[candidate.decode(seen, example.words.opens)]
                right += len(_units(gold) & _units(found))
                total += len(_units(gold))
        return right / max(total, 1)

    opens = np.concatenate([example.words.opens for example in examples])
    return baum_welch(hmm, with_edges(np.concatenate(symbols), opens), accuracy)


def _units(starts: np.ndarray) -> set[tuple[int, int]]:
    return set(pairwise([*np.flatnonzero(starts).tolist(), len(starts)]))


def _with_example(hmm: Hmm, example: LabelledWords, states: np.ndarray, symbols: np.ndarray) -> Hmm:
    opens = example.words.opens
    return with_counts(hmm, with_edges(states, opens), with_edges(symbols, opens), weight=example.weight)


def fit_classifier(
    examples: Sequence[LabelledWords], phrase_hmm: Hmm, edu_hmm: Hmm, start: np.ndarray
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
    importance = np.concatenate([np.full(len(each.words), each.weight) for each in examples])
    weights = start.copy()
    for head, column in enumerate(targets.T):
        known = np.flatnonzero(column != UNKNOWN)
        if known.size:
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


def fit_senses(pairs: Sequence[tuple[list[str], list[str], str]]) -> np.ndarray:
    """Weights for `senses.classify`, from the words of two arguments and their sense."""
    from sklearn.linear_model import LogisticRegression

    indices = [pair_features(arg1, arg2) for arg1, arg2, _ in pairs]
    rows = np.cumsum([0, *map(len, indices)])
    matrix = sparse.csr_array(
        (np.ones(rows[-1]), np.concatenate(indices), rows), shape=(len(pairs), 2**SENSE_BITS)
    )
    learner = LogisticRegression(C=0.05, fit_intercept=False, max_iter=200)
    learner.fit(matrix, [list(SENSES).index(sense) for *_, sense in pairs])
    return learner.coef_.T
