import json

from hypothesis import given
from lxml import html as lxml_html
from strategies import documents

from rhetora.views.html import notebook, render


def lit(page, part):
    return "".join(page.locator(f"#text .{part}").all_text_contents())


def rows(page):
    return page.locator(".row .number").all_text_contents()


def shown_text(page):
    return " ".join(page.inner_text("#text").split())


@given(documents(forests=True, erst=True))
def test_every_range_falls_on_the_pieces_of_the_text(doc):
    page = lxml_html.fromstring(render(doc))
    pieces = {int(piece.get("data-at")): piece.text for piece in page.xpath("//*[@data-at]")}
    (analysis,) = json.loads(page.get_element_by_id("data").text)["analyses"]

    def text(start, end):
        return "".join(piece for at, piece in pieces.items() if start <= at < end)

    assert [text(edu["start"], edu["end"]) for edu in analysis["edus"]] == [edu.text for edu in doc.edus]
    for data, relation in zip(analysis["relations"], doc.relations, strict=True):
        for part in ("connective", "arg1", "arg2"):
            assert [text(*each) for each in data[part]] == [span.text for span in getattr(relation, part)]


def test_every_kind_of_document_opens(show, each_odd):
    page = show(render(each_odd))
    assert len(rows(page)) == (len(each_odd.edus) if each_odd.tree else 0)
    assert page.locator(".relation").count() == len(each_odd.relations)
    assert set(filter(str.isalnum, page.inner_text("#text"))) == set(filter(str.isalnum, each_odd.text))


def test_markup_stays_text(show, odd):
    page = show(render(odd["hostile"]))
    assert page.title().startswith("</script><script>")
    assert page.locator("b").count() == 0
    assert "<!-- &amp; $title ]]>" in page.inner_text("#text")
    assert page.locator(".words").last.inner_text() == "and <b>bold</b>"


def test_pointing_at_a_relation_lights_its_parts_after_an_astral_character(show, story):
    page = show(render(story))
    page.locator(".relation").last.hover()
    assert [lit(page, part) for part in ("signal", "first", "second")] == ["If", "we will walk", "it clears"]
    page.locator("#text .connective").first.hover()
    assert [lit(page, part) for part in ("signal", "first", "second")] == [
        "because",
        "We stayed in",
        "it rained",
    ]
    page.locator(".row").nth(1).hover()
    assert [lit(page, "first"), lit(page, "second")] == ["😀 We stayed in", "because it rained."]
    assert page.inner_text("#caption") == "causal-cause: 2 is a satellite of 1"
    page.hover("h1")
    assert lit(page, "first") == ""


def test_signals_and_secondary_edges(show, odd):
    page = show(render(odd["forest"]))
    page.locator(".row").nth(4).hover()
    assert lit(page, "signal") == "and"
    page.locator(".row").nth(2).hover()
    assert "secondary edge 3 → 4 contrast" in page.inner_text("#caption")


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
    page.locator(".words").first.dblclick()
    assert rows(page) == ["1"]


def test_everything_works_by_keyboard(show, story):
    page = show(render(story))

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Home")
    assert shown_text(page) == "😀 We stayed in we will walk."
    assert page.inner_text("output") == "47%"
    press("End")
    assert shown_text(page) == story.text
    press("Tab", "Tab", "ArrowDown")
    assert lit(page, "signal") == "because"
    press("Escape")
    assert lit(page, "signal") == ""
    press("Tab", "Tab", "Tab", "End", "ArrowLeft")
    assert rows(page) == ["1", "2", "4"]
    assert page.get_attribute(".row.active", "aria-expanded") == "false"
    press("ArrowRight", "ArrowUp")
    assert lit(page, "second") == "If it clears,"
    press("Home", "Enter")
    assert rows(page) == ["1"]


def test_thai(show, thai):
    page = show(render(thai))
    assert page.get_attribute("#text", "lang") == "th"
    assert page.inner_text("#text") == "ชาวสวนรดน้ำต้นลำไยทุกเช้าเพราะอากาศร้อนมาก"
    page.hover(".relation")
    assert [lit(page, "signal"), lit(page, "second")] == ["เพราะ", "อากาศร้อนมาก"]


def test_right_to_left(show, odd):
    assert show(render(odd["right to left"])).get_attribute("#text p", "dir") == "rtl"


def test_a_tree_5000_deep_draws_only_what_is_in_sight(show, chain):
    page = show(render(chain(5000)))
    page.press(".tree", "End")
    assert rows(page)[-1] == "5000"
    assert page.locator(".tree *").count() < 1000
    assert lit(page, "second") == "Clause number 4999 is here."
    assert page.locator("#text .second").bounding_box()["y"] < 720
    page.press("input", "Home")
    assert shown_text(page) == "Clause number 0 is here."


def test_documents_in_one_notebook_do_not_clash(show, story, odd):
    page = show(f"<meta charset=utf-8>{story._repr_html_()}{notebook(story)}{notebook(odd['hostile'])}")
    first, second, third = (page.frame_locator("iframe").nth(index) for index in range(3))
    first.locator("button.fold").click()
    first.locator(".more").first.wait_for()
    third.locator(".row").first.wait_for(state="attached")
    assert [rows(first), rows(second)] == [["1", "4"], ["1", "2", "3", "4"]]
    assert page.locator("body > *").count() == 3
    assert first.locator(".tree").evaluate("box => box.scrollHeight <= box.clientHeight")
