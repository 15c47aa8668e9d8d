"""The gold and the predicted side of `evaluate` and `compare`: their options, and reading them."""

from typing import Annotated, Unpack

import typer

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.formats import ReadKeywords
from rhetora.formats.corpus import is_annotated, read_annotated
from rhetora.formats.gum import is_gum

SplitName = Annotated[str | None, typer.Option("--split", metavar="NAME", help="train, dev, test or all.")]
GoldFormat = Annotated[
    str | None, typer.Option("--from", metavar="FORMAT", help="The format of GOLD, where names do not tell.")
]
PredictedFormat = Annotated[
    str | None, typer.Option("--predicted-from", metavar="FORMAT", help="The same for the predictions.")
]
PredictedEncoding = Annotated[
    str | None,
    typer.Option(
        "--predicted-encoding",
        metavar="NAME",
        help="--encoding and the columns are GOLD's alone.",
        rich_help_panel="Reading",
    ),
]


def read_side(
    path: str, format: str | None, split: str | None = None, **options: Unpack[ReadKeywords]
) -> list[Document]:
    """The gold or the predicted documents. Raises `InputError` if none is annotated."""
    if split is None and format is None and is_gum(path):
        raise InputError(f"{path}: this is the GUM corpus; choose train, dev, test or all with --split")
    documents = list(read_annotated(path, split, format=format, require_split=True, **options))
    if not any(map(is_annotated, documents)):
        raise InputError(f"{path}: no document here has EDUs, sentences or relations to score")
    return documents
