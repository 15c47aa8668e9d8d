"""Joining layers, and reading GUM and other annotated folders."""

import pytest
from hypothesis import given
from strategies import documents

from rhetora import Document, InputError, formats
from rhetora.core.record import from_record
from rhetora.formats.align import merge
from rhetora.formats.corpus import read_annotated
from rhetora.formats.gum import is_gum, read_gum

pytestmark = pytest.mark.filterwarnings("ignore::rhetora.formats.LayerWarning")

TOKENISED = {
    "edus": ["It rained ,", "so we left ."],
    "nodes": [[0, 1, 2, "SN", "causal-cause"]],
    "relations": [
        {"sense": "Contingency.Cause", "connective": [[12, 14]], "arg1": [[0, 11]], "arg2": [[15, 24]]}
    ],
}


def write_layers(tree_path, standoff_path, record=TOKENISED):
    document = from_record(record, "sample")
    formats.write(document, tree_path)
    formats.write(document, standoff_path, "pdtb")


@given(documents(erst=True))
def test_layers_move_to_other_spacing_and_back(document):
    squeezed = merge(Document("".join(document.text.split())), document)
    assert [edu.text for edu in squeezed.edus] == ["".join(edu.text.split()) for edu in document.edus]
    assert merge(Document(document.text, id=document.id), squeezed) == document


def test_different_texts_are_not_joined():
    with pytest.raises(InputError, match=r"differ: 'ined' \(offset 5\) against 'ng'"):
        merge(Document("It rained"), Document("It rang"))


def test_gum(tmp_path):
    (tmp_path / "dep").mkdir()
    (tmp_path / "splits.md").write_text("# Splits\n\n## dev\n\n  * GUM_a\n\n## test\n\n  * GUM_b\n")
    for name in ("GUM_a", "GUM_b"):
        write_layers(tmp_path / f"lisp_binary/{name}.dis", tmp_path / f"gdtb/pdtb/gold/00/{name}")
        natural = from_record({"edus": ["It rained, so we left."]}, name)
        formats.write(natural, tmp_path / f"dep/{name}.conllu")
    formats.write(
        from_record({"edus": ["__ ______ _ __"]}, "GUM_withheld"), tmp_path / "dep/GUM_withheld.conllu"
    )
    assert is_gum(tmp_path) and not is_gum(tmp_path / "dep")
    [document] = read_gum(tmp_path, "test")
    assert (document.id, document.language) == ("GUM_b", "en")
    assert [edu.text for edu in document.edus] == ["It rained,", "so we left."]
    assert (document.tree[1].text, document.relations[0].arg2.text) == ("It rained,", "we left.")
    assert [document.id for document in read_annotated(tmp_path)] == ["GUM_a", "GUM_b"]
    with pytest.raises(InputError, match="choose from dev, test, all"):
        read_gum(tmp_path, "valid")


def test_files_that_share_a_name_are_joined(tmp_path):
    write_layers(tmp_path / "trees/a.rs3", tmp_path / "pdtb/a.pdtb")
    write_layers(tmp_path / "trees/a.dis", tmp_path / "pdtb/b.pdtb")
    (tmp_path / "README.md").write_text("No document.")
    found = {d.id: (bool(d.tree), len(d.relations)) for d in read_annotated([tmp_path])}
    assert found == {"a": (True, 1), "b": (False, 1)}


def test_a_split_is_told_by_folder_and_file_names(tmp_path):
    for name in ("train/a.rs3", "dev.b.rs3", "double/a.rs3"):
        formats.write(from_record(TOKENISED, "sample"), tmp_path / name)
    assert [document.id for document in read_annotated(tmp_path, "dev")] == ["dev.b"]
    assert len(list(read_annotated(tmp_path))) == 3
    assert len(list(read_annotated(tmp_path / "train", "test"))) == 1
    with pytest.raises(InputError, match="no annotated files of the split test"):
        list(read_annotated(tmp_path, "test"))


def test_a_compressed_file_is_joined_with_those_of_its_name(tmp_path):
    write_layers(tmp_path / "a.rs3.gz", tmp_path / "a.pdtb")
    [document] = read_annotated(tmp_path)
    assert document.tree and document.relations
