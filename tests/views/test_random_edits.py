"""Seeded runs of random edits, with every state checked by Rhetora's own readers."""

import json
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from strategies import documents

from rhetora import Document, formats
from rhetora.views.html import render

RUN = Path(__file__).with_name("random_edits.js").read_text(encoding="utf-8")


def body(xml):
    return xml[xml.index("<body>") :]


def check_fixed(doc):
    fixed, starts = doc.meta.get("fixed"), [edu.start for edu in doc.edus]
    if fixed:
        assert set(fixed["starts"]) <= set(starts)
        assert set(fixed["joins"]).isdisjoint(starts)
        nodes = [
            [starts[a], starts[b], doc.edus[c - 1].end, *label] for a, b, c, *label, _ in doc.tree.splits()
        ]
        assert all(node in nodes for node in fixed["nodes"])
        assert all(doc.relations[index].sense == "Comparison.Contrast" for index in fixed["relations"])


@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(doc=documents(min_edus=5, forests=True, erst=True), random=st.randoms(use_true_random=True))
def test_every_edit_leaves_a_document_that_rhetora_reads(show, doc, random):
    files, undone = show(render(doc)).evaluate(RUN, [random.random() for _ in range(150)])
    assert len(files) > 10
    for name, record, again, xml in files:
        saved = Document.from_dict(json.loads(record))
        assert json.loads(again) == json.loads(record)
        assert saved.text == doc.text
        assert "".join("".join(edu.text.split()) for edu in saved.edus) == "".join(doc.text.split())
        assert all(edu.text == edu.text.strip() for edu in saved.edus)
        assert all(
            any(own.start <= edu.start and edu.end <= own.end for own in saved.sentences)
            for edu in saved.edus
        )
        for family in saved.tree.families:
            labels = [child.relation for child in family if child.role == "nucleus"]
            assert len(set(labels)) <= 1 and ("span" in labels) == (len(labels) == 1), name
            assert all(child.relation != "span" for child in family if child.role == "satellite"), name
        check_fixed(saved)
        (from_xml,) = formats.loads(xml, "rs3", strict=True)
        assert sorted(from_xml.tree.splits()) == sorted(saved.tree.splits()), name
        bare = Document.from_dict({key: json.loads(record)[key] for key in ("text", "edus", "nodes")})
        assert body(xml) == body(formats.dumps(bare, "rs3"))
    assert Document.from_dict(json.loads(undone)) == doc
