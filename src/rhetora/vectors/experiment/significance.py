"""Scores and significance tests for the experiment, and what is wrong with a weighting."""

import warnings
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import stats

from rhetora.evaluation.counts import Confusion
from rhetora.evaluation.report import Report
from rhetora.evaluation.significance import Difference, compare, score_interval
from rhetora.vectors.senses.classifier import macro_f1
from rhetora.vectors.senses.datasets import Dataset
from rhetora.vectors.settings import PAPER
from rhetora.vectors.space.connective_vectors import ConnectiveVectors
from rhetora.vectors.space.counts import Counts

FOLDS = 10
_MEASURE = "implicit_macro_f1"


def bootstrap(test: Dataset, predicted: Sequence[str], baseline: Sequence[str]) -> Difference:
    """The gain in macro-F1 over a baseline, with a 95% interval from resampling the test documents."""
    return compare(_report(test, predicted), _report(test, baseline))[_MEASURE]


def interval(test: Dataset, predicted: Sequence[str]) -> tuple[float, float]:
    """The 95% interval of macro-F1 itself."""
    return score_interval(_report(test, predicted), _MEASURE)


def paired_tests(test: Dataset, predicted: Sequence[str], baseline: Sequence[str]) -> tuple[float, float]:
    """Two-sided p of the t-test and of Wilcoxon's, paired over the macro-F1 of ten stratified test folds."""
    order = np.argsort(test.senses, kind="stable")
    gold, folds = np.array(test.senses), [order[fold::FOLDS] for fold in range(min(FOLDS, len(order)))]
    first, second = (
        [macro_f1(gold[fold].tolist(), np.array(senses)[fold].tolist()) for fold in folds]
        for senses in (predicted, baseline)
    )
    if first == second:
        return 1.0, 1.0
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of equal differences
        return float(stats.ttest_rel(first, second).pvalue), float(stats.wilcoxon(first, second).pvalue)


def _report(test: Dataset, predicted: Sequence[str]) -> Report:
    documents: defaultdict[str, Confusion] = defaultdict(Confusion)
    for name, gold, found in zip(test.documents, test.senses, predicted, strict=True):
        documents[name][gold, found] += 1
    by_document = [
        {f"{_MEASURE}/{sense}": counts for sense, counts in confusion.per_class().items()}
        for confusion in documents.values()
    ]
    return Report(list(documents), "original", by_document, {}, {})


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
