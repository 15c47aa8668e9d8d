import io
import re
from dataclasses import replace
from pathlib import Path

import pandas
import pytest
from hypothesis import given
from strategies import documents

import rhetora
from rhetora import Document, InputError
from rhetora.uses.csv_rows import CsvLayout
from rhetora.uses.features import COLUMNS


def test_document_row(ferry):
    [row] = ferry.features()
    assert tuple(row) == COLUMNS["document"]
    counted = [
        "rst_causal",
        "rst_contingency",
        "rst_evaluation",
        "rst_joint",
        "pdtb_implicit",
        "pdtb_comparison",
    ]
    counted += ["pdtb_comparison_concession", "pdtb_contingency_cause", "pdtb_contingency_condition"]
    counts = dict.fromkeys(counted, 1) | {"pdtb_explicit": 2, "pdtb_contingency": 2}
    assert {name: value for name, value in row.items() if value} == {
        **{"id": "ferry", "language": "en", "model": "by-hand", "paragraphs": 2, "sentences": 3, "words": 20},
        **{"edus": 5, "words_per_edu": 4, "max_depth": 3, "mean_depth": 2.4, "mean_salience": 0.6133},
        **{"mean_head_distance": 2, "nucleus_share": 0.4, "nucleus_first": 2, "satellite_first": 1},
        **{"multinuclear": 1, "connective_density": 0.4, "distinct_connectives": 2},
        **counts,
        **{f"{name}_rate": 50 * count for name, count in counts.items()},
    }


def test_sentence_rows(ferry):
    rows = ferry.features(per="sentence")
    assert all(tuple(row) == COLUMNS["sentence"] for row in rows)
    assert [row["text"] for row in rows] == [sentence.text for sentence in ferry.sentences]
    assert [(row["rst_causal"], row["pdtb_implicit"], row["rst_joint"]) for row in rows] == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]


@given(documents(forests=True))
def test_sentences_add_up_to_the_document(doc):
    [whole], rows = doc.features(), doc.features(per="sentence")
    for name in ["words", "edus", "multinuclear", *(name for name in whole if f"{name}_rate" in whole)]:
        values = [row[name] for row in rows]
        assert (None if None in values else sum(values)) == whole[name]
    links = whole["nucleus_first"] + whole["satellite_first"] + whole["multinuclear"]
    assert links == len(doc.edus) - len(doc.tree.roots)


def test_an_empty_document_has_the_usual_columns():
    [row] = Document("").features()
    assert tuple(row) == COLUMNS["document"]
    assert not any(row.values())
    assert Document("").features(per="sentence") == []


def test_thai_words_are_counted(thai):
    assert thai.features()[0]["words"] > 15


def test_deep_trees(deep):
    assert deep.features()[0]["max_depth"] == 5000


def test_a_file_without_sentences(cases):
    doc = rhetora.read(cases / "multiple_satellites.rs3")
    [row] = doc.features()
    assert (row["sentences"], row["edus"]) == (None, 4)
    with pytest.raises(InputError, match="sentences are not marked"):
        doc.features(per="sentence")


def test_a_layer_that_a_file_lacks_is_empty(cases, ferry):
    [tree_only] = rhetora.read(cases / "multiple_satellites.rs3").features()
    assert {value for name, value in tree_only.items() if "pdtb" in name or "connective" in name} == {None}
    assert tree_only["rst_topic"] == 0
    [relations_only] = replace(ferry, tree=None, edus=[], model=None).features()
    assert {value for name, value in relations_only.items() if "rst" in name or "depth" in name} == {None}
    assert [relations_only[name] for name in ("words", "edus", "pdtb_explicit", "pdtb_temporal")] == [
        20,
        None,
        2,
        0,
    ]


def test_a_parse_without_relations_has_none_of_each(ferry):
    assert replace(ferry, relations=[]).features()[0]["pdtb_explicit"] == 0


def test_a_text_with_no_layer_is_refused():
    with pytest.raises(InputError, match="parse it first"):
        Document("It rained.").features()


def test_rows_say_their_file_and_place(paged):
    assert [(row["file"], row["place"]) for row in paged.features()] == [("ferry.pdf", "pp. 1-2")]
    assert [row.to_dict()["page"] for row in paged.features(per="sentence")] == [1, 1, 2]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "\r\n=A1", "＝A1"])
def test_no_cell_is_a_formula(text):
    layout = CsvLayout(["a", "b"])
    frame = pandas.read_csv(
        io.StringIO(layout.header() + layout.rows([{"a": text, "b": -1.5}], Document("", meta={"=": 1})))
    )
    assert frame.shape == (1, 5)
    assert frame.a[0].startswith("'")
    assert (frame.b[0], frame.meta[0]) == (-1.5, '{"=": 1}')


def test_every_column_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "uses.md").read_text("utf-8")
    names = {name.removesuffix("_rate") for columns in COLUMNS.values() for name in columns}
    assert names <= set(re.findall(r"`(\w+)`", page))
