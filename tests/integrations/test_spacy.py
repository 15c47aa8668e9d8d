import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import rhetora
import rhetora.integrations.spacy
from rhetora.core.record import to_record

TEXT = "The road was flooded, so we turned back.\n\nNobody complained."
THAI = "ชาวสวนรดน้ำต้นลำไยทุกเช้าเพราะอากาศร้อนมาก"


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("rhetora")
    return nlp


def test_results_are_those_of_the_parser(nlp):
    doc, parsed = nlp(TEXT), rhetora.parse(TEXT)
    assert to_record(doc._.rhetora) == to_record(parsed)
    assert [span.text for span in doc._.rhetora_edus] == [edu.text for edu in parsed.edus]
    assert (doc._.rhetora_tree, doc._.rhetora_relations) == (parsed.tree, parsed.relations)
    assert [token.text for token in doc if token._.rhetora_edu is None] == ["\n\n"]
    assert all(token._.rhetora_edu == i for i, span in enumerate(doc._.rhetora_edus) for token in span)


def test_units_inside_one_token_take_the_whole_token(nlp):
    doc = nlp(THAI)
    assert len(doc) == 1
    assert [span.text for span in doc._.rhetora_edus] == [THAI] * len(doc._.rhetora.edus)


def test_results_survive_saving(nlp):
    doc = nlp(TEXT)
    binned = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    binned.store_user_data = True
    for copy in (Doc(nlp.vocab).from_bytes(doc.to_bytes()), *binned.get_docs(nlp.vocab), doc.copy()):
        assert to_record(copy._.rhetora) == to_record(doc._.rhetora)


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(nlp, processes):
    texts = [TEXT, "", THAI]
    docs = nlp.pipe(texts, n_process=processes, batch_size=1)
    assert [to_record(doc._.rhetora) for doc in docs] == [to_record(rhetora.parse(text)) for text in texts]


def test_a_doc_without_a_parse_of_its_own_has_none(nlp):
    for doc in (nlp.make_doc(TEXT), nlp(TEXT)[:4].as_doc(copy_user_data=True)):
        assert doc._.rhetora is doc._.rhetora_edus is doc._.rhetora_tree is doc[0]._.rhetora_edu is None


def test_the_entry_point_loads_a_saved_pipeline_without_any_import(nlp, tmp_path):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    (installed := tmp_path / "rhetora-0.dist-info").mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: rhetora\nVersion: 0\n")
    target = project["entry-points"]["spacy_factories"]["rhetora"]
    (installed / "entry_points.txt").write_text(f"[spacy_factories]\nrhetora = {target}\n")
    nlp.to_disk(tmp_path / "pipeline")
    script = "import spacy; print(spacy.load('pipeline')('It rained.')._.rhetora_edus)"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert result.stdout == "[It rained.]\n"
