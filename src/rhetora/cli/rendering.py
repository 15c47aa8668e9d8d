"""From `--to` and `-o` to the task that renders each document, and the form of the files."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rhetora import formats
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.senses import LIKELY, check_confidence
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import OWN_NAME, Form, Rendered
from rhetora.formats.registry import WRITTEN, Format
from rhetora.formats.source import without_gz

OutputFormat = Annotated[
    str | None, typer.Option("--to", metavar="FORMAT", help=f"One of {', '.join(WRITTEN)}.")
]
DrawnConfidence = Annotated[
    float | None,
    typer.Option(
        "--min-confidence", metavar="P", help=f"Draw no relation less sure than this. By default {LIKELY}."
    ),
]


def output_name(job: Job) -> str:
    """The name of the output file without any `.gz`, or nothing for a folder or standard output."""
    return "" if job.output is None or job.to_folder else without_gz(job.output)


def terminal_width(job: Job) -> int | None:
    """The width to wrap a listing or a drawing to, if it goes to a terminal."""
    return shutil.get_terminal_size().columns if job.output is None and sys.stdout.isatty() else None


def output_format(job: Job, to: str | None, default: str | None = None) -> Format:
    """The format is `to`, or what the output's extension implies, or else `default`.

    Without a `default`, a folder gets JSON and a stream a drawn tree.
    """
    default = default or ("json" if job.to_folder else "tree")
    return formats.output_format("", to or _implied(job) or default)


def rendering(
    job: Job, to: str | None, *, default: str | None = None, min_confidence: float | None = None
) -> tuple[Callable[[Document], Rendered], Form]:
    """The task and the form for `output_format`."""
    format = output_format(job, to, default)
    if min_confidence is not None and format.name not in ("tree", "svg"):
        raise InputError(
            f"--min-confidence is for the views tree and svg; {format.name} keeps every relation"
        )
    least = LIKELY if min_confidence is None else min_confidence
    check_confidence(least)
    if not format.many and job.output and not Path(job.output).suffix and not Path(job.output).exists():
        first, *others = job.inputs
        if others or (first != "-" and not Path(first).is_file()):
            job.output += os.sep  # several documents, so a bare new name can only mean a folder
    form = Form(
        extension=format.extensions[0],
        header=formats.dumps(Document(""), format.name) if ".rels" in format.extensions else "",
        separator="\n" if format.name == "tree" else "",
        many=format.many,
        json_lines=format.name == "json",
    )
    if format.name == "tree":
        width = terminal_width(job)
        colour = width is not None and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return partial(_draw, width=width, colour=colour, min_confidence=least), form
    if format.name == "svg":
        from rhetora.views.svg import render

        return partial(render, min_confidence=least), form
    if format.companions is None:
        return partial(formats.dumps, format=format.name, first=False), form
    if job.output is None or job.to_stream:
        raise InputError(f"the format {format.name} keeps the text in a file of its own: write it with -o")
    path = Path(job.output, OWN_NAME + form.extension) if job.to_folder else Path(job.output)
    return partial(_with_companions, format=format.name, path=path), form


def _implied(job: Job) -> str | None:
    name = output_name(job)
    if not name or job.to_stream:
        return None
    format = formats.by_extension(name)
    if format is None:
        raise InputError(f"{job.output}: its name tells no format; give --to, or end it in / for a folder")
    return "tree" if format.name == "text" else format.name


def _draw(document: Document, *, width: int | None, colour: bool, min_confidence: float) -> str:
    from rhetora.views.terminal import draw

    return draw(document, width=width, colour=colour, min_confidence=min_confidence)


def _with_companions(document: Document, *, format: str, path: Path) -> Rendered:
    return formats.dumps(document, format, first=False), formats.companions(document, path, format)
