"""A training run, from annotated documents to a folder that `Parser(model=…)` loads."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from rhetora.core.document import Document
from rhetora.core.errors import InputError, ModelError
from rhetora.core.files import StrPath, atomic
from rhetora.neural.config import WEIGHTS, Config
from rhetora.store.catalogue import find_model
from rhetora.training.calibration import calibrate, dev_scores
from rhetora.training.corpus import examples_of, with_units
from rhetora.training.encoder import with_special_subwords
from rhetora.training.export import export_graphs
from rhetora.training.inventory import with_inventory
from rhetora.training.model import Model
from rhetora.training.settings import Settings
from rhetora.training.trainer import Trainer

_RECORD, _CHECKPOINT = "run.json", "checkpoint.safetensors"


def train(
    documents: Sequence[Document],
    output: StrPath,
    settings: Settings | None = None,
    *,
    start: Sequence[StrPath] = (),
    dev: Sequence[Document] = (),
    device: str | None = None,
    export: bool = True,
) -> None:
    """Train a model into the folder `output`. The same call on an unfinished folder resumes it.

    `start` names trained models whose mean weights are the starting point. `dev` documents are scored
    after each epoch, and calibrate the exported model's confidences.
    """
    folder, settings = Path(output), settings or Settings()
    starts = [find_model(model) for model in start]
    documents = with_units(documents)
    if not documents and (settings.epochs or not starts):
        raise InputError("there are no annotated documents to train on")
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    record = _record(documents, settings, starts)
    _check_folder(folder, record)
    if (folder / _CHECKPOINT).exists() or not (folder / "config.json").exists():
        torch.manual_seed(settings.seed)
        model = Model(_configure(documents, settings, starts, folder))
        model.start_from(starts)
        with atomic(folder / _RECORD) as path:
            path.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        _fit(model.place(device), documents, settings, dev, folder / _CHECKPOINT, console)
        model.save(folder)
        (folder / _CHECKPOINT).unlink(missing_ok=True)
    if export:
        export_graphs(Model.load(folder), folder)
        if dev:
            console.print(f"exported: {_line(calibrate(folder, dev))}")


def _configure(
    documents: Sequence[Document], settings: Settings, starts: Sequence[Path], folder: Path
) -> Config:
    name = settings.name or folder.resolve().name
    if starts:
        if not (starts[0] / WEIGHTS).exists():
            raise ModelError(f"{starts[0]}: no {WEIGHTS} to start from; it holds only an exported model")
        config = replace(Config.load(starts[0]), name=name, temperatures={}, calibration={})
    else:
        config = Config(
            name=name,
            encoder=str(Path(settings.encoder).resolve())
            if Path(settings.encoder).is_dir()
            else settings.encoder,
            layers=settings.layers,
            adapter_rank=settings.adapter_rank,
            attention_layers=settings.attention_layers,
            window=settings.window,
            margin=settings.window // 16,
        )
        config = with_special_subwords(config)
    config = with_inventory(config, documents)
    if not config.labels:
        raise InputError("none of the documents has a tree to learn from")
    return config


def _fit(
    model: Model,
    documents: Sequence[Document],
    settings: Settings,
    dev: Sequence[Document],
    checkpoint: Path,
    console: Console,
) -> None:
    def report(epoch: int, loss: float) -> None:
        scores = f", {_line(dev_scores(model, dev))}" if dev else ""
        console.print(f"epoch {epoch}: loss {loss:.3f}{scores}")

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        examples = [
            example
            for document in progress.track(documents, description="Preparing")
            for example in examples_of(document, model.config)
        ]
        Trainer(model, examples, settings, checkpoint).run(progress, report)


def _line(scores: dict[str, float]) -> str:
    return "dev " + ", ".join(f"{name} {value:.1f}" for name, value in scores.items())


def _record(documents: Sequence[Document], settings: Settings, starts: Sequence[Path]) -> dict[str, object]:
    digest = hashlib.sha256()
    for document in documents:
        labels = [node.relation for node in document.tree or ()] + [
            relation.sense for relation in document.relations
        ]
        digest.update(f"{document.text}{labels}".encode(errors="replace"))
    return {**asdict(settings), "start": [path.name for path in starts], "documents": digest.hexdigest()}


def _check_folder(folder: Path, record: dict[str, object]) -> None:
    """A folder has no work in it, or belongs to this very run."""
    if not folder.exists() or (folder.is_dir() and {path.name for path in folder.iterdir()} <= {_RECORD}):
        return
    try:
        earlier = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(
            f"{folder}: already exists and is not a training run; choose another folder"
        ) from error
    if changed := [name for name, value in record.items() if earlier.get(name) != value]:
        raise InputError(f"{folder}: holds a run with other {', '.join(changed)}; choose another folder")
