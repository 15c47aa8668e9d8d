"""The options that commands share, and the decorator that gives a command all of them.

@corpus_command()
def count(corpus: Corpus, plus: int = 0) -> None:
    corpus.write(partial(count_edus, plus=plus), Form(extension=".txt"))
"""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rhetora import __version__
from rhetora.core.document import Document
from rhetora.corpus.run import Tally
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import Form, Rendered, Total
from rhetora.corpus.workers import BATCH_SIZE
from rhetora.formats.source import ReadOptions
from rhetora.store.catalogue import DEFAULT_MODELS

if TYPE_CHECKING:
    from rhetora.parser import Parser

_READING, _MODEL, _RUNNING = "Reading", "Model", "Running"

InputNames = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT", help="Files, folders, quoted globs, JSON lines, or - for standard input."
    ),
]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="The format of the inputs, where their names do not tell."),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="Such as cp1254 or euc-kr. By default it is detected.",
        rich_help_panel=_READING,
    ),
]
TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column",
        metavar="NAME",
        help="The column or JSON field with the text.",
        rich_help_panel=_READING,
    ),
]
IdColumn = Annotated[
    str | None,
    typer.Option(
        "--id-column", metavar="NAME", help="The column or JSON field with the id.", rich_help_panel=_READING
    ),
]
Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="PATH", help="A file, or FOLDER/ for a file per document."),
]
Lang = Annotated[
    str,
    typer.Option(
        "--lang",
        metavar="CODE",
        help=f"auto, or one of {', '.join(sorted(DEFAULT_MODELS))}.",
        rich_help_panel=_MODEL,
    ),
]
ModelName = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME|DIR", help="accurate, multi, or a model's folder.", rich_help_panel=_MODEL
    ),
]
SensesFolder = Annotated[
    str | None,
    typer.Option(
        "--senses",
        metavar="DIR",
        help="A classifier from rhetora vectors train, for implicit senses.",
        rich_help_panel=_MODEL,
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        "-j",
        metavar="N",
        help="The cores to use. By default all, unless the input is small.",
        rich_help_panel=_RUNNING,
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]
Resume = Annotated[
    bool, typer.Option("--resume", help="Finish an interrupted run to -o.", rich_help_panel=_RUNNING)
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster.", rich_help_panel=_RUNNING),
]

MODEL_OPTIONS = ("lang", "model", "senses")

_SHARED: dict[str, tuple[Any, Any]] = {
    "inputs": (InputNames, inspect.Parameter.empty),
    "from_format": (From, None),
    "encoding": (Encoding, None),
    "text_column": (TextColumn, None),
    "id_column": (IdColumn, None),
    "output": (Output, None),
    "force": (Force, False),
    "lang": (Lang, "auto"),
    "model": (ModelName, None),
    "senses": (SensesFolder, None),
    "jobs": (Jobs, None),
    "resume": (Resume, False),
    "scheduler": (Scheduler, None),
}

Prepare = Callable[["Parser", Document], Document]


def with_tree(parser: Parser, document: Document) -> Document:
    return parser.with_tree(document)


def with_bare_tree(parser: Parser, document: Document) -> Document:
    """For a task that reads no PDTB-style relation."""
    return parser.with_tree(document, relations=False)


@dataclass
class Corpus:
    """What the shared options ask for. `write` and `add_up` exit with status 1 if any document failed."""

    job: Job
    lang: str = "auto"
    model: str | None = None
    senses: str | None = None

    def parser(self, threads: int = 1) -> Parser:
        from rhetora.parser import Parser
        from rhetora.store.catalogue import find_model

        model, senses = self.model, self.senses
        if self.job.scheduler:  # its workers have another working directory
            if model and Path(model).is_dir():
                model = str(find_model(model).absolute())
            senses = senses and str(Path(senses).absolute())
        return Parser(model, lang=self.lang, threads=threads, senses=senses)

    def write(
        self, task: Callable[[Document], Any], form: Form, *, prepare: Prepare | None = with_tree
    ) -> None:
        """Write `task(prepare(parser, document))` for each document. Both run in workers, and are pickled."""
        job = self.job
        if prepare is None:
            _conclude(job.write(lambda threads: task, form))
            return
        if not job.to_stream:
            job = replace(job, settings={**job.settings, "model": self.parser().fingerprint})
        _conclude(job.write(lambda threads: _Prepared(task, prepare, self.parser(threads)), form))

    def add_up(
        self,
        task: Callable[[list[Document]], Any],
        total: Total,
        *,
        fingerprint: str,
        batch_size: int = BATCH_SIZE,
    ) -> None:
        """See `Job.add_up`. `fingerprint` changes whenever the task's results would."""
        job = replace(self.job, settings={**self.job.settings, "model": fingerprint}, batch_size=batch_size)
        _conclude(job.add_up(task, total))


def corpus_command(*, without: Collection[str] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Replace a command's first parameter, a `Corpus`, with the shared options less those in `without`.

    A command that declares one of them itself, such as `output`, gets its value as well.
    """

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        _, *own = inspect.signature(function, eval_str=True).parameters.values()
        own_names = [parameter.name for parameter in own]
        shared = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
            for name, (annotation, default) in _SHARED.items()
            if name not in without and name not in own_names
        ]

        @wraps(function)
        def command(**values: Any) -> None:
            function(_corpus(function.__name__, values), **{name: values[name] for name in own_names})

        parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own] + shared
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return decorate


def _corpus(command: str, values: dict[str, Any]) -> Corpus:
    settings = {"command": command, "version of Rhetora": __version__}
    for name, value in values.items():
        if name not in _SHARED or name == "lang":
            settings[f"--{name.strip('_').replace('_', '-')}"] = ascii(value)
    job = Job(
        inputs=values["inputs"],
        options=ReadOptions(
            format=values.get("from_format"),
            encoding=values.get("encoding"),
            text_column=values.get("text_column"),
            id_column=values.get("id_column"),
            strict=values.get("strict", False),
        ),
        output=None if values.get("output") is None else str(values["output"]),
        jobs=values.get("jobs"),
        scheduler=values.get("scheduler"),
        resume=values.get("resume", False),
        force=values.get("force", False),
        settings=settings,
    )
    return Corpus(job, **{name: values[name] for name in MODEL_OPTIONS if name in values})


@dataclass
class _Prepared:
    task: Callable[[Document], Rendered]
    prepare: Prepare
    parser: Parser

    def __call__(self, document: Document) -> Rendered:
        return self.task(self.prepare(self.parser, document))


def _conclude(tally: Tally) -> None:
    if tally.failed:
        raise typer.Exit(1)
