import re
from pathlib import Path

from langchain_core.documents import Document

ROOT = Path(__file__).parents[2]


def test_the_recipe_in_the_docs(monkeypatch):
    page = (ROOT / "docs" / "uses.md").read_text("utf-8")
    monkeypatch.chdir(ROOT)
    recipe = {}
    exec(re.search(r"### LangChain\s+```python\n(.*?)```", page, re.DOTALL)[1], recipe)
    text, pieces = recipe["source"].page_content, recipe["pieces"]
    own = [text[piece.metadata["start"] : piece.metadata["end"]] for piece in pieces]
    assert len(pieces) > 1
    assert " ".join(own).split() == text.split()
    for piece, chunk in zip(pieces, own, strict=True):
        assert isinstance(piece, Document)
        assert piece.metadata["source"] == "ferry"
        assert piece.page_content.endswith(chunk)
        assert len(piece.page_content.split()) <= 30
