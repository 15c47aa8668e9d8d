"""`rhetora segment`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from rhetora.cli.options import Corpus, corpus_command
from rhetora.cli.rendering import output_name, rendering
from rhetora.core.document import Document
from rhetora.corpus.sinks import Form
from rhetora.text.typeset import one_line

app = typer.Typer()


@app.command()
@corpus_command(without=["senses"])
def segment(
    corpus: Corpus,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help="text, or a format such as json, rs3, tok or conllu."),
    ] = None,
) -> None:
    """Cut each document into elementary discourse units: one a line, with a blank line between documents."""
    from rhetora.parser import Parser

    corpus.job.options = replace(corpus.job.options, for_parsing=True)
    if (to or Path(output_name(corpus.job)).suffix[1:] or "text").lower() in ("text", "txt"):
        corpus.write(_lines, Form(extension=".txt", separator="\n"), prepare=Parser.segment)
    else:
        corpus.write(*rendering(corpus.job, to, default="json"), prepare=Parser.segment)


def _lines(document: Document) -> str:
    return "".join(f"{one_line(edu.text)}\n" for edu in document.edus)
