"""The examples in the README and the manual run, page by page, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from rhetora.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(page):
    """Commands whose input is one of the examples."""
    lines = (line for block in blocks(page, "(?:sh|bash)") for line in block.replace("\\\n", "").splitlines())
    chosen = (
        line
        for line in lines
        if re.match(r"rhetora \w+ examples/", line) and not re.search("[|>]|--model", line)
    )
    return [shlex.split(line, comments=True)[1:] for line in chosen]


@pytest.fixture
def with_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, with_examples):
    names = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands_on_the_examples_succeed(page, with_examples):
    for command in commands(page):
        with pytest.raises(SystemExit) as stop:
            main(command)
        assert stop.value.code == 0, command


@pytest.mark.parametrize(
    "page", [*PAGES, *ROOT.glob("src/rhetora/models/*/*.md")], ids=lambda page: str(page.relative_to(ROOT))
)
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
