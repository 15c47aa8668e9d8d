"""What a sentence is worth to a summary: how many of its words a person's summary would also have.

The weights are learnt by `recipes/summary.py`: one logistic regression for each class of word.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from rhetora.uses.summary.evidence import Evidence

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LEARNT_LENGTH = 50  # words in the summaries that the weights were learnt from

Weights = dict[str, dict[str, float]]


@cache
def shipped_weights() -> Weights:
    return json.loads(WEIGHTS_FILE.read_text("utf-8"))


class Worth:
    """The worth of one document's terms to a summary of about `words` words."""

    def __init__(self, evidence: Evidence, weights: Weights, words: float = LEARNT_LENGTH) -> None:
        self._evidence, self._weights = evidence, weights
        self._scale = max(1.0, words / LEARNT_LENGTH)
        self._odds: dict[str, tuple[float, float]] = {}

    def of_terms(self, terms: Mapping[str, int], taken: Mapping[str, int]) -> float:
        """The expected number of these terms that a summary has, beyond those that are `taken` already."""
        total = 0.0
        for term, count in terms.items():
            first_odds, fading = self._odds.get(term) or self._weigh(term)
            before = taken.get(term, 0)
            for earlier in range(before, before + count):
                odds = first_odds * (1 + earlier / self._scale) ** fading if earlier else first_odds
                total += odds / (1 + odds)
        return total

    def _weigh(self, term: str) -> tuple[float, float]:
        """The odds of a first use, and the power of its rank by which those of a later use fall."""
        odds, fading = 0.0, 0.0
        if term in self._evidence:
            weights = self._weights[self._evidence.word_class(term)]
            facts = self._evidence.of_term(term)
            odds = math.exp(sum(value * weights.get(name, 0.0) for name, value in facts.items()))
            fading = weights["copy"]
        self._odds[term] = odds, fading
        return odds, fading
