import gzip
import json
import os
from pathlib import Path

import pytest

import rhetora
from rhetora import InputError, formats
from rhetora.formats.inputs import Inputs


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


RECORDS = [{"id": "a", "text": "Café\u2028ไทย", "year": 1}, {"id": 7, "text": "Two."}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def read(*names, **options):
    """Each document's id, or its error."""
    found = []
    for item in Inputs(names, **options):
        try:
            found.append(item.load().id)
        except InputError as error:
            found.append(str(error))
    return found


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("Some text.")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("c.jsonl", LINES.encode()),
        ("c.jsonl", LINES.strip().encode("utf-8-sig")),
        ("c.jsonl", ("\n" + LINES).replace("\n", "\r\n \r\n").encode()),
        ("c.jsonl", LINES.replace("\n", "\r\n").encode("utf-16")),
        ("C.JSONL.GZ", gzip.compress(LINES.encode("utf-16"))),
        ("c.json", LINES.encode()),
        ("part-000", LINES.encode("utf-16")),
        ("c.json", json.dumps(RECORDS).encode()),
        ("c.jsonl", json.dumps(RECORDS, indent=2).encode()),
        ("c.json.gz", gzip.compress(json.dumps(RECORDS, indent=2).encode())),
        ("c.json", LINES.replace(", ", ",\n").encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",  # gzip's bytes hold the time
)
def test_json_reads_the_same_however_it_was_saved(name, data):
    Path(name).write_bytes(data)
    documents = [item.load() for item in Inputs([name])]
    assert [{"id": d.id, "text": d.text, **d.meta} for d in documents] == RECORDS


def test_bad_lines_are_named_and_the_rest_read():
    Path("c.jsonl").write_text('{"id": "cut\n\n[1]\n{"id": "x"}\n{"text": "No id."}\n')
    cut, not_a_record, no_text, no_id = read("c.jsonl")
    assert cut.startswith("c.jsonl, line 1: not valid JSON")
    assert not_a_record.startswith("c.jsonl, line 3: ")
    assert no_text.startswith("c.jsonl, line 4: ") and "text" in no_text
    assert no_id == "c-5"


def test_truncated_gzip_gives_its_whole_records_and_an_error():
    lines = [json.dumps({"id": f"d{n}", "text": f"word {n} " * 300}) for n in range(200)]
    data = gzip.compress("\n".join(lines).encode())
    Path("c.jsonl.gz").write_bytes(data[: len(data) // 2])
    *ids, error = read("c.jsonl.gz")
    assert len(ids) > 50 and ids == [f"d{n}" for n in range(len(ids))]
    assert error.startswith("c.jsonl.gz: ") and "cut short" in error


def test_any_format_may_be_compressed(cases):
    Path("tree.rs3.gz").write_bytes(gzip.compress((cases / "nary_multinuclear.rs3").read_bytes()))
    (document,) = Inputs(["tree.rs3.gz"]).documents()
    assert (document.id, len(document.edus)) == ("tree", 5)


def test_folders_are_read_in_order_without_hidden_or_unknown_files():
    make("in/b.txt", "in/a.md", "in/c/d.txt", "in/.e.txt", "in/.git/f.txt", "in/g.png", "README")
    assert read("README", "in") == ["README", "a", "b", "d"]


def test_globs_and_names_that_look_like_them():
    make("in/b.txt", "in/a.txt", "in/c/d.txt", "in/[1].md")
    assert read("in/*.txt") == ["a", "b"]
    assert read("in/**") == ["[1]", "a", "b", "d"]
    assert read("in/[1].md") == ["[1]"]


def test_inputs_that_give_nothing_are_errors():
    Path("empty").mkdir()
    missing, unmatched, empty = read("no.txt", "*.rs3", "empty")
    assert missing == "no.txt: No such file or directory"
    assert unmatched == "*.rs3: matches no file"
    assert empty.startswith("empty: holds no file")


def test_the_library_reads_as_the_command_does():
    Path("x.txt.gz").write_bytes(gzip.compress(b"Some text."))
    Path("bare").write_text("Some text.")
    Path("c.jsonl").write_text('{"text": "Some text."}')
    found = [rhetora.read(name) for name in ("x.txt.gz", "bare", "c.jsonl")]
    assert [(d.id, d.text) for d in found] == [(id, "Some text.") for id in ("x", "bare", "c-1")]


def test_content_without_a_name_is_recognised(cases):
    data = (cases / "nary_multinuclear.rs3").read_bytes()
    assert [len(d.edus) for content in (data, gzip.compress(data)) for d in formats.loads(content)] == [5, 5]


def test_fields_are_named_or_obvious():
    long = "The road was flooded, so we turned back."
    Path("a.jsonl").write_text(json.dumps({"id": 1, "key": "k", "Story": long, "day": "2020-01-01 10:00:00"}))
    assert rhetora.read("a.jsonl").text == long
    document = rhetora.read("a.jsonl", text_column="story", id_column="key")
    assert (document.id, document.text, document.meta) == ("k", long, {"id": 1, "day": "2020-01-01 10:00:00"})
    Path("b.json").write_text(json.dumps([{"question": long, "answer": long}] * 3))
    (message,) = read("b.json")
    assert "--text-column" in message and "'question', 'answer'" in message
    with pytest.raises(InputError, match="has no column 'reply'; its columns are 'question'"):
        list(rhetora.read_many("b.json", text_column="reply"))


def test_a_folder_that_cannot_be_listed_is_reported_after_every_other_file(monkeypatch):
    make("in/a/one.txt", "in/b/locked.txt", "in/c/two.txt", "in/three.txt")
    scan = os.scandir

    def guarded(folder):
        if Path(folder).name == "b":
            raise PermissionError(13, "Permission denied")
        return scan(folder)

    monkeypatch.setattr(os, "scandir", guarded)
    assert read("in") == read("in/*") == ["one", "two", "three", f"{Path('in/b')}: Permission denied"]


def test_a_link_to_itself_fails_alone():
    make("in/a.txt", "in/z.txt")
    Path("in/loop.txt").symlink_to("loop.txt")
    first, fault, last = read("in")
    assert (first, last) == ("a", "z") and "loop.txt" in fault
