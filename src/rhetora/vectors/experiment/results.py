"""The experiment's tables, as Markdown and as JSON."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rhetora.evaluation.counts import Confusion
from rhetora.vectors.experiment import figures, significance
from rhetora.vectors.experiment.systems import BROWN, ONE_HOT_NAME, PPMI_IDF, SIGNS, TF_IDF, Result
from rhetora.vectors.senses.classifier import macro_f1
from rhetora.vectors.senses.datasets import Dataset

_CLASSES = ("Temporal", "Contingency", "Comparison", "Expansion")  # in the paper's order

TableRow = dict[str, str | int | float]


class CurvePoint(NamedTuple):
    family: str
    corpus_words: int
    examples: int
    result: Result


@dataclass
class Findings:
    splits: dict[str, Dataset]
    coverage: dict[str, tuple[int, int]]
    diagnosis: dict[str, float]
    paper: list[Result] = field(default_factory=list)
    with_additional: list[Result] = field(default_factory=list)  # any best dense one, then our best
    variants: list[Result] = field(default_factory=list)
    default: Result = field(init=False)
    controls: list[Result] = field(default_factory=list)
    curve: list[CurvePoint] = field(default_factory=list)

    @property
    def test(self) -> Dataset:
        return self.splits["test"]

    def one_hot(self, combination: str) -> Result:
        return next(result for result in self.paper if result.name == f"{ONE_HOT_NAME} {SIGNS[combination]}")

    def best_of_paper(self) -> Result:
        return _best([result for result in self.paper if result.family in (TF_IDF, PPMI_IDF)])


def write_results(findings: Findings, folder: Path) -> None:
    tables: dict[str, list[TableRow]] = {
        "Table 2: lexicon coverage": _coverage(findings),
        "Table 3: examples": _examples(findings),
        "Table 4: the paper's systems": _table_4(findings),
        "Table 5: test scores for each sense": _table_5(findings),
        "Significance against one-hot, on test": _significance(findings),
        "Every representation": [_scores(findings, result) for result in findings.paper],
        "Where PPMI-IDF puts its weight": [{"Share of": k, "%": v} for k, v in findings.diagnosis.items()],
        "From the paper's setting to the default": [
            _scores(findings, result) for result in (*findings.variants, findings.default, *findings.controls)
        ],
        "Corpus size": [_point(findings, point) for point in findings.curve],
    }
    tables = {title: rows for title, rows in tables.items() if rows}
    sections = [f"## {title}\n\n{_markdown(rows)}" for title, rows in tables.items()]
    sections.append("## Figure 1\n\n![Macro-F1 on dev against the number of dimensions](figure-1.svg)")
    (folder / "figure-1.svg").write_text(
        figures.dimensions([*findings.paper, findings.default]), encoding="utf-8"
    )
    if findings.curve:
        sections.append("## Figure 2\n\n![Macro-F1 on test against the size of the corpus](corpus-size.svg)")
        baseline = macro_f1(findings.test.senses, findings.one_hot("concatenation").predicted)
        (folder / "corpus-size.svg").write_text(
            figures.corpus_size(tables["Corpus size"], baseline), encoding="utf-8"
        )
    (folder / "results.md").write_text("\n\n".join(["# Results", _KEY, *sections]) + "\n", encoding="utf-8")
    (folder / "results.json").write_text(json.dumps(tables, ensure_ascii=False, indent=1), encoding="utf-8")


_KEY = (
    "⊕ is concatenation and ⊗ the Kronecker product. Dev and Test are macro-F1; each row's settings and each "
    '"Best" were chosen on dev. Gain is over One-hot ⊕ on test. Intervals are 95% bootstrap intervals over '
    "the test documents. OOV counts the distinct words of the train and dev arguments that have no vector."
)


def _best(results: list[Result]) -> Result:
    return max(results, key=lambda result: result.best.macro_f1)


def _coverage(findings: Findings) -> list[TableRow]:
    return [{"Representation": name, "Words": n, "OOV": oov} for name, (n, oov) in findings.coverage.items()]


def _examples(findings: Findings) -> list[TableRow]:
    counts = {
        name.capitalize(): Counter(split.senses) + Counter(Total=len(split.senses))
        for name, split in findings.splits.items()
    }
    return [
        {"Sense": sense} | {name: own[sense] for name, own in counts.items()}
        for sense in (*_CLASSES, "Total")
    ]


def _table_4(findings: Findings) -> list[TableRow]:
    majority = Counter(findings.splits["train"].senses).most_common(1)[0][0]
    dev, test = findings.splits["dev"].senses, findings.test.senses
    rows: list[TableRow] = [
        {
            "System": f"Always {majority}",
            "Dev": macro_f1(dev, [majority] * len(dev)),
            "Test": macro_f1(test, [majority] * len(test)),
            "Accuracy": 100 * test.count(majority) / len(test),
        }
    ]
    named = (ONE_HOT_NAME, BROWN, TF_IDF, PPMI_IDF)

    def add(*families: str) -> None:
        rows.extend(_scores(findings, result) for result in findings.paper if result.family in families)

    add(ONE_HOT_NAME, BROWN)
    for sign in SIGNS.values():
        if embeddings := [r for r in findings.paper if r.family not in named and r.name.endswith(sign)]:
            rows.append(_scores(findings, _best(embeddings), "Best embedding: "))
    rows += [_scores(findings, result, "Best dense: ") for result in findings.with_additional[:-1]]
    add(TF_IDF, PPMI_IDF)
    return [*rows, _scores(findings, findings.with_additional[-1], "Best connective: ")]


def _scores(findings: Findings, result: Result, prefix: str = "") -> TableRow:
    test, best = findings.test, result.best
    gain = significance.bootstrap(test, result.predicted, findings.one_hot("concatenation").predicted)
    right = sum(gold == found for gold, found in zip(test.senses, result.predicted, strict=True))
    return {
        "System": prefix + result.name,
        "Dev": best.macro_f1,
        "Test": macro_f1(test.senses, result.predicted),
        "Accuracy": 100 * right / len(test.senses),
        "Gain": f"{gain.difference:+.1f} ({gain.low:+.1f} to {gain.high:+.1f})",
        "Dimensions": best.dimensions,
        "Penalty, C, cut-off": f"{best.penalty.upper()}, {best.strength:g}, {best.cutoff}",
    }


def _highlighted(findings: Findings) -> list[Result]:
    return [findings.best_of_paper(), findings.with_additional[-1], findings.default, findings.controls[0]]


def _table_5(findings: Findings) -> list[TableRow]:
    rows = []
    for result in (findings.one_hot("concatenation"), *_highlighted(findings)):
        row: TableRow = {"System": result.name}
        per_class = Confusion(zip(findings.test.senses, result.predicted, strict=True)).per_class()
        for sense in _CLASSES:
            row |= {f"{sense[:4]}. P": per_class[sense].precision, f"{sense[:4]}. F1": per_class[sense].f1}
        rows.append(row)
    return rows


def _significance(findings: Findings) -> list[TableRow]:
    rows = []
    for result in _highlighted(findings):
        for baseline in map(findings.one_hot, SIGNS):
            gain = significance.bootstrap(findings.test, result.predicted, baseline.predicted)
            t_test, wilcoxon = significance.paired_tests(findings.test, result.predicted, baseline.predicted)
            row: TableRow = {
                "System": result.name,
                "Against": baseline.name,
                "Gain": f"{gain.difference:+.1f}",
            }
            for name, p in ("t-test", t_test), ("Wilcoxon", wilcoxon), ("randomisation", gain.p_value):
                row[f"p, {name}"] = f"{p:.4f}" if p >= 1e-4 else "under 0.0001"
            rows.append(row)
    return rows


def _point(findings: Findings, point: CurvePoint) -> TableRow:
    low, high = significance.interval(findings.test, point.result.predicted)
    return {
        "System": point.family,
        "Words": point.corpus_words,
        "Relations": point.examples,
        "Dev": point.result.best.macro_f1,
        "Test": macro_f1(findings.test.senses, point.result.predicted),
        "Low": low,
        "High": high,
    }


def _markdown(rows: list[TableRow]) -> str:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    rule = ["---" if isinstance(rows[-1].get(name), str) else "--:" for name in columns]
    lines = [columns, rule, *([_cell(row.get(name, "")) for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: str | int | float) -> str:
    if isinstance(value, str):
        return "".join(f"\\{char}" if char in "|<[*_`\\" else char for char in value)
    return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
