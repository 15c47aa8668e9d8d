import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

import rhetora
from rhetora.corpus.sinks import FileSink
from rhetora.formats import FORMATS
from rhetora.store.catalogue import find_model

SENTENCE = "The road was flooded, so we turned back."


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_default_is_a_plain_drawn_tree(command):
    status, out, err = command("parse", "-", stdin=SENTENCE.encode())
    assert (status, err) == (0, "") and "turned back" in out and "\x1b" not in out


def test_records_keep_their_ids_order_fields_and_units_with_any_number_of_jobs(command):
    given = [{"id": 20 - n, "text": f"{SENTENCE} It took {n} days.", "day": n} for n in range(20)]
    given[3]["edus"] = [[0, 8], [9, len(given[3]["text"])]]
    Path("c.jsonl").write_text("".join(json.dumps(record) + "\n" for record in given))
    alone = command("parse", "c.jsonl", "--to", "json")
    assert command("parse", "c.jsonl", "--to", "json", "--jobs", 2) == alone
    parsed = records(alone.out)
    assert [(r["id"], r["text"], r["meta"]["day"]) for r in parsed] == [
        (r["id"], r["text"], r["day"]) for r in given
    ]
    assert [[edu["start"], edu["end"]] for edu in parsed[3]["edus"]] == given[3]["edus"]


def test_each_bad_input_gets_a_line_and_the_others_are_written(command, cases):
    Path("binary.txt").write_bytes(bytes(range(256)))
    Path("bad.jsonl").write_text("{oops\n")
    Path("polish.txt").write_text("Prom został w porcie, ponieważ wiatr był zbyt silny.", "utf-8")
    bad = ["missing.txt", "binary.txt", "bad.jsonl", "polish.txt", cases / "cycle.rs3"]
    status, out, err = command("parse", cases / "empty.txt", *bad, cases / "en_plain.txt", "--to", "json")
    assert status == 1 and "--lang" in err
    assert all(line.startswith(f"rhetora: {name}") for name, line in zip(bad, err.splitlines(), strict=True))
    assert ["error" in record for record in records(out)] == [False, *[True] * 5, False]
    assert command("convert", "-", "--from", "json", stdin=out.encode()).err.count("earlier run") == 5


@pytest.mark.parametrize(
    "arguments",
    [["chunk"], ["search"], ["figure", "--edus", "1-3"], ["parse", "--to", "rs3"], ["parse", "--to", "dis"]],
)
def test_what_needs_only_a_tree_leaves_the_other_heads_alone(command, cases, arguments):
    shutil.copytree(find_model(None), "model")
    Path("model/links.onnx").unlink()
    name, *options = arguments
    status, out, _ = command(name, cases / "en_plain.txt", *options, "--model", "model")
    assert status == 0 and out


def test_a_damaged_model_is_one_line_for_the_whole_run(command, cases):
    shutil.copytree(find_model(None), "model")
    Path("model/encoder.onnx").write_bytes(b"damaged")
    status, _, err = command("parse", *[cases / "en_plain.txt"] * 3, "--model", "model", "-o", "out.jsonl")
    (line,) = err.splitlines()
    assert status == 1 and "model" in line and not Path("out.jsonl").exists()


@pytest.mark.parametrize("format", [f for f in FORMATS.values() if f.writer], ids=lambda format: format.name)
def test_every_format_can_be_written_to_a_file_and_to_a_folder(command, cases, format):
    source, name = cases / "en_plain.txt", f"en_plain{format.extensions[0]}"
    assert command("parse", source, "--to", format.name, "-o", f"one/{name}").status == 0
    assert command("parse", source, "--to", format.name, "-o", "each/").status == 0
    assert Path("one", name).read_bytes() == Path("each", name).read_bytes() != b""
    if format.name == "html":
        assert "a page that Rhetora drew" in command("parse", Path("each", name)).err
    elif format.reader:
        assert "because" in rhetora.read(Path("each", name), format.name).text


