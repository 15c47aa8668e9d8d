import pytest
from hypothesis import given
from pages import caption, lit, press, rows
from strategies import documents

from rhetora import InputError
from rhetora.views.comparison import compare
from rhetora.views.html import render


@pytest.fixture
def tokenised(build):
    """The story with a boundary too many, a wrong relation, a wrong sense and a relation missing."""
    return build(
        "😀 We stayed |in |because it rained . |If it clears , |we will walk .",
        [
            (0, 3, 5, "NN", "joint-list"),
            (0, 2, 3, "NS", "context-circumstance"),
            (0, 1, 2, "NN", "same-unit"),
            (3, 4, 5, "NS", "contingency-condition"),
        ],
        [("Temporal.Synchronous", "because", "We stayed in", "it rained")],
    )


def verdicts(analysis):
    nodes = {analysis.doc.tree[index].edus: each.verdict for index, each in analysis.node_differences.items()}
    return nodes, {index: each.verdict for index, each in analysis.relation_differences.items()}


def test_each_kind_of_difference(story, tokenised):
    shown, (gold, predicted), scores = compare(story, tokenised)
    assert shown is story
    assert verdicts(gold) == (
        {(1, 2): "relation", (2, 3): "nuclearity", (2, 4): "fine relation"},
        {0: "sense", 1: "missed"},
    )
    assert verdicts(predicted) == (
        {(1, 2): "span", (2, 3): "relation", (4, 5): "nuclearity", (3, 5): "fine relation"},
        {0: "sense"},
    )
    assert scores["span"] == 85.7


def test_the_natural_text_is_shown_whichever_side_has_it(story, tokenised):
    shown, (gold, _), _ = compare(tokenised, story)
    assert shown is story
    texts = [story.text[edu["start"] : edu["end"]] for edu in gold.data()["layers"]["edus"]]
    assert texts == ["😀 We stayed", "in", "because it rained.", "If it clears,", "we will walk."]


@given(documents(forests=True, erst=True))
def test_a_document_does_not_differ_from_itself(doc):
    _, analyses, scores = compare(doc, doc)
    assert [verdicts(analysis) for analysis in analyses] == [({}, {})] * 2
    assert set(scores.values()) == {100}
    assert analyses[0].data()["layers"]["edus"] == doc.to_dict()["edus"]


def test_every_kind_of_document_compares(each_odd):
    assert '"name": "Gold"' in render(each_odd, gold=each_odd)


def test_different_texts_are_refused(story, thai):
    with pytest.raises(InputError, match="texts differ"):
        render(thai, gold=story)


def test_the_page_marks_and_steps_through_differences(show, story, tokenised):
    page = show(render(tokenised, gold=story))
    assert page.locator("#text .cut-predicted").all_text_contents() == ["in"]
    assert page.locator("#text .cut-gold").count() == 0
    assert page.locator(".relation .verdict").all_text_contents() == ["sense", "missed", "sense"]
    count = page.locator(".verdict").count() + 1
    captions = []
    for number in range(1, count + 1):
        page.click("#differences .next")
        assert page.inner_text("#differences output") == f"{number} of {count} differences"
        captions.append(caption(page))
    assert len(set(captions)) == count
    assert "Only the predicted analysis starts a new unit at 2." in captions
    assert sum("Gold, but" in each for each in captions) == 5
    press(page, "n p p")
    assert caption(page) == captions[-2]


def test_both_sides_use_the_numbers_that_the_text_shows(show, story, tokenised):
    page = show(render(tokenised, gold=story))
    assert rows(page) == ["1–2", "3", "4", "5", "1", "2", "3", "4", "5"]
    page.hover("#Gold-edu-1")
    assert "the predicted tree has context-circumstance, nucleus first" in caption(page)
    assert "cause: 3 (satellite) effect: 1–2 (nucleus)" in caption(page)
    assert page.get_attribute("#text .coloured", "data-number") == "3"
    assert lit(page, "coloured") == "because it rained."


def test_the_trees_scroll_together(show, chain):
    page = show(render(chain(200), gold=chain(200)))
    page.locator(".tree").first.hover()
    page.mouse.wheel(0, 3200)
    page.locator("#Predicted-edu-100").wait_for()
    assert page.locator("#Predicted-edu-0").count() == 0
