from dataclasses import replace

import pytest
from pages import caption, lit, press, rows, shown_text
from stated import TEXT, stating_parser

from rhetora.core.spans import Origin, Place
from rhetora.views.html import notebook, render


def test_every_kind_of_document_opens(show, each_odd):
    page = show(render(each_odd))
    assert page.locator(".row:visible").count() == (len(each_odd.edus) if each_odd.tree else 0)
    assert page.locator(".relation").count() == len(each_odd.relations)
    assert set(filter(str.isalnum, page.inner_text("#text"))) == set(filter(str.isalnum, each_odd.text))


def test_markup_stays_text(show, odd):
    page = show(render(odd["hostile"]))
    assert page.title().startswith("</script><script>")
    page.locator(".row").last.hover()
    assert page.locator("b", has_text="bold").count() == 0
    assert "<!-- &amp; $title ]]>" in page.inner_text("#text")
    assert page.locator(".row .words").last.inner_text() == "and <b>bold</b>"


def test_it_opens_on_the_main_point(show, story):
    page = show(render(story))
    assert page.inner_text("#point strong") == "😀 We stayed in"
    assert page.inner_text("#point b") == "First main point"


def test_pointing_lights_the_parts_after_an_astral_character_and_says_what_they_are(show, story):
    page = show(render(story))
    page.locator(".relation").last.hover()
    assert [lit(page, style) for style in ("signal", "grey", "coloured")] == [
        "If",
        "we will walk",
        "it clears",
    ]
    page.locator("#text .connective").first.hover()
    assert caption(page).startswith("“it rained” gives the cause of “We stayed in”.")
    assert "effect: 1 cause: 2 signal: because" in caption(page)
    page.locator(".row").nth(1).hover()
    assert [lit(page, "grey"), lit(page, "coloured")] == ["😀 We stayed in", "because it rained."]
    assert "causal-cause cause: 2 (satellite) effect: 1 (nucleus)" in caption(page)
    page.hover("h1")
    assert lit(page, "grey") == ""


def test_a_cause_has_one_colour_whatever_its_nuclearity_or_argument(show, build):
    relations = [("Contingency.Cause.Result", "so", "It rained,", "we left.")]
    page = show(render(build("It rained, |so we left.", [(0, 1, 2, "NS", "causal-result")], relations)))
    for link in (".relation", ".row >> nth=1"):
        page.hover(link)
        assert lit(page, "coloured") == "It rained,"
        assert "Arg" not in caption(page)


def test_relations_are_filtered_and_searched(show, story):
    story.relations[1].sense = "Temporal.Synchronous"
    page = show(render(story))
    names, unfaded = page.locator(".relation .name"), page.locator(".row:not(.faded) .number")
    page.click("#families .context")
    assert names.all_text_contents() == ["If"]
    page.click("#families .context")
    press(page, "/")
    page.keyboard.type("EFFECT rained")
    assert (names.all_text_contents(), unfaded.all_text_contents()) == (["because"], ["2"])
    assert page.inner_text("#find > output") == "1 row, 1 relation"
    press(page, "Enter")
    assert lit(page, "coloured") == "because it rained."


def test_probably_wrong_relations_are_counted_and_left_out(show, story):
    story.relations[0].confidence, story.relations[1].confidence = 0.05, 0.95
    page = show(render(story))
    assert page.locator("#text .connective").all_text_contents() == ["If"]
    assert page.inner_text(".left-out") == "1 probably wrong left out"
    page.click(".unlikely")
    assert page.locator(".relation .name").all_text_contents() == ["because", "If"]


def test_a_linked_implicit_relation_has_no_row_until_it_can_be_edited(show, build):
    relations = [
        ("Expansion.Conjunction", "and", "Add flour", "mix well."),
        ("Temporal.Asynchronous.Precedence", "", "Add flour", "and mix well."),
    ]
    doc = build("Add flour |and mix well.", [(0, 1, 2, "NN", "joint-sequence")], relations)
    page = show(render(doc))
    senses = page.locator(".relation .sense")
    assert senses.all_text_contents() == ["conjunction, later"]
    page.hover("#text .connective")
    assert "Expansion.Conjunction, Temporal.Asynchronous.Precedence" in caption(page)
    page.click("#families .context")
    assert senses.all_text_contents() == ["later"]
    page.click("#families .context")
    page.click("#edit")
    assert senses.all_text_contents() == ["conjunction", "later"]
    doc.relations[1].confidence = 0.1
    assert show(render(doc)).locator(".relation .sense").all_text_contents() == ["conjunction"]


def test_a_stated_cause_lights_its_words_with_or_without_a_signal(show):
    page = show(render(stating_parser().parse(TEXT)))
    assert page.locator(".relation .name").all_text_contents() == ["so", "(AltLex)", "(implicit)", "because"]
    page.locator("#text .connective").first.hover()
    assert [lit(page, "signal"), lit(page, "coloured")] == ["so", "The wind was so strong"]
    assert "stated by a phrase 90% sure" in caption(page)
    page.locator(".relation").nth(1).hover()
    assert [lit(page, style) for style in ("signal", "coloured", "grey")] == ["", "Rain", "flooding the road"]
    assert "stated without a linking word" in caption(page)


