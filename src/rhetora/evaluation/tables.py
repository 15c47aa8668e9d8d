"""Reports as plain-text tables."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rhetora.evaluation.counts import NONE, Confusion, Counts
from rhetora.text.typeset import printable

if TYPE_CHECKING:
    from rhetora.evaluation.report import Report
    from rhetora.evaluation.significance import Difference

_VARIANTS = {"original": "original Parseval", "marcu": "Marcu's RST-Parseval"}
_TITLES = {
    "relation": "tree relation",
    "relation_fine": "fine tree relation",
    "explicit": "explicit sense",
    "implicit": "implicit sense",
    "implicit_class": "implicit class",
    "label": "label",
}
_SHARES = ("explicit_accuracy", "implicit_accuracy", "arguments_joined", "label_accuracy")


def report_tables(report: Report, *, details: bool = False) -> str:
    """The measures and the calibration and, with `details`, each class's figures and the confusions."""
    rows = [["measure", "score", "precision", "recall", "gold", "predicted"]]
    for name, score in report.scores.items():
        if name in _SHARES or name not in report.counts:
            gold = sum(report.counts[key].gold for key in report.parts[name])
            rows.append([name, f"{score:.1f}", "", "", str(gold), ""])
        else:
            rows.append([name, *_figures(report.counts[name])])
    documents = "1 document" if len(report.ids) == 1 else f"{len(report.ids):,} documents"
    variant = f"; trees by {_VARIANTS[report.parseval]}" if "span" in report.scores else ""
    tables = [documents + variant, aligned(rows)]
    if report.calibration:
        rows = [["confidence of", "calibration error", "mean confidence", "accuracy", "items"]]
        for name, figures in report.calibration.items():
            rows.append([name, *(f"{figure:.1f}" for figure in figures[:3]), str(figures.items)])
        tables.append(aligned(rows))
    if details:
        tables += _detailed_tables(report)
    return "\n\n".join(tables)


def _detailed_tables(report: Report) -> Iterator[str]:
    for name, confusion in report.confusions.items():
        rows = [[label, *_figures(counts)] for label, counts in confusion.per_class().items()]
        yield aligned([[_TITLES[name], "F1", "precision", "recall", "gold", "predicted"], *rows])
        if name != "relation_fine":
            yield _matrix(confusion)


def difference_table(differences: dict[str, Difference]) -> str:
    rows = [["measure", "first", "second", "difference", "95% interval", "p"]]
    for name, (first, second, difference, low, high, p_value) in differences.items():
        interval = f"{low:+.1f} to {high:+.1f}"
        rows.append([name, f"{first:.1f}", f"{second:.1f}", f"{difference:+.1f}", interval, f"{p_value:.4f}"])
    return aligned(rows)


def _figures(counts: Counts) -> list[str]:
    shares = (counts.f1, counts.precision, counts.recall)
    return [*(f"{share:.1f}" for share in shares), str(counts.gold), str(counts.predicted)]


def _matrix(confusion: Confusion) -> str:
    labels = list(confusion.per_class())
    if any(NONE in pair for pair in confusion):
        labels.append(NONE)
    rows = [["gold \\ predicted", *(str(number) for number in range(1, len(labels) + 1))]]
    for number, gold in enumerate(labels, 1):
        rows.append([f"{number:2} {gold}", *(str(confusion[gold, predicted] or ".") for predicted in labels)])
    return aligned(rows)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows as lines, with the first column flush left and the others flush right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)]).rstrip()
        for row in rows
    )
