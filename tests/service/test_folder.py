import json
import os
import re
from dataclasses import replace

import pytest

import rhetora
from rhetora.formats.corpus import read_annotated, without_uncorrected
from rhetora.service import uploads
from rhetora.service.folder import Folder


def opened(client, **query):
    """The text of a document's page, and its host's settings."""
    page = client.get("/open", params=query)
    assert page.status_code == 200, page.text
    data = json.loads(re.search(r'id="data">(.*?)</script>', page.text, re.S)[1])
    return data["text"], data["editing"]["host"]


def save(client, host, document, version=None):
    return client.post(
        host["save_url"], json={"record": document.to_dict(), "version": version or host["version"]}
    )


def correct(client, parser, **query):
    text, host = opened(client, **query)
    assert save(client, host, parser.parse(edus=[text[:4], text[4:]], text=text)).status_code == 200


def states(folder):
    return {entry.name: entry.corrected for entry in Folder(folder).entries()}


def test_sources_stay_and_training_finds_just_the_corrected(serve, folder, parser):
    (folder / "train delays.md").write_text("The train was late, so we walked.")
    (folder / "untouched.txt").write_text("Nobody reads this.")
    rhetora.write(parser.parse("An annotator drew this, and it took long."), folder / "drawn.rs3")
    rhetora.write(parser.parse("A model made this, and nobody checked."), folder / "unchecked.json")
    sources = {path: path.read_bytes() for path in folder.iterdir()}
    rhetora.write(parser.parse("A model made this, and someone checked."), folder / "checked.json")
    client = serve(folder)
    for name in "road.txt", "train delays.md", "drawn.rs3", "checked.json":
        correct(client, parser, file=name)
    correct(client, parser, file="rows.csv", number=2)

    assert all(path.read_bytes() == content for path, content in sources.items())
    assert len(list(folder.iterdir())) == len(sources) + 1 + 4
    assert [name for name, count in states(folder).items() if not count] == [
        "unchecked.json",
        "untouched.txt",
    ]
    assert len(states(folder)) == 7
    with pytest.warns(rhetora.RhetoraWarning, match="2 of 7 documents left out"):
        learnt = without_uncorrected(read_annotated(folder, "train"))
    assert len(learnt) == 5 and all(len(each.edus[0].text) <= 4 for each in learnt)


@pytest.mark.parametrize("name", ["road.txt", "stored.json"])
def test_a_change_made_elsewhere_is_not_overwritten(serve, folder, parser, text, name):
    rhetora.write(document := parser.parse(text), folder / "stored.json")
    client = serve(folder)
    _, host = opened(client, file=name)
    target = folder / host["save_url"].partition("=")[2]
    rhetora.write(replace(document, id="theirs"), target)
    refused = save(client, host, document)
    assert refused.status_code == 409 and rhetora.read(target).id == "theirs"
    accepted = save(client, host, replace(document, id="mine"), refused.json()["version"])
    assert rhetora.read(target).id == "mine"
    assert opened(client, file=name)[1]["version"] == accepted.json()["version"]
    assert not [path for path in folder.iterdir() if path.name.startswith(".")]


def test_a_failed_save_leaves_the_file_whole(serve, folder, parser, monkeypatch):
    correct(client := serve(folder), parser, file="road.txt")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    text, host = opened(client, file="road.txt")
    broken = {"record": {"text": text, "edus": [[5, 2]]}, "version": host["version"]}
    assert client.post(host["save_url"], json=broken).status_code == 422

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in save(client, host, parser.parse(text)).json()["message"]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_no_source_can_be_saved_over(serve, folder, parser, text):
    (folder / "theirs.json").write_text('{"text": "Their own record."}')
    client = serve(folder)
    for name in "road.txt", "theirs.json", "new.py":
        refused = save(
            client, {"save_url": f"/save?file={name}"}, parser.parse(text), Folder(folder).load(name)[1]
        )
        assert refused.status_code == 409 and "version" not in refused.json()


def test_corrections_follow_their_row_and_outlive_their_source(serve, folder, parser):
    client = serve(folder)
    correct(client, parser, file="rows.csv", number=2)
    correct(client, parser, file="road.txt")
    (folder / "rows.csv").write_text("id,text\nb,We ate because it was late.\nc,A new row came.\n")
    assert re.findall(r">(\w)</a>[^\n]*✓", client.get("/open?file=rows.csv").text) == ["b"]
    os.utime(folder / "road.txt.corrected.json", (0, 0))
    assert "The source has changed" in client.get("/").text
    (folder / "road.txt").unlink()
    assert states(folder) == {"road.txt.corrected.json": 1, "rows.csv": 1}


def test_nothing_outside_the_folder_is_reached(serve, folder, parser, text):
    (outside := folder.parent / "outside.txt").write_text("It was private. So it stayed.")
    (folder / ".hidden.txt").write_text("It was private.")
    (folder / "link.txt").symlink_to(outside)
    (folder / "up").symlink_to(folder.parent)
    (folder / "inner.txt").symlink_to(folder / "road.txt")
    rhetora.write(parser.parse(outside.read_text()), folder / "standoff.pdtb")
    (folder / "standoff.raw").unlink()
    (folder / "standoff.raw").symlink_to(outside)
    client = serve(folder)
    assert set(states(folder)) == {"inner.txt", "road.txt", "rows.csv", "standoff.pdtb"}
    for name in (
        "../outside.txt",
        "..\\outside.txt",
        str(outside),
        "link.txt",
        "up/outside.txt",
        ".hidden.txt",
        "\0",
        "",
        "x" * 300,
    ):
        assert client.get("/open", params={"file": name}).status_code == 404, name
    assert "lies outside" in client.get("/open?file=standoff.pdtb").json()["message"]
    for name in "../a", "up/a", folder.parent / "a":
        host = {"save_url": f"/save?file={name}.corrected.json", "version": "unsaved"}
        assert save(client, host, parser.parse(text)).status_code == 404
    assert not (folder.parent / "a.corrected.json").exists()
    assert serve().get("/open?file=README.md").status_code == 404


def test_an_upload_is_saved_in_the_folder_until_it_is_forgotten(serve, folder, parser, monkeypatch):
    monkeypatch.setattr(uploads, "HELD_FILES", 1)
    client = serve(folder)
    url = client.post("/uploads", params={"name": "../a:b.txt"}, content=b"We left early.").json()["url"]
    correct(client, parser, upload=url.partition("=")[2])
    assert [name[:9] for name, count in states(folder).items() if count] == ["-a-b.txt."]
    client.post("/uploads?name=b.txt", content=b"Another.")
    assert "no longer holds" in client.get(url).json()["message"]


def test_long_lists_come_in_pages_and_names_stay_text(serve, folder):
    for number in range(201):
        (folder / f"{number:03} a&b.txt").write_text("Hi.")
    client = serve(folder)
    assert "Next ›" in client.get("/").text and ">200 a&amp;b.txt<" in client.get("/?page=2").text
    assert client.get("/?find=ROAD").text.count("<tr>") == 1
    assert "<b>" not in client.get("/", params={"find": '"><b>'}).text


def test_a_named_column_is_read_and_its_corrections_open_again(serve, folder, parser):
    (folder / "two.csv").write_text("text,reply\nIs it wet?,It rained all day.\n")
    client = serve(folder, reading=rhetora.formats.ReadOptions(text_column="reply"))
    correct(client, parser, file="two.csv")
    text, host = opened(client, file="two.csv")
    assert text == "It rained all day." and host["version"] != "unsaved"
