"""Scoring analyses against gold ones: segmentation, trees, relations, calibration and significance."""

from rhetora.evaluation import phrases
from rhetora.evaluation.counts import Calibration, Confusion, Counts, calibration, count_matches
from rhetora.evaluation.report import Report
from rhetora.evaluation.scoring import evaluate, outcomes, without_answers
from rhetora.evaluation.significance import Difference, compare

__all__ = [
    "Calibration",
    "Confusion",
    "Counts",
    "Difference",
    "Report",
    "calibration",
    "compare",
    "count_matches",
    "evaluate",
    "outcomes",
    "phrases",
    "without_answers",
]
