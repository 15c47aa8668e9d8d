"""`rhetora features`."""

from functools import partial
from typing import Annotated, Literal

import typer

from rhetora.cli.listings import JSON_LINES, chosen_format, csv_form, json_lines
from rhetora.cli.options import Corpus, corpus_command
from rhetora.core.document import Document
from rhetora.uses.features import COLUMNS, Level


@corpus_command()
def features(
    corpus: Corpus,
    per: Annotated[Level, typer.Option("--per", help="What each row describes.")] = "document",
    to: Annotated[Literal["csv", "json"] | None, typer.Option("--to", help="CSV, or JSON lines.")] = None,
) -> None:
    """Tabulate relation counts and rates, depth, nuclearity and connective density."""
    if chosen_format(corpus.job, to, ["csv", "json"]) == "json":
        corpus.write(partial(_as_json, per=per), JSON_LINES)
    else:
        corpus.write(partial(Document.features, per=per), csv_form(COLUMNS[per]))


def _as_json(document: Document, *, per: Level) -> str:
    return json_lines(document.features(per=per))
