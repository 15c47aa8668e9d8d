"""No document is lost, counted twice, misread or left without its source."""

import csv
import gzip
import io
import json
import os
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

import rhetora
from rhetora.core.spans import Origin, Place

SENTENCE = "The road was flooded, so we turned back."


def make(*names, text=SENTENCE):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def sources(result):
    return [(record["id"], Path(record["source"]).as_posix()) for record in records(result.out)]


def test_a_folders_unread_files_are_counted_and_named(command):
    make("in/a.txt", "in/b.png", "in/notes", "in/.hidden")
    status, _, err = command("convert", "in", "--to", "json")
    assert (status, err) == (
        0,
        "rhetora: warning: in: 2 of 3 files not read (in no known format): b.png, notes\n",
    )


def test_compressed_files_and_linked_folders_are_read_once(command):
    make("elsewhere/b.txt", "in/c.txt")
    Path("in/a.txt.gz").write_bytes(gzip.compress(SENTENCE.encode()))
    Path("in/b").symlink_to("../elsewhere")
    Path("in/loop").symlink_to(".")
    result = command("convert", "in", "--to", "json")
    assert (
        sources(result) == [("a", "in/a.txt.gz"), ("b", "in/b/b.txt"), ("c", "in/c.txt")] and not result.err
    )


@pytest.mark.parametrize(
    "first",
    [
        "parse -o in/",
        "parse -o in/all.jsonl",
        "parse -o in/trees/ --to rs3",
        "parse -o in/a.html",
        "features -o in/f.csv",
        "chunk --max-words 5 -o in/c.jsonl",
    ],
)
def test_own_output_is_no_second_copy(command, first):
    make("in/a.txt")
    assert command(*first.split(), "in").status == 0
    status, out, err = command("convert", "in", "--to", "json")
    assert (status, len(records(out))) == (0, 1) and "1 of 2 files not read" in err


def test_a_stored_parse_is_read_beside_other_texts(command):
    make("old/a.txt", "in/new/a.txt")
    command("parse", "old", "-o", "in/old.jsonl")
    assert [file for _, file in sources(command("convert", "in", "--to", "json"))] == [
        "in/new/a.txt",
        "old/a.txt",
    ]


def test_a_file_called_relations_json_hides_nothing(command):
    make("in/raw/a.txt")
    make("in/relations.json", text=json.dumps({"id": "r", "text": SENTENCE}))
    assert [id for id, _ in sources(command("convert", "in", "--to", "json"))] == ["a", "r"]


def test_files_of_one_name_get_different_ids(command):
    make("in/jan/report.txt", "in/feb/report.txt", "in/feb/report.md", "in/other.txt")
    make("in/jan/r.jsonl", "in/feb/r.jsonl", text='{"text": "No id."}')
    ids = [id for id, _ in sources(command("convert", "in", "in/other.txt", "--to", "json"))]
    assert ids == ["feb/r-1", "feb/report.md", "feb/report.txt", "jan/r-1", "jan/report", "other", "other-2"]
    assert [document.id for document in rhetora.read_many("in")] == ids[:-1]


def test_records_without_ids_are_scored_by_position(command):
    make("gold.jsonl", "system.jsonl", text='{"edus": ["It rained,", "so we left."]}\n' * 2)
    assert command("evaluate", "gold.jsonl", "system.jsonl").status == 0


@pytest.mark.parametrize(
    "use",
    ["relations --to json", "features --to json", "chunk --max-words 9", "summarize --ratio 1 --to json"],
)
def test_every_row_names_its_file(command, use):
    make("a.txt")
    command("parse", "a.txt", "-o", "stored.jsonl")
    for name in "a.txt", "stored.jsonl":
        assert {row["file"] for row in records(command(*use.split(), name).out)} == {"a.txt"}


@pytest.mark.parametrize("use", ["relations", "features"])
@pytest.mark.parametrize("name", ["c.jsonl", "-"])
def test_other_fields_are_columns_of_their_own(command, use, name):
    given = [{"key": "k", "story": SENTENCE, "model": "T", "=x": "-5"}, {"story": SENTENCE, "tags": ["a"]}]
    make("c.jsonl", text="".join(json.dumps(record) + "\n" for record in given))
    out = command(use, name, "--to", "csv", "--id-column", "key", stdin=Path("c.jsonl").read_bytes()).out
    first, second = csv.DictReader(io.StringIO(out))
    assert (first["id"], first["meta.model"], first["'=x"], first["tags"]) == ("k", "T", "-5", "")
    assert (second["file"], second["tags"], second["meta"]) == (name.replace("-", "stdin"), '["a"]', "")


