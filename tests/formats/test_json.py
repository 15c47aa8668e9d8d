import gzip
import json

import numpy as np
import pytest
from hypothesis import given
from strategies import documents

from rhetora import Document, InputError, formats
from rhetora.core.record import from_record, to_record

TEXT = "It rained, so we left."
RECORD = {
    "format": 1,
    "id": "note",
    "language": "en",
    "model": "en-small-1",
    "text": TEXT,
    "sentences": [{"start": 0, "end": 22}],
    "edus": [{"start": 0, "end": 10}, {"start": 11, "end": 22}],
    "nodes": [
        {"edus": [0, 2], "parent": None, "role": "root", "relation": None},
        {"edus": [0, 1], "parent": 0, "role": "satellite", "relation": "causal-cause", "confidence": 0.81},
        {"edus": [1, 2], "parent": 0, "role": "nucleus", "relation": "span"},
    ],
    "relations": [
        {
            "type": "explicit",
            "sense": "Contingency.Cause.Result",
            "confidence": 0.97,
            "connective": [[11, 13]],
            "arg1": [[0, 10]],
            "arg2": [[14, 22]],
        }
    ],
}


def with_node(index, **changes):
    return {"nodes": [node | changes if at == index else node for at, node in enumerate(RECORD["nodes"])]}


@given(documents(min_edus=0, forests=True, erst=True))
def test_reads_back_exactly(document):
    assert list(formats.loads(formats.dumps(document, "json"), "json")) == [document]


def test_the_documented_record_comes_back_key_for_key():
    assert formats.dumps(from_record(RECORD, "x"), "json") == json.dumps(RECORD) + "\n"


def test_every_optional_key_comes_back():
    details = {"provenance": "p", "sup1": [[0, 2]]}
    relation = {"inserted_connective": "so", "other_senses": ["Temporal"], "details": details}
    record = RECORD | with_node(1, added=True) | {"relations": [RECORD["relations"][0] | relation]}
    record |= {
        "paragraphs": [{"start": 0, "end": 21, "kind": "heading", "level": 2}],
        "non_prose": [{"start": 21, "end": 22, "kind": "rule"}],
        "tokens": [{"start": 0, "end": 2, "lines": "1\tIt"}, {"start": 3, "end": 9}],
        "secondary_edges": [{"source": 2, "target": 1, "relation": "joint"}],
        "signals": [{"type": "dm", "subtype": "dm", "spans": [[11, 13]], "edge": 0, "status": "gold"}],
        "relation_types": [{"name": "joint", "type": "multinuc"}],
        "signal_types": {"dm": ["dm"]},
        "meta": {"url": None},
    }
    assert to_record(from_record(record, "x")) == record


@pytest.mark.parametrize(
    "edus",
    [
        [[0, 10], [11, 22]],
        [[0.0, 10.0], [11.0, 22.0]],
        [{"start": 0, "end": 10}, {"start": 11, "end": 22}],
        ["It  rained ,", "so we left."],
    ],
)
def test_edus_may_be_pairs_objects_or_strings(edus):
    document = from_record({"text": TEXT, "edus": edus}, "x")
    assert [edu.text for edu in document.edus] == ["It rained,", "so we left."]


def test_strings_alone_make_the_text():
    assert from_record({"edus": ["It rained,", "so we left."]}, "x").text == TEXT


def test_a_bare_records_other_fields_go_to_meta_even_with_our_names():
    other = {"model": "gpt", "tokens": 5, "sentences": 1, "format": "pdf", "url": "u"}
    document = from_record({"id": 7, "text": TEXT, **other}, "x")
    assert (document.id, document.model, document.meta) == (7, None, other)


def test_a_relation_may_lack_its_sense():
    document = from_record({"text": TEXT, "relations": [{"arg1": [[0, 10]], "arg2": [[11, 22]]}]}, "x")
    assert (document.relations[0].type, document.relations[0].sense) == ("implicit", None)


def test_binary_nodes_and_sentence_starts():
    record = {
        "text": TEXT,
        "edus": [[0, 10], [11, 22]],
        "sentence_starts": [0],
        "nodes": [[0, 1, 2, "SN", "x"]],
    }
    document = from_record(record, "x")
    assert [node.role for node in document.tree] == ["root", "satellite", "nucleus"]
    assert [sentence.text for sentence in document.sentences] == [TEXT]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"text": None}, '"text" of the record is missing'),
        ({"id": [1]}, "id must be a whole number or a string, not a list"),
        ({"edus": [[0, 10], [11, 23]]}, r"edus\[1\].*outside the text"),
        ({"edus": [[0, 12], [11, 22]]}, "before the one before it ends"),
        ({"edus": [[0, 1.5], [11, 22]]}, r"edus.0..1. must be a whole number"),
        ({"edus": ["It rained,", "so we stayed."]}, "is not in the text"),
        ({"nodes": RECORD["nodes"][:2]}, "not covered"),
        ({"nodes": [[0, 1, 3, "NS", "x"]]}, r"no node joins the EDUs \[0, 2\]"),
        (with_node(2, role="satellite"), "nuclei side by side"),
        (with_node(1, parent=1), "pre-order"),
        (with_node(1, relation=None), "has no relation"),
        ({"relations": [{"arg1": [[0, 1]]}]}, '"arg2" of relations.0. is missing'),
        ({"secondary_edges": [{"source": 0, "target": 9, "relation": "x"}]}, "only 3"),
    ],
)
def test_a_bad_record_is_refused_with_its_name_and_the_cause(changes, message):
    with pytest.raises(InputError, match=f"^notes, line 3: .*{message}"):
        from_record(RECORD | changes, "notes, line 3")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", f"\ufeff{json.dumps(RECORD)}\r\n\r\n{json.dumps(RECORD)}".encode()),
        ("a.jsonl", f"{json.dumps(RECORD)}\n{json.dumps(RECORD)}\n".encode("utf-16")),
        ("a.jsonl.gz", gzip.compress(f"{json.dumps(RECORD)}\n".encode() * 2)),
        ("a.json", json.dumps([RECORD, RECORD]).encode()),
        ("a.json", json.dumps(RECORD, indent=2).encode() * 2),
    ],
    ids=["lines", "utf-16", "gzip", "list", "indented"],
)
def test_every_layout_of_a_file(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    expected = RECORD | {"source": str(tmp_path / name)}
    with pytest.warns(UserWarning, match="'note' is taken"):
        first, second = map(to_record, formats.read_many(tmp_path / name))
    assert first == expected
    assert second == expected | {"id": "note-2", "meta": expected.get("meta", {}) | {"given_id": "note"}}


def test_lines_are_read_lazily_and_a_bad_one_is_named():
    lazy = formats.loads('{"text": "a"}\n{"text": \n', "json", name="a.jsonl")
    assert next(lazy).text == "a"
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: not valid JSON"):
        next(lazy)


def test_a_truncated_archive_is_refused():
    with pytest.raises(InputError, match="cut short"):
        list(formats.loads(gzip.compress(b'{"text": "a"}\n' * 50)[:-9], "json", name="a.jsonl.gz"))


def test_a_record_stays_on_one_line_that_can_be_encoded():
    document = Document("a\u2028b\x85\ud800", meta={"score": np.float32(0.5)})
    line = formats.dumps(document, "json")
    assert len(line.splitlines()) == 1
    assert list(formats.loads(line.encode(), "json")) == [document]
