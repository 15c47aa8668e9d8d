"""Phrases, roles and clauses of the Thai model against the gold dependencies of UD Thai TUD.

    python benchmarks/thai_syntax.py DATA [--split test] [--model NAME|DIR]

The model gets each sentence's text only. Gold phrases and clauses are derived from the dependencies by the
rules of `recipes.thai.treebank`. A subject or object is right if it holds the gold head word.
Sentences that are mostly English are left out.
"""

import argparse
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from recipes.thai.treebank import TreebankWord, read_treebank, text_of
from rhetora.evaluation import Counts, count_matches
from rhetora.text.language import is_thai
from rhetora.thai.explain import Explanation, explain
from rhetora.thai.grammar import NOUN_PARTS, VERB_PARTS
from rhetora.thai.pipeline import ThaiPipeline

ROLES = {"S": "nsubj", "O": "obj", "I": "iobj"}


def phrase_counts(tokens: list[TreebankWord], found: Explanation) -> dict[str, Counts]:
    edges = [*(token.index for token in tokens if token.begins_phrase), len(tokens)]
    return {
        label: count_matches(
            [(tokens[a].start, tokens[b - 1].end) for a, b in pairwise(edges) if tokens[a].part in parts],
            [(span.start, span.end) for edu in found.edus for own, span in edu.phrases if own == label],
        )
        for label, parts in (("NP", NOUN_PARTS), ("VP", VERB_PARTS))
    }


def role_counts(tokens: list[TreebankWord], found: Explanation) -> dict[str, Counts]:
    """Relative pronouns are markers to the parser. The complement of a copula is an object to it."""
    counts = {}
    for role, relation in ROLES.items():
        heads = [
            token.start
            for token in tokens
            if (token.relation == relation or (role == "O" and token.role == "O" and token.has("cop")))
            and not token.links_clauses
        ]
        spans = [span for edu in found.edus for label, span in edu.constituents if label == role]
        right = sum(any(span.start <= head < span.end for head in heads) for span in spans)
        counts[role] = Counts(right, len(heads), len(spans))
    return counts


def clause_counts(tokens: list[TreebankWord], found: Explanation) -> dict[str, Counts]:
    gold = [token.start for token in tokens if token.begins_clause]
    predicted, end = [edu.span.start for edu in found.edus], tokens[-1].end
    return {
        "inner clause starts": count_matches(gold[1:], predicted[1:]),
        "whole clauses": count_matches(pairwise([*gold, end]), pairwise([*predicted, end])),
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("data", type=Path)
    options.add_argument("--split", default="test")
    options.add_argument("--model")
    arguments = options.parse_args()
    pipeline = ThaiPipeline(arguments.model)
    totals: dict[str, Counts] = defaultdict(Counts)
    for tokens in read_treebank(arguments.data / "ud_thai_tud" / f"th_tud-ud-{arguments.split}.conllu"):
        text = text_of(tokens)
        if not is_thai(text):
            continue
        found = explain(text, pipeline=pipeline)
        for measure in phrase_counts, role_counts, clause_counts:
            for name, counts in measure(tokens, found).items():
                totals[name] += counts
    print(f"{'':20}   gold  recall  precision     F1")
    for name, counts in {"phrases": totals["NP"] + totals["VP"], **totals}.items():
        print(f"{name:20} {counts.gold:6} {counts.recall:7.1f} {counts.precision:10.1f} {counts.f1:6.1f}")


if __name__ == "__main__":
    main()