def test_a_field_that_first_comes_late_is_kept_in_meta(command, monkeypatch):
    monkeypatch.setattr("rhetora.formats.inputs.SAMPLED_RECORDS", 1)
    make("c.jsonl", text='{"text": "One.", "a": 1}\n{"text": "Two.", "a": 2, "b": 3}\n')
    rows = list(csv.DictReader(io.StringIO(command("features", "c.jsonl").out)))
    assert [(row["a"], row["meta"]) for row in rows] == [("1", ""), ("2", '{"b": 3}')]


@pytest.mark.parametrize("use", ["relations --to json", "features --to json", "segment --to json"])
def test_a_model_for_a_stored_parse_is_obeyed(command, use):
    make("a.txt")
    stored = records(command("parse", "a.txt", "--to", "json").out)[0] | {"model": "earlier"}
    make("stored.json", text=json.dumps(stored))
    found = records(command(*use.split(), "stored.json", "--model", "en-small-2").out)
    assert {row["model"] for row in found} == {"en-small-2"}
    assert "nowhere" in command(*use.split(), "stored.json", "--model", "nowhere").err


def test_a_model_for_a_corpus_s_own_relations_is_refused(command):
    command("parse", "-", "-o", "a.pdtb", stdin=SENTENCE.encode())
    status, _, err = command("relations", "a.pdtb", "--model", "en-small-2")
    assert status == 1 and "leave out --model" in err


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Çok teşekkür ederim.\n", "cp1254"),
        ("비가 와서 우리는 집에 머물렀다. 아이들은 밖에서 놀고 싶어 했다.", "euc-kr"),
        ("Zażółć gęślą jaźń, bo świeci słońce i jest ciepło.", "cp1250"),
        ("ฝนตกหนัก เราจึงกลับบ้าน", "cp874"),
        ("It’s fine", "cp1252"),
        ("It rained, so we left.", "utf-16-le"),
    ],
)
def test_an_encoding_is_detected(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert rhetora.read(tmp_path / "a.txt").text == text


@pytest.mark.filterwarnings("ignore:.*not well-formed")
def test_a_tree_file_in_an_undeclared_code_page(cases):
    assert rhetora.read(cases / "dutch_cp1252.rs3").text == "Het is één keer gebeurd."


@pytest.mark.parametrize("encoding", ["cp850", "utf-16"])
def test_an_encoding_can_be_named(command, encoding):
    Path("a.txt").write_bytes("Crème.".encode(encoding))
    Path("b.jsonl").write_bytes('{"text": "Crème."}\n'.encode(encoding))
    out = command("convert", "a.txt", "b.jsonl", "--to", "json", "--encoding", encoding).out
    assert [record["text"] for record in records(out)] == ["Crème."] * 2
    assert "not text in ascii" in command("convert", "a.txt", "--encoding", "ascii").err
    assert "unknown encoding 'nope'" in command("convert", "a.txt", "--encoding", "nope").err


@pytest.mark.parametrize("format", ["rsd", "tok", "conllu", "rels"])
def test_piped_annotation_is_not_taken_for_prose(command, cases, format):
    written = command("convert", cases / "nary_multinuclear.rs3", "--to", format).out
    (record,) = records(command("convert", "-", "--to", "json", stdin=written.encode()).out)
    assert record["text"] and "\t" not in record["text"]


def test_segment_leaves_out_colour_codes(command):
    assert (
        command("segment", "-", stdin=b"The build \x1b[1;31mfailed\x1b[0m today.").out
        == "The build failed today.\n"
    )


def test_segment_and_relations_show_the_page(command):
    origins = [Origin(0, len(SENTENCE), SENTENCE, Place(page=3))]
    rhetora.write(rhetora.Document(SENTENCE, origins=origins), "a.json")
    assert command("segment", "a.json").out == "The road was flooded,\tp. 3\nso we turned back.\tp. 3\n"
    assert "a.json, p. 3\n" in command("relations", "a.json").out


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("Status Message: std::bad_alloc")])
def test_running_out_of_memory_is_said_plainly(command, cases, monkeypatch, error):
    monkeypatch.setattr(rhetora.Parser, "parse", Mock(side_effect=error))
    shutil.copy(cases / "one_segment.rs3", "a.rs3")
    for name in "parse", "evaluate":
        status, _, err = command(name, "a.rs3", "-j", 1)
        assert status == 1 and "ran out of memory" in err and err.count("\n") == 1


