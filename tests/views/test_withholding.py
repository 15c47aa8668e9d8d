from dataclasses import replace

import pytest
from pages import download, press

import rhetora
from rhetora.views.html import notebook, render, restore

TEXT = """---
author: SECRET 😀
---

We stayed in <!-- SECRET --> because it rained.

<!--
SECRET
-->

Write `<!-- shown -->` if you want a comment.
"""


@pytest.fixture(scope="module")
def doc():
    return replace(rhetora.parse(TEXT), meta={"email": "SECRET"}, source="/home/SECRET/notes.md")


def test_no_page_carries_what_it_does_not_show(doc):
    for page in (render(doc), render(doc, gold=doc), notebook(doc), render(rhetora.Document(TEXT))):
        assert "SECRET" not in page
        assert "-- shown --" in page


def test_a_saved_copy_keeps_its_offsets_and_is_restored(show, doc, story):
    page = show(render(doc))
    press(page, "e")
    assert restore(download(page), doc) == doc
    assert "lacks its front matter, comments and metadata" in page.inner_text("#notice")
    press(page, "j")
    saved = download(page)
    restored = restore(saved, doc)
    assert restored.edus == saved.edus
    assert restored.edus[0].text == "We stayed in <!-- SECRET --> because it rained."
    assert (restored.text, list(restored.meta), restored.source) == (TEXT, ["email", "fixed"], doc.source)
    with pytest.raises(rhetora.InputError, match="not saved from a page of this text"):
        restore(saved, story)


def test_a_comment_that_is_annotated_as_a_unit_is_text(show, build):
    page = show(render(build("He typed |<!-- this -->", [(0, 1, 2, "NS", "elaboration")])))
    assert "<!-- this -->" in page.inner_text("#text")
