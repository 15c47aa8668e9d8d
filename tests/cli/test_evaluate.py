import json
import shutil

import pytest

import rhetora
from rhetora.cli.main import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["evaluate", *map(str, arguments)])
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def gold(cases, tmp_path):
    folder = tmp_path / "gold"
    folder.mkdir()
    for name in ("multiple_satellites.rs3", "nary_multinuclear.rs3"):
        shutil.copy(cases / name, folder)
    (folder / "README.md").write_text("Two trees.")
    return folder


@pytest.fixture
def predicted(gold, tmp_path):
    for path in gold.glob("*.rs3"):
        document = rhetora.read(path)
        for node in document.tree:
            node.relation = "other" if node.relation == "cause" else node.relation
        rhetora.write(document, tmp_path / "predicted" / f"{path.stem}.dis")
    return tmp_path / "predicted"


def test_table_across_formats(run, gold, predicted):
    status, out, err = run(gold, predicted, "--details")
    rows = [line.split() for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert out.startswith("2 documents; trees by original Parseval\n")
    assert ["full", "85.7", "85.7", "85.7", "7", "7"] in rows
    assert ["cause", "0.0", "0.0", "0.0", "1", "0"] in rows


def test_json_with_a_significance_test(run, gold, predicted):
    report = json.loads(run(gold, predicted, "--against", gold, "--parseval", "marcu", "--to", "json")[1])
    assert (report["parseval"], report["scores"]["full"]) == ("marcu", 92.9)
    assert report["confusions"]["relation"]["cause"] == {"other": 1}
    assert (report["against"]["full"]["second"], report["against"]["full"]["p_value"]) == (100, 1)
    assert "95% interval" in run(gold, predicted, "--against", gold)[1]


def test_parses_gold_when_there_is_no_prediction(run, gold):
    raw, given = (json.loads(run(gold, *options, "--to", "json")[1]) for options in ([], ["--given"]))
    assert (raw["counts"]["span"]["gold"], given["counts"]["span"]["predicted"]) == (7, 7)
    assert given["scores"]["segmentation"] == 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gold", "missing"], "missing: No such file"),
        (["gold/README.md", "gold"], "no document here has EDUs"),
        (["gold", "gold/nary_multinuclear.rs3"], "'multiple_satellites'"),
        (["gold", "gold", "--given"], "cannot go with PREDICTED"),
        (["gold", "--split", "dev"], "--split needs"),
    ],
)
def test_errors_take_one_line(run, gold, monkeypatch, arguments, message):
    monkeypatch.chdir(gold.parent)
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize(
    "arguments", ["evaluate nope", "train nope -o x --lang th", "vectors train nope -o x"]
)
def test_a_missing_path_is_called_missing(command, arguments):
    status, _, err = command(*arguments.split())
    assert status == 1 and "nope: No such file" in err


@pytest.mark.filterwarnings("ignore::rhetora.formats.LayerWarning")
def test_gold_is_read_as_for_training(command):
    document = rhetora.parse("It rained, so we left.")
    for name in "gold/test/a.rs3", "gold/test/a.pdtb", "gold/train/b.rs3":
        rhetora.write(document, name)
    status, out, err = command("evaluate", "gold", "gold/test", "--split", "test")
    assert (status, err) == (0, "") and "explicit" in out.lower()
