"""A served page, against a host that the browser's own routing plays."""

import json
from dataclasses import replace

import pytest
from pages import download, press, rows

from rhetora import Document
from rhetora.views.html import Host, render

ADDRESS = "http://localhost/"


@pytest.fixture
def serve(tab):
    """Opens a document's page. Each post is noted in `posts`, and gets the next of `answers`."""

    def start(doc, *answers, version="1"):
        posts, pending = [], list(answers)

        def respond(route, request):
            if request.method == "GET":
                host = Host("/save", "/parse", version, {"X-Token": "t"}, "/")
                return route.fulfill(body=render(doc, host=host), content_type="text/html")
            assert request.headers["x-token"] == "t"
            posts.append((request.url.removeprefix(ADDRESS), json.loads(request.post_data)))
            status, answer = pending.pop(0)
            return route.fulfill(status=status, json=answer) if status else route.abort()

        tab.unroute_all()
        tab.route("**/*", respond)
        tab.goto(ADDRESS)
        return tab, posts

    yield start
    tab.evaluate("editor.saver.draft.write = () => true; localStorage.clear()")
    tab.unroute_all()


def test_saving_sends_the_whole_document(serve, story):
    story = replace(
        story, text=story.text + " <!-- note -->", id=2**63 - 1, meta={"tweet": 2**62 + 1, "x": 1.0}
    )
    page, posts = serve(story, (200, {"version": "2"}), (200, {"version": "3"}))
    assert "<!-- note -->" in page.inner_text("#text")
    for _ in range(2):
        if not page.is_visible("#save"):
            press(page, "e")
        press(page, "j Control+s")
        page.wait_for_selector("#notice >> text=Saved.")
    assert [(path, post["version"]) for path, post in posts] == [("save", "1"), ("save", "2")]
    saved = Document.from_dict(posts[1][1]["record"])
    assert (saved.text, saved.id, len(saved.edus)) == (story.text, story.id, 2)
    assert repr({key: saved.meta[key] for key in story.meta}) == repr(story.meta)
    assert page.evaluate("localStorage.length") == 0


def test_a_conflict_loses_nothing(serve, story):
    conflict = (409, {"message": "story.json has changed on disk", "version": "7"})
    page, posts = serve(story, (0, None), conflict)
    press(page, "e j Control+s")
    page.wait_for_selector("text=The server does not answer.")
    press(page, "Control+s")
    page.wait_for_selector("text=Not saved. story.json has changed on disk. Your edits are still here.")
    assert len(download(page, "text=Download a copy").edus) == 3

    page, posts = serve(story, conflict, (200, {"version": "8"}), version="7")
    assert "The file has changed since" in page.inner_text("#notice")
    page.click("#save")
    page.click("text=Replace it with mine")
    page.wait_for_selector("#notice >> text=Saved.")
    assert [(post["version"], len(post["record"]["edus"])) for _, post in posts] == [("1", 3), ("7", 3)]


def test_parsing_the_rest_is_one_step(serve, story, build):
    parsed = build(
        "😀 We stayed in because it rained. |If it clears, we will walk.", [(0, 1, 2, "NN", "joint-list")]
    )
    parsed.meta["fixed"] = {"joins": [15], "nodes": [[0, 34, 61, "NN", "joint-list"]]}
    page, posts = serve(story, (500, {"message": "No model"}), (200, {"record": parsed.to_dict()}))
    press(page, "e j")
    page.click("#reparse")
    page.wait_for_selector("text=Not parsed. No model.")
    page.click("#reparse")
    page.wait_for_selector("text=✓ joint-list")
    assert (posts[1][0], posts[1][1]["record"]["meta"]["fixed"]["joins"]) == ("parse", [15])
    assert len(rows(page)) == 2
    press(page, "Control+z")
    assert len(rows(page)) == 3
