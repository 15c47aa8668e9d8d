"""The systems that the experiment compares, and the result of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rhetora.core.senses import CLASSES
from rhetora.vectors.senses.classifier import SenseClassifier, Trial
from rhetora.vectors.senses.datasets import Dataset
from rhetora.vectors.senses.encoder import DEFAULT_PAIRS, ONE_HOT, PAPER_PAIRS, Vectors
from rhetora.vectors.settings import DEFAULT, PAPER
from rhetora.vectors.space.connective_vectors import ConnectiveVectors

SIGNS = {"kronecker": "⊗", "concatenation": "⊕"}

ONE_HOT_NAME, BROWN, TF_IDF, PPMI_IDF, DEFAULT_NAME = "One-hot", "Brown", "TF-IDF", "PPMI-IDF", "Default"

_PPMI = PAPER | {"weighting": "ppmi"}
_SMOOTHED = _PPMI | {"min_count": DEFAULT["min_count"], "smoothing": DEFAULT["smoothing"]}
_UNIT = _SMOOTHED | {"unit": True}
_FIRST = PAPER_PAIRS | {"first_words": DEFAULT_PAIRS["first_words"]}

# The way from the paper's setting to the default: the settings of the vectors, and of the pairs.
VARIANTS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "PPMI-IDF, smoothed IDF": (PAPER | {"smooth_idf": True}, PAPER_PAIRS),
    "PPMI-IDF, minimum count 20": (PAPER | {"min_count": 20}, PAPER_PAIRS),
    "PPMI, no IDF": (_PPMI, PAPER_PAIRS),
    "Smoothed PPMI": (_SMOOTHED, PAPER_PAIRS),
    "Unit smoothed PPMI": (_UNIT, PAPER_PAIRS),
    "First words": (_UNIT, _FIRST),
}


@dataclass
class System:
    """`family` names the representation; the grid chooses among `vectors`. `options` are the classifier's."""

    family: str
    vectors: Sequence[Vectors | str]
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        sign = SIGNS[self.options["combination"]]
        additional = " + additional features" if "additional" in self.options else ""
        return f"{self.family} {sign}{additional}"

    def run(self, splits: Mapping[str, Dataset]) -> Result:
        train, dev = splits["train"], splits["dev"]
        classifier = SenseClassifier(self.vectors, classes=CLASSES, **self.options)
        classifier.fit(train.pairs, train.senses, dev=(dev.pairs, dev.senses))
        predicted = classifier.predict(splits["test"].pairs).tolist()
        return Result(self.name, self.family, predicted, classifier.best_, classifier.trials_)


@dataclass
class Result:
    """A system's senses for the test set, at the best point of its grid."""

    name: str
    family: str
    predicted: list[str]
    best: Trial
    trials: list[Trial]


def paper_systems(space: ConnectiveVectors, others: Mapping[str, Sequence[Vectors]]) -> Iterator[System]:
    """The rows of Table 4 without additional features. `others` are clusters and embeddings, by name."""
    families: dict[str, Sequence[Vectors | str]] = {ONE_HOT_NAME: [ONE_HOT], **others}
    for name in (TF_IDF, PPMI_IDF):
        settings: dict[str, Any] = PAPER | {"weighting": name.lower()}
        families[name] = space.refit(**settings, dimensions=None).with_dimensions()
    for name, vectors in families.items():
        for combination in SIGNS:
            yield System(name, vectors, PAPER_PAIRS | {"combination": combination})


def default_system(space: ConnectiveVectors) -> System:
    return System(
        DEFAULT_NAME, space.refit(**DEFAULT, dimensions=None).with_dimensions(), dict(DEFAULT_PAIRS)
    )


def variant_systems(space: ConnectiveVectors) -> Iterator[System]:
    for name, (settings, options) in VARIANTS.items():
        yield System(name, space.refit(**settings, dimensions=None).with_dimensions(), options)


def control_systems(others: Mapping[str, Sequence[Vectors]]) -> Iterator[System]:
    """The other representations with the default's way of making pairs, which helps them too."""
    families: dict[str, Sequence[Vectors | str]] = {ONE_HOT_NAME: [ONE_HOT], **others}
    for name, vectors in families.items():
        yield System(f"{name}, default pairs", vectors, dict(DEFAULT_PAIRS))
