"""Learning the causes that a sentence states, from the documents to the exported graphs and back."""

from dataclasses import replace

import numpy as np
import pytest

from rhetora import Document, Parser, Relations
from rhetora.neural.config import Config
from rhetora.store.manifest import WEIGHTS
from rhetora.training.model import Model
from rhetora.training.run import train
from rhetora.training.settings import Settings
from rhetora.training.targets.causes import STATED_CAUSES, teaches_causes
from rhetora.training.targets.corpus import examples_of, with_units
from rhetora.training.teaching import teach

TEXT = "The cook left early because a farmer fell asleep. Our guide sang loudly but my sister walked home."


def stated(story):
    """The story with its `because` as an AltLex relation."""
    first, *rest = story.relations
    return replace(
        story, relations=Relations([replace(first, type="altlex"), *rest]), meta={STATED_CAUSES: True}
    )


@pytest.fixture(scope="module")
def folder(stories, encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stated") / "model"
    settings = Settings(
        encoder=encoder,
        attention_layers=0,
        epochs=14,
        encoder_rate=3e-3,
        head_rate=2e-3,
        dropout=0,
        variants=0,
    )
    train(list(map(stated, stories[:40])), folder, settings)
    return folder


def test_a_stated_cause_is_learnt_and_listed(folder):
    doc = Parser(folder).parse(TEXT)
    (relation,) = doc.relations.filter(type="altlex")
    assert (relation.sense, relation.connective.text) == ("Contingency.Cause.Reason", "because")
    (row,) = doc.causes()
    assert (row.cause.text, row.effect.text) == ("a farmer fell asleep", "The cook left early")


def test_a_tree_alone_has_no_stated_causes(folder):
    parser = Parser(folder)
    doc = parser.parse(TEXT, relations=False)
    assert not doc.relations and doc.tree == parser.parse(TEXT).tree


def test_the_heads_come_back_from_their_graphs(folder, tmp_path):
    for file in folder.iterdir():
        if file.name != WEIGHTS:
            (tmp_path / file.name).write_bytes(file.read_bytes())
    exact, imported = Model.load(folder), Model.load(tmp_path)
    for head in "signals", "causes":
        for one, two in zip(
            exact.get_submodule(head).parameters(), imported.get_submodule(head).parameters(), strict=True
        ):
            assert (one - two).norm() < 0.03 * one.norm()


def test_a_teacher_passes_on_how_sure_it_is(folder):
    (lesson,) = teach(Model.load(folder), [Document(TEXT)])
    (example,) = examples_of(lesson, Config.load(folder))
    confidences = [each.confidence for each in lesson.relations.filter(type="altlex")]
    assert confidences
    assert np.allclose(example.causes.chances, confidences, atol=0.01)


def test_only_documents_that_mark_every_stated_cause_teach_them(stories):
    corpus = replace(stated(stories[0]), meta={})
    assert not teaches_causes(corpus)
    assert teaches_causes(replace(corpus, model="a parser"))
    assert not teaches_causes(replace(stories[0], model="a parser"))


def test_a_corpus_does_not_come_to_teach_them_by_being_parsed(folder, stories):
    corpus = replace(stated(stories[0]), meta={})
    (completed,) = with_units([Document(corpus.text, language="en", relations=corpus.relations)])
    (taught,) = teach(Model.load(folder), [corpus])
    for document in completed, taught:
        assert document.edus and document.relations.filter(type="altlex")
        assert not teaches_causes(document)
