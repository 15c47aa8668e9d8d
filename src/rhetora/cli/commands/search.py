"""`rhetora search`."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rhetora.cli.listings import JSON_LINES, TEXT, chosen_format, csv_form, json_lines
from rhetora.cli.options import Corpus, corpus_command, with_bare_tree
from rhetora.cli.rendering import terminal_width
from rhetora.core.document import Document
from rhetora.core.errors import InputError, on_warning
from rhetora.corpus.sinks import OWN_NAME
from rhetora.formats.inputs import Inputs
from rhetora.formats.items import Item
from rhetora.uses.search import matches
from rhetora.uses.search.query import TreeQuery


def _repeatable(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} May be repeated.")


@corpus_command(without=["senses"])
def search(
    corpus: Corpus,
    relation: Annotated[
        list[str] | None,
        _repeatable(
            "--relation", "R", "A label or part of one: adversative-concession, adversative, concession."
        ),
    ] = None,
    nuclearity: Annotated[
        str | None,
        typer.Option(
            "--nuclearity", metavar="N", help="NS, SN, NN, satellite, or nucleus for the satellites' nuclei."
        ),
    ] = None,
    words: Annotated[
        list[str] | None, _repeatable("--words", "TEXT", "A word or phrase in the node; * is any letters.")
    ] = None,
    within: Annotated[
        list[str] | None, _repeatable("--within", "R", "The relation of some node above.")
    ] = None,
    min_confidence: Annotated[
        float, typer.Option("--min-confidence", metavar="P", help="Leave out nodes less sure than this.")
    ] = 0.0,
    to: Annotated[
        Literal["table", "csv", "json", "svg"] | None,
        typer.Option("--to", help="A concordance, CSV, JSON lines, or in -o FOLDER/ a figure of each match."),
    ] = None,
) -> None:
    """Find the nodes of RST trees. Concessions in conditions: --relation concession --within condition."""
    job, query = corpus.job, TreeQuery(relation, nuclearity, words, within, min_confidence)
    format = chosen_format(job, to, ["table", "csv", "json"])
    if format == "svg" and not job.to_folder:
        raise InputError("each match gets a figure of its own: write them with -o FOLDER/")
    form = {"csv": csv_form(matches.COLUMNS), "json": JSON_LINES}.get(format, TEXT)
    checked = _check_names(query, corpus)
    task = partial(
        _found, query=query, checked=checked, format=format, width=terminal_width(job), folder=job.output
    )
    corpus.write(task, form, prepare=with_bare_tree)


def _check_names(query: TreeQuery, corpus: Corpus) -> bool:
    """Refuse an unknown relation once, before anything is written. Gives False where that cannot be told yet.

    A name that is not GUM's is looked for in the stored trees.
    """
    check, job = query.name_check(), corpus.job
    if not check.unseen:
        return True
    if corpus.model or any(name == "-" or Path(name).is_fifo() for name in job.inputs):
        return False
    with on_warning(lambda warning: None):  # they come again in their turn, and so do errors
        for item in Inputs(job.inputs, job.options):
            document = None
            with suppress(InputError):
                document = item.load() if isinstance(item, Item) else None
            if document:
                check.see(document)
            if not check.unseen:
                break
    check.refuse()
    return True


def _found(
    document: Document, *, query: TreeQuery, checked: bool, format: str, width: int | None, folder: str | None
) -> Any:
    if not checked:
        query.name_check().see_alone(document)
    found = query.find(document)
    if format == "csv":
        return [matches.row(match) for match in found]
    if format == "json":
        return json_lines(found)
    listing = matches.listing(found, width=width)
    if format == "table":
        return listing
    from rhetora.views.figure import render

    names = (f"{OWN_NAME}.{match.edus[0] + 1}-{match.edus[1]}.svg" for match in found)
    return listing, {Path(str(folder), name): render(match) for name, match in zip(names, found, strict=True)}
