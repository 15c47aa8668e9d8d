"""Learn the summariser's weights from the summaries of GUM's training documents.

    python -m recipes.summary DATA/gum [--model NAME|DIR] [-o FILE]

The documents are parsed from raw text, so that the weights suit the parser's trees and sentences. Each has
five summaries: one or more by people, and the rest by language models. It needs scikit-learn, and takes
about half a minute.
"""

import argparse
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import rhetora
from rhetora.formats.gum import read_gum
from rhetora.uses.salience import salience
from rhetora.uses.summary.evidence import Facts, terms_in
from rhetora.uses.summary.summarizer import Summarizer
from rhetora.uses.summary.worth import WEIGHTS_FILE, Weights
from rhetora.uses.words import WordCounter

COPIES = {"topic": 2, "link": 4, "common": 2, "voice": 2}
"""For each class of word, how many uses in one summary are learnt from."""

BY_A_PERSON = 4
"""How many of a model's summaries a person's counts for."""

_SUMMARY = re.compile(r"^# meta::summary\d* = \((.*?)\) (.+)$", re.MULTILINE)


class Observation(NamedTuple):
    facts: Facts
    is_used: bool
    weight: float


def learn(pairs: Iterable[tuple[rhetora.Document, Sequence[str]]]) -> Weights:
    """The weights, from parsed documents and the summaries of each."""
    by_class: dict[str, list[Observation]] = {name: [] for name in COPIES}
    for doc, summaries in pairs:
        for word_class, observation in observations(doc, summaries):
            by_class[word_class].append(observation)
    return {name: fitted(own) for name, own in by_class.items()}


def observations(doc: rhetora.Document, summaries: Sequence[str]) -> Iterator[tuple[str, Observation]]:
    """For the first few uses of each term, the share of the summaries that use it so often."""
    evidence = Summarizer(doc, salience(doc), WordCounter()).evidence
    references = [terms_in(text) for text in summaries]
    for term, count in evidence.counts.items():
        word_class, facts = evidence.word_class(term), evidence.of_term(term)
        for copy in range(1, min(count, COPIES[word_class]) + 1):
            share = mean(reference[term] >= copy for reference in references)
            for is_used, weight in ((True, share), (False, 1 - share)):
                if weight:
                    yield word_class, Observation(facts | {"copy": math.log(copy)}, is_used, weight)


def fitted(observed: list[Observation]) -> dict[str, float]:
    facts, targets, weights = zip(*observed, strict=True)
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    model.fit(columns.fit_transform(facts), targets, weights)
    return dict(zip(columns.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def summaries_in(path: Path) -> list[str]:
    """Those in a CoNLL-U file of GUM's, each as many times as it counts."""
    summaries = []
    for author, text in _SUMMARY.findall(path.read_text("utf-8")):
        summaries += [text] * (BY_A_PERSON if author.startswith("human") else 1)
    return summaries


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("gum", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("-o", "--output", type=Path, default=WEIGHTS_FILE)
    options = arguments.parse_args()
    parser = rhetora.Parser(options.model, lang="en")
    weights = learn(
        (parser.parse(doc.text), summaries_in(options.gum / "dep" / f"{doc.id}.conllu"))
        for doc in read_gum(options.gum, "train")
    )
    options.output.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
