"""Whether one system is better than another on the same gold documents."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from rhetora.core.errors import InputError
from rhetora.evaluation.counts import Counts
from rhetora.evaluation.report import Report

_BATCH = 2_000_000  # weights drawn at a time


class Difference(NamedTuple):
    """`difference` is `first` less `second`, with a 95% bootstrap interval from `low` to `high`."""

    first: float
    second: float
    difference: float
    low: float
    high: float
    p_value: float

    def to_dict(self) -> dict[str, float]:
        return {name: round(value, 4) for name, value in self._asdict().items()}


def compare(first: Report, second: Report, *, rounds: int = 10_000, seed: int = 0) -> dict[str, Difference]:
    """A paired, two-sided randomisation test over documents, for each measure that both reports have.

    Raises `InputError` unless they are on the same gold documents, with the same Parseval variant.
    """
    if first.ids != second.ids or first.parseval != second.parseval:
        raise InputError("the two reports must be on the same gold documents, with the same Parseval variant")
    if rounds < 1:
        raise InputError(f"rounds must be at least 1, not {rounds}")
    differences = {}
    for name in (name for name in first.parts if name in second.parts):
        a, b = _table(first, name, second), _table(second, name, first)
        observed = float(_score(a.sum(0)) - _score(b.sum(0)))
        shuffled, resampled = np.concatenate(list(_trials(a, b, rounds, seed)), axis=1)
        p_value = (1 + np.count_nonzero(np.abs(shuffled) >= abs(observed) - 1e-9)) / (1 + rounds)
        low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
        differences[name] = Difference(
            first.scores[name], second.scores[name], observed, low, high, float(p_value)
        )
    return differences


def score_interval(report: Report, measure: str) -> tuple[float, float]:
    """The 95% bootstrap interval of one of a report's measures, over its documents."""
    counts = _table(report, measure, report)
    documents = len(counts)
    drawn = np.random.default_rng(0).multinomial(documents, np.full(documents, 1 / documents), 10_000)
    low, high = np.percentile(_score(np.tensordot(drawn, counts, 1)), [2.5, 97.5]).tolist()
    return low, high


def _table(report: Report, name: str, other: Report) -> np.ndarray:
    """Counts as (document, class, [correct, gold, predicted]), over the classes of both reports."""
    keys = sorted({*report.parts[name], *other.parts[name]})
    return np.array([[astuple(own.get(key, Counts())) for key in keys] for own in report.by_document], float)


def _score(totals: np.ndarray) -> np.ndarray:
    sizes = totals[..., 1] + totals[..., 2]
    f1 = 200 * totals[..., 0] / np.maximum(sizes, 1)
    return f1.sum(-1) / np.maximum(np.count_nonzero(sizes, axis=-1), 1)


def _trials(a: np.ndarray, b: np.ndarray, rounds: int, seed: int) -> Iterator[np.ndarray]:
    """Batches of differences: with the systems' answers swapped at random, and with documents resampled."""
    random, documents = np.random.default_rng(seed), len(a)
    step = max(1, _BATCH // documents)
    for done in range(0, rounds, step):
        batch = min(step, rounds - done)
        moved = np.tensordot(random.integers(2, size=(batch, documents)), b - a, 1)
        drawn = random.multinomial(documents, np.full(documents, 1 / documents), batch)
        shuffled = _score(a.sum(0) + moved) - _score(b.sum(0) - moved)
        yield np.stack([shuffled, _score(np.tensordot(drawn, a, 1)) - _score(np.tensordot(drawn, b, 1))])