def test_a_tree_file_keeps_its_units(command, cases):
    assert command("parse", cases / "nary_multinuclear.rs3", "-o", "new.rs3").status == 0
    old, new = rhetora.read(cases / "nary_multinuclear.rs3"), rhetora.read("new.rs3")
    assert [edu.text for edu in new.edus] == [edu.text for edu in old.edus]


def test_a_disrpt_file_keeps_its_tokens_but_not_its_labels(command):
    words = ["The", "road", "was", "flooded", "."]
    rows = [f"{n}\t{word}" + "\t_" * 7 + "\tSeg=B-seg" for n, word in enumerate(words, 1)]
    Path("gold.tok").write_text("\n".join(["# newdoc id = road", *rows, ""]))
    status, out, err = command("parse", "gold.tok", "--to", "tok")
    found = [line.split("\t") for line in out.splitlines() if "\t" in line]
    assert (status, err, [cells[1] for cells in found]) == (0, "", words)
    assert ["B-seg" in cells[9] for cells in found] == [True, False, False, False, False]


def test_resume_refuses_other_options(command, cases, monkeypatch):
    arguments = ["parse", cases / "en_plain.txt", cases / "en_one_edu.txt", "-o", "out.jsonl"]
    with monkeypatch.context() as patch:
        patch.setattr(FileSink, "finish", Mock(side_effect=KeyboardInterrupt))
        assert command(*arguments).status == 130
    assert "another --lang" in command(*arguments, "--resume", "--lang", "en").err
    assert "another --to" in command(*arguments, "--resume", "--to", "tok").err
    assert "another model" in command(*arguments, "--resume", "--model", "th-paper").err
    assert command(*arguments, "--resume", "--jobs", 1) == (0, "", "")
    assert [document.id for document in rhetora.read_many("out.jsonl")] == ["en_plain", "en_one_edu"]


def test_segment_prints_one_unit_a_line(command, cases):
    files = [cases / "en_hard_wrapped.txt", cases / "en_one_edu.txt"]
    documents = records(command("segment", *files, "--to", "json").out)
    assert not any(document["nodes"] for document in documents)
    units = [[" ".join(d["text"][e["start"] : e["end"]].split()) for e in d["edus"]] for d in documents]
    assert command("segment", *files).out == "\n\n".join(map("\n".join, units)) + "\n"
    assert command("segment", *files, "-o", "out/").status == 0
    assert Path("out/en_hard_wrapped.txt").read_text().splitlines() == units[0]


def test_rels_rows_are_labelled_by_the_connective_within_them(command):
    header = "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tu1_raw\tdir\trel_type\tlabel\n"
    rows = [
        "a\t1-4\t5-8\tWe will stay home\tif it rains .\t_\t1<2\texplicit\t_\n",
        "b\t1-2\t3-5\tWhy ?\tIt rained .\t_\t1<2\thypophora\t_\n",
    ]
    Path("eng.pdtb.x.rels").write_text(header + "".join(rows))
    lines = command("parse", "eng.pdtb.x.rels", "--to", "rels").out.splitlines()
    assert [line.split("\t")[-1] for line in lines[1:]] == ["condition", "query"]
    [relation] = records(command("parse", "eng.pdtb.x.rels", "--to", "json").out)[0]["relations"]
    assert relation["connective"] == [[18, 20]]


def test_a_file_that_marks_only_connectives_serves_every_use(command):
    command("parse", "-", "-o", "a.tok", stdin=SENTENCE.encode())
    command("convert", "a.tok", "-o", "a.json")
    for arguments in "relations a.tok", "summarize a.tok --ratio 1", "parse a.json":
        status, out, _ = command(*arguments.split())
        assert status == 0 and "turned back" in out
    assert command("evaluate", "a.tok", "--given").status == 0


def test_code_is_a_unit_of_its_own_among_tokens(command):
    out = command("segment", "-", "--to", "tok", stdin=b"Run it.\n\n~~~\nmake\n~~~\n").out
    assert [row.split("\t")[1][0] for row in out.splitlines() if "B-seg" in row] == ["R", "~"]
