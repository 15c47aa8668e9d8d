"""One self-contained page with the text, the tree and the relations. Its parts are in the folder `page`."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from rhetora.core.document import Document
from rhetora.text.typeset import one_line
from rhetora.uses import captions
from rhetora.views.analysis import Analysis
from rhetora.views.palette import FAMILIES
from rhetora.views.running_text import running_text

_SCRIPTS = ("helpers.js", "text.js", "branches.js", "tree.js", "relations.js", "page.js")
_MAX_NOTEBOOK_HEIGHT = 640


def render(doc: Document, *, gold: Document | None = None) -> str:
    """The page for a document or, given `gold`, the page that compares the two.

    They may differ in white space and in EDUs. If their texts differ otherwise, `InputError` says where.
    """
    if gold is None:
        return _page(doc, [Analysis(doc)], captions.title(doc), captions.facts(doc), {})
    from rhetora.views.comparison import compare

    shown, analyses, scores = compare(gold, doc)
    facts = f"{len(gold.edus):,} gold and {len(doc.edus):,} predicted EDUs"
    return _page(shown, analyses, captions.title(gold) or captions.title(doc), facts, scores)


def notebook(doc: Document) -> str:
    """The page in a frame of its own, which keeps it apart from the notebook and from other documents."""
    tree_height = 32 * len(doc.edus) if doc.tree else 0
    text_height = 29 * (len(doc.text) // 36 + 1) + 20 * len(doc.paragraphs)
    relations_height = 60 + 29 * min(len(doc.relations), 4) if doc.relations else 0
    height = min(_MAX_NOTEBOOK_HEIGHT, 160 + max(tree_height, text_height + relations_height))
    name = escape(one_line(repr(doc)))
    return (
        f'<iframe title="{name}" sandbox="allow-scripts" srcdoc="{escape(render(doc))}" '
        f'style="width: 100%; height: {height}px; border: 0; border-radius: 9px">{name}</iframe>'
    )


def _page(shown: Document, analyses: list[Analysis], title: str, facts: str, scores: dict[str, float]) -> str:
    language = one_line(shown.language or "")
    data = {"language": language, "analyses": [analysis.data(shown.text) for analysis in analyses]}
    template, parts = _template()
    return template.substitute(
        parts,
        title=escape(title or "Document"),
        facts=escape(facts),
        language=escape(language),
        layout="comparison" if len(analyses) > 1 else "single",
        scores="".join(f"<dt>{name}</dt><dd>{score:.1f}</dd>" for name, score in scores.items()),
        text=running_text(shown, set().union(*(analysis.cuts for analysis in analyses))),
        # Without a `<`, nothing in the data can close its element or open a comment.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


@cache
def _template() -> tuple[Template, dict[str, str]]:
    """The page's frame, and the parts that are the same on every page."""

    def read(name: str) -> str:
        return (files("rhetora.views") / "page" / name).read_text(encoding="utf-8")

    script = "\n".join(map(read, _SCRIPTS))
    light = " ".join(f".{family.name} {{ --tone: {family.ink}; }}" for family in FAMILIES)
    dark = " ".join(f".{family.name} {{ --tone: {family.glow}; }}" for family in FAMILIES)
    return Template(read("page.html")), {
        "style": f"{light}\n@media (prefers-color-scheme: dark) {{ {dark} }}\n{read('page.css')}",
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
