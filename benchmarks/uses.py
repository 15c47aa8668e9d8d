"""Measure summaries and chunks on GUM against simple baselines, and print the tables of docs/uses.md.

    python benchmarks/uses.py DATA [--split test] [--trees gold parser] [--model NAME|DIR]

DATA holds the folder `gum`. ROUGE needs the package rouge-score.
"""

import argparse
import random
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean

from measuring import print_table

import rhetora
from rhetora import Document, Tree
from rhetora.formats.gum import read_gum
from rhetora.uses.words import count_words

CAPS = (50, 100, 200, 400)
SUMMARY_WORDS = 50
MEASURES = ("rouge1", "rouge2", "rougeL")

_HUMAN_SUMMARY = re.compile(r"^# meta::summary\d* = \(human\d*\) (.+)$", re.MULTILINE)
_WORD = re.compile(r"\S+")

Cuts = list[int]
"""The offsets at which a text's chunks start."""


def read_gold(gum: Path, split: str) -> list[Document]:
    """With the n-ary trees, whose Li dependencies are the ones that GUM publishes."""
    documents = read_gum(gum, split)
    for document in documents:
        tree = rhetora.read(gum / "lisp_nary" / f"{document.id}.dis").tree
        document.tree = Tree(tree.nodes, document.edus)
    return documents


def summary_rows(gum: Path, name: str, documents: list[Document]) -> list[list[object]]:
    """The references are of about `SUMMARY_WORDS` words."""
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(MEASURES, use_stemmer=True)
    ours, lead, lengths = [], [], []
    for document in documents:
        references = _HUMAN_SUMMARY.findall((gum / "dep" / f"{document.id}.conllu").read_text("utf-8"))
        summary = document.summary(words=SUMMARY_WORDS)
        lengths.append(summary.words)
        for scores, text in ((ours, summary), (lead, " ".join(document.text.split()[:SUMMARY_WORDS]))):
            each = [scorer.score(reference, text) for reference in references]
            scores.append([100 * mean(score[measure].fmeasure for score in each) for measure in MEASURES])
    gains = [[a - b for a, b in zip(*pair, strict=True)] for pair in zip(ours, lead, strict=True)]
    words = float(mean(lengths))
    return [
        [name, "Rhetora", words, *map(mean, zip(*ours, strict=True))],
        [name, "opening words", float(SUMMARY_WORDS), *map(mean, zip(*lead, strict=True))],
        [name, "difference (95% interval)", "", *map(with_interval, zip(*gains, strict=True))],
    ]


def with_interval(values: Sequence[float]) -> str:
    """The mean, and its bootstrap interval over documents."""
    generator = random.Random(0)
    means = sorted(mean(generator.choices(values, k=len(values))) for _ in range(2000))
    return f"{mean(values):+.1f} ({means[50]:+.1f} to {means[-51]:+.1f})"


def windows(document: Document, size: int) -> Cuts:
    return [word.start() for word in islice(_WORD.finditer(document.text), 0, None, size)]


def packed_sentences(document: Document, cap: int) -> Cuts:
    """Whole gold sentences, as many as fit. One that is over the cap stays whole, to the baseline's gain."""
    cuts, used = [], cap
    for sentence in document.sentences:
        words = count_words(sentence.text)
        if used + words > cap:
            cuts.append(sentence.start)
            used = 0
        used += words
    return cuts


def matched(cutter: Callable[[Document, int], Cuts], gold: list[Document], count: int) -> list[Cuts]:
    """A baseline at the smallest size that gives no more than `count` chunks, so never smaller ones."""
    size = bisect_right(
        range(1, 2000), -count - 1, key=lambda size: -sum(len(cutter(doc, size)) for doc in gold)
    )
    return [cutter(document, size + 1) for document in gold]


def rst_extents(document: Document) -> Iterator[tuple[int, int]]:
    for head, dependent, _ in document.dependencies("li").edges:
        yield document.edus[min(head, dependent)].start, document.edus[max(head, dependent)].end


def pdtb_extents(document: Document) -> Iterator[tuple[int, int]]:
    for relation in document.relations:
        if relation.type in ("explicit", "implicit"):
            spans = [*relation.arg1, *relation.arg2]
            yield min(span.start for span in spans), max(span.end for span in spans)


def severed(extents: list[list[tuple[int, int]]], cuts: list[Cuts]) -> float:
    """The percentage of relations whose two sides are not wholly in one chunk."""
    return 100.0 * mean(
        bisect_right(own, start) != bisect_right(own, end - 1)
        for pairs, own in zip(extents, cuts, strict=True)
        for start, end in pairs
    )


def chunk_rows(gold: list[Document], name: str, documents: list[Document]) -> list[list[object]]:
    words = sum(count_words(document.text) for document in gold)
    extents = [[list(find(document)) for document in gold] for find in (rst_extents, pdtb_extents)]
    rows = []
    for cap in CAPS:
        ours = [[chunk.start for chunk in document.chunks(cap)] for document in documents]
        count = sum(map(len, ours))
        methods = [ours, matched(packed_sentences, gold, count), matched(windows, gold, count)]
        sizes = " / ".join(f"{words / sum(map(len, cuts)):.0f}" for cuts in methods)
        shares = [" / ".join(f"{severed(layer, cuts):.1f}" for cuts in methods) for layer in extents]
        rows.append([name, cap, sizes, *shares])
    return rows


def measure_quality(gum: Path, options: argparse.Namespace) -> None:
    gold = read_gold(gum, options.split)
    analyses = {}
    if "gold" in options.trees:
        analyses["gold"] = gold
    if "parser" in options.trees:
        parser = rhetora.Parser(model=options.model, lang="en")
        analyses["parser"] = [replace(parser.parse(document.text), id=document.id) for document in gold]
    print(f"GUM {options.split}, {len(gold)} documents\n")
    print_table(
        ["trees", "summary", "words", "ROUGE-1", "ROUGE-2", "ROUGE-L"],
        [row for name, documents in analyses.items() for row in summary_rows(gum, name, documents)],
    )
    print("Each cell: Rhetora / sentence packing / fixed windows\n")
    print_table(
        ["trees", "cap in words", "mean words", "RST relations severed, %", "PDTB relations severed, %"],
        [row for name, documents in analyses.items() for row in chunk_rows(gold, name, documents)],
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--split", default="test", choices=["train", "dev", "test"])
    arguments.add_argument("--trees", nargs="+", default=["gold", "parser"], choices=["gold", "parser"])
    arguments.add_argument("--model")
    options = arguments.parse_args()
    measure_quality(options.data / "gum", options)


if __name__ == "__main__":
    main()
