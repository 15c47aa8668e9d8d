"""What a worker does with a batch: read each document, run the task, and note errors and warnings."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple

from rhetora.core.document import Document
from rhetora.core.errors import (
    InputError,
    ModelError,
    RhetoraError,
    RhetoraWarning,
    lack_of_memory,
    on_warning,
)
from rhetora.corpus.sinks import Rendered, encode
from rhetora.formats import LayerWarning
from rhetora.formats.items import Item

_hidden: ContextVar[int] = ContextVar("hidden", default=0)


def count_hidden(rows: int) -> None:
    """For a task to report the rows that it left out of its document as too unsure. The run adds them up."""
    _hidden.set(_hidden.get() + rows)


class Outcome(NamedTuple):
    """What became of one document. A result for a whole batch comes with one of its documents.

    `losses` are the warnings that hold for a format rather than a document, and are worth giving once.
    """

    id: str | int
    result: Any = None
    error: str | None = None
    warnings: tuple[str, ...] = ()
    losses: tuple[str, ...] = ()
    hidden: int = 0


@dataclass
class EachDocument:
    """Runs `task` on each document. With `strict`, a warning fails the document.

    `report_losses` is off where the user chose the format for a new analysis, and nothing given is at stake.
    """

    task: Callable[[Document], Rendered]
    strict: bool = False
    report_losses: bool = True

    def __call__(self, batch: list[Item]) -> list[Outcome]:
        outcomes = [_attempt(item, self._encoded, self.strict) for item in batch]
        return outcomes if self.report_losses else [outcome._replace(losses=()) for outcome in outcomes]

    def _encoded(self, document: Document) -> Any:
        return encode(self.task(document))


@dataclass
class WholeBatch:
    """Runs `task` on all the readable documents of a batch at once and, if that fails, on each alone."""

    task: Callable[[list[Document]], Any]

    def __call__(self, batch: list[Item]) -> list[Outcome]:
        documents: list[Document] = []
        outcomes = [_attempt(item, documents.append) for item in batch]
        if not documents:
            return outcomes
        warned: list[RhetoraWarning] = []
        try:
            with on_warning(warned.append):
                result = self.task(documents)
        except Exception:
            return [_attempt(item, lambda document: self.task([document])) for item in batch]
        last = max(index for index, outcome in enumerate(outcomes) if outcome.error is None)
        outcomes[last] = outcomes[last]._replace(
            result=result, warnings=(*outcomes[last].warnings, *map(str, warned))
        )
        return outcomes


def killed(item: Item) -> list[Outcome]:
    return [Outcome(item.name, error=f"{item.where}: its worker died twice, perhaps for lack of memory")]


def _attempt(item: Item, task: Callable[[Document], Any], strict: bool = False) -> Outcome:
    """A fault of the model stops the run. Any other is this document's alone."""
    warned: list[RhetoraWarning] = []
    id = item.name if item.given_id is None or item.renamed else item.given_id
    _hidden.set(0)
    try:
        with on_warning(warned.append):
            document = item.load()
            id = item.name if document.id is None else document.id
            result = task(document)
    except Exception as error:
        if isinstance(error, ModelError) and not isinstance(error, InputError):
            raise
        cause = (
            str(error)
            if isinstance(error, RhetoraError)
            else lack_of_memory(error) or f"unexpected {error!r}"
        )
        return Outcome(id, error=_placed(cause, item, id))
    if strict and warned:
        return Outcome(id, error=_placed(f"{warned[0]} (refused in strict mode)", item, id))
    losses = tuple(str(warning) for warning in warned if isinstance(warning, LayerWarning))
    messages = tuple(_placed(message, item, id) for message in map(str, warned) if message not in losses)
    return Outcome(id, result, None, messages, losses, _hidden.get())


def _placed(message: str, item: Item, id: str | int) -> str:
    """The message, starting with where the document is and, if its file's name is not that, its id."""
    if not message.startswith(item.where):
        message = f"{item.where}: {message.removeprefix(f'{id}: ')}"
    if id in (item.name, item.where):
        return message
    return message.replace(f"{item.where}:", f"{item.where} (id {id!s:.80}):", 1)
