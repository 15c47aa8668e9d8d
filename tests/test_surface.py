"""The names that the docs show, and what every result offers."""

import inspect
import json
import subprocess
import sys
import typing
from importlib import import_module

import pytest

import rhetora
from rhetora import Document

DOCUMENTED = {
    "rhetora": "Document InputError LanguageError ModelError Node Parser Relation RhetoraError "
    "RhetoraWarning Span Tree classify evaluate parse parse_many read read_many segment write",
    "rhetora.formats": "dumps loads write_many LayerWarning",
    "rhetora.formats.align": "merge",
    "rhetora.formats.corpus": "read_annotated",
    "rhetora.evaluation": "compare count_matches outcomes Counts",
    "rhetora.evaluation.phrases": "count_phrases",
    "rhetora.thai.pipeline": "ThaiPipeline",
    "rhetora.thai.explain": "explain",
    "rhetora.thai.training": "train train_from_paths",
    "rhetora.training.run": "train Settings",
    "rhetora.uses.words": "count_words",
    "rhetora.uses.tokens": "TokenCounter",
    "rhetora.uses.concordance": "arguments",
    "rhetora.uses.dependencies": "dependencies",
    "rhetora.views.terminal": "draw",
    "rhetora.views.svg": "render",
    "rhetora.views.figure": "render",
    "rhetora.views.html": "render",
    "rhetora.vectors": "AdditionalFeatures ConnectiveVectors Counts Example LogisticMiner Miner PairEncoder "
    "ParserMiner SenseClassifier WordVectors count hellinger_pca read_brown read_embeddings",
    "rhetora.cli.main": "main",
    "rhetora.integrations.spacy": "make_component",
}


@pytest.mark.parametrize("module", DOCUMENTED)
def test_each_documented_name_can_be_imported(module):
    assert all(callable(getattr(import_module(module), name)) for name in DOCUMENTED[module].split())


def test_the_import_is_light_and_documented_paths_need_no_other():
    script = """
import sys, rhetora
assert not {"numpy", "msgspec", "onnxruntime", "rhetora.formats"} & set(sys.modules)
rhetora.formats.align.merge, rhetora.formats.corpus.read_annotated, rhetora.evaluation.phrases.count_phrases
rhetora.views.svg.render, rhetora.uses.words.count_words
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""


def test_the_result_of_training_is_public_but_needs_its_extra_only_when_named():
    script = """
import pydoc, sys, rhetora
from rhetora import *
pydoc.render_doc(rhetora)
assert "rhetora.training" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
    pytest.importorskip("torch")
    assert (
        typing.get_type_hints(import_module("rhetora.training.run").train)["return"] is rhetora.TrainingScores
    )


def test_a_documents_methods_show_their_options_and_types():
    for name, method in inspect.getmembers(Document, inspect.isfunction):
        if not name.startswith("_"):
            assert "return" in typing.get_type_hints(method)
            assert inspect.getfullargspec(method).varkw is None


def test_every_public_result_type_has_to_dict():
    classes = [value for name in rhetora.__all__ if inspect.isclass(value := getattr(rhetora, name))]
    results = [each for each in classes if not issubclass(each, Exception) and each is not rhetora.Parser]
    assert [each.__name__ for each in results if not hasattr(each, "to_dict")] == []


def test_results_are_of_public_types_and_give_plain_data():
    doc = rhetora.parse("# Rain\n\nIt rained, so we left.\n\n```\nx = 1\n```\n\nNobody came back.")
    report = rhetora.evaluate(doc, doc)
    results = [doc, doc.tree, doc.relations, doc.relations[0].arg1, doc.summary(), doc.dependencies(), report]
    results += [*doc.edus, *doc.paragraphs, *doc.non_prose, *doc.tree, *doc.tree.splits(), *doc.relations]
    results += [
        *doc.chunks(8, context=True),
        *doc.summary().lines,
        *doc.features(),
        *doc.dependencies(),
        *report.counts.values(),
    ]
    results += [*report.confusions.values(), *report.calibration.values()]
    results += [doc.causes(), *doc.causes(), *doc.search()]
    for result in results:
        assert type(result) is getattr(rhetora, type(result).__name__)
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
