"""`rhetora figure`."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rhetora.cli.options import Corpus, corpus_command, with_bare_tree
from rhetora.core.errors import InputError
from rhetora.core.spans import Range
from rhetora.corpus.sinks import Form
from rhetora.views.figure import COLUMN_WIDTH, check_width, render


@corpus_command(without=["senses"])
def figure(
    corpus: Corpus,
    edus: Annotated[
        str | None,
        typer.Option(
            "--edus", metavar="FIRST-LAST", help="Counted from 1, as every view does. By default all."
        ),
    ] = None,
    width: Annotated[
        float, typer.Option("--width", metavar="MM", help="The width of the paper's column.")
    ] = COLUMN_WIDTH,
) -> None:
    """Draw a range of EDUs alone, with its part of the tree, as an SVG figure that fits a paper's column."""
    job = corpus.job
    check_width(width)
    if not (job.to_stream or job.to_folder or Path(str(job.output)).suffix.lower() == ".svg"):
        raise InputError(f"{job.output}: a figure is an SVG file; end the name in .svg, or in / for a folder")
    task = partial(render, edus=None if edus is None else _range(edus), width=width)
    corpus.write(task, Form(extension=".svg", many=False), prepare=with_bare_tree)


def _range(edus: str) -> Range:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:-|–|\.\.)\s*(\d{1,9})\s*)?", edus)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise InputError(f"--edus takes a first and a last EDU, counted from 1, such as 3-7; not {edus!r}")
    return int(match[1]) - 1, int(match[2] or match[1])
