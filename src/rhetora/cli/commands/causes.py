"""`rhetora causes`."""

from functools import partial
from typing import Annotated, Any

import typer

from rhetora.cli.listings import JSON_LINES, TEXT, ListingFormat, chosen_format, csv_form, json_lines
from rhetora.cli.options import Corpus, corpus_command
from rhetora.cli.rendering import terminal_width
from rhetora.core.document import Document
from rhetora.core.senses import LIKELY, check_confidence
from rhetora.corpus.tasks import count_hidden
from rhetora.uses.causes import table


@corpus_command()
def causes(
    corpus: Corpus,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            "--kind", metavar="KIND", help="cause, purpose or condition. By default all. May be repeated."
        ),
    ] = None,
    min_confidence: Annotated[
        float, typer.Option("--min-confidence", metavar="P", help="Leave out rows less sure than this.")
    ] = LIKELY,
    to: ListingFormat = None,
) -> None:
    """List each cause with its effect, signal and sentences. A goal or a condition counts as a cause."""
    from rhetora.parser import Parser

    kinds = table.chosen_kinds(kind)
    check_confidence(min_confidence)
    format = chosen_format(corpus.job, to, ["table", "csv", "json"])
    form = {"table": TEXT, "csv": csv_form(table.COLUMNS), "json": JSON_LINES}[format]
    width = terminal_width(corpus.job)
    task = partial(_listed, kinds=kinds, min_confidence=min_confidence, format=format, width=width)
    corpus.write(task, form, prepare=Parser.with_either_layer)


def _listed(
    document: Document, *, kinds: list[str], min_confidence: float, format: str, width: int | None
) -> Any:
    found = document.causes(kind=kinds, min_confidence=min_confidence)
    count_hidden(found.hidden)
    if format == "csv":
        return [table.row(cause) for cause in found]
    if format == "json":
        return json_lines(found)
    return table.listing(found, width=width)
