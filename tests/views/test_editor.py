from dataclasses import replace

import pytest
from pages import caption, download, press, rows, splits
from stated import TEXT, described, stating_parser

from rhetora.core.spans import NonProse, Span
from rhetora.views.html import render

SEQUENCE, CAUSE = (0, 2, 4, "NN", "joint-sequence"), (0, 1, 2, "NS", "causal-cause")
CONDITION = (2, 3, 4, "SN", "contingency-condition")


@pytest.fixture
def edit(show):
    """Opens a document's page for editing, with the first row chosen."""

    def start(doc):
        page = show(render(doc))
        press(page, "e")
        return page

    return start


def label(page, name):
    page.keyboard.type(name)
    press(page, "Enter")


def texts(doc):
    return [edu.text for edu in doc.edus]


def test_a_page_saves_what_it_was_given(edit, each_odd, request):
    page = edit(each_odd)
    if request.node.callspec.id not in ("one child", "hostile"):  # which Rhetora's own files cannot hold
        assert download(page) == each_odd


def test_split_and_join_by_keyboard_after_an_emoji(edit, story):
    page = edit(story)
    press(page, "s ArrowRight Enter ArrowRight")
    label(page, "attribution-pos")
    saved = download(page)
    assert texts(saved)[:2] == ["😀 We", "stayed in"]
    assert saved.meta["fixed"]["starts"] == [5]
    assert saved.meta["fixed"]["nodes"] == [[0, 5, 14, "SN", "attribution-positive"]]
    press(page, "j")
    saved = download(page)
    assert (saved.edus, saved.tree) == (story.edus, story.tree)
    assert saved.meta["fixed"] == {"starts": [], "joins": [5], "nodes": [], "relations": [], "removed": []}


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("th", "ชาวสวนรดน้ำ", "เพราะอากาศร้อน"),
        ("zh", "𠮷田留在家里", "因为下雨了"),
        ("fa", "ما می\u200cمانیم ", "چون باران آمد"),
    ],
)
def test_split_by_pointer_in_other_scripts(edit, build, language, first, second):
    page = edit(build(first + second, [], language=language))
    page.click("#split")
    page.click(f".word-picker >> text={second[:2]}")
    page.click(".option >> text=causal-cause")
    assert texts(download(page)) == [first.strip(), second]


def test_letter_by_letter_keeps_marks_with_their_letters(edit, build):
    page = edit(build("ที่นี่ดี", [], language="th"))
    page.click("#split")
    page.check("text=letter by letter")
    assert page.locator(".word-picker span").all_text_contents() == ["ที่", "นี่", "ดี"]


def test_a_join_keeps_the_satellites_of_both_and_merges_sentences(edit, story):
    story.sentences = [Span(0, 33, story.text), Span(34, len(story.text), story.text)]
    page = edit(story)
    press(page, "ArrowDown j")
    saved = download(page)
    assert texts(saved) == ["😀 We stayed in", "because it rained. If it clears,", "we will walk."]
    assert [sentence.text for sentence in saved.sentences] == [story.text]
    press(page, "Control+z Home j")
    assert splits(download(page)) == [(0, 1, 3, *SEQUENCE[3:]), (1, 2, 3, *CONDITION[3:])]


def test_units_are_not_joined_across_code(edit, build):
    doc = build("Run it.\n\n|    ls\n\n|Then rest.", None)
    code = doc.edus.pop(1)
    doc.non_prose = [NonProse(code.start, code.end, doc.text, "code")]
    page = edit(doc)
    press(page, "j")
    assert "not prose" in page.inner_text("#notice")
    assert rows(page) == ["1", "2"]


def test_labels_and_nuclearity(edit, story):
    page = edit(story)
    press(page, "ArrowDown x")
    assert (0, 1, 2, "SN", "causal-cause") in splits(download(page))
    press(page, "l")
    label(page, "joint-list")
    assert (0, 1, 2, "NN", "joint-list") in splits(download(page))
    page.locator(".row").last.click()
    page.click("#relabel")
    page.check("text=A supports B")
    label(page, "my own")
    assert splits(download(page)) == [(0, 1, 2, "NN", "joint-list"), (0, 2, 4, "SN", "my-own"), CONDITION]


def test_reattaching_by_keyboard_and_by_dragging(edit, story):
    page = edit(story)
    press(page, "ArrowDown ArrowDown a")
    assert page.locator(".option b").all_text_contents() == ["1–2", "2", "4"]
    press(page, "ArrowUp Enter Enter")
    moved = [CAUSE, (0, 2, 3, "NS", "contingency-condition"), (0, 3, 4, "NN", "joint-sequence")]
    assert splits(download(page)) == moved
    page.locator(".row").nth(2).drag_to(page.locator(".row").nth(3))
    page.click("dialog .primary")
    assert splits(download(page)) == [CAUSE, SEQUENCE, CONDITION]


def test_a_tree_is_built_over_bare_units(edit, build):
    page = edit(build("It rained, |so we left early.", None))
    press(page, "End s ArrowRight ArrowRight Enter")
    assert (texts(saved := download(page))[1:], saved.tree) == (["so we left", "early."], None)
    press(page, "Shift+J a Enter")
    label(page, "result")
    assert splits(download(page, "#save-rs3")) == [(0, 1, 2, "NS", "causal-result")]


