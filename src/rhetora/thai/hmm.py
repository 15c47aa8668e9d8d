"""A hidden Markov model over whole paragraphs, and its Viterbi decoding."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rhetora.thai.grammar import EDGE, Shape

_IMPOSSIBLE = -1e4  # finite, so that a sequence which fits no pattern still gets the nearest path
_CORE, _MARGIN = 24, 8
_BATCH = 256


@dataclass
class Hmm:
    """`transitions` (states × states) and `emissions` (states × symbols) are counts; rows give probabilities.

    The edge state stands for the paper's Start and End, so its row has the initial probabilities and
    its column the final ones. It alone emits the edge symbol.
    """

    shape: Shape
    transitions: np.ndarray
    emissions: np.ndarray

    @cached_property
    def _logs(self) -> tuple[np.ndarray, np.ndarray]:
        return _log_rows(self.transitions), _log_rows(self.emissions)

    def decode(self, symbols: np.ndarray, opens: np.ndarray, begins: np.ndarray | None = None) -> np.ndarray:
        """The likeliest state for each symbol. `opens` marks paragraph starts; `begins` fixes unit starts.

        The sequence is cut into overlapping windows that are decoded side by side, since a loop over
        single words would take longer than tagging them. Rival paths meet again within the overlap.
        """
        transitions, emissions = self._logs
        if begins is not None:
            # Each symbol gets a twin for the start of a unit, which only a beginning state can emit.
            symbols = np.where(begins, symbols + emissions.shape[1], symbols)
            can_begin, impossible = self.shape.begins[:, None], emissions + _IMPOSSIBLE
            inside, at_start = (
                np.where(can_begin, impossible, emissions),
                np.where(can_begin, emissions, impossible),
            )
            emissions = np.hstack([inside, at_start])
        sequence = with_edges(symbols, opens)
        if len(sequence) <= 2 * (_CORE + _MARGIN):
            states = _viterbi(transitions, emissions, sequence[:, None])[:, 0]
        else:
            to_whole_cores = -len(sequence) % _CORE
            padded = np.pad(sequence, (_MARGIN, to_whole_cores + _MARGIN), constant_values=EDGE)
            windows = sliding_window_view(padded, _CORE + 2 * _MARGIN)[::_CORE]
            paths = [
                _viterbi(transitions, emissions, windows[first : first + _BATCH].T)[_MARGIN:-_MARGIN].T
                for first in range(0, len(windows), _BATCH)
            ]
            states = np.concatenate(paths).ravel()[: len(sequence)]
        return states[sequence != EDGE]


def with_edges(values: np.ndarray, opens: np.ndarray) -> np.ndarray:
    """States or symbols, with the edge before each paragraph and after the last."""
    return np.insert(values, [*np.flatnonzero(opens), len(values)], EDGE)


def observe(values: np.ndarray, spaced: np.ndarray) -> np.ndarray:
    """The symbols for tags or phrase states: each has two, by whether a space comes before the word."""
    return 1 + 2 * values + spaced


def symbol_count(values: int) -> int:
    return 1 + 2 * values


def _log_rows(counts: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore"):
        logs = np.log(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-12))
    return np.maximum(logs, _IMPOSSIBLE).astype(np.float32)


def _viterbi(transitions: np.ndarray, emissions: np.ndarray, symbols: np.ndarray) -> np.ndarray:
    """The best path for each column of `symbols` (time × sequences), from log probabilities."""
    best = emissions[:, symbols].transpose(1, 0, 2).copy()  # time × states × sequences
    steps = transitions[:, :, None]
    for time in range(1, len(best)):
        best[time] += np.maximum.reduce(best[time - 1][:, None, :] + steps)
    path = np.empty(symbols.shape, dtype=int)
    path[-1] = best[-1].argmax(axis=0)
    for time in range(len(best) - 2, -1, -1):
        path[time] = (best[time] + transitions.take(path[time + 1], axis=1)).argmax(axis=0)
    return path
