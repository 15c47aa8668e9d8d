import gzip
import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhetora import InputError, ModelError, RhetoraError
from rhetora.core.errors import warn
from rhetora.corpus.journal import Journal
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import Form, safe_name
from rhetora.formats import ReadOptions

TEXT = Form(extension=".txt")


def write(inputs, output, task=lambda document: f"{document.id}\n", form=TEXT, **options):
    job = Job(inputs=inputs.split(), output=output, **{"jobs": 1, **options})
    return job.write(lambda threads: task, form)


def raising(error, *ids):
    def task(document):
        if document.id in ids:
            raise error
        return f"{document.id}\n"

    return task


def ids(count):
    return "".join(f"d{n}\n" for n in range(count))


def listing(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def interrupt(inputs, output, **options):
    with pytest.raises(KeyboardInterrupt):
        write(inputs, output, raising(KeyboardInterrupt, "d40"), **options)


def test_a_header_is_written_once_and_only_files_get_a_byte_order_mark(write_records, capsys):
    write_records("c.jsonl", 2)
    form = Form(extension=".csv", header="id\n", separator="-\n", byte_order_mark=True)
    for output in (None, "all.csv", "all.csv.gz", "each/"):
        assert write("c.jsonl", output, form=form) == (2, 0)
    assert capsys.readouterr().out == "id\nd0\n-\nd1\n"
    assert Path("all.csv").read_bytes() == b"\xef\xbb\xbfid\nd0\n-\nd1\n"
    assert gzip.decompress(Path("all.csv.gz").read_bytes()) == Path("all.csv").read_bytes()
    assert Path("each/d1.csv").read_bytes() == b"\xef\xbb\xbfid\nd1\n"
    assert listing() == ["all.csv", "all.csv.gz", "c.jsonl", "each"]
    assert listing("each") == ["d0.csv", "d1.csv"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_document_is_named_and_recorded_and_the_run_goes_on(write_records, capsys, jobs):
    write_records("c.jsonl", 3)
    form = Form(extension=".json", json_lines=True)
    assert write("c.jsonl", "out", raising(InputError("no good"), "d1"), form, jobs=jobs) == (3, 1)
    error = "c.jsonl, line 2 (id d1): no good"
    assert (
        Path("out").read_text() == f"d0\n{json.dumps({'id': 'd1', 'file': 'c.jsonl', 'error': error})}\nd2\n"
    )
    assert capsys.readouterr().err == f"rhetora: {error}\n"


@pytest.mark.parametrize(("output", "log"), [("out", "out.errors.log"), ("out/", "out/rhetora-errors.log")])
def test_other_outputs_get_a_log_of_errors_until_there_are_none(write_records, output, log):
    write_records("c.jsonl", 3)
    write("c.jsonl", output, raising(KeyError("bug"), "d1"))
    assert Path(log).read_text() == "c.jsonl, line 2 (id d1): unexpected KeyError('bug')\n"
    write("c.jsonl", output, force=True)
    assert not Path(log).exists()


def test_warnings_come_back_from_workers_and_fail_a_strict_job(write_records, capsys):
    def task(document):
        warn("drops the signals")
        return "x"

    write_records("c.jsonl", 2)
    assert write("c.jsonl", None, task, jobs=2) == (2, 0)
    assert capsys.readouterr().err.splitlines() == [
        f"rhetora: warning: c.jsonl, line {n + 1} (id d{n}): drops the signals" for n in range(2)
    ]
    assert write("c.jsonl", None, task, options=ReadOptions(strict=True)) == (2, 2)


def test_a_failed_run_leaves_the_earlier_output(write_records):
    write_records("c.jsonl", 3)
    Path("out").write_text("earlier")
    assert write("missing.txt", "out", force=True) == (1, 1)
    with pytest.raises(ModelError):
        write("c.jsonl", "out", raising(ModelError("damaged"), "d0"), force=True)
    assert Path("out").read_text() == "earlier"
    assert listing() == ["c.jsonl", "out"]


def test_a_format_of_one_document_refuses_several(write_records):
    write_records("c.jsonl", 2)
    with pytest.raises(InputError, match="-o FOLDER/"):
        write("c.jsonl", "out", form=Form(extension=".rs3", many=False))


def test_every_id_gets_a_file_of_its_own_inside_the_folder():
    names = [
        "a",
        "A",
        "a-2",
        "a",
        "../up",
        "/root",
        "",
        ".",
        "nul",
        "é",
        "e\u0301",
        "x" * 999,
        "x" * 998,
        "{}",
    ]
    Path("c.jsonl").write_text("".join(json.dumps({"id": name, "text": ""}) + "\n" for name in names))
    assert write("c.jsonl", "out/") == (len(names), 0)
    assert listing() == ["c.jsonl", "out"]
    assert Counter(path.read_text()[:-1] for path in Path("out").iterdir()) == Counter({*names, "a-2-2"})
    assert {"a.txt", "A-2.txt", "a-2-2.txt", "a-2-2-2.txt", "_nul.txt", "e\u0301-2.txt"} <= set(
        listing("out")
    )


@given(st.text(st.characters()))
def test_safe_names_are_plain_visible_files(name):
    safe = safe_name(name)
    assert Path(safe).name == safe and not safe.startswith(".") and 0 < len(safe.encode()) < 240


@pytest.mark.parametrize("inputs", ["a.txt", "b.txt", "*.txt", "empty.jsonl"])
@pytest.mark.parametrize("output", ["a.txt", "link"])
def test_only_force_replaces_a_file_which_keeps_its_permissions(inputs, output):
    for name in "ab":
        Path(f"{name}.txt").write_text("Precious.")
    Path("empty.jsonl").touch()
    Path("link").symlink_to("a.txt")
    Path("a.txt").chmod(0o600)
    mode = Path("a.txt").stat().st_mode
    for resume in False, True:
        with pytest.raises(InputError, match="already exists; --force"):
            write(inputs, output, resume=resume)
    assert Path("a.txt").read_text() == "Precious."
    assert listing() == ["a.txt", "b.txt", "empty.jsonl", "link"]
    write(inputs, output, force=True)
    assert Path("a.txt").read_text() != "Precious." and Path("a.txt").stat().st_mode == mode


def test_only_force_replaces_a_file_in_a_folder(write_records):
    write_records("c.jsonl", 2)
    Path("out").mkdir()
    Path("out/d0.txt").write_text("Precious.")
    Path("out/d0.txt").chmod(0o600)
    mode = Path("out/d0.txt").stat().st_mode
    for resume in False, True:
        assert write("c.jsonl", "out", resume=resume) == (2, 1)
    assert (Path("out/d0.txt").read_text(), Path("out/d1.txt").read_text()) == ("Precious.", "d1\n")
    assert write("c.jsonl", "out", force=True) == (2, 0)
    assert (Path("out/d0.txt").read_text(), Path("out/d0.txt").stat().st_mode) == ("d0\n", mode)


def test_a_file_that_appears_during_a_run_is_kept(write_records):
    write_records("c.jsonl", 1)
    with pytest.raises(InputError, match="already exists"):
        write("c.jsonl", "out", lambda document: str(Path("out").write_text("Precious.")))
    assert Path("out").read_text() == "Precious."


@pytest.mark.parametrize("output", ["in/all.txt", "in/", "in/new/"])
def test_a_run_does_not_read_its_output(output):
    Path("in").mkdir()
    Path("in/a.md").write_text("One.")
    for _ in range(2):
        assert write("in", output, force=True) == (1, 0)


@pytest.mark.parametrize("output", ["out", "out.gz"])
def test_resume_does_each_document_once_and_remembers_failures(write_records, capsys, output):
    write_records("c.jsonl", 60)
    interrupt("missing.txt c.jsonl", output)
    assert not Path(output).exists() and "--resume goes on" in capsys.readouterr().err
    assert write("missing.txt c.jsonl", output, raising(SystemExit, "d0"), resume=True) == (61, 1)
    with (gzip.open if output.endswith(".gz") else open)(output, "rt") as file:
        assert file.read() == ids(60)
    assert "missing.txt" in capsys.readouterr().err


def test_resume_keeps_the_names_in_a_folder(write_records):
    write_records("c.jsonl", 60)
    interrupt("c.jsonl c.jsonl", "out/")
    write("c.jsonl c.jsonl", "out/", resume=True)
    assert listing("out") == sorted(f"d{n}{twin}.txt" for n in range(60) for twin in ("", "-2"))


def test_resume_writes_again_the_files_that_have_gone(write_records):
    write_records("c.jsonl", 60)
    interrupt("c.jsonl", "out/")
    Path("out/d1.txt").unlink()
    Path("out/d2.txt").write_text("Corrected.")
    assert write("c.jsonl", "out/", raising(SystemExit, "d0"), resume=True) == (60, 0)
    assert (Path("out/d1.txt").read_text(), Path("out/d2.txt").read_text()) == ("d1\n", "Corrected.")
    assert len(listing("out")) == 60


def test_resume_refuses_another_input_or_model_and_keeps_the_work(write_records):
    write_records("c.jsonl", 60)
    write_records("other.jsonl", 60)
    interrupt("c.jsonl", "out", settings={"model": "a"})
    with pytest.raises(InputError, match="another model"):
        write("c.jsonl", "out", resume=True, settings={"model": "b"})
    with pytest.raises(InputError, match="another input"):
        write("other.jsonl", "out", resume=True, settings={"model": "a"})
    write_records("c.jsonl", 60, word="edit")
    with pytest.raises(InputError, match="another input"):
        write("c.jsonl", "out", resume=True, settings={"model": "a"})
    write_records("c.jsonl", 60)
    write("c.jsonl", "out", raising(SystemExit, "d0"), resume=True, settings={"model": "a"})
    assert Path("out").read_text() == ids(60)


def test_a_run_stopped_between_finishing_and_tidying_resumes(write_records, monkeypatch):
    write_records("c.jsonl", 3)
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "remove", Journal.close)
        write("c.jsonl", "out")
    write("c.jsonl", "out", resume=True)
    assert Path("out").read_text() == ids(3) and listing() == ["c.jsonl", "out"]


def test_only_force_drops_an_unfinished_run(write_records):
    write_records("c.jsonl", 60)
    interrupt("c.jsonl", "out")
    with pytest.raises(InputError, match="add --resume"):
        write("c.jsonl", "out")
    write("c.jsonl", "out", lambda document: "x", force=True)
    assert Path("out").read_text() == "x" * 60


def test_two_runs_never_share_an_output(write_records):
    def task(document):
        with pytest.raises(RhetoraError, match="another run"):
            write("c.jsonl", "out")
        return "first"

    write_records("c.jsonl", 1)
    assert write("c.jsonl", "out", task) == (1, 0)
    assert Path("out").read_text() == "first"


def test_only_a_lone_long_document_gets_threads():
    Path("long.txt").write_text("word " * 9000)
    Path("short.txt").write_text("word")
    given = []
    for inputs in (["long.txt"], ["short.txt"], ["long.txt", "long.txt"]):
        Job(inputs=inputs, jobs=2).write(lambda threads: given.append(threads) or repr, TEXT)
    assert given == [2, 1, 1]


class Ids(list):
    add = list.extend

    def save(self, path):
        path.write_text(" ".join(self))

    def restore(self, path):
        self[:] = path.read_text().split()

    def finish(self):
        self.save(Path("sum"))


def test_a_sum_resumes_and_leaves_out_only_the_bad_document(write_records):
    def add_up(task, **options):
        job = Job(inputs=["c.jsonl"], output="sum", jobs=1, **options)
        return job.add_up(lambda documents: [task(document).strip() for document in documents], Ids())

    write_records("c.jsonl", 60)
    with pytest.raises(KeyboardInterrupt):
        add_up(raising(KeyboardInterrupt, "d40"))
    assert add_up(raising(InputError("bad"), "d0", "d50"), resume=True) == (60, 1)
    assert Path("sum").read_text().split() == [f"d{n}" for n in range(60) if n != 50]
