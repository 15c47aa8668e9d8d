"""A training run, from annotated documents to a folder that `Parser(model=…)` loads."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.core.files import StrPath, atomic
from rhetora.neural.config import Config
from rhetora.store.manifest import MANIFEST
from rhetora.training.calibration import calibrate, dev_scores
from rhetora.training.export import export_graphs, export_skeleton
from rhetora.training.model import Model
from rhetora.training.settings import Schedule, Settings
from rhetora.training.starting import configure, find_starts, languages_of
from rhetora.training.targets.corpus import examples_of, with_units
from rhetora.training.trainer import Trainer

_RECORD, _CHECKPOINT = "run.json", "checkpoint.safetensors"
_FEWEST_TO_HOLD_OUT, _MOST_HELD_OUT = 5, 30  # documents


@dataclass
class TrainingScores:
    """Scores on the dev or held-out documents, of the starting model and of the result, if any."""

    before: dict[str, float] = field(default_factory=dict)
    after: dict[str, float] = field(default_factory=dict)

    @property
    def is_worse(self) -> bool:
        """Whether the scores fell on average."""
        return sum(self.after[name] - self.before[name] for name in self.before.keys() & self.after) < 0

    def to_dict(self) -> dict[str, dict[str, float]]:
        return asdict(self)


def train(
    documents: Sequence[Document],
    output: StrPath,
    settings: Settings | None = None,
    *,
    start: Sequence[StrPath] = (),
    dev: Sequence[Document] = (),
    device: str | None = None,
    export: bool = True,
) -> TrainingScores:
    """Train a model into the folder `output`. The same call on an unfinished folder resumes it.

    `start` names trained models whose mean weights are the starting point; by default it is the shipped
    model for the documents' language. `dev` documents are scored after each epoch, and calibrate the
    exported model's confidences. Without them, a run that continues from a model holds some documents out.
    Raises `InputError` for unfit documents or a folder in use, and `ModelError` for an unfit model.
    """
    folder, settings = Path(output), settings or Settings()
    documents = with_units(documents)
    if not documents and not (start and settings.epochs == 0):
        raise InputError("there are no annotated documents to train on")
    languages = languages_of(documents, settings)
    starts = find_starts(start, languages, settings)
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    record = _record(documents, settings, starts)
    _check_folder(folder, record)
    config = configure(documents, languages, settings, starts, settings.name or folder.resolve().name)
    scored, scores = dev, TrainingScores()
    if starts and not dev:
        documents, scored = _hold_out(documents, settings)
    if starts and scored:
        scores.before = dev_scores(Model.load(starts[0]).place(device), scored)
        kind = "dev" if dev else "held-out"
        console.print(f"before, on {len(scored)} {kind} documents: {_line(scores.before)}")
    if (folder / _CHECKPOINT).exists() or not (folder / MANIFEST).exists():
        torch.manual_seed(settings.seed)
        model = Model(config, *starts[:1])
        model.start_from(starts)
        with atomic(folder / _RECORD) as path:
            path.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        relabels = any(not set(Config.load(each).labels) <= set(config.labels) for each in starts)
        edus = sum(len(document.edus) for document in documents)
        schedule = Schedule.choose(settings, edus, continues=bool(starts), relabels=relabels)
        _fit(model.place(device), documents, settings, schedule, dev, folder / _CHECKPOINT, console)
        model.save(folder, in_bytes=export and bool(config.adapter_rank))
        (folder / _CHECKPOINT).unlink(missing_ok=True)
    if export:
        export_graphs(Model.load(folder), folder)
        export_skeleton(folder)
    if scored:
        scores.after = (
            calibrate(folder, scored) if export else dev_scores(Model.load(folder).place(device), scored)
        )
        console.print(f"after: {_line(scores.after)}")
    if scores.is_worse:
        warn(f"{folder} scores worse than the model that it started from; keep that, or correct more text")
    return scores


def _hold_out(documents: Sequence[Document], settings: Settings) -> tuple[list[Document], list[Document]]:
    """The documents to train on, and those to score."""
    count = min(round(settings.hold_out * len(documents)), _MOST_HELD_OUT)
    if len(documents) < _FEWEST_TO_HOLD_OUT:
        count = 0
    chosen = set(random.Random(settings.seed).sample(range(len(documents)), count))
    kept = [each for at, each in enumerate(documents) if at not in chosen]
    return kept, [documents[at] for at in sorted(chosen)]


def _fit(
    model: Model,
    documents: Sequence[Document],
    settings: Settings,
    schedule: Schedule,
    dev: Sequence[Document],
    checkpoint: Path,
    console: Console,
) -> None:
    def report(epoch: int, loss: float) -> None:
        scores = f", dev {_line(dev_scores(model, dev))}" if dev else ""
        console.print(f"epoch {epoch} of {schedule.epochs}: loss {loss:.3f}{scores}")

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        examples = [
            example
            for document in progress.track(documents, description="Preparing")
            for example in examples_of(document, model.config)
        ]
        Trainer(model, examples, settings, schedule, checkpoint).run(progress, report)


def _line(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.1f}" for name, value in scores.items())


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
