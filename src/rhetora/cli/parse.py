"""`rhetora parse`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from rhetora.cli.options import Corpus, corpus_command, without_bare_connectives
from rhetora.cli.rendering import WRITTEN, rendering
from rhetora.document import Document, Relations
from rhetora.formats.rels_connectives import lacks_connectives, with_connectives

if TYPE_CHECKING:
    from rhetora.parser import Parser

app = typer.Typer()


@app.command()
@corpus_command()
def parse(
    corpus: Corpus,
    to: Annotated[str | None, typer.Option("--to", metavar="FORMAT", help=f"One of {WRITTEN}.")] = None,
) -> None:
    """Find the discourse units, the RST tree and the PDTB-style relations of each document.

    Units, sentences and tokens that an input gives are kept. Without --to, a file's extension picks the format, a folder gets JSON, and standard output a drawn tree.
    """  # noqa: E501
    corpus.job.for_parsing = True
    task, form = rendering(corpus.job, to, default="json" if corpus.job.to_folder else "tree")
    corpus.write(task, form, prepare=_parse)


def _parse(parser: "Parser", document: Document) -> Document:
    if lacks_connectives(document):
        document = with_connectives(
            document, parser.parse(replace(document, relations=Relations())).relations
        )
    return parser.parse(without_bare_connectives(document))
