"""The sense of a relation that has no connective, from the words of its two arguments.

No Thai corpus has such relations, so the weights are learnt from explicit ones without their connectives.
"""

from collections.abc import Sequence

import numpy as np

from rhetora.thai.features import hash_words

SENSE_BITS = 14
# Each sense, with the connective that would fit and the RST nuclearity and relation that go with it.
SENSES = {
    "Comparison.Concession.Arg2-as-denier": ("แต่", "NN", "adversative-contrast"),
    "Comparison.Contrast": ("ส่วน", "NN", "adversative-contrast"),
    "Contingency.Cause.Reason": ("เพราะ", "NS", "explanation-justify"),
    "Contingency.Cause.Result": ("ดังนั้น", "SN", "causal-cause"),
    "Expansion.Conjunction": ("และ", "NN", "joint-list"),
    "Expansion.Level-of-detail.Arg2-as-detail": ("กล่าวคือ", "NS", "elaboration-additional"),
    "Temporal.Asynchronous.Precedence": ("จากนั้น", "NN", "joint-sequence"),
}
_WORDS = 20  # of each argument, nearest to the other
_TRUST = 0.5  # the share of the probability that the weights hand out; the rest is spread evenly


def pair_features(arg1: Sequence[str], arg2: Sequence[str]) -> list[int]:
    """The indices of a pair's weights: a bias, each argument's words, and how the second opens."""
    names = {"", *(f"1{word}" for word in arg1[-_WORDS:]), *(f"2{word}" for word in arg2[:_WORDS])}
    names.update(f"^{word}" for word in arg2[:2])
    return sorted({code % 2**SENSE_BITS for code in hash_words(names)})


def classify(weights: np.ndarray, arg1: Sequence[str], arg2: Sequence[str]) -> dict[str, float]:
    """The probability of each sense, likeliest first. The weights alone are far too sure of themselves."""
    scores = weights[pair_features(arg1, arg2)].sum(axis=0, dtype=float)
    odds = np.exp(scores - scores.max())
    chances = _TRUST * odds / odds.sum() + (1 - _TRUST) / len(SENSES)
    return dict(sorted(zip(SENSES, chances.tolist(), strict=True), key=lambda item: -item[1]))
