"""Which of the arguments' words the vectors cover, and where a weighting puts its weight among them."""

from collections.abc import Mapping, Sequence

import numpy as np

from rhetora.vectors.settings import PAPER
from rhetora.vectors.space.connective_vectors import ConnectiveVectors
from rhetora.vectors.space.counts import Counts
from rhetora.vectors.space.word_vectors import WordVectors


def coverage(
    space: ConnectiveVectors, others: Mapping[str, Sequence[WordVectors]], tokens: list[str]
) -> dict[str, tuple[int, int]]:
    """Each representation's number of words, and how many distinct words of `tokens` it lacks."""
    vocabularies = {name: tables[-1].words for name, tables in others.items()}
    vocabularies |= {"Connective, paper": space.counts.words, "Connective, default": space.table.words}
    return {name: (len(known), len(set(tokens).difference(known))) for name, known in vocabularies.items()}


def diagnose(counts: Counts, tokens: Sequence[str]) -> dict[str, float]:
    """Percentages that show where the paper's PPMI-IDF puts its weight among `tokens`."""
    space = ConnectiveVectors(**PAPER).fit(counts)
    table = space.table
    rows, repeats = np.unique([table.index[word] for word in tokens if word in table], return_counts=True)
    squares = table.matrix[rows] ** 2 * repeats[:, None]
    rare_words = space.frequencies_.sum(axis=1)[rows] < 100
    rare_connectives = np.argsort(counts.examples)[: len(counts.examples) // 4]
    shares = {
        "tokens whose vector is zero": (repeats[squares.sum(axis=1) == 0].sum(), repeats.sum()),
        "tokens of words counted under 100 times": (repeats[rare_words].sum(), repeats.sum()),
        "squared weight on those words": (squares[rare_words].sum(), squares.sum()),
        "relations with the rarest quarter of connectives": (
            counts.examples[rare_connectives].sum(),
            counts.examples.sum(),
        ),
        "squared weight on those connectives": (squares[:, rare_connectives].sum(), squares.sum()),
    }
    return {name: float(100 * part / whole) if whole else 0.0 for name, (part, whole) in shares.items()}
