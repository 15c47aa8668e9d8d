import json
from xml.etree import ElementTree

import pytest

from rhetora import Parser
from rhetora.cli.main import main
from rhetora.vectors import ConnectiveVectors, Counts
from rhetora.vectors.experiment import systems
from rhetora.vectors.experiment.significance import bootstrap, interval, paired_tests
from rhetora.vectors.senses.classifier import SenseClassifier
from rhetora.vectors.senses.datasets import Dataset
from rhetora.vectors.space import building


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, texts):
    monkeypatch.chdir(tmp_path)
    records = [json.dumps({"id": number, "text": text}) for number, text in enumerate(texts)]
    (tmp_path / "corpus.jsonl").write_text("\n".join(records))

    def command(line, status=0):
        with pytest.raises(SystemExit) as exit:
            main(["vectors", *line.split()])
        out, err = capsys.readouterr()
        assert exit.value.code == status, err
        return out + err

    return command


def test_build_show_export_and_extend(run, space, tmp_path):
    run("build corpus.jsonl -o v -j 2")
    assert (Counts.load("v").matrix != space.counts.matrix).nnz == 0
    shown = run("show refused --vectors v")
    assert "but" in shown and "denied" in shown
    assert "needed" in run("show because --vectors v")
    assert "neither" in run("show zebra --vectors v", 1)
    run("export v -o v.txt")
    assert (tmp_path / "v.txt").read_text().startswith(f"{len(space.table)} 4\n")
    run("build corpus.jsonl -o twice --extend v --paper --smooth-idf")
    twice = ConnectiveVectors.load("twice")
    assert (twice.counts.matrix != 2 * space.counts.matrix).nnz == 0
    assert (twice.weighting, twice.smooth_idf, twice.unit) == ("ppmi-idf", True, False)
    assert "already exists" in run("build corpus.jsonl -o v", 1)


@pytest.mark.parametrize(("text", "message"), [("", "is empty"), ("Dogs bark.", "no connective")])
def test_a_corpus_without_examples_leaves_nothing(run, tmp_path, text, message):
    (tmp_path / "in.txt").write_text(text)
    assert message in run("build in.txt -o v", 1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus.jsonl", "in.txt"]


def test_an_interrupted_build_leaves_no_vectors_and_resumes(run, space, tmp_path, monkeypatch):
    add, calls = building.Build.add, iter(range(99))

    def interrupted(self, part):
        if next(calls) == 3:
            raise KeyboardInterrupt
        add(self, part)

    monkeypatch.setattr(building.Build, "add", interrupted)
    assert "--resume" in run("build corpus.jsonl -o v -j 1", 130)
    assert not (tmp_path / "v").exists()
    run("build corpus.jsonl -o v -j 1 --resume")
    assert (Counts.load("v").matrix != space.counts.matrix).nnz == 0
    assert Counts.load("v").corpus_words == space.counts.corpus_words


def test_thai_is_mined_by_its_parser(run, cases):
    assert "--lang th" in run(f"build {cases / 'th_plain.txt'} -o th", 1)
    assert "--lang de" in run(f"build {cases / 'de_other_language.txt'} -o de", 1)
    run(f"build {cases / 'de_other_language.txt'} -o de --lang de --min-count 1")
    assert "fähre" in run("show weil --vectors de -n 50")
    built = run(f"build {cases / 'th_plain.txt'} -o th --lang th --min-count 1")
    assert int(built.split("from ")[-1].split()[0]) > 15  # words, not its four runs between spaces
    assert "ร้อน" in run("show เพราะ --vectors th -n 50")


def test_a_trained_classifier_serves_the_parser(run, space, pipes, labelled):
    space.save("v")
    assert "test" in run("train pipes -o senses --vectors v")
    (pair, *_), (sense, *_) = labelled(1)
    assert next(iter(Parser(senses="senses").classify(*pair))) == sense
    run("train pipes/02 -o two --vectors v --dev pipes/00 --sense temporal --sense comparison --paper")
    assert SenseClassifier.load("two").classes_.tolist() == ["Comparison", "Temporal"]


def test_a_class_without_examples(run, space, pipes):
    space.save("v")
    for path in pipes.rglob("*.pipe"):
        path.write_text(path.read_text().replace("Temporal", "Expansion"))
    assert "no training example of Temporal" in run("train pipes -o senses --vectors v", 1)
    assert "no example of Temporal" in run("experiment pipes -o out --vectors v", 1)


def test_the_experiment_on_pipe_files(run, space, pipes, tmp_path, monkeypatch):
    def small_grid(*arguments, **options):
        return SenseClassifier(*arguments, penalties=["l2"], strengths=[10], cutoffs=[1], **options)

    monkeypatch.setattr(systems, "SenseClassifier", small_grid)
    space.export("mine.txt")
    (tmp_path / "paths").write_text("".join(f"{n:06b}\t{word}\n" for n, word in enumerate(space.table.words)))
    run(
        "experiment pipes -o out --corpus corpus.jsonl --embeddings A|B=mine.txt "
        "--brown paths --parses trees -j 1"
    )
    tables = json.loads((tmp_path / "out" / "results.json").read_text())
    assert tables["Table 3: examples"][-1] == {"Sense": "Total", "Train": 40, "Dev": 12, "Test": 20}
    table_4 = {row["System"]: row["Test"] for row in tables["Table 4: the paper's systems"]}
    assert len(table_4) == 13
    assert table_4["PPMI-IDF ⊕"] > 80 > table_4["Always Comparison"]
    assert tables["Corpus size"][-1]["Words"] == space.counts.corpus_words
    assert "| A\\|B ⊕ |" in (tmp_path / "out" / "results.md").read_text()
    for figure, family in (("figure-1.svg", "H-PCA"), ("corpus-size.svg", "Default")):
        assert family in ElementTree.parse(tmp_path / "out" / figure).getroot().itertext()


def test_significance():
    gold = ["a", "b"] * 50
    test = Dataset([], gold, [str(index // 5) for index in range(100)])
    poor = [sense if index % 7 < 4 else "ab".replace(sense, "") for index, sense in enumerate(gold)]
    assert max(paired_tests(test, gold, poor)) < 0.01
    assert paired_tests(test, poor, poor) == (1, 1)
    assert bootstrap(test, gold, poor).low > 0
    low, high = interval(test, poor)
    assert 40 < low < 58 < high < 75


def test_a_build_on_dask_equals_a_local_one(run, space):
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        run(f"build corpus.jsonl -o v --scheduler {cluster.scheduler_address}")
    assert (Counts.load("v").matrix != space.counts.matrix).nnz == 0
