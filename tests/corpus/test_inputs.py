import gzip
import json
import os
from pathlib import Path

import pytest

from rhetora import InputError, RhetoraWarning
from rhetora.corpus.inputs import Inputs
from rhetora.corpus.items import load

RECORDS = [{"id": "a", "text": "Café\u2028ไทย", "year": 1}, {"id": 7, "text": "Two."}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def read(*names, **options):
    """Each document's id, or its error."""
    found = []
    for item in Inputs(names, **options):
        try:
            found.append(load(item).id)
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
)
def test_json_reads_the_same_however_it_was_saved(name, data):
    Path(name).write_bytes(data)
    documents = [load(item) for item in Inputs([name])]
    assert [{"id": d.id, "text": d.text, **d.meta} for d in documents] == RECORDS


def test_bad_lines_are_named_and_the_rest_read():
    Path("c.jsonl").write_text('{"id": "cut\n\n[1]\n{"id": "x"}\n{"text": "No id."}\n')
    cut, not_a_record, no_text, no_id = read("c.jsonl")
    assert cut.startswith("c.jsonl, line 1: not valid JSON")
    assert not_a_record.startswith("c.jsonl, line 3: ")
    assert no_text.startswith("c.jsonl, line 4: ") and "text" in no_text
    assert no_id == "c-5"


def test_truncated_gzip_gives_its_whole_records_and_an_error(write_records):
    write_records("c.jsonl", 200)
    data = gzip.compress(Path("c.jsonl").read_bytes())
    Path("c.jsonl.gz").write_bytes(data[: len(data) // 2])
    *ids, error = read("c.jsonl.gz")
    assert len(ids) > 50 and ids == [f"d{n}" for n in range(len(ids))]
    assert error.startswith("c.jsonl.gz: ") and "cut short" in error


def test_any_format_may_be_compressed(cases):
    Path("tree.rs3.gz").write_bytes(gzip.compress((cases / "nary_multinuclear.rs3").read_bytes()))
    (document,) = map(load, Inputs(["tree.rs3.gz"]))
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


def test_a_table_is_not_taken_for_prose():
    make("reviews.csv")
    assert read("reviews.csv") == ["reviews.csv: .csv files cannot be read; save it as text or JSON lines"]


def test_the_output_is_not_read():
    make("in/a.txt", "in/out/b.txt", "in/out/deeper/c.txt")
    assert read("in", output=Path("in/out"), extension=".txt") == ["a"]
    assert read("in", output=Path("in/a.txt")) == ["b", "c"]
    with pytest.warns(RhetoraWarning, match="in/out: its .txt files are not read"):
        assert read("in/**/*.txt", output=Path("in/out"), extension=".txt") == ["a", "c"]
    assert read("in/out", output=Path("in"), extension=".txt") == ["b", "c"]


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