def test_relations_are_added_changed_and_removed(edit, story):
    page = edit(story)
    press(page, "End r")
    page.keyboard.type("Contrast")
    press(page, "Enter")
    page.locator(".relation", has_text="because").click()
    page.click("#change")
    page.select_option("dialog select >> nth=0", "Temporal.Synchronous")
    page.locator(".word-picker >> text=stayed").drag_to(page.locator(".word-picker >> text='in'"))
    page.click("text=none of these")
    press(page, "Home Shift+ArrowRight 1 Enter")
    page.locator(".relation").last.click()
    press(page, "Delete")
    saved = download(page)
    assert [(each.type, each.sense, each.arg1.text, each.arg2.text) for each in saved.relations] == [
        ("explicit", "Temporal.Synchronous", "😀 We", "it rained"),
        ("explicit", "Contingency.Condition.Arg2-as-cond", "we will walk", "it clears"),
    ]
    assert saved.meta["fixed"]["relations"] == [0]
    because, added = saved.meta["fixed"]["removed"]
    assert because == story.to_dict()["relations"][0]
    assert (added["sense"], added["arg1"], added["arg2"]) == ("Comparison.Contrast", [[0, 33]], [[34, 61]])


def test_a_signal_may_stay_inside_the_argument_of_a_stated_cause(edit):
    page = edit(stating_parser().parse(TEXT))
    page.locator(".relation").first.click()
    page.click("#change")
    page.locator(".word-picker >> text=wind").drag_to(page.locator(".word-picker >> text=strong"))
    press(page, "1")
    page.click(".word-picker >> text=strong")
    press(page, "c")
    page.select_option("dialog select >> nth=0", "")
    press(page, "Enter")
    assert page.inner_text(".fault") == "Choose a sense."
    page.select_option("dialog select >> nth=0", "Contingency.Cause.NegResult")
    press(page, "Enter")
    assert described(download(page))[0][2:5] == ("so strong", "The wind was so strong", "the tent fell")


def test_a_relation_given_another_type_does_not_come_back(edit):
    page = edit(stating_parser().parse(TEXT))
    page.locator(".relation").nth(1).click()
    page.click("#change")
    page.select_option("dialog select >> nth=1", "altlexc")
    press(page, "Enter")
    again = stating_parser().reparse(download(page))
    assert [each.arg1.text for each in again.relations.filter(type="altlex")] == ["The wind was so strong"]


def test_an_incomplete_relation_is_refused(edit, story):
    page = edit(story)
    press(page, "r Enter")
    assert page.inner_text(".fault") == "Choose a sense."


def test_doubts_come_least_confident_first_and_leave_when_decided(edit, story):
    for node, confidence in zip(story.tree.nodes[1:], (0.6, 0.9, 0.9, 0.6, 0.3, 0.3), strict=True):
        node.confidence = confidence
    story.relations[0].confidence = 0.8
    page = edit(story)
    press(page, "n")
    assert "30% sure" in caption(page)
    press(page, "c")
    assert "checked by you" in caption(page)
    for number, percent in enumerate((60, 80, 90), 1):
        press(page, "n")
        assert f"{percent}% sure" in caption(page)
        assert page.inner_text("#doubts output") == f"{number} of 3 doubts"
    saved = download(page)
    assert saved.meta["fixed"]["nodes"] == [[34, 48, 61, "SN", "contingency-condition"]]
    page = edit(saved)
    assert page.locator(".label", has_text="✓").all_text_contents() == ["✓ contingency-condition"]
    assert download(page) == saved


def test_undo_and_redo(edit, story):
    page = edit(story)
    press(page, "j j Control+z Control+z Control+z")
    assert download(page) == story
    press(page, "Control+Shift+z")
    page.click("#redo")
    assert len(rows(page)) == 2


def test_unsaved_work_outlives_a_reload_and_belongs_to_one_document(edit, show, story):
    page = edit(story)
    press(page, "j")
    with page.expect_event("dialog") as asked:
        page.reload()
    assert asked.value.type == "beforeunload"
    assert (len(rows(page)), page.inner_text("#notice span")) == (3, "Your unsaved edits are back.")
    assert len(rows(show(render(replace(story, id="another"))))) == 4
    page = show(render(story))
    assert len(rows(page)) == 3
    page.click("text=Discard them")
    page.reload()
    assert len(rows(page)) == 4


def test_signals_and_secondary_edges_follow_their_nodes(edit, odd):
    page = edit(odd["forest"])
    press(page, "j")
    tree = download(page).tree
    assert [tree[index].text for index in tree.secondary_edges[0][:2]] == ["we left,", "they stayed"]
    assert tree[tree.signals[0].node].text == "and he slept"
    page.click(".row >> text=we left")
    press(page, "j")
    assert "removed 1 secondary edge" in page.inner_text("#notice")
    assert [signal.spans.text for signal in download(page).tree.signals] == ["and"]
