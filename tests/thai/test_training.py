import json

import pytest

from recipes.thai import valency
from recipes.thai.treebank import read_treebank, text_of
from rhetora import InputError, Parser
from rhetora.thai.training import train_from_paths
from rhetora.thai.training.clause_text import read_clause_text

# A convention of the user's own: a place is a unit, and a relative clause is not.
LINES = [
    f"{who}ที่มาเมื่อเช้า{does}|ใน{where} |เพราะฝนตก"
    for who in ("เด็ก", "ครู", "หมอ", "ตำรวจ")
    for does in ("นั่ง", "กินข้าว", "อ่านหนังสือ")
    for where in ("ห้อง", "บ้าน", "รถ")
]
UNSEEN = ["ทหารที่มาเมื่อเช้านอน", "ในวัด", "เพราะฝนตก"]


def edus(model=None):
    return [edu.text for edu in Parser(model).segment("{}{} {}".format(*UNSEEN)).edus]


def test_clause_text_teaches_a_new_convention(tmp_path):
    (tmp_path / "own.txt").write_text("\r\n".join(LINES), encoding="cp874")
    train_from_paths([tmp_path / "own.txt"], tmp_path / "mine")
    assert edus(tmp_path / "mine") == UNSEEN != edus()
    assert Parser(tmp_path / "mine").parse("ฝนตก").model == (tmp_path / "mine").as_posix()


def test_annotated_documents_teach_it_too(tmp_path):
    records = [
        {"text": line.replace("|", ""), "edus": [each.strip() for each in line.split("|")]} for line in LINES
    ]
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "own.jsonl").write_text("\n".join(map(json.dumps, records)))
    train_from_paths([tmp_path / "data"], tmp_path / "mine")
    assert edus(tmp_path / "mine") == UNSEEN


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "ฝนตก เพราะเมฆมาก", "no clause is marked"),
        ("a.txt", "It rained, | so we left.", "not Thai"),
        ("a.jsonl", '{"id": "x", "text": "ฝนตก"}', "no EDUs"),
    ],
)
def test_unfit_input_is_refused_and_nothing_is_written(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        train_from_paths([tmp_path / name], tmp_path / "mine")
    assert not (tmp_path / "mine").exists()


def test_a_folder_with_files_is_not_overwritten(tmp_path):
    (tmp_path / "own.txt").write_text(LINES[0], encoding="utf-8")
    with pytest.raises(InputError, match="already exists"):
        train_from_paths([tmp_path / "own.txt"], tmp_path)


def test_the_signs_of_clause_text():
    (passage,) = read_clause_text("ก\\|ข |[แต่]ค ||ง\n\n")
    assert (passage.text, passage.clauses, passage.sentences, passage.connectives) == (
        "ก|ข แต่ค ง",
        [4, 9],
        [9],
        [4],
    )
    (bare,) = read_clause_text("ก|ข")
    assert bare.sentences is bare.connectives is None


def test_verbs_with_two_objects_are_learnt_from_raw_text():
    things = ["เงิน", "ข้าว", "ยา"]
    tags = dict.fromkeys([*things, "เด็ก"], "NCMN") | dict.fromkeys(["ส่ง", "กิน", "ทำ"], "VACT")
    lines = [f"เขา ส่ง {thing} แก่ เด็ก และ กิน {thing} และ ทำ ข้าว แก่ เด็ก" for thing in things * 4]
    raw = valency.raw_frames([" ".join(lines).split()], tags)
    verbs = valency.ditransitive_verbs(valency.Frames(), raw)
    assert verbs == {"ส่ง"}  # ทำ has a recipient only in one formula
    assert "กิน" in valency.transitive_verbs(valency.Frames(), raw)
    table = valency.object_table(verbs, raw)
    assert (table["ส่ง เด็ก"], table["ส่ง เงิน"]) == ([0, 12], [4, 0])


def test_clauses_phrases_and_roles_from_dependencies(tmp_path):
    rows = [
        ("ถ้า", "SCONJ", 3, "mark"),
        ("ฝน", "NOUN", 3, "nsubj"),
        ("ตก", "VERB", 6, "advcl"),
        ("ฉัน", "PRON", 6, "nsubj"),
        ("จะ", "AUX", 6, "aux"),
        ("กาง", "VERB", 0, "root"),
        ("ร่ม", "NOUN", 6, "obj"),
        ("นี้", "DET", 7, "det"),
    ]
    lines = [
        f"{n}\t{a}\t_\t{b}\t_\t_\t{c}\t{d}\t_\tSpaceAfter=No" for n, (a, b, c, d) in enumerate(rows, start=1)
    ]
    (tmp_path / "a.conllu").write_text("\n".join(lines), encoding="utf-8")
    (tokens,) = read_treebank(tmp_path / "a.conllu")
    assert text_of(tokens) == "ถ้าฝนตกฉันจะกางร่มนี้"
    assert [token.form for token in tokens if token.begins_clause] == ["ถ้า", "ฉัน"]
    assert [token.part for token in tokens] == ["Marker", "H", "Nuc", "H", "Aux1", "Nuc", "H", "D"]
    assert [token.role for token in tokens] == ["Marker", "S", "Vi", "S", "Vt", "Vt", "O", "O"]
