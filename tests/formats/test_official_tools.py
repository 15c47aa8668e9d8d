"""What the shared tasks' validators and scorers, and the tree editors, ask of a file."""

import json
import shutil
import unicodedata
from pathlib import Path

import pytest

import rhetora
from rhetora import Document, InputError, RhetoraWarning, formats
from rhetora.core.labels import MONONUCLEAR, MULTINUCLEAR
from rhetora.core.senses import SENSES
from rhetora.evaluation import without_answers
from rhetora.formats.disrpt.rels_labels import shared_label
from rhetora.formats.pdtb.conll16_task import task_sense

pytestmark = pytest.mark.filterwarnings("error", "ignore::rhetora.formats.LayerWarning")

CASES = Path(__file__).parents[1] / "cases"
TASK_SENSES = {
    *("Temporal.Asynchronous.Precedence", "Temporal.Asynchronous.Succession", "Temporal.Synchrony"),
    *("Contingency.Cause.Reason", "Contingency.Cause.Result", "Contingency.Condition", "Comparison.Contrast"),
    *("Comparison.Concession", "Expansion.Conjunction", "Expansion.Instantiation", "Expansion.Restatement"),
    *("Expansion.Alternative", "Expansion.Alternative.Chosen alternative", "Expansion.Exception", "EntRel"),
}


def system_output(path, format="conll16-system"):
    [document] = rhetora.read_many(path, for_parsing=True)
    items = [json.loads(line) for line in formats.dumps(rhetora.parse(document), format).splitlines()]
    for item in items:
        assert item["Type"] in ("Explicit", "Implicit", "AltLex", "EntRel")
        assert len(item["Sense"]) == 1 and item["Sense"][0] in TASK_SENSES
        for text in (item["Arg1"]["RawText"], item["Arg2"]["RawText"]):
            assert not any(unicodedata.category(edge).startswith("P") for edge in (text[0], text[-1]))
    return items


def test_conll16_from_raw_text_counts_the_tokens_of_parses_json(tmp_path):
    shutil.copytree(CASES / "conll16", tmp_path / "in", ignore=shutil.ignore_patterns("relations*"))
    first = system_output(tmp_path / "in")[0]
    assert (first["Arg1"]["TokenList"], first["Arg2"]["TokenList"]) == ([0, 1, 2, 3], [6, 7, 8, 9, 10])
    assert system_output(tmp_path / "in", "conll16")


@pytest.mark.parametrize("name", ["", "relations-no-senses.json"])
def test_conll16_keeps_the_ids_and_arguments_that_it_is_given(name):
    items = system_output(CASES / "conll16" / name)
    assert [(item["ID"], item["Arg1"]["TokenList"]) for item in items] == [(1, [0, 1, 2, 3]), (2, [12, 13])]


def test_conll16_system_output_says_when_the_tokens_are_its_own():
    with pytest.warns(RhetoraWarning, match=r"parses\.json"):
        formats.dumps(rhetora.parse("It rained, so we left."), "conll16-system")


def test_every_sense_has_one_of_the_tasks():
    assert {task_sense(sense) for sense in (*SENSES, "EntRel")} == TASK_SENSES
    assert all(task_sense(sense) == sense for sense in TASK_SENSES)
    assert task_sense("Contingency.Cause+Belief.Result+Belief") == "Contingency.Cause.Result"


def test_pdtb2_without_section_numbers():
    [relation] = rhetora.read(CASES / "implicit_first.pipe").relations
    assert (relation.arg1.text, relation.arg2.text) == ("It rained.", "We left.")


def test_pdtb2_row_without_a_span_is_left_out():
    with pytest.warns(RhetoraWarning, match="line 2: an argument has no span"):
        [relation] = rhetora.read(CASES / "one_row_without_span.pipe").relations
    assert relation.connective.text == "so"


