"""A floor under each shipped model, to catch a broken export, tokeniser or decoder. It is no benchmark.

The texts of `gold.json` were written for this test and are model-labelled. `|` starts an EDU, and a split has
its first, middle and stop EDU, its nuclearity and its relation.
"""

import json
from pathlib import Path

import pytest

import rhetora
from rhetora.core.document import Document
from rhetora.core.senses import sense_at
from rhetora.core.spans import Span
from rhetora.core.tree import Split, Tree
from rhetora.evaluation import count_matches

MEASURES = ("segmentation", "span", "full", "connectives")  # the last with their second-level senses
FLOORS = [
    ("en-small", "en", (92, 80, 62, 75)),
    ("en-accurate", "en", (92, 80, 62, 70)),
    ("multi", "en", (85, 65, 40, 60)),
    ("th+multi", "th", (85, 60, 35, 60)),
    ("th", "th", (90, 80, 58, 60)),
    ("th-paper", "th", (80, 60, 15, 60)),
]


def gold_document(number, entry):
    text, edus, start = entry["text"].replace("|", ""), [], 0
    for piece in entry["text"].split("|"):
        edus.append(Span(start, start + len(piece.rstrip()), text))
        start += len(piece)
    splits = [Split(*map(int, cells[:3]), *cells[3:]) for cells in map(str.split, entry["splits"])]
    return Document(text, id=number, edus=edus, tree=Tree.from_splits(splits, edus))


def connective_f1(entries, parsed):
    gold = [(number, *pair) for number, entry in enumerate(entries) for pair in entry["connectives"].items()]
    found = [
        (document.id, relation.connective.text, sense_at(relation.sense, 2))
        for document in parsed
        for relation in document.relations.filter(type="explicit")
    ]
    return count_matches(gold, found).f1


@pytest.mark.parametrize(
    ("model", "language", "floors"), FLOORS, ids=[f"{m}:{code}" for m, code, _ in FLOORS]
)
def test_a_shipped_model_stays_above_its_floors(parser_for, model, language, floors):
    entries = json.loads(Path(__file__).with_name("gold.json").read_bytes())[language]
    gold = [gold_document(number, entry) for number, entry in enumerate(entries)]
    parsed = [parser_for(model, language).parse({"id": each.id, "text": each.text}) for each in gold]
    scores = rhetora.evaluate(gold, parsed).scores | {"connectives": connective_f1(entries, parsed)}
    for name, floor in zip(MEASURES, floors, strict=True):
        assert scores[name] >= floor, name
