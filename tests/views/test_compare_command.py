import json
from dataclasses import replace

import pytest
from lxml import html

from rhetora import formats
from rhetora.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["compare", *arguments])
        return exit.value.code, capsys.readouterr().err

    return run


def test_one_page_from_two_formats(run, story, tmp_path):
    formats.write(replace(story, relations=[]), "story.json")
    (tmp_path / "gold.dis").write_text(
        "( Root (span 1 2)\n"
        "( Nucleus (leaf 1) (rel2par span) (text _!😀 We stayed in because it rained ._!) )\n"
        "( Satellite (leaf 2) (rel2par comment) (text _!If it clears , we will walk ._!) )\n)\n",
        encoding="utf-8",
    )
    assert run("gold.dis", "story.json", "-o", "page.html") == (0, "")
    data = json.loads(html.parse(tmp_path / "page.html").getroot().get_element_by_id("data").text)
    assert [len(analysis["layers"]["edus"]) for analysis in data["analyses"]] == [2, 4]


def test_several_documents(run, story, tmp_path):
    formats.write_many([replace(story, id=name) for name in ("a", "A", "../b")], "all.jsonl")
    status, message = run("all.jsonl", "all.jsonl", "-o", "page.html")
    assert (status, "--id" in message) == (1, True)
    assert run("all.jsonl", "all.jsonl", "-o", "page.html", "--id", "A") == (0, "")
    assert run("all.jsonl", "all.jsonl", "-o", "pages/") == (0, "")
    assert len(list((tmp_path / "pages").glob("*.html"))) == 3
    assert "no document with the id 'c'" in run("all.jsonl", "all.jsonl", "-o", "page.html", "--id", "c")[1]


def test_one_bad_pair_does_not_stop_the_others(run, story, thai, tmp_path):
    formats.write_many([replace(thai, id="bad"), story], "gold.jsonl")
    formats.write_many([replace(story, id="bad"), story], "predicted.jsonl")
    status, message = run("gold.jsonl", "predicted.jsonl", "-o", "pages/")
    assert (status, message.count("\n"), "bad: the texts differ" in message) == (1, 1, True)
    assert [path.name for path in (tmp_path / "pages").iterdir()] == ["story.html"]


def test_no_input_is_overwritten(run, story, tmp_path):
    formats.write(story, "story.json")
    formats.write(story, "odd.html", "json")
    assert "ends in .html" in run("story.json", "story.json", "-o", "story.json")[1]
    assert "already exists" in run("odd.html", "story.json", "--from", "json", "-o", "odd.html")[1]
    assert formats.read("odd.html", "json") == formats.read("story.json")
