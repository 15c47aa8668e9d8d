"""The Potsdam Commentary Corpus's PDTB-style relations, located in the text of its treebank."""

import csv
import re
from collections import defaultdict
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from rhetora import Document, Relation, Relations, Span, Spans
from rhetora.formats.tokens import TokenIndex


def with_relations(documents: list[Document], data: Path) -> list[Document]:
    rows = defaultdict(list)
    with (data / "connectives/de.pcc/pcc_discourse_relations_all.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["Type"] in ("explicit", "implicit"):
                rows[row["File"].removesuffix(".xml")].append(row)
    return [replace(each, relations=_located(each.text, rows[str(each.id)])) for each in documents]


def _located(text: str, rows: list[dict[str, str]]) -> Relations:
    """The file quotes words and gives no offsets. A relation that cannot be found again is left out."""
    tokens = [Span(*word.span(), text) for word in re.finditer(r"\S+", text)]
    words, index = [token.text for token in tokens], TokenIndex(tokens)

    def find(quoted: str, among: list[int]) -> list[int]:
        matcher = SequenceMatcher(None, [words[at] for at in among], quoted.split(), autojunk=False)
        found = [
            among[at] for first, _, size in matcher.get_matching_blocks() for at in range(first, first + size)
        ]
        return found if len(found) == len(quoted.split()) else []

    relations = Relations()
    for row in rows:
        whole = find(row["Full text"], list(range(len(words))))
        arg1 = find(row["External argument"], whole)
        arg2 = find(row["Internal argument"], [at for at in whole if at not in arg1])
        is_explicit = row["Type"] == "explicit"
        connective = (
            find(row["Connective"], [at for at in whole if at not in arg1 + arg2]) if is_explicit else []
        )
        if arg1 and arg2 and bool(connective) == is_explicit:
            pieces: list[Spans] = [index.spans(own, text) for own in (connective, arg1, arg2)]
            relations.append(Relation(row["Type"], row["PDTB3 sense"], *pieces))
    return relations
