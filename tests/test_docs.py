"""The examples in the README and the manual run, their links lead somewhere, and nothing is left out."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import rhetora
from rhetora.cli.main import main

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
OTHER_PAGES = sorted([*ROOT.glob("src/rhetora/models/*/*.md"), *ROOT.glob("recipes/**/*.md")])


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return re.findall(r"(?ms)^```(python|sh|bash)\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(block):
    """Lazily, those whose input is an example, or what an earlier command made of one."""
    for line in block.replace("\\\n", "").splitlines():
        found = re.match(r"rhetora \w+ (\S+)", line)
        is_plain = not re.search("[|>]|--model", line)
        if found and is_plain and (found[1].startswith("examples/") or Path(found[1]).exists()):
            yield shlex.split(line, comments=True)[1:]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=name_of)
def test_examples_run_in_order(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, block in blocks(page):
        if language == "python":
            exec(compile(block, page.name, "exec"), names)
            continue
        for command in commands(block):
            with pytest.raises(SystemExit) as stop:
                main(command)
            assert stop.value.code == 0, command


@pytest.mark.parametrize("page", [*PAGES, *OTHER_PAGES], ids=name_of)
def test_links_lead_to_files_and_headings(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_the_index_has_every_page():
    listed = {path for path, _ in links(DOCS / "README.md")}
    assert {page.name for page in DOCS.glob("*.md")} - listed == {"README.md"}


def test_the_reference_has_every_public_name():
    quoted = re.findall(r"`(\w+)[`(]", prose(DOCS / "library.md"))
    assert set(rhetora.__all__) - set(quoted) == set()
