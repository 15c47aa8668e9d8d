"""Weighted multinomial logistic regression along the paper's grid of penalties (section 5.2).

The objective is scikit-learn's. Its only multinomial L1 solver takes minutes for each point of the grid, and
needs a Kronecker product written out. This one, orthant-wise L-BFGS (Andrew and Gao 2007), serves both
penalties, starts each point from the last, and only ever multiplies by the features.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg.blas import saxpy
from scipy.special import log_softmax

from rhetora.vectors.settings import STRENGTHS

PENALTIES = ("l2", "l1")

MAX_STEPS = 300
TOLERANCE = 1e-4  # of the objective's relative fall over `_MEMORY` steps
_MEMORY = 6

Design = Any  # an array, a sparse array or a linear operator: (examples, features)


class Fit(NamedTuple):
    penalty: str
    strength: float
    weights: np.ndarray  # (features, classes)
    bias: np.ndarray

    def scores(self, design: Design) -> np.ndarray:
        return design @ self.weights + self.bias


def regularisation_path(
    design: Design, labels: np.ndarray, penalty: str, strengths: Sequence[float] = STRENGTHS
) -> Iterator[Fit]:
    """A model for each C, from the smallest. `labels` are class numbers; all classes weigh the same."""
    problem = _Problem(design, labels, penalty)
    point = np.zeros((design.shape[1] + 1) * problem.classes, dtype=np.float32)
    for strength in sorted(strengths):
        problem.shrinkage = 1 / (strength * len(labels))
        point = _minimise(problem, point)
        yield Fit(penalty, strength, *problem.model(point))


class _Problem:
    """The mean loss and its penalty. A point is the flat weights, then the bias for centred features."""

    def __init__(self, design: Design, labels: np.ndarray, penalty: str) -> None:
        self.design, self.transposed = design, design.T
        self.sparse = penalty == "l1"
        self.classes = int(labels.max()) + 1
        self.shrinkage = 0.0
        self.truth = np.eye(self.classes, dtype=np.float32)[labels]
        self.share = (1 / (self.classes * np.bincount(labels)))[labels, None].astype(np.float32)
        self.mean = (self.transposed @ self.share).ravel()

    def model(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = point[: -self.classes].reshape(-1, self.classes)
        return weights, point[-self.classes :] - self.mean @ weights

    def value(self, point: np.ndarray) -> tuple[float, np.ndarray]:
        """The objective, and the log-probabilities that `gradient` needs."""
        weights, bias = self.model(point)
        log_p = log_softmax(np.asfortranarray(self.design @ weights + bias), axis=1)
        flat = weights.ravel()
        size = np.abs(flat).sum() if self.sparse else flat @ flat / 2
        return self.shrinkage * float(size) - float((self.share * self.truth * log_p).sum(dtype=float)), log_p

    def gradient(self, point: np.ndarray, log_p: np.ndarray) -> np.ndarray:
        """Of the smooth part: everything but an L1 penalty."""
        errors = self.share * (np.exp(log_p) - self.truth)
        total = errors.sum(axis=0)
        gradient = np.concatenate([(self.transposed @ (errors - self.share * total)).ravel(), total])
        if not self.sparse:
            gradient[: -self.classes] += self.shrinkage * point[: -self.classes]
        return gradient

    def slope(self, point: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        """The subgradient of the whole objective that is nearest to zero."""
        if not self.sparse:
            return gradient
        pull = np.where(
            point == 0, -gradient.clip(-self.shrinkage, self.shrinkage), self.shrinkage * np.sign(point)
        )
        pull[-self.classes :] = 0
        return gradient + pull


def _minimise(problem: _Problem, point: np.ndarray) -> np.ndarray:
    value, log_p = problem.value(point)
    gradient = problem.gradient(point, log_p)
    history: deque[tuple[np.ndarray, np.ndarray, float]] = deque(maxlen=_MEMORY)
    values = deque([value], maxlen=_MEMORY + 1)
    for _ in range(MAX_STEPS):
        slope = problem.slope(point, gradient)
        if slope @ slope < 1e-14 or (found := _line_search(problem, point, value, slope, history)) is None:
            break
        moved, value, log_p = found
        new_gradient = problem.gradient(moved, log_p)
        step, change = moved - point, new_gradient - gradient
        if problem.sparse:
            change *= (moved != 0) | (point != 0)
        if (curvature := float(step @ change)) > 1e-12:
            history.append((step, change, curvature))
        point, gradient = moved, new_gradient
        values.append(value)
        if len(values) > _MEMORY and values[0] - value < TOLERANCE * value:
            break
    return point


def _line_search(
    problem: _Problem, point: np.ndarray, value: float, slope: np.ndarray, history: Sequence[tuple]
) -> tuple[np.ndarray, float, np.ndarray] | None:
    direction = _direction(slope, history)
    if problem.sparse:
        orthant = np.where(point == 0, -slope, point)
    for halvings in range(20):
        moved = point + direction * 0.5**halvings
        if problem.sparse:
            kept = moved * orthant > 0
            kept[-problem.classes :] = True
            moved *= kept
        new_value, log_p = problem.value(moved)
        if new_value < value + 1e-4 * min(0.0, float(slope @ (moved - point))):
            return moved, new_value, log_p
    return None


def _direction(slope: np.ndarray, history: Sequence[tuple]) -> np.ndarray:
    """The two-loop recursion of L-BFGS."""
    direction = -slope
    if not history:
        return direction / np.linalg.norm(direction)
    shares = []
    for step, change, curvature in reversed(history):
        shares.append(float(step @ direction) / curvature)
        direction = saxpy(change, direction, a=-shares[-1])
    _, change, curvature = history[-1]
    direction *= curvature / float(change @ change)
    for (step, change, curvature), share in zip(history, reversed(shares), strict=True):
        direction = saxpy(step, direction, a=share - float(change @ direction) / curvature)
    return direction
