"""From a pair of arguments to one vector (section 3.2)."""

import sys
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from rhetora.core.errors import InputError
from rhetora.vectors.senses.additional import AdditionalFeatures
from rhetora.vectors.senses.matrices import (
    FeatureBlock,
    Kronecker,
    SideBySide,
    concatenate,
    frequent_columns,
    keep_columns,
    sparse_kronecker,
)
from rhetora.vectors.senses.pair import ArgumentPair, Pairs, as_pairs
from rhetora.vectors.space.connective_vectors import ConnectiveVectors
from rhetora.vectors.space.word_vectors import Matrix, WordVectors, unit_rows
from rhetora.vectors.words import first_word, words

Vectors = ConnectiveVectors | WordVectors

ONE_HOT = "one-hot"
COMBINATIONS = ("concatenation", "kronecker")
PAPER_PAIRS: dict[str, Any] = {"combination": "concatenation", "first_words": 0.0}
# The best on GUM's development set.
DEFAULT_PAIRS: dict[str, Any] = PAPER_PAIRS | {"combination": "kronecker", "first_words": 0.25}

MAX_PAIRED_WORDS = 500  # of each argument, in a sparse product, whose size is their square


class Summed(NamedTuple):
    """All about some pairs that does not depend on the cut-off."""

    arg1: Matrix
    arg2: Matrix
    first_words: list[Matrix]
    additional: list[set[str]] | None


class PairEncoder(TransformerMixin, BaseEstimator):
    """Sums each argument's word vectors, combines the two sums and scales the result to length 1.

    `vectors` may be `"one-hot"`, for the words of the training pairs. `first_words`, if not 0, adds the
    vector of each argument's first word, at that length. Sparse and additional features that occur in fewer
    than `cutoff` training pairs are dropped.
    """

    # A classifier stored in format 1 may have been trained on vectors for each argument, or on scaled sums.
    places_: tuple[str | None, str | None] = (None, None)
    scales_sums_ = False

    def __init__(
        self,
        vectors: Vectors | str = ONE_HOT,
        *,
        combination: str = DEFAULT_PAIRS["combination"],
        first_words: float = DEFAULT_PAIRS["first_words"],
        additional: AdditionalFeatures | None = None,
        cutoff: int = 1,
    ) -> None:
        self.vectors = vectors
        self.combination = combination
        self.first_words = first_words
        self.additional = additional
        self.cutoff = cutoff

    def fit(self, pairs: Pairs, y: object = None) -> PairEncoder:
        pairs = as_pairs(pairs)
        return self.prepare(pairs).select(self.sum(pairs))

    def transform(self, pairs: Pairs) -> Matrix:
        """One row for each pair. A pair without any known word or feature has a row of zeros."""
        return self.design(self.sum(as_pairs(pairs))).written_out()

    def prepare(self, pairs: Sequence[ArgumentPair]) -> PairEncoder:
        """The first half of `fit`: settle the word vectors."""
        if self.combination not in COMBINATIONS:
            raise InputError(f"no combination is called {self.combination!r}; choose from {COMBINATIONS}")
        self.vectors_: Vectors
        if isinstance(self.vectors, ConnectiveVectors | WordVectors):
            self.vectors_ = self.vectors
        elif self.vectors == ONE_HOT:
            seen = {word for pair in pairs for text in pair[:2] for word in _bag(text, "en")}
            self.vectors_ = WordVectors.one_hot(sorted(seen))
        else:
            raise InputError(f"vectors must be word vectors or {ONE_HOT!r}, not {self.vectors!r:.60}")
        if self.additional and self.vectors_.tokeniser != "en":
            raise InputError("the additional features are for English only")
        return self

    def select(self, summed: Summed) -> PairEncoder:
        """The second half of `fit`: apply the cut-off."""
        self.columns_ = [
            frequent_columns(block, self.cutoff) for block in self._blocks(summed) if sparse.issparse(block)
        ]
        counted = Counter(chain.from_iterable(summed.additional or ()))
        names = sorted(name for name, number in counted.items() if number >= self.cutoff)
        self.additional_ = WordVectors.one_hot(names)
        return self

    def sum(self, pairs: Sequence[ArgumentPair]) -> Summed:
        vectors = self.vectors_
        table1, table2 = map(vectors.at, self.places_)
        bags1 = [_bag(pair.arg1, vectors.tokeniser) for pair in pairs]
        bags2 = [_bag(pair.arg2, vectors.tokeniser) for pair in pairs]
        most = (
            MAX_PAIRED_WORDS if self.combination == "kronecker" and sparse.issparse(table1.matrix) else None
        )
        arg1, arg2 = table1.sums([bag[:most] for bag in bags1]), table2.sums([bag[:most] for bag in bags2])
        places = {"first1": bags1, "first2": bags2} if self.first_words else {}
        firsts = [vectors.at(place).sums(list(map(first_word, bags))) for place, bags in places.items()]
        return Summed(arg1, arg2, firsts, self.additional.describe(pairs) if self.additional else None)

    def design(self, summed: Summed) -> SideBySide:
        """The rows of `transform`, with no Kronecker product of dense vectors written out."""
        columns = iter(self.columns_)
        blocks: list[FeatureBlock] = []
        for block, length in zip(self._blocks(summed), (1, self.first_words, self.first_words), strict=False):
            kept = keep_columns(block, next(columns)) if sparse.issparse(block) else block
            blocks.append(kept if isinstance(kept, Kronecker) else unit_rows(kept, length))
        if summed.additional is not None:
            blocks.append(unit_rows(self.additional_.sums([sorted(names) for names in summed.additional])))
        return SideBySide(blocks)

    def _blocks(self, summed: Summed) -> list[FeatureBlock]:
        left, right = summed.arg1, summed.arg2
        if self.combination == "kronecker" or self.scales_sums_:
            left, right = unit_rows(left), unit_rows(right)
        if self.combination == "concatenation":
            return [concatenate(left, right), *summed.first_words]
        product = Kronecker if isinstance(left, np.ndarray) else sparse_kronecker
        return [product(left, right), *summed.first_words]


def _bag(text: str, tokeniser: str) -> tuple[str, ...]:
    """A grid meets each text many times, so those of a sentence or two are remembered."""
    return _remembered(text, tokeniser) if len(text) < 1000 else tuple(words(text, tokeniser))


@lru_cache(maxsize=40_000)
def _remembered(text: str, tokeniser: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, words(text, tokeniser)))
