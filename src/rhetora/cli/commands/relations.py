"""`rhetora relations`."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from rhetora.cli.listings import JSON_LINES, TEXT, ListingFormat, chosen_format, csv_form, json_line
from rhetora.cli.options import Corpus, corpus_command
from rhetora.cli.rendering import terminal_width
from rhetora.core.document import Document
from rhetora.core.senses import LIKELY
from rhetora.corpus.tasks import count_hidden
from rhetora.uses.concordance import COLUMNS, Query, listing, record, row
from rhetora.uses.csv_rows import CsvRows
from rhetora.uses.likely import likely_relations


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
        list[str] | None,
        typer.Option("--type", metavar="T", help="explicit, implicit or altlex. May be repeated."),
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            "--min-confidence",
            metavar="P",
            help=f"Leave out relations less sure than this. By default {LIKELY}, and 0 for CSV and JSON.",
        ),
    ] = None,
    to: ListingFormat = None,
) -> None:
    """List PDTB-style relations with their arguments. For causes, rhetora causes also reads the tree."""
    from rhetora.parser import Parser

    query = Query(senses=sense or (), types=type or (), min_confidence=min_confidence or 0.0)
    format = chosen_format(corpus.job, to, ["table", "csv", "json"])
    if format == "json":
        corpus.write(partial(_as_json, query=query), JSON_LINES, prepare=Parser.with_relations)
    elif format == "csv":
        corpus.write(partial(_as_rows, query=query), csv_form(COLUMNS), prepare=Parser.with_relations)
    else:
        least = LIKELY if min_confidence is None else min_confidence
        every = replace(query, min_confidence=0.0)
        task = partial(_as_table, query=every, min_confidence=least, width=terminal_width(corpus.job))
        corpus.write(task, TEXT, prepare=Parser.with_relations)


def _as_table(document: Document, *, query: Query, min_confidence: float, width: int | None) -> str:
    shown, hidden = likely_relations(query.find(document), min_confidence)
    count_hidden(hidden)
    return listing(document, shown, width=width)


def _as_rows(document: Document, *, query: Query) -> CsvRows:
    return [row(document, relation) for relation in query.find(document)]


def _as_json(document: Document, *, query: Query) -> str:
    return "".join(json_line(document, record(document, relation)) for relation in query.find(document))
