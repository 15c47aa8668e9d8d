"""What the `vectors` commands print."""

from typing import TYPE_CHECKING

from rhetora.core.errors import InputError
from rhetora.evaluation.tables import aligned
from rhetora.vectors.mining.connectives import canonical
from rhetora.vectors.space.connective_vectors import Association, ConnectiveVectors
from rhetora.vectors.words import words

if TYPE_CHECKING:
    from rhetora.vectors.senses.classifier import SenseClassifier
    from rhetora.vectors.senses.datasets import Dataset


def describe(vectors: ConnectiveVectors, word: str, top: int) -> str:
    """A connective's words, and a word's connectives and neighbours. `but` is both."""
    tables = []
    if canonical(word) in vectors.counts.connectives:
        tables.append(_associations(f"words of {canonical(word)}", vectors.words_of(word, top)))
    if word in vectors:
        tables.append(_associations(f"connectives of {word}", vectors.connectives_of(word, top)))
        neighbours = [[name, f"{cosine:.2f}"] for name, cosine in vectors.neighbours(word, top)]
        tables.append(aligned([[f"neighbours of {word}", "cosine"], *neighbours]))
        if not vectors[word].any():
            tables[-1] = "It has no neighbours: this weighting gives it a vector of zeros."
    if not tables and len(parts := words(word, vectors.tokeniser)) > 1:
        raise InputError(f"{word!r} is not a connective, and is cut into several words: {' '.join(parts)}")
    if not tables:
        raise InputError(
            f"{word!r} is neither one of the {len(vectors.counts.connectives):,} connectives "
            f"nor one of the {len(vectors.table):,} words that have a vector"
        )
    return "\n\n".join(tables)


def _associations(title: str, associations: list[Association]) -> str:
    rows = [[name, f"{frequency:,}", f"{ratio:.2f}"] for name, frequency, ratio in associations]
    return aligned([[title, "count", "times expected"], *rows])


def describe_training(classifier: SenseClassifier, test: Dataset | None) -> str:
    from rhetora.vectors.senses.classifier import macro_f1

    best = classifier.best_
    lines = [
        f"chose {best.dimensions} dimensions, {best.penalty.upper()}, C = {best.strength:g} and cut-off "
        f"{best.cutoff} from {len(classifier.trials_)} settings: dev macro-F1 {best.macro_f1:.1f}"
    ]
    if test and test.pairs:
        decisions = {"senses weighted equally": classifier.predict(test.pairs)}
        if classifier.calibrate:
            likeliest = classifier.predict_proba(test.pairs).argmax(axis=1)
            decisions["likeliest after calibration"] = classifier.classes_[likeliest]
        rows = [
            [
                name,
                f"{macro_f1(test.senses, found.tolist()):.1f}",
                f"{100 * (found == test.senses).mean():.1f}",
            ]
            for name, found in decisions.items()
        ]
        lines.append(aligned([["test", "macro-F1", "accuracy"], *rows]))
    return "\n\n".join(lines)


def describe_miner(scores: dict[str, dict[str, float]]) -> str:
    measures = next(iter(scores.values()))
    rows = [[measure, *(f"{column[measure]:.1f}" for column in scores.values())] for measure in measures]
    return aligned([["measure", *scores], *rows])
