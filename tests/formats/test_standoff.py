"""PDTB-3 stand-off, PDTB-2 pipe files and CoNLL-2016."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from strategies import documents

from rhetora import InputError, RhetoraWarning, formats
from rhetora.core.relation_sets import consolidate
from rhetora.core.senses import canonical_sense

pytestmark = pytest.mark.filterwarnings("error", "ignore::rhetora.formats.LayerWarning")

TEXT = "It rained,\nso we left.\nNobody minded."
CAUSE = "Contingency.Cause.Result"
EXPLICIT = {0: "Explicit", 1: "11..13", 7: "so", 8: CAUSE, 14: "0..10", 20: "14..22", 31: "11..13"}
IMPLICIT = {0: "Implicit", 7: "but", 8: "Comparison.Contrast", 14: "14..16;17..22", 20: "23..37", 31: "23"}
PIPE = {0: "Explicit", 1: "00", 2: "01", 3: "11..13", 5: "so", 8: "so", 11: CAUSE, 15: "Wr"}
PIPE |= {22: "0..10", 24: "It rained,", 32: "14..16;17..22", 34: "we left."}


def line(fields, count=34):
    return "|".join(fields.get(index, "") for index in range(count)) + "\n"


def standoff(folder, *lines, text=TEXT, names=("gold/00/note", "raw/00/note")):
    for name, content in zip(names, ("".join(map(line, lines)), text), strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder / names[0]


def parts(relation):
    return relation.connective.text, relation.arg1.text, relation.arg2.text


@pytest.mark.parametrize("name", ["sample.pdtb", "relations.json"])
@given(document=documents(min_edus=2).filter(lambda document: document.relations))
def test_round_trip(name, document):
    with tempfile.TemporaryDirectory() as folder:
        formats.write(document, Path(folder, name))
        [copy] = formats.read_many(folder)
    assert (copy.id, copy.text, copy.relations) == (document.id, document.text, document.relations)


@pytest.mark.parametrize(
    "names",
    [("gold/00/note", "raw/00/note"), ("ann/01/note.txt", "raw/01/note.txt"), ("note.pdtb", "note.txt")],
)
def test_the_raw_text_is_found_and_is_no_document_of_its_own(tmp_path, names):
    standoff(tmp_path, EXPLICIT, IMPLICIT, names=names)
    [document] = formats.read_many(tmp_path)
    explicit, implicit = document.relations
    assert parts(explicit) == ("so", "It rained,", "we left.")
    assert (implicit.inserted_connective, implicit.arg1.text) == ("but", "we … left.")


def test_every_field_is_written_back(tmp_path):
    fields = {index: f"f{index}" for index in range(34)} | IMPLICIT | {1: "", 10: "then"}
    fields |= dict.fromkeys((6, 13, 19, 25, 26), "0..2")
    for lacking in ({}, {9: ""}, {9: "", 12: ""}):
        path = standoff(tmp_path, fields | lacking)
        assert formats.dumps(formats.read(path), "pdtb") == path.read_text()


def test_offsets_count_a_byte_order_mark(tmp_path):
    path = standoff(tmp_path, EXPLICIT | {1: "12..14", 14: "1..11", 20: "15..23"}, text="\ufeff" + TEXT)
    assert parts(formats.read(path).relations[0]) == ("so", "It rained,", "we left.")


def test_carriage_returns_count_unless_the_offsets_show_otherwise(tmp_path):
    text, expected = TEXT.replace("\n", "\r\n"), ("so", "It rained,", "we left.")
    counted = standoff(tmp_path, EXPLICIT | {1: "12..14", 20: "15..23"}, text=text)
    assert parts(formats.read(counted).relations[0]) == expected
    with pytest.warns(RhetoraWarning, match="carriage returns"):
        assert parts(formats.read(standoff(tmp_path, EXPLICIT, text=text)).relations[0]) == expected


def test_lines_that_are_joined_or_too_long_are_repaired(tmp_path):
    path = standoff(tmp_path)
    path.write_text(line(EXPLICIT).strip() + line(IMPLICIT | {39: "DEFAULT"}, 41))
    with pytest.warns(RhetoraWarning, match="share the line|over 34 fields"):
        assert [relation.type for relation in formats.read(path).relations] == ["explicit", "implicit"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (line(EXPLICIT | {20: "14..99"}), "outside the 37 characters"),
        (line(EXPLICIT | {20: "14-22"}), "not a span list"),
        (line(EXPLICIT, 21), "has 21 fields"),
        (line(EXPLICIT | {0: "Tacit"}), "none of the relation types"),
    ],
)
def test_a_bad_line_is_named(tmp_path, content, message):
    (path := standoff(tmp_path)).write_text(line(IMPLICIT) + content)
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        formats.read(path)


def test_missing_raw_text_is_named(tmp_path):
    (tmp_path / "note.pdtb").write_text(line(EXPLICIT))
    with pytest.raises(InputError, match="raw text is missing"):
        formats.read(tmp_path / "note.pdtb")


def test_gold_relations_merge_senses_and_drop_what_cannot_be_scored(tmp_path):
    more = [EXPLICIT | {8: "cmparison.concession"}, EXPLICIT | {8: "Temporal"}]
    unusable = [EXPLICIT | {1: ""}, IMPLICIT | {8: "NoRel"}, IMPLICIT | {27: "Rejected"}]
    document = formats.read(standoff(tmp_path, EXPLICIT, *more, *unusable))
    document.relations = consolidate(document.relations)
    [relation] = document.relations
    assert (relation.sense, *relation.other_senses) == (CAUSE, "Comparison.Concession", "Temporal")
    formats.write(document, tmp_path / "copy.pdtb")
    assert consolidate(formats.read(tmp_path / "copy.pdtb").relations) == [relation]


def test_senses_get_one_spelling():
    assert canonical_sense("contingency.cause+speechact.reason") == "Contingency.Cause+SpeechAct.Reason"
    assert canonical_sense("joint-list") == "joint-list"


def test_pdtb2_rebuilds_the_text_at_its_offsets(tmp_path):
    (path := tmp_path / "wsj_0001.pipe").write_text(line(PIPE, 48))
    document = formats.read(path)
    assert document.text == "It rained, so we left."
    assert parts(document.relations[0]) == ("so", "It rained,", "we … left.")
    assert (document.relations[0].sense, document.relations[0].details) == (
        CAUSE,
        {"attribution_source": "Wr"},
    )


def test_pdtb2_text_that_does_not_fit_its_offsets_is_kept():
    with pytest.warns(RhetoraWarning, match="does not fit"):
        [document] = formats.loads(line(PIPE | {24: "It rained all day,"}, 48), "pdtb2")
    assert document.relations[0].arg1.text == "It rained all day,"


@pytest.mark.parametrize(
    ("content", "message"), [(line(PIPE, 47), "47 fields"), (line(PIPE | {11: "x"}, 48), "sense")]
)
def test_pdtb2_refuses_the_unexpected(content, message):
    with pytest.raises(InputError, match=message):
        list(formats.loads(content, "pdtb2"))


def test_conll16_tokens_and_text_without_the_raw_file(tmp_path):
    content = formats.dumps(formats.read(standoff(tmp_path, EXPLICIT, IMPLICIT)), "conll16")
    first, second = map(json.loads, content.splitlines())
    assert first["Connective"] == {
        "CharacterSpanList": [[11, 13]],
        "RawText": "so",
        "TokenList": [[11, 13, 3, 0, 3]],
    }
    assert first["ID"] != second["ID"]
    [copy] = formats.loads(content, "conll16")
    assert (copy.text, copy.relations[1].inserted_connective) == (TEXT.replace("\n", " "), "but")


def test_conll16_system_output_is_read_through_parses_json(tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/d").write_text("Rain so home")
    words = [["", {"CharacterOffsetBegin": a, "CharacterOffsetEnd": b}] for a, b in ((0, 4), (5, 7), (8, 12))]
    item = {"DocID": "d", "ID": 4, "Type": "Explicit", "Sense": [CAUSE]}
    item |= {part: {"TokenList": [at]} for at, part in enumerate(("Arg1", "Connective", "Arg2"))}
    (path := tmp_path / "output.json").write_text(json.dumps(item))
    with pytest.raises(InputError, match=r"no parses\.json"):
        formats.read(path)
    (tmp_path / "parses.json").write_text(json.dumps({"d": {"sentences": [{"words": words}]}}))
    document = formats.read(path)
    assert parts(document.relations[0]) == ("so", "Rain", "home")
    written = json.loads(formats.dumps(document, "conll16-system"))
    assert (written["ID"], written["Arg2"]["TokenList"]) == (4, [2])


@pytest.mark.parametrize("id", ["../../up", "..", "/etc/x"])
def test_an_id_never_leads_out_of_the_raw_folder(tmp_path, id):
    document = formats.read(standoff(tmp_path, EXPLICIT))
    document.id = id
    [companion] = formats.companions(document, tmp_path / "out/relations.json")
    assert companion.resolve().parent == tmp_path / "out/raw"
