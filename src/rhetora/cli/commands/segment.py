"""`rhetora segment`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rhetora.cli.listings import TEXT
from rhetora.cli.options import Corpus, corpus_command
from rhetora.cli.rendering import output_name, rendering
from rhetora.core.document import Document
from rhetora.text.typeset import one_line

if TYPE_CHECKING:
    from rhetora.parser import Parser


@corpus_command(without=["senses"])
def segment(
    corpus: Corpus,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help="text, or a format such as json, rs3, tok or conllu."),
    ] = None,
) -> None:
    """Cut each document into elementary discourse units: one a line, with a blank line between documents."""
    corpus.job.options = replace(corpus.job.options, for_parsing=True)
    if (to or Path(output_name(corpus.job)).suffix[1:] or "text").lower() in ("text", "txt"):
        corpus.write(_lines, TEXT, prepare=_segmented)
    else:
        corpus.write(*rendering(corpus.job, to, default="json"), prepare=_segmented)


def _segmented(parser: Parser, document: Document) -> Document:
    """A chosen model cuts the text again, where the EDUs of a stored analysis leave it nothing to do."""
    if parser.model and document.edus:
        document = replace(
            document, edus=[], tree=None, sentences=[] if document.model else document.sentences
        )
    return parser.segment(document)


def _lines(document: Document) -> str:
    """Each EDU and, after a tab, its page, row or times if the source has any."""
    lines = []
    for edu in document.edus:
        place = str(document.place(edu.start, edu.end))
        lines.append(f"{one_line(edu.text)}\t{place}\n" if place else f"{one_line(edu.text)}\n")
    return "".join(lines)
