"""The whole loop in a real browser: open, correct, parse the rest, save."""

import re
import shutil
from dataclasses import replace

import pytest
from stated import RELATIONS, TEXT, described, stating_parser

import rhetora

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium on PATH")
    expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield (browser := driver.chromium.launch(executable_path=chromium, args=QUIET))
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a server's first screen. The test fails on a script's error, or a request to anything else."""
    tab, faults = browser.new_page(), []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on(
        "request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url)
    )

    def open_start(client):
        tab.goto(str(client.base_url))
        return tab

    yield open_start
    tab.close()
    assert not faults


def join_first_units(tab):
    tab.click("#edit")
    tab.locator("[role=treeitem]").first.click()
    tab.click("#join")


def test_correct_parse_the_rest_and_save(serve, visit, folder):
    tab = visit(serve(folder))
    tab.click("text=road.txt")
    expect(tab.locator("#facts")).to_contain_text("4 units")
    join_first_units(tab)
    with tab.expect_response("**/reparse") as answer:
        tab.click("#reparse")
    assert answer.value.json()["record"]["meta"]["fixed"]["joins"] == [24]
    expect(tab.locator("#undo")).to_have_attribute("title", re.compile("new parse"))
    tab.click("#save")
    expect(tab.locator("#notice")).to_contain_text("Saved.")
    saved = rhetora.read(folder / "road.txt.corrected.json")
    assert saved.edus[0].text == "The road 😀 was flooded, so we turned back." and saved.source == "road.txt"
    tab.click("#home")
    expect(tab.locator("tr", has_text="road.txt")).to_contain_text("corrected")
    tab.click("text=road.txt")
    expect(tab.locator("#facts")).to_contain_text("3 units")


def test_stated_causes_are_kept_changed_and_removed(serve, visit, folder):
    def saved():
        with tab.expect_response("**/save?*"):
            tab.click("#save")
        return described(rhetora.read(folder / "tent.txt.corrected.json"))

    (folder / "tent.txt").write_text(TEXT, encoding="utf-8")
    tab = visit(serve(folder, parser=stating_parser()))
    tab.click("text=tent.txt")
    tab.click("#edit")
    assert saved() == RELATIONS
    tab.locator(".relation").first.click()
    tab.click("#change")
    tab.select_option("dialog select >> nth=0", sense := "Contingency.Cause.NegResult")
    tab.click("dialog .primary")
    tab.locator(".relation").nth(1).click()
    tab.click("#remove")
    tab.click("#reparse")
    expect(tab.locator("#undo")).to_have_attribute("title", re.compile("new parse"))
    assert saved() == [("altlex", sense, *RELATIONS[0][2:5], None), *RELATIONS[2:]]


def test_a_conflict_keeps_both_versions_until_the_user_chooses(serve, visit, folder, parser, text):
    rhetora.write(document := parser.parse(text), path := folder / "stored.json")
    tab = visit(serve(folder))
    tab.click("text=stored.json")
    join_first_units(tab)
    rhetora.write(replace(document, id="theirs"), path)
    tab.click("#save")
    expect(tab.locator("#notice")).to_contain_text("changed elsewhere")
    assert rhetora.read(path).id == "theirs"
    tab.click("text=Replace it with mine")
    expect(tab.locator("#notice")).to_contain_text("Saved.")
    assert len(rhetora.read(path).edus) == 3


def test_paste_drop_and_a_file_that_cannot_be_read(serve, visit, text):
    tab = visit(serve())
    tab.fill("#pasted", text)
    tab.click("button.primary")
    expect(tab.locator("#facts")).to_contain_text("4 units")
    tab.reload()
    tab.click("#home")
    expect(tab.locator("#pasted")).to_have_value(text)
    dropped = tab.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["id,text\\nx,It rained.\\ny,We left because it rained.\\n"], "t.csv"));
          return transfer;
        }"""
    )
    tab.dispatch_event("body", "drop", {"dataTransfer": dropped})
    tab.get_by_role("link", name="y", exact=True).click()
    expect(tab.locator("#text")).to_contain_text("because")
    tab.click("#home")
    tab.set_input_files("#file", {"name": "<b>.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"})
    expect(tab.get_by_role("alert")).to_contain_text("-b-.pdf")


def test_the_api_can_be_tried_on_its_own_page(serve, visit):
    tab = visit(serve())
    tab.click("text=API")
    expect(forms := tab.locator("form:visible")).to_have_count(6)
    for form in forms.all():
        form.locator("button").click()
        expect(form.locator("pre")).to_contain_text('200\n{\n  "result"')
