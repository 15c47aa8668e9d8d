"""One self-contained page with the text, the tree and the relations. Its parts are in the folder `page`."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from rhetora.core.document import Document
from rhetora.core.senses import LIKELY, TYPES
from rhetora.formats.json_writer import to_line
from rhetora.text.typeset import is_right_to_left, one_line
from rhetora.text.words import UNSPACED
from rhetora.uses import captions
from rhetora.views.analysis import Analysis
from rhetora.views.blocks import page_blocks
from rhetora.views.editing import Host, editing_data
from rhetora.views.palette import FAMILIES
from rhetora.views.terms import terms
from rhetora.views.withholding import restore, withhold

__all__ = ["Host", "notebook", "render", "restore"]

_MAX_NOTEBOOK_HEIGHT = 720


def render(doc: Document, *, gold: Document | None = None, host: Host | None = None) -> str:
    """The page that shows and edits a document or, given `gold`, the page that compares the two.

    They may differ in white space and in EDUs. If their texts differ otherwise, `InputError` says where.

    A page leaves out front matter, comments, `meta` and tokens, and `restore` puts them back into what it
    saves. A page with a `host` holds the whole document, and saves through the host.
    """
    if gold is None:
        shown, withheld = (doc, []) if host else withhold(doc)
        editing = editing_data(shown, withheld, host)
        return _page(shown, [Analysis(shown)], captions.title(doc), editing=editing)
    from rhetora.views.comparison import compare

    shown, analyses, scores = compare(gold, doc)
    return _page(withhold(shown)[0], analyses, captions.title(gold) or captions.title(doc), scores=scores)


def notebook(doc: Document) -> str:
    """The page in a frame of its own, which keeps it apart from the notebook and from other documents.

    It has no editor, since running the cell again would discard the edits.
    """
    tree_height = 32 * len(doc.edus) if doc.tree else 0
    text_height = 29 * (len(doc.text) // 36 + 1) + 20 * len(doc.paragraphs)
    relations_height = 90 + 29 * min(len(doc.relations), 4) if doc.relations else 0
    height = min(_MAX_NOTEBOOK_HEIGHT, 290 + max(tree_height, text_height + relations_height))
    name = escape(one_line(repr(doc)))
    page = _page(withhold(doc)[0], [Analysis(doc)], captions.title(doc))
    return (
        f'<iframe title="{name}" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        f'style="width: 100%; height: {height}px; border: 0; border-radius: 9px">{name}</iframe>'
    )


def _page(
    shown: Document,
    analyses: list[Analysis],
    title: str,
    *,
    scores: dict[str, float] | None = None,
    editing: dict[str, Any] | None = None,
) -> str:
    blocks = page_blocks(shown)
    prose = " ".join(shown.text[block.start : block.end] for block in blocks[:20] if block.kind != "pre")
    data = {
        "title": title,
        "text": shown.text,
        "language": one_line(shown.language or ""),
        "isRightToLeft": is_right_to_left(prose),
        "unspaced": UNSPACED,
        "blocks": blocks,
        "places": [(origin.start, origin.end, str(origin.place)) for origin in shown.origins],
        "analyses": [analysis.data() for analysis in analyses],
        "terms": terms(analysis.doc for analysis in analyses),
        "types": TYPES,
        "likely": LIKELY,
        "editing": editing,
    }
    template, parts = _template(has_editor=editing is not None)
    return template.substitute(
        parts,
        title=escape(title or "Document"),
        connections="'self'" if editing and editing["host"] else "'none'",
        layout="comparison" if len(analyses) > 1 else "single",
        scores="".join(f"<div><dt>{k}</dt><dd>{score:.1f}</dd></div>" for k, score in (scores or {}).items()),
        # Without a `<`, nothing in the data can close its element or open a comment.
        data=to_line(data).replace("<", "\\u003c"),
    )


@cache
def _template(*, has_editor: bool) -> tuple[Template, dict[str, str]]:
    """The page's frame, and the parts that are the same on every page."""
    folder = files("rhetora.views") / "page"
    folders = [folder, folder / "editor"] if has_editor else [folder]

    def read(extension: str) -> str:
        found = (file for each in folders for file in sorted(each.iterdir(), key=lambda file: file.name))
        return "\n".join(file.read_text(encoding="utf-8") for file in found if file.name.endswith(extension))

    # The scripts only declare things, so their order does not matter.
    script = f'"use strict";\n{read(".js")}\nconst page = openPage();\n'
    if has_editor:
        script += "const editor = new Editor(page);\n"
    light = " ".join(_colour_rules(family.name, family.ink) for family in FAMILIES)
    dark = " ".join(_colour_rules(family.name, family.glow) for family in FAMILIES)
    return Template((folder / "page.html").read_text(encoding="utf-8")), {
        "style": f"{light}\n@media screen and (prefers-color-scheme: dark) {{ {dark} }}\n{read('.css')}",
        "editor": (folder / "editor" / "editor.html").read_text(encoding="utf-8") if has_editor else "",
        "script": script,
        "script_hash": script_hash(script),
    }


def script_hash(script: str) -> str:
    """What a Content-Security-Policy names an inline script by."""
    return b64encode(sha256(script.encode()).digest()).decode()


def _colour_rules(family: str, colour: str) -> str:
    """A connective has a colour of its own, and can lie in text that is lit in another."""
    return f".{family} {{ --tone: {colour}; }} .lit-{family} {{ --lit: {colour}; }}"
