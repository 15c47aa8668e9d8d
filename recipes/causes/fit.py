"""Fit the confidence of a merged cause, and show how often each confidence is right.

    python recipes/causes/fit.py GUM [--split dev] [--model NAME]

Prints the `WEIGHTS` of rhetora/uses/causes/merging.py, and the figures of docs/causes.md. A row is right if
the annotated tree or relations give the same kind, and a cause and an effect that each overlap it by half.
"""

import argparse
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import rhetora
from rhetora.core.senses import LIKELY, sense_at
from rhetora.formats.gum import read_gum
from rhetora.text.ranges import overlap, overlap_by_half
from rhetora.uses.causes.merging import Finding, merge
from rhetora.uses.causes.sides import Sides


def is_right(found: Finding, gold: Sequence[Finding]) -> bool:
    own = found.claim
    return any(
        claim.kind == own.kind
        and overlap_by_half(claim.cause, own.cause)
        and overlap_by_half(claim.effect, own.effect)
        for finding in gold
        for claim in finding.claims
    )


def relation_is_right(found: rhetora.Relation, gold: rhetora.Document) -> bool:
    """The same type and second-level sense, and arguments that each overlap by 70%."""

    def agree(one: rhetora.Spans, two: rhetora.Spans) -> bool:
        shared = sum(overlap((a.start, a.end), (b.start, b.end)) for a in one for b in two)
        return 2 * shared >= 0.7 * sum(piece.end - piece.start for piece in (*one, *two))

    return any(
        own.type == found.type
        and agree(own.arg2, found.arg2)
        and agree(own.arg1, found.arg1)
        and own.has_sense(sense_at(str(found.sense), 2))
        for own in gold.relations
    )


def show(name: str, confidences: np.ndarray, right: np.ndarray) -> None:
    print(f"{name}: {len(right)} rows, {right.mean():.0%} right")
    for low, high in ((0, 0.3), (0.3, 0.4), (0.4, 0.5), (0.5, 0.6), (0.6, 0.8), (0.8, 1), (LIKELY, 1)):
        own = right[(low <= confidences) & (confidences < high)]
        print(f"  {low:.1f} to {high:.1f}: {len(own)} rows, {own.sum() / max(len(own), 1):.0%} right")


def report(gold: Sequence[rhetora.Document], parsed: Sequence[rhetora.Document], *, fit: bool) -> None:
    judged = [
        (found.confidence, relation_is_right(found, answer))
        for answer, doc in zip(gold, parsed, strict=True)
        for found in doc.relations
    ]
    show("relations", *map(np.array, zip(*judged, strict=True)))
    rows, annotated = [], 0
    for number, (answer, doc) in enumerate(zip(gold, parsed, strict=True)):
        answers = merge(answer, Sides(answer))
        annotated += len(answers)
        rows += [(found, is_right(found, answers), number) for found in merge(doc, Sides(doc))]
    findings, verdicts, documents = zip(*rows, strict=True)
    right = np.array(verdicts)
    show(f"causes ({annotated} annotated)", np.array([found.confidence for found in findings]), right)
    if fit:
        names = DictVectorizer(sparse=False)
        evidence = names.fit_transform([found.evidence() for found in findings])
        model = LogisticRegression(fit_intercept=False)
        folds = GroupKFold(10).split(evidence, right, documents)
        held_out = cross_val_predict(model, evidence, right, cv=folds, method="predict_proba")
        show("causes, cross-validated by document", held_out[:, 1], right)
        weights = model.fit(evidence, right).coef_[0].round(2).tolist()
        print("WEIGHTS =", dict(zip(names.feature_names_, weights, strict=True)))


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("gum", help="GUM's folder")
    options.add_argument("--split", default="dev", help="only dev is fitted on")
    options.add_argument("--model")
    chosen = options.parse_args()
    annotated, parser = read_gum(chosen.gum, chosen.split), rhetora.Parser(chosen.model)
    parses = [parser.parse(doc.text) for doc in annotated]
    for parse in parses:  # GUM cannot judge the causes that are stated inside a clause
        parse.relations = rhetora.Relations(each for each in parse.relations if each.type != "altlex")
    report(annotated, parses, fit=chosen.split == "dev")