def test_an_overlong_id_fails_alone(command):
    make("c.jsonl", text="".join(json.dumps({"id": id, "text": SENTENCE}) + "\n" for id in ("x" * 999, "b")))
    status, _, err = command("parse", "c.jsonl", "--to", "conll16", "-o", "out/relations.json")
    assert (
        status == 1
        and "too long" in err
        and Path("out/raw/b").exists()
        and Path("out/relations.json").exists()
    )


def write_records(name, *pairs):
    make(name, text="".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in pairs))


def test_an_id_that_comes_again_is_numbered_and_kept_as_a_field(command):
    write_records("one.jsonl", (1, SENTENCE), (1.0, "We stayed."), ("b", "Nobody came."))
    write_records("two.jsonl", ("1", "It snowed."), ("b", "It thawed."))
    make("b.txt")
    make("rows.csv", text="id,text\nb,The river rose again.\n")
    result = command("segment", "one.jsonl", "two.jsonl", "b.txt", "rows.csv", "--to", "json")
    found = [(record["id"], record.get("meta", {}).get("given_id")) for record in records(result.out)]
    assert found == [
        (1, None),
        ("1-2", 1),
        ("b", None),
        ("1-3", "1"),
        ("b-2", "b"),
        ("b-3", None),
        ("b-4", "b"),
    ]
    assert result.status == 0
    assert result.err.count("is taken") == 3


@pytest.mark.parametrize("output", ["all.rels", "all.conllu", "task/relations.json"])
def test_documents_with_one_id_stay_apart_in_formats_that_go_by_it(command, output):
    write_records("one.jsonl", ("a", SENTENCE), ("a", "We stayed because it was warm."))
    assert command("parse", "one.jsonl", "-o", output).status == 0
    found = [(document.id, document.text.split()[1]) for document in rhetora.read_many(output)]
    assert found == [("a", "road"), ("a-2", "stayed")]


def test_the_library_does_not_write_two_documents_as_one(tmp_path):
    twins = [rhetora.Document(text, id="a") for text in ("It rained.", "It snowed.")]
    with pytest.raises(rhetora.InputError, match="mix up"):
        rhetora.formats.write_many(twins, tmp_path / "all.rels")


@pytest.mark.parametrize(
    "arguments",
    [
        ("segment", "-o", "d/edus.txt"),
        ("segment", "-o", "d/edus/"),
        ("parse", "-o", "d/trees.txt"),
        ("causes", "-o", "d/causes.txt"),
        ("summarize", "--words", "20", "-o", "d/short.txt"),
    ],
)
def test_plain_text_output_is_no_second_copy(command, arguments):
    make("d/a.txt", text=f"{SENTENCE}\n\nNobody complained.")
    make("d/b.md", text="We stayed at home because it was warm.")
    for name in ("d/a.txt", "d/b.md"):
        os.utime(name, (1, 1))
    assert command(*arguments, "d").status == 0
    result = command("segment", "d", "--to", "json")
    assert [record["source"] for record in records(result.out)] == [str(Path("d/a.txt")), str(Path("d/b.md"))]
    assert "own output" in result.err


def test_texts_that_only_resemble_an_output_are_read(command):
    make("d/a.txt")
    os.utime("d/a.txt", (1, 1))
    make("d/same.txt", text=f"{SENTENCE}\n")
    make("d/longer.txt", text="The road was flooded,\nso we turned back.\n\nNobody minded.\n")
    make("d/tail.txt", text="==> elsewhere <==\nIt rained.\n")
    assert len(records(command("segment", "d", "--to", "json").out)) == 4


@pytest.mark.parametrize("arguments", [("evaluate",), ("compare", "-o", "page.html")])
def test_gold_is_read_with_an_encoding_and_columns(command, arguments):
    edus = ["Şişli'ye gittik,", "çünkü yağmur yağdı."]
    gold = {"key": "a", "note": " ".join(edus), "edus": edus}
    Path("gold.jsonl").write_bytes(json.dumps(gold, ensure_ascii=False).encode("cp857"))
    make("found.jsonl", text=json.dumps({"id": "a", "edus": edus}, ensure_ascii=False))
    options = ["--encoding", "cp857", "--text-column", "note", "--id-column", "key"]
    assert command(*arguments, "gold.jsonl", "found.jsonl").status == 1
    assert command(*arguments, "gold.jsonl", "found.jsonl", *options).status == 0
