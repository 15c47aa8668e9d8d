"""From `--to` and `-o` to the task that renders each document, and the form of the files."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rhetora import formats
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import OWN_NAME, Form, Rendered
from rhetora.document import Document
from rhetora.errors import InputError

WRITTEN = ", ".join(format.name for format in formats.FORMATS.values() if format.writer)


def output_name(job: Job) -> str:
    """The name of the output file without any `.gz`, or nothing for a folder or standard output."""
    if job.output is None or job.to_folder:
        return ""
    return job.output[:-3] if job.output.lower().endswith(".gz") else job.output


def rendering(job: Job, to: str | None, *, default: str) -> tuple[Callable[[Document], Rendered], Form]:
    """The format is `to`, or what the output's extension implies, or else `default`."""
    name = output_name(job)
    if to is None and (not name or job.to_stream):
        to = default
    format = formats.output_format(name, to)
    form = Form(
        extension=format.extensions[0],
        header=formats.dumps(Document(""), "rels") if format.name == "rels" else "",
        separator="\n" if format.name == "tree" else "",
        many=format.many,
        json_lines=format.name == "json",
    )
    if format.name == "tree":
        terminal = job.output is None and sys.stdout.isatty()
        colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return partial(
            _draw, width=shutil.get_terminal_size().columns if terminal else None, colour=colour
        ), form
    if format.companions is None:
        return partial(formats.dumps, format=format.name, first=False), form
    if job.output is None or job.to_stream:
        raise InputError(f"the format {format.name} keeps the text in a file of its own: write it with -o")
    path = Path(job.output, OWN_NAME + form.extension) if job.to_folder else Path(job.output)
    return partial(_with_companions, format=format.name, path=path), form


def _draw(document: Document, *, width: int | None, colour: bool) -> str:
    from rhetora.views.terminal import draw

    return draw(document, width=width, colour=colour)


def _with_companions(document: Document, *, format: str, path: Path) -> Rendered:
    return formats.dumps(document, format, first=False), formats.companions(document, path, format)
