import json

import pytest

from rhetora import InputError
from rhetora.cli.main import main
from rhetora.core.record import from_record
from rhetora.evaluation.phrases import count_phrases
from rhetora.thai.explain import explain
from rhetora.thai.pipeline import ThaiPipeline


@pytest.mark.parametrize(
    ("edus", "rule"),
    [
        (["เขาไม่มา", "เพราะรถเสีย"], "Addition(Marker, Before)"),
        (["ถ้ารถเสีย", "เราจะเดิน"], "Addition(Marker, After)"),
        (["รถเสีย", "ดังนั้นเราจะเดิน"], "Addition(Key Phrase, Before)"),
        (["เรามีกฎดังต่อไปนี้", "ทุกคนต้องมาตรงเวลา"], "Addition(Key Phrase, After)"),
        (["ชาวบ้านปลูกข้าว", "และเลี้ยงไก่"], "Absence(S, S)"),
        (["ผมจะขายบ้าน", "เขาจะซื้อบ้าน"], "Repetition(O, O)"),
    ],
)
def test_rules_are_found_in_text(edus, rule):
    (join,) = explain({"edus": edus}).joins
    assert rule in [match.rule.name for match in join.rules]


def test_the_explanation_is_of_the_parse(parser):
    text = "เขาซื้อรถ เพราะบ้านอยู่ไกล แต่รถเสียบ่อย"
    explanation = explain(text)
    assert explanation.document == parser.parse(text)
    assert [join.marker.text for join in explanation.joins] == ["เพราะ", "แต่"]
    assert ("Repetition(O, S)", 0, 2) in [(each.rule.name, *each[1:3]) for each in explanation.joins[1].rules]


def test_english_is_refused_and_an_empty_text_has_nothing():
    with pytest.raises(InputError, match="no Thai"):
        explain("It rained, so we left.")
    assert str(explain("")) == ""


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["explain", *map(str, arguments)])
    assert not stopped.value.code
    return capsys.readouterr().out


def test_the_command(cases, capsys):
    shown = run(capsys, cases / "th_plain.txt")
    assert "Marker[เพราะ] S[อากาศ]" in shown and "3 + 4  SN contingency-condition" in shown
    record = json.loads(run(capsys, cases / "th_plain.txt", "--to", "json", "--model", "th-paper"))
    assert record["edus"][1]["words"][0] == {
        "start": 26,
        "end": 31,
        "text": "เพราะ",
        "tag": "JSBR",
        "part": "Marker",
    }


def test_evaluate_scores_gold_phrases(tmp_path, capsys):
    phrases = [{"start": 0, "end": 3, "label": "NP"}, {"start": 3, "end": 10, "label": "VP"}]
    gold = from_record({"text": "แมวกินปลาทู", "edus": [[0, 11]], "phrases": phrases}, "gold")
    counts = count_phrases(gold, ThaiPipeline())
    assert (counts.correct, counts.gold, counts.predicted) == (1, 2, 3)
    (path := tmp_path / "gold.json").write_text(json.dumps(gold.to_dict()))
    with pytest.raises(SystemExit, match="0"):
        main(["evaluate", str(path), "--to", "json", "-j", "1"])
    assert json.loads(capsys.readouterr().out)["counts"]["phrases"] == counts.to_dict()
    gold.meta["phrases"] = [[0, 3]]
    with pytest.raises(InputError, match="phrases"):
        count_phrases(gold, ThaiPipeline())
