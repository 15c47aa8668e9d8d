import csv
import io
import json
import subprocess
import sys

import pandas
import pytest

import rhetora
from rhetora.formats.json_writer import dumps
from rhetora.uses.features import COLUMNS


@pytest.fixture
def corpus(ferry, thai, tmp_path):
    ferry.meta, thai.model = {"year": 2020}, "by-hand"
    path = tmp_path / "parsed.jsonl"
    path.write_text(dumps(ferry) + dumps(thai) + dumps(rhetora.Document("", id="=empty")), "utf-8")
    return path


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_summarize_one_document_prints_only_the_summary(command, ferry, tmp_path):
    rhetora.write(ferry, tmp_path / "ferry.json")
    assert command("summarize", tmp_path / "ferry.json", "--words", 9) == (0, f"{ferry.sentences[0]}\n", "")


def test_summarize_names_the_documents_of_a_corpus_and_says_when_nothing_fits(command, corpus):
    status, output, messages = command("summarize", corpus, "--words", 4)
    assert (status, output) == (0, "==> ferry <==\nNobody complained.\n\n==> สวน <==\n\n==> =empty <==\n")
    assert messages.count("no sentence fits") == 1


def test_summarize_as_json(command, corpus):
    first, _, empty = records(command("summarize", corpus, "--ratio", 0.5, "--to", "json")[1])
    assert (first["id"], first["meta"], empty["text"]) == ("ferry", {"year": 2020}, "")
    assert first["edus"][0] == {"start": 0, "end": 18, "salience": 1, "chosen": True}


def test_chunk(command, corpus, ferry, thai):
    status, output, _ = command("chunk", corpus, "--max-chars", 70, "--context")
    texts = {doc.id: doc.text for doc in (ferry, thai)}
    assert status == 0
    assert [(line["id"], line["chunk"]) for line in records(output)] == [
        ("ferry", 0),
        ("ferry", 1),
        ("สวน", 0),
        ("สวน", 1),
    ]
    assert all(texts[line["id"]][line["start"] : line["end"]] == line["text"] for line in records(output))


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("chunk", lambda doc: doc.chunks()),
        ("chunk --max-words 12 --overlap 1", lambda doc: doc.chunks(12, overlap=1)),
        ("summarize --words 12 --to json", lambda doc: [doc.summary(words=12)]),
        ("features --per sentence --to json", lambda doc: doc.features(per="sentence")),
    ],
)
def test_json_is_what_the_library_gives(command, paged, tmp_path, arguments, call):
    paged.meta = {"year": 2020}
    rhetora.write(paged, tmp_path / "ferry.json")
    rows = records(command(*arguments.split(), tmp_path / "ferry.json")[1])
    assert rows == [result.to_dict() for result in call(paged)]
    assert (rows[0]["file"], rows[0]["page"], rows[0]["meta"]) == ("ferry.pdf", 1, {"year": 2020})


def test_features_open_in_pandas(command, corpus, tmp_path):
    assert command("features", corpus, "-o", tmp_path / "out.csv")[0] == 0
    frame = pandas.read_csv(tmp_path / "out.csv")
    assert list(frame) == [*COLUMNS["document"], "year", "meta"]
    assert list(frame.id) == ["ferry", "สวน", "'=empty"]
    assert list(frame.edus) == [5, 4, 0]
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert len(records(command("features", corpus, "--per", "sentence", "--to", "json")[1])) == 5


def test_every_cause_and_its_effect(command, corpus, tmp_path):
    [row] = csv.DictReader(io.StringIO(command("relations", corpus, "--sense", "cause", "--to", "csv")[1]))
    assert (row["source"], row["target"]) == ("the river was high", "The ferry was late")
    assert "cause        the river was high" in command("relations", corpus, "--sense", "cause")[1]
    command("relations", corpus, "--type", "implicit", "-o", tmp_path / "out.jsonl")
    [record] = records((tmp_path / "out.jsonl").read_text("utf-8"))
    assert (record["inserted_connective"], record["arg2_spans"]) == ("but", [[47, 64]])


def test_relations_of_a_corpus_without_trees(command, ferry, tmp_path):
    ferry.tree, ferry.edus = None, []
    rhetora.write(ferry, tmp_path / "ferry.json")
    assert len(records(command("relations", tmp_path / "ferry.json", "--to", "json")[1])) == 3


def test_relations_says_when_a_file_has_only_a_tree(command, cases):
    status, output, messages = command("relations", cases / "multiple_satellites.rs3")
    assert (status, output) == (0, "")
    assert "no PDTB-style relations" in messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summarize"], "--words N or --ratio R"),
        (["summarize", "--ratio", "20"], "from 0 to 1"),
        (["chunk", "--max-words", "5", "--max-chars", "5"], "one cap"),
        (["chunk", "--max-words", "0"], "at least 1"),
        (["chunk", "--overlap", "-1"], "number of sentences"),
        (["chunk", "--max-tokens", "5"], "go together"),
        (["chunk", "--max-tokens", "5", "--tokenizer", __file__], "not a tokenizer.json"),
        (["features", "-o", "out.xlsx"], ".csv or .jsonl"),
        (["relations", "--sense", "casue"], "did you mean Cause?"),
        (["relations", "--type", "explict"], "choose from explicit, implicit"),
    ],
)
def test_bad_options_get_one_line(command, corpus, arguments, message):
    status, output, messages = command(*arguments, corpus)
    assert (status, output, messages.count("\n")) == (1, "", 1)
    assert message in messages


def test_a_stored_parse_loads_no_model(ferry, tmp_path):
    rhetora.write(ferry, tmp_path / "ferry.json")
    script = """if True:
        import contextlib, sys
        from rhetora.cli.main import main
        listings = ("relations --min-confidence 0", "causes", "search")
        for command in ("summarize --words 9", "chunk --max-words 9", "features", *listings):
            with contextlib.suppress(SystemExit):
                main([*command.split(), sys.argv[1]])
        assert not {"onnxruntime", "pythainlp", "tokenizers"} & set(sys.modules)
    """
    result = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "ferry.json"], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("The ferry was late") >= 3


@pytest.mark.parametrize("name", ["en_markdown.txt", "th_plain.txt", "empty.txt"])
@pytest.mark.parametrize(
    "arguments", ["summarize --words 30", "chunk --max-words 12 --context", "features", "relations"]
)
def test_raw_text_gives_what_its_stored_parse_gives(command, cases, stored, name, arguments):
    result = command(*arguments.split(), cases / name)
    assert result == command(*arguments.split(), stored(cases / name))
    assert result[0] == 0
    assert result[1] or name == "empty.txt"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")

    def store(source):
        if not (path := folder / f"{source.stem}.json").exists():
            rhetora.write(rhetora.parse(rhetora.read(source)), path)
        return path

    return store