def test_units_say_where_they_came_from(show, story):
    origins = [
        Origin(0, 33, story.text, Place(page=3)),
        Origin(34, len(story.text), story.text, Place(page=4)),
    ]
    page = show(render(replace(story, origins=origins)))
    assert page.locator(".row .place").all_text_contents() == ["p. 3", "p. 4"]
    page.locator(".row").nth(3).hover()
    assert caption(page).endswith("p. 3–4")


def test_a_secondary_edge_is_drawn_and_lights_its_own_signal(show, odd):
    page = show(render(odd["forest"]))
    page.locator(".row").nth(4).hover()
    assert lit(page, "signal") == "and"
    assert page.locator("path.secondary").count() == 2  # one part in each of its rows
    page.hover(".label.secondary")
    assert [lit(page, style) for style in ("signal", "grey", "coloured")] == [
        "they",
        "they stayed",
        "we left,",
    ]
    page.locator(".row .words").nth(2).click()
    assert "secondary edge" not in caption(page)
    press(page, "o")
    assert "secondary edge" in caption(page)


def test_subtrees_fold_to_their_nuclei(show, story):
    page = show(render(story))
    page.locator(".knot").last.click()
    assert rows(page) == ["1", "2", "4"]
    page.click(".more")
    assert rows(page) == ["1", "2", "3", "4"]
    page.click("button.fold")
    assert rows(page) == ["1", "4"]
    page.click("#text >> text=it rained")
    assert rows(page) == ["1", "2", "4"]
    page.click("button.unfold")
    assert len(rows(page)) == 4
    page.locator(".row .words").first.dblclick()
    assert rows(page) == ["1"]


def test_everything_works_by_keyboard(show, story):
    page = show(render(story))
    press(page, "Tab Home")
    assert shown_text(page) == "😀 We stayed in […] we will walk."
    assert page.inner_text("#shrink output") == "47%"
    press(page, "End")
    assert shown_text(page) == story.text
    press(page, "/ Tab Tab Tab Tab ArrowDown")
    assert lit(page, "signal") == "because"
    press(page, "Escape")
    assert lit(page, "signal") == ""
    press(page, "Tab Tab Tab End ArrowLeft")
    assert rows(page) == ["1", "2", "4"]
    assert page.get_attribute(".row.active", "aria-expanded") == "false"
    press(page, "ArrowRight ArrowUp")
    assert lit(page, "coloured") == "If it clears,"
    press(page, "Home Enter")
    assert rows(page) == ["1"]


def test_the_slider_agrees_with_the_text_after_back(show, story):
    page = show(render(story))
    page.press("#shrink input", "Home")
    page.goto("about:blank")
    page.go_back()
    page.wait_for_timeout(50)
    assert (page.input_value("#shrink input") == "0") == (shown_text(page) != story.text)


@pytest.mark.parametrize("editing", [False, True])
def test_a_phone_shows_whole_rows_one_pane_at_a_time(show, story, editing):
    page = show(render(story), width=390)
    if editing:
        page.click("#edit")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator(".row .words").first.bounding_box()["width"] > 230
    page.click("#tabs >> text=Relations")
    page.click(".relation")
    assert "gives the cause of" in caption(page)
    assert not page.is_visible(".tree")


def test_printing_gives_every_row(show, chain):
    pdfium = pytest.importorskip("pypdfium2")
    page = show(render(chain(120)))
    page.click("button.fold")
    printed = " ".join(sheet.get_textpage().get_text_range() for sheet in pdfium.PdfDocument(page.pdf()))
    assert printed.count("elaboration-additional") == 119
    assert rows(page) == ["1", "2"]


def test_thai(show, thai):
    page = show(render(thai))
    assert page.get_attribute("#text", "lang") == "th"
    assert page.inner_text("#text") == "ชาวสวนรดน้ำต้นลำไยทุกเช้าเพราะอากาศร้อนมาก"
    page.hover(".relation")
    assert [lit(page, "signal"), lit(page, "coloured")] == ["เพราะ", "อากาศร้อนมาก"]


def test_right_to_left(show, odd):
    page = show(render(odd["right to left"]))
    assert page.get_attribute("#text p", "dir") == "rtl"
    label, words = (page.locator(f".row .{part}").last.bounding_box() for part in ("label", "words"))
    assert words["x"] < label["x"]


def test_a_tree_5000_deep_draws_only_what_is_in_sight(show, chain):
    page = show(render(chain(5000)))
    page.press(".tree", "End")
    assert rows(page)[-1] == "5000"
    assert page.locator(".tree *").count() < 2000
    assert lit(page, "coloured") == "Clause number 4999 is here."
    assert page.locator("#text .coloured").bounding_box()["y"] < 720
    page.press("#shrink input", "Home")
    assert shown_text(page) == "Clause number 0 is here. […]"


def test_documents_in_one_notebook_do_not_clash(show, story, odd):
    page = show(f"<meta charset=utf-8>{story._repr_html_()}{notebook(story)}{notebook(odd['hostile'])}")
    first, second, third = (page.frame_locator("iframe").nth(index) for index in range(3))
    first.locator("button.fold").click()
    first.locator(".more").first.wait_for()
    third.locator(".row").first.wait_for(state="attached")
    assert [rows(first), rows(second)] == [["1", "4"], ["1", "2", "3", "4"]]
    assert page.locator("body > *").count() == 3
    assert first.locator(".tree").evaluate("box => box.scrollHeight <= box.clientHeight")
