"""`rhetora teach`."""

from pathlib import Path
from typing import Annotated

import typer

from rhetora.cli.options import Encoding, Force, From, IdColumn, TextColumn
from rhetora.core.files import require_new


def teach(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT", help="Raw or annotated files and folders.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A new .jsonl or .jsonl.gz file.")
    ],
    model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="A neural model's name or folder.")
    ] = "accurate",
    soft: Annotated[bool, typer.Option(help="Add the model's probabilities as soft targets.")] = True,
    device: Annotated[
        str | None, typer.Option(help="cpu, cuda, … By default, a GPU if there is one.")
    ] = None,
    from_format: From = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    force: Force = False,
) -> None:
    """Add missing layers and a model's probabilities to documents, for rhetora train to learn from."""
    from rich.console import Console
    from rich.progress import track

    from rhetora.formats import ReadOptions, write_many
    from rhetora.formats.inputs import Inputs
    from rhetora.store.catalogue import find_model
    from rhetora.training import teaching
    from rhetora.training.model import Model

    require_new(output, force)
    teacher = Model.load(find_model(model)).place(device)
    options = ReadOptions(format=from_format, encoding=encoding, text_column=text_column, id_column=id_column)
    lessons = teaching.teach(teacher, Inputs(inputs, options).documents(), soft=soft)
    console = Console(stderr=True)
    write_many(track(lessons, "Labelling", console=console, disable=not console.is_terminal), output, "json")
