"""Intervals and significance tests for the experiment."""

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
