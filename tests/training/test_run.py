import shutil
from dataclasses import replace

import numpy as np
import pytest

import rhetora
from rhetora import Document, InputError, ModelError, Parser
from rhetora.core.document import Relations
from rhetora.formats import read_many, write_many
from rhetora.neural.config import Config
from rhetora.neural.weights import read_weights
from rhetora.store.catalogue import find_model
from rhetora.training import trainer
from rhetora.training.model import Model
from rhetora.training.run import train
from rhetora.training.settings import Settings
from rhetora.training.targets.corpus import examples_of
from rhetora.training.teaching import teach


@pytest.fixture
def quick(encoder):
    return Settings(encoder=encoder, attention_layers=0, epochs=1)


def test_a_trained_folder_parses_with_its_own_labels(trained, stories):
    parser = Parser(model=trained)
    parsed = [parser.parse(Document(story.text, id=story.id)) for story in stories[40:]]
    scores = rhetora.evaluate(stories[40:], parsed).scores
    assert min(scores[name] for name in ("segmentation", "full_fine", "explicit", "implicit")) >= 90
    assert Config.load(find_model(parsed[0].model)).name == "toy"
    assert parsed[0].relations.filter(type="implicit")[0].inserted_connective == "then"


def test_a_resumed_run_equals_an_unbroken_one(stories, quick, tmp_path, monkeypatch):
    train(stories[:16], tmp_path / "whole", quick, export=False)
    take_step, steps = trainer.Trainer._take_step, []

    def interrupted_once(self, chosen):
        steps.append(self.step)
        if steps == [0, 1, 2]:
            raise KeyboardInterrupt
        return take_step(self, chosen)

    monkeypatch.setattr(trainer, "_CHECKPOINT_SECONDS", -1)
    monkeypatch.setattr(trainer.Trainer, "_take_step", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train(stories[:16], tmp_path / "broken", quick, export=False)
    train(stories[:16], tmp_path / "broken", quick, export=False)
    assert steps == [0, 1, 2, 2, 3]
    whole, broken = (read_weights(tmp_path / name) for name in ("whole", "broken"))
    assert all(np.array_equal(whole[name], broken[name]) for name in whole)


def test_a_folder_with_anything_else_in_it_is_left_alone(trained, stories, quick, tmp_path):
    with pytest.raises(InputError, match=r"holds a run with other .*documents"):
        train(stories[:4], trained, quick)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="is not a training run"):
        train(stories[:4], tmp_path, quick)


def test_raw_text_is_not_training_data(quick, tmp_path):
    with pytest.raises(InputError, match="plain: no EDUs, tree or relations"):
        train([Document("It rained.", id="plain")], tmp_path / "model", quick)


def test_trees_alone_give_a_model_without_relations(stories, quick, tmp_path):
    for story in stories[:4]:
        rhetora.write(replace(story, relations=Relations(), sentences=[]), tmp_path / f"{story.id}.rs3")
    train(list(read_many(tmp_path)), tmp_path / "model", quick)
    parser = Parser(model=tmp_path / "model")
    document = parser.parse(edus=["The cook left", "because it rained."])
    assert document.tree.splits()[0].relation in ("then", "why", "despite")
    assert not document.relations
    with pytest.raises(ModelError, match="trained without relations"):
        parser.classify("It rained.", "We left.")


def test_relations_alone_borrow_trees_from_the_default_model(stories, quick, tmp_path):
    bare = [Document(story.text, relations=story.relations) for story in stories[:4]]
    train(bare, tmp_path / "model", quick, export=False)
    config = Config.load(tmp_path / "model")
    assert config.senses == sorted({relation.sense for relation in stories[0].relations})
    assert config.labels
    assert all("-" in label for label in config.labels)


def test_starting_points_are_averaged_and_labels_matched_by_name(trained, stories, tmp_path):
    renamed = rhetora.Tree.from_splits(
        [
            split._replace(relation=split.relation.replace("despite", "a"))
            for split in stories[0].tree.splits()
        ],
        stories[0].edus,
    )
    extra = replace(stories[0], tree=renamed)
    train(
        [stories[0], extra],
        tmp_path / "more",
        Settings(epochs=1, head_rate=0.01),
        start=[trained],
        export=False,
    )
    train([], tmp_path / "mean", Settings(epochs=0), start=[trained, tmp_path / "more"], export=False)
    rows = {}
    for folder in trained, tmp_path / "more", tmp_path / "mean":
        index = Config.load(folder).labels.index("SN:despite")
        rows[folder.name] = read_weights(folder)["labels.classify.4.weight"][index]
    assert not np.allclose(rows["toy"], rows["more"], atol=1e-3)
    assert np.allclose(rows["mean"], (rows["toy"] + rows["more"]) / 2, atol=1e-3)


def test_teaching_fills_missing_layers_and_keeps_the_rest(trained, stories, tmp_path):
    model = Model.load(trained)
    odd = [(0, 1, 4, "NS", "why"), (1, 2, 4, "NS", "why"), (2, 3, 4, "NS", "why")]
    tree = rhetora.Tree.from_splits([rhetora.core.tree.Split(*split) for split in odd], stories[0].edus)
    long = Document("\n\n".join(story.text for story in stories * 2), id="long")
    write_many(
        teach(model, [replace(stories[0], tree=tree, relations=Relations()), long]), tmp_path / "taught.jsonl"
    )
    kept, *passages = read_many(tmp_path / "taught.jsonl")
    assert kept.tree == tree
    assert len(kept.relations.filter(type="explicit")) == 2
    assert len(passages) > 1
    assert {document.language for document in (kept, *passages)} == {"en"}
    assert " ".join(passage.text for passage in passages).split() == long.text.split()
    (example,) = examples_of(kept, model.config)
    assert example.splits[1] > example.splits[0] >= 0.39  # the teacher's split, and the document's own
    assert np.allclose(example.labels.sum(axis=1), 1, atol=0.02)


def test_adapters_are_exported_into_the_cache_on_first_use(make_encoder, stories, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    settings = Settings(encoder=make_encoder(tmp_path / "base"), adapter_rank=2, attention_layers=0, epochs=1)
    train(stories[:4], tmp_path / "model", settings, export=False)
    assert not any("word_embeddings" in name for name in read_weights(tmp_path / "model"))

    make_encoder(tmp_path / "base", seed=1)
    with pytest.raises(ModelError, match="not the weights that model was trained on"):
        Parser(model=tmp_path / "model").load()
    assert not list((tmp_path / "cache").rglob("*.onnx"))

    make_encoder(tmp_path / "base")
    first = Parser(model=tmp_path / "model").parse(stories[0].text)
    shutil.rmtree(tmp_path / "base")
    assert Parser(model=tmp_path / "model").parse(stories[0].text) == first


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"layers": 5}, "has 1 layers, not 5"),
        ({"window": 4000}, "at most 508"),
        ({"encoder": "."}, "cannot load the encoder"),
    ],
)
def test_an_unfit_encoder_is_named(stories, quick, tmp_path, change, message):
    with pytest.raises(ModelError, match=message):
        train(stories[:2], tmp_path / "model", replace(quick, **change))
