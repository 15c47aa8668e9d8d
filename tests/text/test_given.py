import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rhetora
from rhetora import formats
from rhetora.core.document import Document
from rhetora.core.spans import NonProse, Paragraph
from rhetora.text.characters import is_blank
from rhetora.text.given import layout_of
from rhetora.text.view import View

REPORT = "Results.\nThe *p* value fell because we_were_ lucky.\nPage 3\n# of runs is small."


def report():
    paragraphs = [Paragraph(0, 8, REPORT, "heading", 1), Paragraph(9, 51, REPORT), Paragraph(59, 78, REPORT)]
    return Document(REPORT, paragraphs=paragraphs, non_prose=[NonProse(52, 58, REPORT, "footer")])


def seen(document):
    return View(document.text, layout_of(document)).text


def stored(document):
    return next(iter(formats.loads(formats.dumps(document, "json"), "json")))


def test_the_parser_keeps_a_readers_blocks():
    parsed = rhetora.parse(report())
    assert (parsed.paragraphs, parsed.non_prose) == (report().paragraphs, report().non_prose)
    assert not any("Page" in edu.text for edu in parsed.edus)


def test_a_readers_text_has_no_markup_even_once_stored():
    expected = REPORT.replace("Page 3\n", "")
    assert seen(report()) == seen(stored(rhetora.parse(report()))) == expected


def test_a_stored_parse_of_markdown_is_parsed_alike():
    text = "# Timer\n\nIt stops **when** the [lid](a.html) opens.\n\n```\nx = 1\n```\n\n- Keep `it` shut.\n"
    first = rhetora.parse(text)
    assert layout_of(stored(first)) == layout_of(Document(text))
    assert formats.dumps(rhetora.parse(stored(first)), "json") == formats.dumps(first, "json")


def test_text_that_the_given_blocks_leave_out_is_laid_out():
    text = "Mill\n\nIt rained.\n\n- We left.\n- They stayed."
    layout = layout_of(Document(text, paragraphs=[Paragraph(0, 4, text, "heading", 2)]))
    assert [(p.kind, p.level) for p in layout.paragraphs] == [("heading", 2), ("text", 0), *[("item", 1)] * 2]


def test_blocks_that_overlap_are_refused():
    document = report()
    document.non_prose[0].start = 40
    with pytest.raises(rhetora.InputError, match="overlap at offset 40"):
        layout_of(document)


@settings(max_examples=150, derandomize=True)
@given(
    st.lists(st.sampled_from(["rain", "We left.", " ", "\n", "\n\n", "**", "# ", "ฝน", "ﬁ"]), max_size=15),
    st.lists(st.integers(0, 60), max_size=8),
    st.sampled_from([None, True]),
)
def test_any_given_paragraphs_lose_no_text(pieces, edges, markdown):
    text = "".join(pieces)
    edges = sorted(min(edge, len(text)) for edge in edges)
    paragraphs = [Paragraph(start, end, text) for start, end in zip(edges[::2], edges[1::2], strict=False)]
    layout = layout_of(Document(text, paragraphs=paragraphs, markdown=markdown))
    view = View(text, layout)
    assert len(view.text.splitlines()) == len(layout.paragraphs)
    blocks = sorted([*view.units(view.paragraph_starts), *layout.non_prose], key=lambda span: span.start)
    assert "".join("".join(block.text for block in blocks).split()) == "".join(text.split())
    assert not any(is_blank(block.text) for block in blocks)


@pytest.mark.parametrize("edus", [["It rained."], ["It rained.", "They stayed."]])
def test_given_edus_that_leave_out_prose_are_refused(edus):
    with pytest.raises(rhetora.InputError, match=r"leave out 'We left.* at offset 11"):
        rhetora.parse("It rained. We left. They stayed.", edus=edus)


def test_given_edus_may_leave_out_headings_marks_and_code():
    text = "# Log\n\na) It **rained**.\nb) We [left](a.html).\n\n```\nx = y\n```"
    assert len(rhetora.parse(text, edus=["It **rained", "We [left"]).edus) == 2


def test_an_annotated_document_keeps_its_edus_as_they_are():
    gold = rhetora.parse("It rained. We left.")
    gold.text += " Reporting by Ann Lee."
    gold.paragraphs = []
    assert rhetora.parse(gold).edus == gold.edus
