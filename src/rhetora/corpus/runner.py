"""The one runner behind every command: inputs, through a task on workers, to an output."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.corpus.inputs import Inputs
from rhetora.corpus.journal import Journal
from rhetora.corpus.pools import usable_cores
from rhetora.corpus.reading import Reader
from rhetora.corpus.run import Run, Tally
from rhetora.corpus.sinks import FileSink, FolderSink, Form, Refusal, Rendered, StreamSink, Total, TotalSink
from rhetora.corpus.tasks import EachDocument, WholeBatch
from rhetora.corpus.workers import BATCH_SIZE, check_jobs

JOURNAL = ".rhetora-partial"

LONG_DOCUMENT = 20_000
"""The size from which a lone document is worth several threads."""


@dataclass(kw_only=True)
class Job:
    """Where documents come from, where results go and what runs the work.

    `output` is a file, a folder (it exists, or ends in a slash), or None for standard output.
    `jobs=None` takes every usable core unless the input fills only a few batches of `batch_size` bytes.
    `strict` and `for_parsing` are as in `formats.read_many`; `strict` also refuses what a writer would lose.
    `settings` holds all else that decides the results: a run with other settings is not resumed.
    """

    inputs: Sequence[str]
    format: str | None = None
    output: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    resume: bool = False
    strict: bool = False
    for_parsing: bool = False
    batch_size: int = BATCH_SIZE
    settings: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_jobs(self.jobs)
        if self.output == "":
            raise InputError("the output has an empty name")
        if self.output == "-":
            self.output = None
        if self.resume and self.to_stream:
            raise InputError("--resume needs a file or folder to resume: give it with -o")

    @property
    def to_folder(self) -> bool:
        return self.output is not None and (self.output.endswith(("/", os.sep)) or Path(self.output).is_dir())

    @property
    def to_stream(self) -> bool:
        """Whether the output is standard output, a pipe or a device."""
        if self.output is None or self.output.startswith(("/dev/fd/", "/dev/std")):
            return True
        return Path(self.output).exists() and not (self.to_folder or Path(self.output).is_file())

    def write(self, make_task: Callable[[int], Callable[[Document], Rendered]], form: Form) -> Tally:
        """Write what a task gives for each document. `make_task` is told how many threads it may use."""
        path = Path(self.output) if self.output else None
        if path and self.to_folder:
            if path.is_file():
                raise InputError(f"{path}: is a file, not a folder")
            path.mkdir(parents=True, exist_ok=True)  # so that the inputs can tell it from their own folders
        inputs = self._inputs(path, form.extension)
        run = self._run(inputs, json_lines=form.json_lines and not self.to_folder)
        if not form.many and not self.to_folder and len(run.first_items(wait=True)) > 1:
            raise InputError(f"a {form.extension} file holds one document: write several with -o FOLDER/")
        work = EachDocument(make_task(self._threads(run)), self.strict, report_losses=not self.for_parsing)
        if path is None:
            sys.stdout.flush()
            return run.stream(work, StreamSink(sys.stdout.buffer, form), progress=not sys.stdout.isatty())
        if self.to_stream:
            with path.open("ab") as stream:
                return run.stream(work, StreamSink(stream, form), progress=not stream.isatty())
        guard = partial(self._guard, inputs, run)
        if self.to_folder:
            with closing(Journal(path / JOURNAL, str(path))) as journal:
                make_sink = partial(FolderSink, path, form, journal, guard)
                return run.resumable(work, journal, make_sink, error_log=path / "rhetora-errors.log")
        if inputs.names(path):
            raise InputError(f"{path}: is an input, which is never overwritten")
        path = path.resolve() if path.is_symlink() else path
        with closing(Journal(_beside(path), str(path))) as journal:
            log = None if form.json_lines else _error_log(path)
            return run.resumable(work, journal, partial(FileSink, path, form, journal, guard), error_log=log)

    def add_up(self, task: Callable[[list[Document]], Any], total: Total) -> Tally:
        """Add what `task` gives for each batch of documents to `total`, and finish it if any succeeded.

        Where batches begin and end varies, so the sum must not depend on it. `total` writes the output.
        """
        if self.output is None:
            raise InputError("name the output with -o")
        path = Path(self.output).resolve()
        run = self._run(self._inputs(path))
        with closing(Journal(_beside(path), self.output)) as journal:
            make_sink = partial(TotalSink, total, journal)
            return run.resumable(WholeBatch(task), journal, make_sink, error_log=_error_log(path))

    def _inputs(self, output: Path | None, extension: str = "") -> Inputs:
        reader = Reader(self.format, strict=self.strict, for_parsing=self.for_parsing)
        return Inputs(self.inputs, reader, output=output, extension=extension)

    def _run(self, inputs: Inputs, *, json_lines: bool = False) -> Run:
        names = [name if name == "-" else str(Path(name).absolute()) for name in self.inputs]
        return Run(
            inputs,
            output=self.output or "standard output",
            settings={"input": ascii((names, self.format)), **self.settings},
            jobs=self.jobs,
            scheduler=self.scheduler,
            resume=self.resume,
            json_lines=json_lines,
            batch_size=self.batch_size,
        )

    def _threads(self, run: Run) -> int:
        if self.scheduler is not None or self.jobs == 1:
            return 1
        first = run.first_items()
        return (self.jobs or usable_cores()) if len(first) == 1 and first[0].size >= LONG_DOCUMENT else 1

    def _guard(self, inputs: Inputs, run: Run, path: Path) -> str | None:
        if run.checking:
            message = f"{path}: is the output of another input, model or options; drop --resume to replace it"
            if self.to_folder:
                raise Refusal(message)
            return message
        if inputs.holds(path):
            return f"{path}: lies among the inputs, so it is not overwritten; delete it or write elsewhere"
        return None


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}{JOURNAL}")


def _error_log(path: Path) -> Path:
    return path.with_name(f"{path.name}.errors.log")
