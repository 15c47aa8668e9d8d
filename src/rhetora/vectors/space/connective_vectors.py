"""The connective vector space (section 3): weighted counts, and what can be read from them."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Unpack

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from rhetora.core.errors import InputError, ModelError
from rhetora.core.files import StrPath
from rhetora.store.catalogue import find_vectors
from rhetora.store.manifest import Manifest, read_manifest, reading, writing
from rhetora.vectors.mining.connectives import canonical
from rhetora.vectors.settings import DEFAULT, PAPER, VectorSettings, check_settings
from rhetora.vectors.space.counting import Texts, as_texts, count
from rhetora.vectors.space.counts import Counts
from rhetora.vectors.space.weighting import weigh
from rhetora.vectors.space.word_vectors import Matrix, WordVectors, unit_rows
from rhetora.vectors.words import words

PCA_DIMENSIONS = (50, 10, 5, 2)
NEIGHBOURS_AMONG = 20_000  # the commonest words: a rare word is often near by chance


class Association(NamedTuple):
    """A word or connective, how often it was seen with the other, and that count over the expected one."""

    name: str
    frequency: int
    ratio: float


class ConnectiveVectors(TransformerMixin, BaseEstimator):
    """Word vectors with one dimension for each connective.

    `weighting`, `smoothing` and `smooth_idf` are those of `weighting.weigh`. A word seen fewer than
    `min_count` times has no vector. `unit` scales each word's vector to length 1. `dimensions`
    keeps that many principal components.
    """

    def __init__(
        self,
        *,
        weighting: str = DEFAULT["weighting"],
        min_count: int = DEFAULT["min_count"],
        smoothing: float = DEFAULT["smoothing"],
        smooth_idf: bool = DEFAULT["smooth_idf"],
        unit: bool = DEFAULT["unit"],
        dimensions: int | None = None,
    ) -> None:
        self.weighting = weighting
        self.min_count = min_count
        self.smoothing = smoothing
        self.smooth_idf = smooth_idf
        self.unit = unit
        self.dimensions = dimensions

    @classmethod
    def paper(cls, **changes: Unpack[VectorSettings]) -> ConnectiveVectors:
        """The paper's best setting: PPMI-IDF for every word, with no smoothing, scaling or PCA."""
        return cls(**{**PAPER, **changes})

    def fit(self, corpus: Counts | Texts, y: None = None) -> ConnectiveVectors:
        """Take counts, or mine English texts for them."""
        check_settings(self.get_params())
        counts = corpus if isinstance(corpus, Counts) else count(corpus)
        if not counts.words:
            raise InputError(
                f"no connective with two arguments was found in the corpus's {counts.corpus_words:,} words"
                if counts.corpus_words
                else "the corpus is empty"
            )
        frequencies = counts.frequencies()
        frequent = int(np.count_nonzero(frequencies.sum(axis=1) >= self.min_count))
        if not frequent:
            raise InputError(
                f"no word occurs {self.min_count} times in the {counts.examples.sum():,} relations found; "
                "use a larger corpus or a lower minimum count"
            )
        if self.dimensions and self.dimensions > min(frequent, len(counts.connectives)):
            raise InputError(
                f"{frequent:,} words and {len(counts.connectives):,} connectives "
                f"cannot give {self.dimensions} dimensions"
            )
        self.counts_, self.frequencies_ = counts, frequencies
        self.tables_: dict[tuple[object, ...], WordVectors] = {}
        return self

    def refit(self, **changes: Unpack[VectorSettings]) -> ConnectiveVectors:
        """New vectors from the same counts, with some settings changed."""
        return copy(self).set_params(**changes).fit(self.counts)

    def with_dimensions(self, dimensions: Sequence[int] = PCA_DIMENSIONS) -> list[ConnectiveVectors]:
        """These vectors, and their reductions to each smaller number of dimensions, to choose from."""
        most = min(self.table.width, len(self.table))
        return [self, *(copy(self).set_params(dimensions=number) for number in dimensions if number < most)]

    def transform(self, texts: Texts) -> Matrix:
        """The sum of the vectors of each text's words."""
        return self.table.sums([words(text, self.tokeniser) for text in as_texts(texts)])

    @property
    def counts(self) -> Counts:
        if not hasattr(self, "counts_"):
            raise ModelError("these vectors have no counts yet: call fit, or use ConnectiveVectors.load")
        return self.counts_

    @property
    def tokeniser(self) -> str:
        return self.counts.tokeniser

    @property
    def table(self) -> WordVectors:
        """The vectors from both arguments. Without PCA, column `j` is `counts.connectives[j]`."""
        return self.at(None)

    def at(self, place: str | None) -> WordVectors:
        """The vectors from the words in one of `counts.PLACES`; with None, `table`."""
        counts = self.counts
        # Copies share `tables_`, and may differ in their settings.
        key = (place, self.weighting, self.min_count, self.smoothing, self.smooth_idf, self.unit)
        if key not in self.tables_:
            self.tables_[key] = self._weighted(counts, place)
        if not self.dimensions:
            return self.tables_[key]
        if (*key, self.dimensions) not in self.tables_:
            self.tables_[*key, self.dimensions] = self.tables_[key].reduced(self.dimensions)
        return self.tables_[*key, self.dimensions]

    def __getitem__(self, word: str) -> np.ndarray:
        return self.table[self._spelling(word)]

    def __contains__(self, word: str) -> bool:
        return self._spelling(word) in self.table

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The common words whose vectors are nearest, with their cosines."""
        return self.table.neighbours(self._spelling(word), count, among=NEIGHBOURS_AMONG)

    def connectives_of(self, word: str, count: int = 10) -> list[Association]:
        """The connectives that the word most surely prefers, by the likelihood ratio of its counts."""
        try:
            row = self.counts.words.index(self._spelling(word))
        except ValueError:
            raise InputError(f"{word!r} was never seen in a connective's arguments") from None
        return _strongest(self.frequencies_, row, self.counts.connectives, count)

    def words_of(self, connective: str, count: int = 10) -> list[Association]:
        """The words that most surely prefer the connective."""
        if canonical(connective) not in self.counts.connectives:
            raise InputError(f"{connective!r} is not among the {len(self.counts.connectives)} connectives")
        row = self.counts.connectives.index(canonical(connective))
        return _strongest(self.frequencies_.T.tocsr(), row, self.counts.words, count)

    def export(self, path: StrPath) -> None:
        """Write `table` in word2vec's text format."""
        self.table.export(path)

    def save(self, folder: StrPath) -> None:
        """Write the counts and the settings, from which the vectors follow."""
        config = {
            "corpus_words": self.counts.corpus_words,
            "examples": int(self.counts.examples.sum()),
            "settings": self.get_params(),
        }
        with writing(folder, Manifest("vectors", "vectors", [self.tokeniser], config)) as scratch:
            self.counts.write(scratch / "counts.npz")

    @classmethod
    def load(cls, folder: StrPath | None = None) -> ConnectiveVectors:
        """Saved vectors; by default the shipped English ones."""
        path = find_vectors(folder)
        config = read_manifest(path, "vectors").settings
        with reading(path):
            config["settings"].pop("per_argument", None)  # of format 1; it did not change `table`
            return cls(**config["settings"]).fit(Counts.read(path / "counts.npz"))

    def __sklearn_clone__(self) -> ConnectiveVectors:
        """Counts owe nothing to a classifier's examples, so they survive cross-validation."""
        return copy(self)

    def _weighted(self, counts: Counts, place: str | None) -> WordVectors:
        frequencies = self.frequencies_ if place is None else counts.frequencies(place)
        rows = np.flatnonzero(
            (self.frequencies_.sum(axis=1) >= self.min_count) & (frequencies.sum(axis=1) > 0)
        )
        weights = weigh(
            frequencies, self.weighting, rows=rows, smoothing=self.smoothing, smooth_idf=self.smooth_idf
        )
        names = [counts.words[row] for row in rows.tolist()]
        return WordVectors(names, unit_rows(weights) if self.unit else weights, tokeniser=self.tokeniser)

    def _spelling(self, word: str) -> str:
        return "".join(words(word, self.tokeniser)) if len(word.split()) == 1 else word


def _strongest(frequencies: sparse.csr_array, row: int, names: list[str], count: int) -> list[Association]:
    own, totals = frequencies[[row]], frequencies.sum(axis=0)
    seen, expected = own.data, totals[own.indices] * (own.sum() / totals.sum())
    deviance = np.where(seen > expected, seen * np.log(seen / expected) - seen + expected, 0)
    return [
        Association(names[own.indices[index]], int(seen[index]), float(seen[index] / expected[index]))
        for index in np.argsort(-deviance, kind="stable")[:count]
        if deviance[index] > 0
    ]
