"""`rhetora train`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rhetora.cli.options import Encoding, IdColumn, TextColumn
from rhetora.core.errors import InputError
from rhetora.formats import ReadKeywords

_SHAPE = "A new model, in place of continuing from one"
_SCHEDULE = "Schedule (another scheme's labels get larger steps than these)"


def _option(panel: str, help: str) -> Any:
    return typer.Option(help=help, rich_help_panel=panel)


def train(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="INPUT", help="A GUM folder (its train split), or annotated files and folders."
        ),
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Held-out documents, or a GUM folder, to score and calibrate on."),
    ] = None,
    start: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|DIR",
            help="What to continue from, if not the shipped model. Several are averaged.",
        ),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="CODE", help="The documents' language. th trains the Thai paper's engine instead."
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="What parses call the model. By default, its folder.")
    ] = None,
    device: Annotated[
        str | None, typer.Option(help="cpu, cuda, … By default, a GPU if there is one.")
    ] = None,
    export: Annotated[bool, typer.Option(help="Export to ONNX at the end. An early stage need not.")] = True,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    encoder: Annotated[
        str | None, _option(_SHAPE, "A Hugging Face name or folder (intfloat/e5-small-v2).")
    ] = None,
    layers: Annotated[int | None, _option(_SHAPE, "Keep only the encoder's first layers.")] = None,
    adapter_rank: Annotated[
        int | None, _option(_SHAPE, "Freeze the encoder and train low-rank adapters.")
    ] = None,
    attention_layers: Annotated[int | None, _option(_SHAPE, "Transformer layers over the EDUs (2).")] = None,
    window: Annotated[int | None, _option(_SHAPE, "Subwords that the encoder reads at once (128).")] = None,
    epochs: Annotated[
        int | None,
        _option(_SCHEDULE, "Passes over the data (more for less text). 0 only averages and exports."),
    ] = None,
    batch: Annotated[int | None, _option(_SCHEDULE, "Documents a step (4).")] = None,
    encoder_rate: Annotated[
        float | None, _option(_SCHEDULE, "Peak learning rate of the encoder (8e-5).")
    ] = None,
    head_rate: Annotated[float | None, _option(_SCHEDULE, "Peak learning rate of the heads (3e-4).")] = None,
    dropout: Annotated[
        float | None, _option(_SCHEDULE, "In the heads, and a cap on the encoder's (0.25).")
    ] = None,
    variants: Annotated[
        float | None,
        _option(_SCHEDULE, "Share of documents seen with a habit of typing, such as no capitals (0.15)."),
    ] = None,
    tagging_weight: Annotated[
        float | None, _option(_SCHEDULE, "How much errors in EDU starts and connectives count (5).")
    ] = None,
    freeze_embeddings: Annotated[
        bool | None, _option(_SCHEDULE, "Leave the subwords' embeddings as they are.")
    ] = None,
    hold_out: Annotated[
        float | None,
        _option(_SCHEDULE, "Share of documents only scored, when continuing without --dev (0.15)."),
    ] = None,
    seed: Annotated[int | None, _option(_SCHEDULE, "(0)")] = None,
) -> None:
    """Teach a model your documents, for --model DIR to load. Run the same command again to resume."""
    reading = ReadKeywords(encoding=encoding, text_column=text_column, id_column=id_column)
    general = {"output", "inputs", "dev", "start", "lang", "name", "device", "export", *reading}
    chosen = {key: value for key, value in context.params.items() if key not in general and value is not None}
    if lang == "th":
        from rhetora.thai.training import train_from_paths

        if chosen or dev or start or device or name or not inputs:
            raise InputError("training for Thai takes inputs, -o and the options for reading, and no others")
        train_from_paths(inputs, output, **reading)
        return

    from rhetora.formats.corpus import read_annotated, without_uncorrected
    from rhetora.training.run import train as run
    from rhetora.training.settings import Settings
    from rhetora.training.targets.soft_targets import KEY

    settings = Settings(name=name, language=lang, **chosen)
    documents = without_uncorrected(read_annotated(inputs or [], split="train", **reading), taught_key=KEY)
    held_out = without_uncorrected(read_annotated(dev, split="dev", **reading)) if dev else []
    run(documents, output, settings, start=start or (), dev=held_out, device=device, export=export)
