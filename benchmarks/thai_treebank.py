"""Every Thai segmenter and clustering against the Thai Discourse Treebank's .tsv files.

    python benchmarks/thai_treebank.py FOLDER

Also scores the guessed senses, on gold arguments whose connective is withheld.
"""

import argparse
import re
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

import rhetora
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.files import read_text
from rhetora.core.spans import Span, Spans
from rhetora.core.tree import Split, Tree
from rhetora.thai.clustering import CLUSTERINGS
from rhetora.thai.senses import SENSES

MEASURES = (
    "sentences",
    "segmentation",
    "edus",
    "connective",
    "connective_sense",
    "explicit",
    "arguments_joined",
)


def read_document(path: Path) -> Document:
    """Columns: index, word, two tags, clause, sentence, sense, paired connective, argument roles."""
    text, words = "", []
    opened: set[str] = {"B_SENT"}
    for row in (line.split("\t") for line in read_text(path).splitlines() if line.strip()):
        opened |= {row[4], row[5]} & {"B_CLS", "B_SENT"}
        if row[1] == "_" or (row[5] == "B_SENT" and text and text[-1] != " "):
            text += " "
        if row[1] != "_":
            words.append((row, len(text), opened))
            text, opened = text + row[1], set()

    def spans(indices: list[int]) -> Spans:
        runs = (
            [index for _, index in run]
            for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
        )
        return Spans(
            Span(words[run[0]][1], words[run[-1]][1] + len(words[run[-1]][0][1]), text) for run in runs
        )

    def units(starts: list[int]) -> list[Span]:
        return [spans([*range(a, b)])[0] for a, b in zip(starts, [*starts[1:], len(words)], strict=True)]

    arguments = defaultdict(list)
    for index, (row, _, _) in enumerate(words):
        for key in dict.fromkeys(re.findall(r"arg([12])\[(\d+)\]", row[8])):
            arguments[key].append(index)
    relations = Relations(
        Relation(
            "explicit", row[6], spans([index]), spans(arguments["1", row[0]]), spans(arguments["2", row[0]])
        )
        for index, (row, _, _) in enumerate(words)
        if "." in row[6]
    )
    sentences = units([index for index, word in enumerate(words) if "B_SENT" in word[2]])
    edus = units([index for index, word in enumerate(words) if word[2]])
    return Document(text, id=path.stem, sentences=sentences, edus=edus, relations=relations)


def scores(gold: list[Document], model: str, *, given: bool = False) -> dict[str, float]:
    parser = rhetora.Parser(model, lang="th")
    found = [parser.parse(Document(each.text, id=each.id, edus=each.edus if given else [])) for each in gold]
    return rhetora.evaluate(gold, found).scores


def baseline(gold: list[Document], middle_of: str) -> float:
    """`arguments_joined` of a tree of one fixed shape over the gold clauses."""
    found = []
    for document in gold:
        splits, pending = [], [(0, len(document.edus))]
        for first, stop in pending:
            if stop - first > 1:
                middle = {"left": stop - 1, "right": first + 1, "balanced": (first + stop) // 2}[middle_of]
                splits.append(Split(first, middle, stop, "NS", "elaboration-additional"))
                pending += [(first, middle), (middle, stop)]
        tree = Tree.from_splits(splits, document.edus)
        found.append(Document(document.text, id=document.id, edus=document.edus, tree=tree))
    return rhetora.evaluate(gold, found).scores["arguments_joined"]


def guessed_senses(gold: list[Document], model: str) -> str:
    classes = {sense.split(".")[0] for sense in SENSES}
    known = {".".join(sense.lower().split(".")[:2]) for sense in SENSES} | {"expansion.genexpansion"}
    parser = rhetora.Parser(model, lang="th")
    rows = [
        (
            each.sense.split(".")[0],
            next(iter(parser.classify(each.arg1.text, each.arg2.text))).split(".")[0],
        )
        for document in gold
        for each in document.relations
        if each.arg1 and each.arg2 and each.sense and ".".join(each.sense.lower().split(".")[:2]) in known
    ]
    right = sum(wanted == found for wanted, found in rows)
    commonest = Counter(wanted for wanted, _ in rows).most_common(1)[0][1]
    shares = f"accuracy {right / len(rows):.1%}, commonest class {commonest / len(rows):.1%}"
    return f"{len(classes)} classes, {len(rows)} pairs: {shares}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("folder", type=Path)
    gold = [read_document(path) for path in sorted(options.parse_args().folder.glob("*.tsv"))]
    for name in "th+multi", "th", "th-hmm", "th-paper":
        figures = scores(gold, name)
        print(f"{name:9}", *(f"{measure} {figures[measure]}" for measure in MEASURES), sep="  ")
    print("\narguments_joined   th  th, gold EDUs  th-paper  th-paper, gold EDUs")
    for clustering in CLUSTERINGS:
        cells = [
            scores(gold, f"{name}-{clustering}", given=given)["arguments_joined"]
            for name in ("th", "th-paper")
            for given in (False, True)
        ]
        print(f"{clustering:10}", *(f"{cell:11}" for cell in cells))
    print(
        "\nFixed shapes over gold EDUs:",
        *(f"{shape} {baseline(gold, shape)}" for shape in ("left", "right", "balanced")),
    )
    for name in "th+multi", "th":
        print(f"Guessed senses, {name}:", guessed_senses(gold, name))


if __name__ == "__main__":
    main()
