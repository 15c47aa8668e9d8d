"""The server's own pages. Their fixed parts are in the folder `site`."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, Literal
from urllib.parse import urlencode

from starlette.responses import HTMLResponse, Response

from rhetora.formats import FORMATS
from rhetora.service.desk import Choice
from rhetora.service.folder import FolderEntry
from rhetora.views.html import script_hash

Shown = Literal["all", "corrected", "uncorrected"]

ROWS = 200  # in one page of a list


def html_answer(page: str, status: int = 200) -> Response:
    return HTMLResponse(page.encode(errors="replace"), status)


def home(listing: str, max_megabytes: float) -> Response:
    extensions = dict.fromkeys(
        name for each in FORMATS.values() if each.reader for name in each.extensions[:2]
    )
    body = _template("home.html").substitute(
        listing=listing, extensions=" ".join(extensions), max_megabytes=f"{max_megabytes:g}"
    )
    return _framed("Rhetora", body)


def folder_listing(root: Path, entries: Sequence[FolderEntry], find: str, show: Shown, page: int) -> str:
    """The files whose names hold `find`, and which are in the state to `show`."""
    corrected = sum(bool(entry.corrected) for entry in entries)
    counts = {"all": len(entries), "corrected": corrected, "uncorrected": len(entries) - corrected}
    tabs = (
        _link("/", {"show": name, "find": find}, f"{name.capitalize()} ({count:,})", is_current=name == show)
        for name, count in counts.items()
    )
    chosen = [
        entry
        for entry in entries
        if find.casefold() in entry.name.casefold()
        and show in ("all", "corrected" if entry.corrected else "uncorrected")
    ]
    rows = [
        (_link("/open", {"file": entry.name}, entry.name), _state(entry))
        for entry in chosen[(page - 1) * ROWS : page * ROWS]
    ]
    nothing = (
        "No file matches." if entries else "This folder has no documents yet. Those that you save go here."
    )
    return _template("folder.html").substitute(
        folder=escape(str(root)),
        tabs="".join(tabs),
        find=escape(find),
        show=show,
        table=_table(rows) if rows else f'<p class="note">{nothing}</p>',
        pages=_pages("/", {"show": show, "find": find}, page, len(chosen) > page * ROWS),
    )


def choosing(name: str, address: dict[str, Any], choices: Sequence[Choice], page: int) -> Response:
    """The list of one file's documents. A choice beyond `ROWS` only tells that there are more."""
    rows = (
        (
            _link("/open", address | {"number": choice.number}, choice.name),
            f'<span class="note" dir="auto">{escape(choice.preview)}</span>',
            '<span class="done">✓ corrected</span>' if choice.is_corrected else "",
        )
        for choice in choices[:ROWS]
    )
    pages = _pages("/open", address, page, len(choices) > ROWS)
    return _framed(name, f'<section><h2 dir="auto">{escape(name)}</h2>{_table(rows)}{pages}</section>')


def failure(status: int, message: str) -> Response:
    return _framed("Not opened", _template("failure.html").substitute(message=escape(message)), status)


def api_reference(openapi: dict[str, Any]) -> Response:
    """A page made from the OpenAPI description, on which each operation can be tried."""
    sections = []
    for path, methods in openapi["paths"].items():
        operation = methods["post"]
        body = operation["requestBody"]["content"].get("application/json")
        schema = openapi["components"]["schemas"][body["schema"]["$ref"].split("/")[-1]] if body else {}
        fields = schema.get("properties") or {
            each["name"]: each["schema"] for each in operation["parameters"]
        }
        rows = (
            (f"<code>{name}</code>", escape(_values(field)), _with_code(field.get("description", "")))
            for name, field in fields.items()
        )
        example = json.dumps(schema["examples"][0], ensure_ascii=False) if body else ""
        sections.append(
            _template("operation.html").substitute(
                path=path,
                description=_with_code(operation["description"]),
                fields=_table(rows),
                example=escape(example),
                hidden="" if body else "hidden",
            )
        )
    about = _with_code(openapi["info"]["description"])
    return _framed("Rhetora's API", _template("api.html").substitute(about=about, sections="".join(sections)))


def _values(field: dict[str, Any]) -> str:
    """Such as `words | chars = words`."""
    kinds = [
        name
        for each in field.get("anyOf", [field])
        for name in each.get("enum") or [each.get("type", "object")]
    ]
    default = "" if field.get("default") is None else " = " + json.dumps(field["default"]).strip('"')
    return " | ".join(kind for kind in kinds if kind != "null") + default


def _with_code(text: str) -> str:
    pieces = escape(text).split("`")
    return "".join(f"<code>{piece}</code>" if index % 2 else piece for index, piece in enumerate(pieces))


def _state(entry: FolderEntry) -> str:
    if not entry.corrected:
        return ""
    count = f"{entry.corrected:,} " if entry.holds_many else ""
    newer = '<span class="note">The source has changed since.</span> ' if entry.is_newer else ""
    return f'{newer}<span class="done">✓ {count}corrected</span>'


def _link(path: str, query: dict[str, Any], text: str, *, is_current: bool = False) -> str:
    address = f"{path}?{urlencode({name: value for name, value in query.items() if value}, errors='replace')}"
    current = ' aria-current="page"' if is_current else ""
    return f'<a href="{escape(address)}" dir="auto"{current}>{escape(text)}</a>'


def _table(rows: Iterable[Sequence[str]]) -> str:
    return "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}\n" for row in rows) + "</table>"


def _pages(path: str, query: dict[str, Any], page: int, has_more: bool) -> str:
    earlier = _link(path, query | {"page": page - 1}, "‹ Previous") if page > 1 else ""
    later = _link(path, query | {"page": page + 1}, "Next ›") if has_more else ""
    return f'<nav class="pages">{earlier}{later}</nav>' if earlier or later else ""


def _framed(title: str, body: str, status: int = 200) -> Response:
    return html_answer(
        _template("frame.html").substitute(_fixed_parts(), title=escape(title), body=body), status
    )


@cache
def _fixed_parts() -> dict[str, str]:
    base = (files("rhetora.views") / "page" / "base.css").read_text(encoding="utf-8")
    script, style = (_template(name).template for name in ("site.js", "site.css"))
    return {"script": script, "script_hash": script_hash(script), "style": base + style}


@cache
def _template(name: str) -> Template:
    return Template((files("rhetora.service") / "site" / name).read_text(encoding="utf-8"))
