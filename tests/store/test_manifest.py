"""Manifests, with each kind of folder as the first release wrote it."""

import json
import shutil

import pytest

from rhetora import ModelError, Parser
from rhetora.neural.config import Config
from rhetora.store.catalogue import SHIPPED_MODELS
from rhetora.store.manifest import Manifest, read_manifest, writing
from rhetora.thai import model as thai_model
from rhetora.vectors.mining.logistic_miner import MinerModel
from rhetora.vectors.senses.classifier import SenseClassifier
from rhetora.vectors.space.connective_vectors import ConnectiveVectors

PAIRS = [("It rained.", "We left."), ("He sang.", "She danced.")] * 5


def to_format_1(folder, *, without=(), **added):
    path = folder / "config.json"
    stored = json.loads(path.read_bytes())
    kept = {name: value for name, value in stored.items() if name not in ("engine", "languages", *without)}
    path.write_text(json.dumps(kept | {"format": 1, **added}), encoding="utf-8")
    return folder


@pytest.fixture
def copy_of(tmp_path):
    return lambda name: shutil.copytree(SHIPPED_MODELS / name, tmp_path / name)


def test_a_format_1_neural_model_opens(copy_of):
    folder = to_format_1(copy_of("en-small"), without=["kind"], language="en")
    assert Config.load(folder) == Config.load(SHIPPED_MODELS / "en-small")
    assert Parser(folder).parse("We left because it rained.").relations


def test_a_format_1_thai_model_opens(copy_of):
    folder = to_format_1(copy_of("th"), without=["kind", "templates"], language="th")
    text = "ฝนตกหนัก เราจึงอยู่บ้าน"
    assert Parser(folder).parse(text).tree == Parser("th").parse(text).tree


def test_a_format_1_miner_opens(copy_of):
    assert MinerModel.load(to_format_1(copy_of("miner-en"))).judged == MinerModel.load().judged


def test_format_1_vectors_and_classifiers_open(tmp_path):
    classifier = SenseClassifier(ConnectiveVectors.load()).fit(PAIRS, ["Wet", "Merry"] * 5)
    classifier.save(tmp_path / "senses")
    vectors = to_format_1(tmp_path / "senses" / "vectors", tokeniser="en")
    folder = to_format_1(tmp_path / "senses")
    assert (ConnectiveVectors.load(vectors)["rain"] == classifier.vectors["rain"]).all()
    assert read_manifest(folder, "classifier").languages == ["en"]
    assert Parser(senses=folder).classify(*PAIRS[0]) == classifier.classify(*PAIRS[0])


def test_a_classifier_with_a_deleted_option_still_follows_it(tmp_path):
    classifier = SenseClassifier(ConnectiveVectors.load(), combination="concatenation")
    classifier.fit(PAIRS, ["Wet", "Merry"] * 5).save(tmp_path)
    plain = classifier.classify(*PAIRS[0])
    to_format_1(
        tmp_path, encoding={"combination": "concatenation", "first_words": 0.25, "normalise_each": True}
    )
    scaled = SenseClassifier.load(tmp_path).classify(*PAIRS[0])
    to_format_1(tmp_path / "vectors", settings={"per_argument": True})
    apart = SenseClassifier.load(tmp_path).classify(*PAIRS[0])
    assert plain != scaled != apart
    assert [next(iter(each)) for each in (plain, scaled, apart)] == ["Wet"] * 3


def test_thai_weights_are_refused_once_the_templates_change(monkeypatch):
    monkeypatch.setattr(thai_model, "TEMPLATES", thai_model.TEMPLATES[::-1])
    with pytest.raises(ModelError, match="other feature templates"):
        thai_model.ThaiModel.load()


def test_a_manifest_reads_back_and_a_failed_folder_leaves_nothing(tmp_path):
    manifest = Manifest("table", "vectors", ["th"], {"words": ["ฝน"]})
    with writing(tmp_path / "whole", manifest):
        pass
    with pytest.raises(KeyError), writing(tmp_path / "broken", manifest):
        raise KeyError
    assert read_manifest(tmp_path / "whole", "table") == manifest
    assert [path.name for path in tmp_path.iterdir()] == ["whole"]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 3}, "newer Rhetora"), ({"engine": "steam"}, "steam"), ({"languages": "th"}, "languages")],
)
def test_a_wrong_manifest_is_named(copy_of, change, message):
    path = copy_of("th") / "config.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(ModelError, match=f"config.json.*{message}"):
        read_manifest(path.parent, "parser")
