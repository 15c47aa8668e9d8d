"""The arithmetic behind every measure. All figures are percentages."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

NONE = "(none)"
"""In a confusion matrix, the label of an item that the other side does not have."""


@dataclass(frozen=True, slots=True)
class Counts:
    """How many items were right, and how many each side has. Counts add up with `+`."""

    correct: int = 0
    gold: int = 0
    predicted: int = 0

    @property
    def precision(self) -> float:
        return _percent(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return _percent(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return _percent(2 * self.correct, self.gold + self.predicted)

    def to_dict(self) -> dict[str, float]:
        """The three figures, to one decimal, and the counts."""
        return {name: round(getattr(self, name), 1) for name in ("precision", "recall", "f1")} | asdict(self)

    def __add__(self, other: Counts) -> Counts:
        return Counts(self.correct + other.correct, self.gold + other.gold, self.predicted + other.predicted)


def count_matches(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Counts:
    """Exact matches between two sets of items, such as `(start, end)` or `(start, end, label)` tuples."""
    wanted, found = set(gold), set(predicted)
    return Counts(len(wanted & found), len(wanted), len(found))


class Confusion(Counter[tuple[str, str]]):
    """How often each (gold label, predicted label) occurred."""

    def per_class(self) -> dict[str, Counts]:
        """Each label's counts, the commonest in the gold data first."""
        classes: dict[str, Counts] = defaultdict(Counts)
        for (gold, predicted), count in self.items():
            classes[gold] += Counts(count if gold == predicted else 0, count, 0)
            classes[predicted] += Counts(0, 0, count)
        classes.pop(NONE, None)
        return dict(sorted(classes.items(), key=lambda item: (-item[1].gold, item[0])))

    def to_dict(self) -> dict[str, dict[str, int]]:
        """The counts by gold label, then by predicted label."""
        matrix: dict[str, dict[str, int]] = {}
        for (gold, predicted), count in sorted(self.items()):
            matrix.setdefault(gold, {})[predicted] = count
        return matrix


class Calibration(NamedTuple):
    """`error` is the expected calibration error; `confidence` and `accuracy` are means over all `items`."""

    error: float
    confidence: float
    accuracy: float
    items: int

    def to_dict(self) -> dict[str, float]:
        return {name: round(value, 1) for name, value in self._asdict().items()}


def calibration(confidences: Sequence[float], right: Sequence[bool], *, bins: int = 10) -> Calibration:
    """How far confidences between 0 and 1 are from the share of right answers, in bins of equal width."""
    stated, actual = np.asarray(confidences, float), np.asarray(right, float)
    gaps = np.bincount(np.clip(stated * bins, 0, bins - 1).astype(int), stated - actual)
    totals = (np.abs(gaps).sum(), stated.sum(), actual.sum())
    error, confidence, accuracy = (_percent(float(total), len(stated)) for total in totals)
    return Calibration(error, confidence, accuracy, len(stated))


def _percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
