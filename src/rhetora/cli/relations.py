"""`rhetora relations`."""

import shutil
import sys
from functools import partial
from typing import Annotated, Literal

import typer

from rhetora.cli.listings import JSON_LINES, TEXT, chosen_format, csv_form, json_line
from rhetora.cli.options import Corpus, corpus_command
from rhetora.core.document import Document
from rhetora.uses.concordance import COLUMNS, Query, listing, record, row
from rhetora.uses.csv_rows import Rows

app = typer.Typer()


@app.command()
@corpus_command()
def relations(
    corpus: Corpus,
    sense: Annotated[
        list[str] | None,
        typer.Option(
            "--sense",
            metavar="S",
            help="A sense at any level: Contingency, cause, Cause.Result. May be repeated.",
        ),
    ] = None,
    type: Annotated[
        list[str] | None, typer.Option("--type", metavar="T", help="explicit or implicit. May be repeated.")
    ] = None,
    min_confidence: Annotated[
        float, typer.Option("--min-confidence", metavar="P", help="Leave out relations less sure than this.")
    ] = 0.0,
    to: Annotated[
        Literal["table", "csv", "json"] | None, typer.Option("--to", help="A concordance, CSV or JSON lines.")
    ] = None,
) -> None:
    """List PDTB-style relations with their arguments. Every cause and its effect: --sense cause."""
    from rhetora.parser import Parser

    query = Query(senses=sense or (), types=type or (), min_confidence=min_confidence)
    format = chosen_format(corpus.job, to, ["table", "csv", "json"])
    if format == "json":
        corpus.write(partial(_as_json, query=query), JSON_LINES, prepare=Parser.with_relations)
    elif format == "csv":
        corpus.write(partial(_as_rows, query=query), csv_form(COLUMNS), prepare=Parser.with_relations)
    else:
        width = (
            shutil.get_terminal_size().columns if corpus.job.output is None and sys.stdout.isatty() else None
        )
        corpus.write(partial(_as_table, query=query, width=width), TEXT, prepare=Parser.with_relations)


def _as_table(document: Document, *, query: Query, width: int | None) -> str:
    return listing(document, query.find(document), width=width)


def _as_rows(document: Document, *, query: Query) -> Rows:
    return [row(document, relation) for relation in query.find(document)]


def _as_json(document: Document, *, query: Query) -> str:
    return "".join(json_line(document, record(document, relation)) for relation in query.find(document))
