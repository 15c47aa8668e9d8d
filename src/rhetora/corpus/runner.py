"""The one runner behind every command: inputs, through a task on workers, to an output."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.corpus.journal import Journal
from rhetora.corpus.pools import usable_cores
from rhetora.corpus.run import Run, Tally
from rhetora.corpus.sinks import FileSink, FolderSink, Form, StreamSink, Total, TotalSink
from rhetora.corpus.tasks import EachDocument, WholeBatch
from rhetora.corpus.workers import BATCH_SIZE, check_jobs
from rhetora.formats.inputs import Inputs
from rhetora.formats.source import ReadOptions
from rhetora.uses.csv_rows import CsvLayout, CsvRows

JOURNAL = ".rhetora-partial"

LONG_DOCUMENT = 20_000
"""The size from which a lone document is worth several threads."""


@dataclass(kw_only=True)
class Job:
    """Where documents come from, where results go and what runs the work.

    `output` is a file, a folder (it exists, or ends in a slash), or None for standard output.
    `jobs=None` takes every usable core unless the input fills only a few batches of `batch_size` bytes.
    `options.strict` also refuses what a writer would lose. Only `force` lets a run replace an existing file.
    `settings` holds all else that decides the results: a run with other settings is not resumed.
    """

    inputs: Sequence[str]
    options: ReadOptions = field(default_factory=ReadOptions)
    output: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    resume: bool = False
    force: bool = False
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

    def write(self, make_task: Callable[[int], Callable[[Document], Any]], form: Form) -> Tally:
        """Write what a task gives for each document. `make_task` is told how many threads it may use."""
        path = Path(self.output) if self.output else None
        if path and self.to_folder and path.is_file():
            raise InputError(f"{path}: is a file, not a folder")
        run = self._run(form.extension, json_lines=form.json_lines and not self.to_folder)
        if not form.many and not self.to_folder and len(run.first_items(wait=True)) > 1:
            raise InputError(f"a {form.extension} file holds one document: write several with -o FOLDER/")
        layout = CsvLayout(form.columns, run.inputs.fields()) if form.columns else None
        task = make_task(self._threads(run))
        if layout:
            task, form = partial(_as_csv, task, layout), replace(form, header=layout.header())
            run.settings["columns"] = form.header
        work = EachDocument(task, self.options.strict, not self.options.for_parsing)
        if path is None:
            sys.stdout.flush()
            return run.stream(work, StreamSink(sys.stdout.buffer, form), progress=not sys.stdout.isatty())
        if self.to_stream:
            with path.open("ab") as stream:
                return run.stream(work, StreamSink(stream, form), progress=not stream.isatty())
        if self.to_folder:
            with closing(Journal(path / JOURNAL, str(path))) as journal:
                make_sink = partial(FolderSink, path, form, journal, self.force)
                return run.resumable(work, journal, make_sink, error_log=path / "rhetora-errors.log")
        path = path.resolve() if path.is_symlink() else path
        with closing(Journal(_beside(path), str(path))) as journal:
            log = None if form.json_lines else _error_log(path)
            return run.resumable(
                work, journal, partial(FileSink, path, form, journal, self.force), error_log=log
            )

    def add_up(self, task: Callable[[list[Document]], Any], total: Total) -> Tally:
        """Add what `task` gives for each batch of documents to `total`, and finish it if any succeeded.

        Where batches begin and end varies, so the sum must not depend on it. `total` writes the output.
        """
        if self.output is None:
            raise InputError("name the output with -o")
        path = Path(self.output).resolve()
        run = self._run()
        with closing(Journal(_beside(path), self.output)) as journal:
            make_sink = partial(TotalSink, total, journal)
            return run.resumable(WholeBatch(task), journal, make_sink, error_log=_error_log(path))

    def _run(self, extension: str = "", *, json_lines: bool = False) -> Run:
        inputs = Inputs(self.inputs, self.options, is_output=partial(self._is_output, extension))
        return Run(self, inputs, json_lines=json_lines)

    def _threads(self, run: Run) -> int:
        if self.scheduler is not None or self.jobs == 1:
            return 1
        first = run.first_items()
        return (self.jobs or usable_cores()) if len(first) == 1 and first[0].size >= LONG_DOCUMENT else 1

    def _is_output(self, extension: str, path: Path) -> bool:
        """Whether a file is this job's output, or lies in its output folder with the output's extension."""
        try:
            if self.output is None:
                return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
            return path.samefile(self.output) or (
                path.name.endswith(extension) and path.parent.samefile(self.output)
            )
        except OSError, ValueError:
            return False


def _as_csv(task: Callable[[Document], CsvRows], layout: CsvLayout, document: Document) -> str:
    return layout.rows(task(document), document)


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}{JOURNAL}")


def _error_log(path: Path) -> Path:
    return path.with_name(f"{path.name}.errors.log")
