"""A result as plain data, or as an entry of a listing. Either says where it came from."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rhetora.core.document import Document
from rhetora.core.spans import Place
from rhetora.text.typeset import one_line, wrap

_NAME_WIDTH = 11


def as_row(doc: Document, fields: Mapping[str, Any]) -> dict[str, Any]:
    """A result as plain data: its document's id and file, `fields`, and the input record's other fields."""
    meta = {"meta": dict(doc.meta)} if doc.meta else {}
    return {"id": doc.id, "file": doc.source, **fields, **meta}


def record(doc: Document, place: Place, fields: dict[str, Any]) -> dict[str, Any]:
    """The same, with the place before the `fields`."""
    return as_row(doc, {"place": place.to_dict(), **fields})


def heading(doc: Document, offset: int, place: Place, words: Iterable[str], confidence: float | None) -> str:
    """Such as `ferry:25  because  0.92  reports/ferry.pdf, p. 3`."""
    position = f"{'' if doc.id is None else doc.id}:{offset}"
    sureness = "" if confidence is None else f"{confidence:.2f}"
    origin = ", ".join(filter(None, (doc.source, str(place))))
    return "  ".join(map(one_line, filter(None, (position, *words, sureness, origin))))


def entry(heading: str, parts: Sequence[tuple[str, str]], width: int | None) -> str:
    """The heading, and under it each part's name and text, wrapped to `width` cells."""
    indent = max([_NAME_WIDTH, *(len(name) for name, _ in parts)]) + 4
    lines = [heading]
    for name, text in parts:
        first, *later = _wrapped(one_line(text), width and max(20, width - indent))
        lines += [f"  {name}".ljust(indent) + first, *(" " * indent + line for line in later)]
    return "\n".join(lines) + "\n"


def _wrapped(line: str, width: int | None) -> list[str]:
    if width is None:
        return [line]
    from rich.cells import cell_len

    return wrap(line, width, cell_len)
