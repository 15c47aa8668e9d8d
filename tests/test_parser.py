import json
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice

import pytest

import rhetora
from rhetora import InputError, ModelError, Parser
from rhetora.core.document import Relations
from rhetora.neural import encoding as reading
from rhetora.neural import trees
from rhetora.store.catalogue import find_model

TEXT = "The road was flooded, so we turned back. Nobody complained. It had been a long day."


@pytest.mark.parametrize("gap", [" ", "\n\n", "\n- "])
def test_passages_and_blocks_join_into_one_tree(monkeypatch, gap):
    monkeypatch.setattr(reading, "LONGEST_PASSAGE", 400)
    monkeypatch.setattr(trees, "LONGEST_BLOCK", 8)
    document = rhetora.parse(gap.join([TEXT] * 30))
    assert len(document.tree.roots) == 1 and len(document.tree.leaves) == len(document.edus)
    assert len(document.sentences) == 90
    assert len(document.relations.filter(type="explicit", sense="Cause")) == 30
    assert rhetora.parse(document.text, edus=document.edus).edus == document.edus


def test_strings_as_units():
    document = rhetora.parse(edus=["We left because", "it rained."])
    assert [edu.text for edu in document.edus] == ["We left because", "it rained."]
    document = rhetora.parse(sentences=["It rained. We left", "nobody minded"])
    assert [sentence.text for sentence in document.sentences] == ["It rained. We left", "nobody minded"]
    assert "nobody minded" in [edu.text for edu in document.edus]


def test_given_relations_come_back_in_order_with_senses():
    relations = [
        {"type": "implicit", "arg1": [[41, 59]], "arg2": [[60, 83]]},
        {"type": "explicit", "connective": [[22, 24]], "arg1": [[0, 21]], "arg2": [[25, 40]]},
        {"type": "implicit", "sense": "Mine", "arg1": [[0, 40]], "arg2": [[41, 59]]},
    ]
    document = rhetora.parse({"id": 7, "text": TEXT, "relations": relations, "author": "Ann"})
    assert [relation.arg2.start for relation in document.relations] == [60, 25, 41]
    assert document.relations[0].inserted_connective
    assert document.relations[1].sense and document.relations[2].sense == "Mine"
    assert (document.id, document.meta) == (7, {"author": "Ann"})


def test_classify_needs_a_word_in_each_argument():
    with pytest.raises(InputError, match="arg2"):
        rhetora.classify("It rained.", " ")


def test_a_result_depends_on_neither_company_nor_threads_nor_jobs():
    batch = [TEXT, " ".join([TEXT] * 20), "Yes."]
    alone = [rhetora.parse(text) for text in batch]
    assert list(rhetora.parse_many(batch, jobs=2)) == alone
    assert list(pickle.loads(pickle.dumps(Parser(threads=2))).parse_many(batch[::-1])) == alone[::-1]


def test_parse_many_is_lazy():
    documents = rhetora.parse_many(f"We saw {number} birds." for number in count())
    assert [document.text for document in islice(documents, 2)] == ["We saw 0 birds.", "We saw 1 birds."]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rhetora.parse(b"bytes"), "not bytes"),
        (lambda: rhetora.parse(edus="one string"), "must be a list"),
        (lambda: rhetora.parse("It rained.", edus=["It snowed."]), "is not in the text"),
        (lambda: rhetora.parse("a " * 5_000_001), "over the limit"),
        (lambda: rhetora.parse("a" * 200_000), "cannot be cut"),
        (lambda: rhetora.parse_many("one string"), "several texts"),
        (lambda: Parser(lang="xx"), "auto or one of .*en.*not 'xx'"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "names", [["en_plain"], ["th_plain"], ["de_other_language"], ["en_plain", "th_plain"]]
)
def test_a_tree_is_the_same_without_relations(cases, names):
    text = "\n\n".join(rhetora.read(cases / f"{name}.txt").text for name in names)
    parser = Parser()
    assert parser.parse(text, relations=False) == replace(parser.parse(text), relations=Relations())


def test_given_relations_get_senses_though_none_is_sought():
    record = {"text": TEXT, "relations": [{"type": "implicit", "arg1": [[41, 59]], "arg2": [[60, 83]]}]}
    assert Parser().parse(record, relations=False) == rhetora.parse(record)


def test_a_head_is_opened_when_it_is_first_needed(tmp_path):
    folder = shutil.copytree(find_model(None), tmp_path / "model")
    (folder / "links.onnx").write_bytes(b"damaged")
    parser = Parser(folder)
    assert parser.parse(TEXT, relations=False).tree
    with pytest.raises(ModelError, match=r"links\.onnx: damaged"):
        parser.parse(TEXT)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "labels.onnx"])
def test_a_damaged_model_names_its_file(tmp_path, name):
    folder = shutil.copytree(find_model(None), tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(ModelError, match=name):
        Parser(model=folder).load()
    (folder / name).unlink()
    with pytest.raises(ModelError, match=name):
        Parser(model=folder).load()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer Rhetora"),
        ({"labels": ["NS:a-b"]}, "does not describe"),
        ({"window": "wide"}, "window"),
    ],
)
def test_a_configuration_that_does_not_fit_is_refused(tmp_path, change, message):
    path = shutil.copytree(find_model(None), tmp_path / "model") / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ModelError, match=message):
        Parser(model=path.parent).load()


def test_parsing_leaves_the_home_empty_and_torch_unloaded(tmp_path):
    script = (
        "import sys, rhetora\n"
        "assert 'numpy' not in sys.modules\n"
        f"assert rhetora.parse({TEXT!r}).tree and rhetora.parse('ฝนตกหนัก เราจึงอยู่บ้าน').tree\n"
        "assert 'torch' not in sys.modules"
    )
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ORT_", "PYTHAINLP_", "XDG_"))
    }
    subprocess.run([sys.executable, "-c", script], env=environment | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


def test_a_vectors_classifier_names_implicit_senses_in_its_language_only(tmp_path):
    from rhetora.vectors.senses.classifier import SenseClassifier
    from rhetora.vectors.space.connective_vectors import ConnectiveVectors

    pairs = [("It rained.", "We left."), ("He sang.", "She danced.")] * 5
    SenseClassifier(ConnectiveVectors.load()).fit(pairs, ["Wet", "Merry"] * 5).save(tmp_path / "senses")
    parser = Parser(senses=tmp_path / "senses")
    relation = {"arg1": [[0, 10]], "arg2": [[11, 19]]}
    assert parser.parse({"text": "It rained. We left.", "relations": [relation]}).relations[0].sense == "Wet"
    assert list(parser.classify("He sang.", "She danced.")) == ["Merry", "Wet"]
    thai = {"text": "ฝนตกหนัก เราอยู่บ้าน", "relations": [{"arg1": [[0, 8]], "arg2": [[9, 20]]}]}
    assert parser.parse(thai).relations == rhetora.parse(thai).relations


def test_bare_connectives_are_found_again_with_their_arguments():
    marked = {"text": TEXT, "relations": [{"connective": [[22, 24]], "arg1": [], "arg2": []}]}
    assert rhetora.parse(marked).relations == rhetora.parse(TEXT).relations
