"""Hellinger PCA (Lebret and Collobert 2014): word vectors from the words that follow each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from scipy import sparse

from rhetora.core.errors import InputError
from rhetora.vectors.space.counting import Texts, map_texts
from rhetora.vectors.space.word_vectors import WordVectors
from rhetora.vectors.words import words


def hellinger_pca(
    texts: Texts,
    vocabulary: Sequence[str],
    *,
    dimensions: int = 200,
    contexts: int = 10_000,
    tokeniser: str = "en",
    jobs: int | None = 1,
) -> WordVectors:
    """PCA of the square roots of P(next word | word), over the first `contexts` words of `vocabulary`.

    `vocabulary` has the commonest words first, as `Counts.words` has.
    """
    from sklearn.decomposition import PCA

    following = _Following({word: row for row, word in enumerate(vocabulary)}, contexts, tokeniser)
    counts = sum(map_texts(following, texts, jobs=jobs), sparse.csr_array(following.shape, dtype=np.int64))
    totals = counts.sum(axis=1)
    seen = np.flatnonzero(totals)
    dimensions = min(dimensions, len(seen) - 1, counts.shape[1] - 1)
    if dimensions < 1:
        raise InputError("the corpus is too small for Hellinger PCA: it has no two known words in a row")
    roots = (counts[seen] / totals[seen, None]).sqrt().tocsr().astype(np.float32)
    rows = PCA(dimensions, svd_solver="arpack", random_state=0).fit_transform(roots)
    return WordVectors([vocabulary[row] for row in seen.tolist()], rows, tokeniser=tokeniser)


@dataclass
class _Following:
    index: dict[str, int]
    contexts: int
    tokeniser: str

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.index), min(self.contexts, len(self.index))

    def __call__(self, texts: list[str]) -> sparse.csr_array:
        stream = chain.from_iterable([*words(text, self.tokeniser), " "] for text in texts)
        ids = np.fromiter(map(self.index.get, stream, repeat(-1)), dtype=np.int32)
        rows, columns = ids[:-1], ids[1:]
        kept = (rows >= 0) & (columns >= 0) & (columns < self.contexts)
        ones = np.ones(np.count_nonzero(kept), dtype=np.int64)
        return sparse.csr_array((ones, (rows[kept], columns[kept])), shape=self.shape)
