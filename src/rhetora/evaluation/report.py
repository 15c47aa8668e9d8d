"""The result of an evaluation."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from rhetora.evaluation.counts import Calibration, Confusion, Counts

MEASURES = (
    *("sentences", "phrases", "segmentation", "edus"),
    *("span", "nuclearity", "relation", "full", "full_fine"),
    *("connective", "connective_sense", "connective_direction", "explicit", "implicit"),
    *("explicit_accuracy", "implicit_accuracy", "implicit_macro_f1", "arguments_joined", "label_accuracy"),
)


@dataclass(repr=False)
class Report:
    """`by_document` has the counts of each document in `ids`. A macro average has one `measure/class` each.

    `confusions` may have `relation` and `relation_fine` for trees, `explicit` and `implicit` for level-2
    senses, `implicit_class`, and `label` for .rels.
    `calibration` may have `nodes`, `explicit` and `implicit`.
    """

    ids: list[str | int | None]
    parseval: str
    by_document: list[dict[str, Counts]]
    confusions: dict[str, Confusion]
    calibration: dict[str, Calibration]

    @cached_property
    def counts(self) -> dict[str, Counts]:
        """Sums over the documents, with exact `precision`, `recall` and `f1`."""
        totals: dict[str, Counts] = defaultdict(Counts)
        for document in self.by_document:
            for name, counts in document.items():
                totals[name] += counts
        return dict(totals)

    @cached_property
    def parts(self) -> dict[str, list[str]]:
        """For each measure that has something to count, the keys of `counts` whose F1 it averages."""
        names = dict.fromkeys([*MEASURES, *(key.split("/")[0] for key in self.counts)])
        parts = {name: sorted(key for key in self.counts if key.split("/")[0] == name) for name in names}
        return {name: keys for name, keys in parts.items() if any(self.counts[key].gold for key in keys)}

    @cached_property
    def scores(self) -> dict[str, float]:
        """Each measure as a percentage to one decimal. A macro average is over its classes' rounded F1."""
        return {
            name: round(fmean(round(self.counts[key].f1, 1) for key in keys), 1)
            for name, keys in self.parts.items()
        }

    def to_dict(self) -> dict[str, Any]:
        """Everything but the counts per document, ready for JSON."""
        return {
            "documents": len(self.ids),
            "parseval": self.parseval,
            "scores": self.scores,
            "counts": _described({name: self.counts[name] for name in self.parts if name in self.counts}),
            "classes": {name: _described(matrix.per_class()) for name, matrix in self.confusions.items()},
            "confusions": {name: matrix.to_dict() for name, matrix in self.confusions.items()},
            "calibration": {name: figures.to_dict() for name, figures in self.calibration.items()},
        }

    def __str__(self) -> str:
        from rhetora.evaluation.tables import report_tables

        return report_tables(self)

    def __repr__(self) -> str:
        return f"Report({len(self.ids)} documents, parseval={self.parseval!r}, scores={self.scores})"


def _described(counts: dict[str, Counts]) -> dict[str, dict[str, float]]:
    return {name: own.to_dict() for name, own in counts.items()}
