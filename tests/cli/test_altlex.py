"""AltLex relations in every format, measure and listing. Their arguments are words, not whole EDUs."""

import csv
import io
import json
from dataclasses import replace

import pytest

import rhetora
from rhetora import Document, Relation, Relations, Span, Spans, formats
from rhetora.evaluation import outcomes, without_answers
from rhetora.formats.corpus import read_annotated
from rhetora.formats.disrpt.rels import FRAMEWORK_KEY
from rhetora.formats.disrpt.rels_connectives import with_connectives

pytestmark = pytest.mark.filterwarnings("error", "ignore::rhetora.formats.LayerWarning")

EDUS = ["The wind was so strong", "that trees fell.", "Frost led to burst pipes."]
EDUS += ["Sandbags stopped the flood,", "but we left."]
TEXT = " ".join(EDUS)


def spans(*pieces):
    return Spans(Span(TEXT.index(piece), TEXT.index(piece) + len(piece), TEXT) for piece in pieces)


def altlex(sense, signal, arg1, arg2):
    return Relation("altlex", f"Contingency.{sense}", spans(*signal), spans(arg1), spans(arg2), 0.75)


INSIDE = altlex("Cause.Result", ["so", "that"], "The wind was so strong", "trees fell")
BETWEEN = altlex("Cause.Result", ["led to"], "Frost", "burst pipes")
UNSIGNALLED = altlex("Negative-cause.NegResult", [], "Sandbags", "the flood")
ALTLEXES = [INSIDE, BETWEEN, UNSIGNALLED]
OTHERS = [
    Relation("implicit", "Expansion.Conjunction", spans(), spans(EDUS[1]), spans(EDUS[2]), 0.6),
    Relation("explicit", "Comparison.Contrast", spans("but"), spans(EDUS[3]), spans("we left."), 0.9),
]


def analysis(relations, model="en-small-1"):
    nodes = [[0, 1, 2, "NS", "causal-result"], [3, 4, 5, "NN", "adversative-contrast"]]
    nodes += [[2, 3, 5, "NN", "joint-list"], [0, 2, 5, "NN", "joint-list"]]
    record = {"id": "storm", "text": TEXT, "edus": EDUS, "sentence_starts": [0, 2, 3], "nodes": nodes}
    return replace(Document.from_dict(record), language="en", model=model, relations=Relations(relations))


def rows(document):
    table = io.StringIO(formats.dumps(document, "rels"))
    return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def stored(tmp_path):
    rhetora.write(analysis(ALTLEXES + OTHERS), tmp_path / "storm.json")
    return tmp_path / "storm.json"


def test_json_keeps_everything(stored):
    assert rhetora.read(stored) == analysis(ALTLEXES + OTHERS)


@pytest.mark.parametrize("name", ["storm.pdtb", "storm.conll16.json"])
def test_stand_off_keeps_the_type_and_the_spans(name, tmp_path):
    rhetora.write(analysis(ALTLEXES, model=None), tmp_path / name)
    expected = [replace(relation, confidence=None) for relation in ALTLEXES]
    assert rhetora.read(tmp_path / name).relations == expected
    [gold] = read_annotated(tmp_path / name)
    assert [(each.type, each.connective) for each in gold.relations] == [
        (each.type, each.connective) for each in ALTLEXES
    ]


def test_a_pdtb_line_is_placed_by_its_signal_or_else_by_arg2():
    lines = [line.split("|") for line in formats.dumps(analysis(ALTLEXES), "pdtb").splitlines()]
    assert [(cells[0], cells[1], cells[7], cells[31]) for cells in lines] == [
        ("AltLex", "13..15;23..27", "", "13..15;23..27"),
        ("AltLex", "46..52", "", "46..52"),
        ("AltLex", "", "", str(UNSIGNALLED.arg2.start)),
    ]


@pytest.mark.parametrize(
    ("sense", "nearest"),
    [
        ("Cause.Reason", "Contingency.Cause.Reason"),
        ("Cause.NegResult", "Contingency.Cause.Result"),
        ("Negative-cause.NegResult", "Contingency.Cause.Result"),
        ("Purpose.Arg2-as-goal", "Contingency.Cause.Result"),
        ("Condition.Arg2-as-cond", "Contingency.Condition"),
        ("Negative-condition.Arg2-as-negcond", "Expansion.Alternative"),
    ],
)
def test_conll16_gets_one_of_the_tasks_senses(sense, nearest):
    item = json.loads(formats.dumps(analysis([altlex(sense, [], "Sandbags", "the flood")]), "conll16"))
    assert (item["Type"], item["Sense"]) == ("AltLex", [nearest])
    assert item["Connective"] == {"CharacterSpanList": [], "RawText": "", "TokenList": []}


