"""Training that starts from a shipped model, which is stored only as quantised graphs."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from rhetora import Document, InputError, Parser, Relations, RhetoraWarning, Tree
from rhetora.neural.config import Config
from rhetora.neural.connectives import OUTSIDE
from rhetora.neural.pipeline import NeuralPipeline
from rhetora.store.catalogue import find_model
from rhetora.text.view import View
from rhetora.training.embeddings import PackedEmbedding
from rhetora.training.model import Model
from rhetora.training.run import train
from rhetora.training.settings import Settings
from rhetora.training.starting import find_starts
from rhetora.training.targets.batches import as_written
from rhetora.training.targets.corpus import examples_of
from rhetora.training.targets.inventory import with_inventory

TEXTS = {
    "default": "The road was flooded, so we turned back. Nobody complained, although it was late.",
    "multi": "Die Straße war gesperrt, deshalb kehrten wir um. Niemand klagte, obwohl es spät war.",
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_shipped_model_read_back_parses_as_its_graphs_do(name, monkeypatch):
    monkeypatch.setattr("transformers.AutoModel.from_pretrained", None)  # nothing is downloaded
    text = TEXTS[name]
    exported = Parser(name, lang="en").parse(text)
    with torch.inference_mode():
        pipeline = NeuralPipeline(Model.load(find_model(name)))
        (imported,) = pipeline.parse_batch([(Document(text, language="en"), View(text))])
    assert imported.edus == exported.edus
    assert [split[:3] for split in imported.tree.splits()] == [split[:3] for split in exported.tree.splits()]
    confidences = [[node.confidence or 0 for node in each.tree] for each in (imported, exported)]
    assert np.allclose(*confidences, atol=0.15)
    assert imported.relations[0].sense == exported.relations[0].sense


def test_the_start_is_the_shipped_model_for_the_language():
    def start(*languages):
        return find_starts((), set(languages), Settings())

    assert start("en") == [find_model("default")]
    assert start("de") == start("en", "zh") == [find_model("multi")]
    with pytest.raises(InputError, match="no shipped model reads fi"):
        start("fi")
    assert find_starts((), set(), Settings(layers=2)) == []
    with pytest.raises(InputError, match="--layers shapes a new model"):
        find_starts(["default"], set(), Settings(layers=2))


def test_corrected_documents_keep_the_labels_that_they_do_not_use(stories):
    shipped = Config.load(find_model("default"))
    corrected = with_inventory(shipped, [Parser().parse(TEXTS["default"])])
    assert (corrected.labels, corrected.senses) == (shipped.labels, shipped.senses)
    assert with_inventory(shipped, stories).labels == ["NN:then", "NS:why", "SN:despite"]


def test_some_documents_are_held_out_and_a_worse_model_is_named(trained, stories, tmp_path):
    ruinous = Settings(epochs=1, head_rate=1e-4, encoder_rate=0.3)
    with pytest.warns(RhetoraWarning, match="scores worse than the model that it started from"):
        scores = train(stories[:20], tmp_path / "ruined", ruinous, start=[trained], export=False)
    assert scores.before["segmentation"] == 100
    assert scores.after["full"] < scores.before["full"]


def test_a_run_that_diverges_stops_and_leaves_no_model(trained, stories, tmp_path):
    with pytest.raises(InputError, match=r"diverged at step .*lower --encoder-rate"):
        train(stories[:20], tmp_path / "lost", Settings(head_rate=0.9, encoder_rate=0.9), start=[trained])
    assert [path.name for path in (tmp_path / "lost").iterdir()] == ["run.json"]


def test_what_a_document_does_not_know_is_left_open(trained, stories):
    model = Model.load(trained)
    story = replace(stories[0], relations=Relations())

    def allowed(document):
        item = as_written(examples_of(document, model.config)[0], model.tokenizer)
        return item.boundaries[item.edus[:, 0]].tolist()

    edu, sentence, either = [0, 1, 0], [0, 0, 1], [0, 1, 1]
    assert allowed(story) == allowed(replace(story, sentences=[])) == [sentence, edu, sentence, edu]
    unpunctuated = Document.from_dict({"edus": [edu.text.lower().rstrip(".") for edu in story.edus]})
    assert allowed(unpunctuated) == [sentence, either, either, either]
    assert allowed(replace(story, meta={"untaught": ["edus"]})) == [sentence, [1, 1, 0]] * 2

    def tags(untaught):
        (example,) = examples_of(replace(stories[0], meta={"untaught": untaught}), model.config)
        return set(as_written(example, model.tokenizer).tags.tolist())

    assert OUTSIDE in tags([])
    assert OUTSIDE not in tags(["explicit"])

    vague = Tree.from_splits([s._replace(relation="why|then") for s in story.tree.splits()], story.edus)
    (example,) = examples_of(replace(story, tree=vague), model.config)
    assert sorted(example.labels.sum(axis=1)) == [0, 1, 1]  # each only with its own nuclearity


def test_packed_embeddings_are_close_and_survive_packing_again():
    table = torch.as_tensor(np.random.default_rng(0).normal(size=(50, 64)), dtype=torch.float32)
    once = PackedEmbedding(table)(torch.arange(50))
    assert (once - table).norm() < 0.11 * table.norm()
    assert (PackedEmbedding(once)(torch.arange(50)) - once).norm() < 0.02 * table.norm()


@pytest.mark.parametrize("packed", [False, True])
def test_frozen_embeddings_are_those_that_will_be_exported(trained, stories, tmp_path, packed):
    model = Model.load(trained)
    model.config.packed_embeddings = packed
    model.save(tmp_path / "start")
    table = model.encoder.table.detach()
    settings = Settings(epochs=1, freeze_embeddings=True, hold_out=0)
    train(stories[:2], tmp_path / "run", settings, start=[tmp_path / "start"], export=False)
    expected = PackedEmbedding(table)(torch.arange(len(table))) if packed else table
    assert torch.allclose(Model.load(tmp_path / "run").encoder.table, expected, atol=1e-4)
