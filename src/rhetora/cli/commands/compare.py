"""`rhetora compare`."""

from pathlib import Path
from typing import Annotated

import typer

from rhetora import formats
from rhetora.cli.options import Encoding, Force, IdColumn, TextColumn
from rhetora.cli.sides import GoldFormat, PredictedEncoding, PredictedFormat, SplitName, read_side
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import atomic, require_new
from rhetora.corpus.progress import say
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import safe_name
from rhetora.evaluation.pairing import pair_documents
from rhetora.formats.ids import document_name
from rhetora.views import html


def compare(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="An annotated file or folder.")],
    predicted: Annotated[
        str, typer.Argument(metavar="PREDICTED", help="Another analysis of the same texts.")
    ],
    output: Annotated[
        str,
        typer.Option("--output", "-o", metavar="PATH", help="PAGE.html, or FOLDER/ for a page per document."),
    ],
    id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Compare only the document with this id.")
    ] = None,
    split: SplitName = None,
    gold_format: GoldFormat = None,
    predicted_format: PredictedFormat = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    predicted_encoding: PredictedEncoding = None,
    force: Force = False,
) -> None:
    """Write a page that shows both analyses of a text and marks where they differ.

    Documents are paired by id. Their EDUs may differ, and one text may be tokenised.
    """
    job = Job(inputs=[gold, predicted], output=output)
    if not job.to_folder and formats.by_extension(output) is not formats.FORMATS["html"]:
        raise InputError(f"{output}: name a file that ends in .html, or a folder that ends in /")
    wanted_side = read_side(
        gold, gold_format, split, encoding=encoding, text_column=text_column, id_column=id_column
    )
    found_side = read_side(predicted, predicted_format, encoding=predicted_encoding)
    pairs = pair_documents(_chosen(wanted_side, id, gold), _chosen(found_side, id, predicted))
    if len(pairs) > 1 and not job.to_folder:
        raise InputError(f"{gold}: holds {len(pairs):,} documents: pick one with --id, or use -o FOLDER/")
    names = _file_names([wanted for wanted, _ in pairs]) if job.to_folder else [""]
    for name in names:
        require_new(Path(output, name), force)
    failed = False
    for name, (wanted, found) in zip(names, pairs, strict=True):
        try:
            page = html.render(found, gold=wanted)
        except InputError as error:
            say(f"{gold} and {predicted}: {error}")
            failed = True
        else:
            with atomic(Path(output, name)) as scratch:
                scratch.write_bytes(page.encode())
    raise typer.Exit(int(failed))


def _chosen(documents: list[Document], id: str | None, path: str) -> list[Document]:
    if id is not None and len(documents) > 1:
        documents = [document for document in documents if str(document.id) == id]
        if not documents:
            raise InputError(f"{path}: holds no document with the id {id!r}")
    return documents


def _file_names(documents: list[Document]) -> list[str]:
    """Each document's id, with its position in front if any two would share a file."""
    names = [safe_name(document_name(document)) for document in documents]
    if len({name.casefold() for name in names}) < len(names):
        names = [f"{number}-{name}" for number, name in enumerate(names, 1)]
    return [f"{name}.html" for name in names]