def test_the_units_of_a_rels_row_share_no_token():
    columns = ("unit1_txt", "unit2_txt", "dir", "rel_type", "label")
    assert [tuple(map(row.get, columns)) for row in rows(analysis(ALTLEXES))] == [
        ("The wind was so strong", "that trees fell", "1<2", "altlex", "causal"),
        ("Frost", "led to burst pipes", "1<2", "altlex", "causal"),
        ("Sandbags", "the flood", "1<2", "altlex", "causal"),
    ]


def test_a_signal_that_is_cut_out_of_arg1_goes_back_into_its_unit():
    cut_out = replace(INSIDE, arg1=spans("The wind was", "strong"))
    assert rows(analysis([cut_out])) == rows(analysis([INSIDE]))


def test_the_connective_of_an_arg2_that_interrupts_arg1_stays_with_it():
    around = replace(OTHERS[1], connective=spans("that"), arg2=spans("trees fell."))
    [row] = rows(analysis([replace(around, arg1=spans(EDUS[0], EDUS[2]))]))
    assert row["unit2_txt"] == "that trees fell ."


def test_rels_rows_read_back():
    [copy] = formats.loads(formats.dumps(analysis(ALTLEXES), "rels"), "rels")
    assert [(each.type, each.arg1.text) for each in copy.relations] == [
        (each.type, each.arg1.text) for each in ALTLEXES
    ]


def test_an_explicit_rels_row_takes_no_signal_for_its_connective():
    row = Relation("explicit", None, Spans(), INSIDE.arg1, spans(EDUS[1]))
    question = replace(analysis([row]), meta={FRAMEWORK_KEY: "pdtb"})
    assert with_connectives(question, lambda bare: analysis(ALTLEXES)).relations == [row]


@pytest.mark.parametrize("format", ["conllu", "tok", "rs3", "rs4", "rsd", "dis", "rels-rst"])
def test_formats_of_connectives_and_trees_are_as_without_them(format):
    assert formats.dumps(analysis(ALTLEXES + OTHERS), format) == formats.dumps(analysis(OTHERS), format)


@pytest.mark.parametrize("others", [OTHERS, OTHERS[1:], []])
@pytest.mark.parametrize("model", ["en-small-1", None])
def test_no_measure_counts_them(others, model):
    plain = rhetora.evaluate(analysis(OTHERS), analysis(others, model)).to_dict()
    for gold in OTHERS, ALTLEXES + OTHERS:
        assert rhetora.evaluate(analysis(gold), analysis(ALTLEXES + others, model)).to_dict() == plain


def test_they_have_no_outcome_and_are_not_given():
    both = analysis(ALTLEXES + OTHERS)
    assert outcomes(both, both) == outcomes(analysis(OTHERS), analysis(OTHERS))
    assert without_answers(both, given=True) == without_answers(analysis(OTHERS), given=True)


def test_given_spans_are_scored_beside_a_document_that_has_none(command, tmp_path):
    formats.write_many([analysis(OTHERS), replace(analysis(ALTLEXES), id="calm")], tmp_path / "gold.jsonl")
    report = json.loads(command("evaluate", "gold.jsonl", "--given", "--to", "json").out)
    assert [report["counts"][f"{type}_accuracy"]["gold"] for type in ("explicit", "implicit")] == [1, 1]


def test_parsing_keeps_those_given_and_names_a_missing_sense():
    parsed = rhetora.parse(analysis([*ALTLEXES[:2], replace(UNSIGNALLED, sense=None)], model=None))
    assert parsed.relations[:2] == ALTLEXES[:2]
    assert parsed.relations[2].sense and parsed.relations[2].type == "altlex"


def test_the_drawing_and_the_listing_show_them(command, stored):
    drawing = command("convert", stored).out
    assert "so … that  Contingency.Cause.Result  altlex 0.75\n  Arg1  The wind was so strong\n" in drawing
    assert "(altlex)  Contingency.Negative-cause.NegResult  0.75\n  Arg1  Sandbags\n" in drawing
    listing = command("relations", stored, "--type", "altlex").out
    assert all(words in listing for words in ("so … that", "led to", "(altlex)")) and "but" not in listing
    assert "led to" in command("convert", stored, "--to", "svg").out


def test_tables_have_a_row_for_each(command, stored):
    table = csv.DictReader(io.StringIO(command("relations", stored, "--type", "altlex", "--to", "csv").out))
    assert [(row["connective"], row["arg1"], row["arg2"], row["confidence"]) for row in table] == [
        (each.connective.text, each.arg1.text, each.arg2.text, "0.75") for each in ALTLEXES
    ]


def test_a_search_of_the_tree_is_as_without_them(command, stored):
    found = command("search", stored, "--relation", "causal", "--to", "json")
    rhetora.write(analysis(OTHERS), stored)
    assert found.out and found == command("search", stored, "--relation", "causal", "--to", "json")