def test_rels_are_scored_by_their_labels_alone():
    gold, wrong = (rhetora.read(CASES / f"eng.rst.{name}.rels") for name in ("gold", "wrong"))
    assert rhetora.evaluate(gold, wrong).scores == {"label_accuracy": 0}
    assert rhetora.evaluate(gold, gold).scores == {"label_accuracy": 100}
    question = without_answers(gold, given=True)
    assert "causal" not in formats.dumps(question, "json")
    assert rhetora.evaluate(gold, rhetora.parse(question)).counts["label_accuracy"].gold == 1


def test_classic_relations_get_disrpts_labels():
    rows = formats.dumps(rhetora.read(CASES / "classic_labels.dis"), "rels", first=False).splitlines()
    assert [row.split("\t")[-1] for row in rows] == ["temporal", "conjunction"]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("consequence-n-e", "causal"),
        ("topic-shift", "conjunction"),
        ("topic-question", "query"),
        ("comparisonmult", "concession"),
        ("Contingency.Cause+SpeechAct.Reason+SpeechAct", "explanation"),
        ("Expansion.Restatement.Specification", "reformulation"),
    ],
)
def test_disrpts_mapping(name, label):
    assert shared_label(name) == label


def test_a_label_that_disrpt_lacks_is_named():
    with pytest.warns(RhetoraWarning, match="'whimsy'"):
        assert shared_label("Whimsy") == "whimsy"


def test_rels_grow_in_step_with_a_text_that_is_one_sentence():
    def written(count):
        edus = [[at, at + 6] for at in range(0, 6 * count, 6)]
        relations = [{"arg1": [edus[at]], "arg2": [edus[at + 1]]} for at in range(count - 1)]
        record = {
            "text": "แมวกิน" * count,
            "edus": edus,
            "sentences": [[0, 6 * count]],
            "relations": relations,
        }
        return formats.dumps(Document.from_dict(record), "rels")

    assert len(written(1000)) < 2.2 * len(written(500))


def test_comments_before_newdoc_come_back_in_place():
    path = CASES / "sent_id_first.conllu"
    for content in (path.read_text(), path.read_text().replace("# sent_id = b-0", "# text = Hi")):
        assert "".join(formats.dumps(each, "conllu") for each in formats.loads(content, "conllu")) == content


def test_a_group_written_twice_is_read_once():
    segments = "".join(f'<segment id="{n}" parent="3" relname="joint">a</segment>' for n in (1, 2))
    header = '<header><relations><rel name="joint" type="multinuc"/></relations></header>'
    group = '<group id="3" type="multinuc"/>'
    content = f"<rst>{header}<body>{segments}{group}{group}</body></rst>"
    with pytest.warns(RhetoraWarning, match="group 3 is written twice"):
        assert len(next(formats.loads(content, "rs3")).tree) == 3
    with pytest.raises(InputError, match="used twice"):
        next(formats.loads(content.replace(group, '<group id="3" type="span"/>', 1), "rs3"))


@pytest.mark.parametrize("text", ["It rained, so we left.", "เขาไม่มาเพราะรถเสีย"])
def test_a_parse_declares_every_label(text):
    [copy] = formats.loads(formats.dumps(rhetora.parse(text), "rs3"), "rs3")
    assert sorted(name for name, _ in copy.tree.relation_types) == sorted(MONONUCLEAR + MULTINUCLEAR)


def test_the_inventory_is_the_default_models():
    config = json.loads((Path(rhetora.__file__).parent / "models/en-small/config.json").read_text())
    kinds = {(label[3:], label.startswith("NN")) for label in config["labels"]}
    assert kinds == {(name, name in MULTINUCLEAR) for name in MONONUCLEAR + MULTINUCLEAR}


def test_writing_stand_off_never_replaces_another_raw_text(tmp_path):
    (tmp_path / "n.raw").write_text("mine")
    with pytest.raises(InputError, match=r"n\.raw"):
        rhetora.write(rhetora.parse("It rained, so we left."), tmp_path / "n.pdtb")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"n.raw": "mine"}
