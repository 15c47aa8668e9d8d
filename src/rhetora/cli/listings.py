"""The plain-text, CSV and JSON outputs of the commands that put a parse to use."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rhetora.cli.rendering import output_name
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import Form
from rhetora.formats.json_writer import to_line
from rhetora.uses.entries import as_row

TEXT = Form(extension=".txt", separator="\n")
JSON_LINES = Form(extension=".jsonl", json_lines=True)

ListingFormat = Annotated[
    Literal["table", "csv", "json"] | None, typer.Option("--to", help="A listing to read, CSV or JSON lines.")
]

_EXTENSIONS = {
    "text": (".txt", ".md"),
    "table": (".txt",),
    "csv": (".csv",),
    "json": (".jsonl", ".json", ".ndjson"),
}


def csv_form(columns: Sequence[str]) -> Form:
    """The form for a task that gives each document's rows, as mappings with these keys."""
    return Form(extension=".csv", columns=tuple(columns), byte_order_mark=True)


def chosen_format(job: Job, to: str | None, choices: Sequence[str]) -> str:
    """`to`, or the choice that the output's extension implies, or the first where there is no extension."""
    extension = "" if job.to_stream else Path(output_name(job)).suffix.lower()
    if to is not None or not extension:
        return to or choices[0]
    for choice in choices:
        if extension in _EXTENSIONS[choice]:
            return choice
    endings = " or ".join(_EXTENSIONS[choice][0] for choice in choices)
    raise InputError(
        f"{job.output}: this command does not write {extension} files; end the name in {endings}"
    )


def json_lines(results: Iterable[Any]) -> str:
    """A line for each result's `to_dict()`."""
    return "".join(to_line(result.to_dict()) for result in results)


def json_line(document: Document, fields: dict[str, Any]) -> str:
    """A line with the document's id and file, then `fields`, then the other fields of its input record."""
    return to_line(as_row(document, fields))
