"""`rhetora explain`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from rhetora.cli.listings import JSON_LINES, TEXT, chosen_format, json_line
from rhetora.cli.options import Corpus, corpus_command
from rhetora.core.document import Document
from rhetora.text.typeset import printable

if TYPE_CHECKING:
    from rhetora.thai.pipeline import ThaiPipeline


@corpus_command(without=["lang", "senses", "scheduler"])
def explain(
    corpus: Corpus,
    model: Annotated[
        str | None,
        typer.Option(
            "--model", metavar="NAME|DIR", help="th, th-hmm, th-paper, th-ward, … or a Thai model's folder."
        ),
    ] = None,
    to: Annotated[
        Literal["text", "json"] | None,
        typer.Option("--to", help="JSON lines also have words, tags and phrases."),
    ] = None,
) -> None:
    """Show each Thai EDU's constituents, and the marker and rules that joined each pair of spans."""
    from rhetora.thai.pipeline import ThaiPipeline

    pipeline = ThaiPipeline(model).load()
    corpus.job = replace(corpus.job, settings={**corpus.job.settings, "model": corpus.parser().fingerprint})
    if chosen_format(corpus.job, to, ["text", "json"]) == "json":
        corpus.write(partial(_as_json, pipeline=pipeline), JSON_LINES, prepare=None)
    else:
        corpus.write(partial(_as_text, pipeline=pipeline), TEXT, prepare=None)


def _as_text(document: Document, *, pipeline: ThaiPipeline) -> str:
    from rhetora.thai.explain import explain

    return f"{printable(str(document.id))}\n\n{explain(document, pipeline=pipeline)}\n"


def _as_json(document: Document, *, pipeline: ThaiPipeline) -> str:
    from rhetora.thai.explain import explain

    return json_line(document, explain(document, pipeline=pipeline).to_dict())
