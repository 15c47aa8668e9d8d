"""`rhetora summarize`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from rhetora.cli.listings import JSON_LINES, TEXT, chosen_format
from rhetora.cli.options import Corpus, corpus_command
from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.corpus.runner import Job
from rhetora.formats import by_extension
from rhetora.formats.json_writer import to_line
from rhetora.text.typeset import one_line
from rhetora.uses import summary as summaries


@corpus_command(without=["senses"])
def summarize(
    corpus: Corpus,
    words: Annotated[
        int | None, typer.Option("--words", metavar="N", help="At most this many words.")
    ] = None,
    ratio: Annotated[
        float | None,
        typer.Option("--ratio", metavar="R", help="At most this share of the words, from 0 to 1."),
    ] = None,
    to: Annotated[
        Literal["text", "json"] | None,
        typer.Option("--to", help="JSON has where each line came from, and every unit's salience."),
    ] = None,
) -> None:
    """Extract the sentences that say most about each document, with those that they need."""
    if words is None and ratio is None:
        raise InputError("give the summary's length with --words N or --ratio R")
    summaries.check_budget(words, ratio)
    if chosen_format(corpus.job, to, ["text", "json"]) == "json":
        corpus.write(partial(_as_json, words=words, ratio=ratio), JSON_LINES)
    else:
        corpus.write(partial(_as_text, words=words, ratio=ratio, named=_needs_names(corpus.job)), TEXT)


def _needs_names(job: Job) -> bool:
    """Whether the summaries of a corpus share one output."""
    first, *others = job.inputs
    return not job.to_folder and (bool(others) or _is_corpus(first))


def _is_corpus(name: str) -> bool:
    """Whether an input is a folder, a glob, JSON lines or a table."""
    if name == "-":
        return False
    path, format = Path(name), by_extension(name)
    is_table = format is not None and format.many and not format.annotated
    return path.is_dir() or not path.exists() or is_table or bool({".jsonl", ".ndjson"} & set(path.suffixes))


def _summary(document: Document, words: int | None, ratio: float | None) -> summaries.Summary:
    summary = summaries.summarize(document, words=words, ratio=ratio)
    if document.edus and not summary:
        warn("the summary is empty: no sentence fits in that length")
    return summary


def _as_text(document: Document, *, words: int | None, ratio: float | None, named: bool) -> str:
    name = f"==> {one_line(str(document.id))} <==\n" if named else ""
    summary = _summary(document, words, ratio)
    return f"{name}{summary}\n" if summary else name


def _as_json(document: Document, *, words: int | None, ratio: float | None) -> str:
    return to_line(_summary(document, words, ratio).to_dict())
