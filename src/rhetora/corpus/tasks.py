"""What a worker does with a batch: read each document, run the task, and note errors and warnings."""

import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from rhetora.core.document import Document
from rhetora.core.errors import InputError, ModelError, RhetoraError, RhetoraWarning
from rhetora.corpus.items import Item, load
from rhetora.corpus.sinks import Rendered, encode
from rhetora.formats import LayerWarning

_thread = threading.local()


class Outcome(NamedTuple):
    """What became of one document. A result for a whole batch comes with one of its documents.

    `losses` are the warnings that hold for a format rather than a document, and are worth giving once.
    """

    id: str | int
    result: Any = None
    error: str | None = None
    warnings: tuple[str, ...] = ()
    losses: tuple[str, ...] = ()


@dataclass
class EachDocument:
    """Runs `task` on each document. With `strict`, a warning fails the document.

    `report_losses` is off where the user chose the format for a new analysis, and nothing given is at stake.
    """

    task: Callable[[Document], Rendered]
    strict: bool = False
    report_losses: bool = True

    def __call__(self, batch: list[Item]) -> list[Outcome]:
        with _collecting_warnings() as warned:
            outcomes = [_attempt(item, self._encoded, warned, self.strict) for item in batch]
        return outcomes if self.report_losses else [outcome._replace(losses=()) for outcome in outcomes]

    def _encoded(self, document: Document) -> Any:
        return encode(self.task(document))


@dataclass
class WholeBatch:
    """Runs `task` on all the readable documents of a batch at once and, if that fails, on each alone."""

    task: Callable[[list[Document]], Any]

    def __call__(self, batch: list[Item]) -> list[Outcome]:
        documents: list[Document] = []
        with _collecting_warnings() as warned:
            outcomes = [_attempt(item, documents.append, warned) for item in batch]
            if not documents:
                return outcomes
            try:
                result = self.task(documents)
            except Exception:
                return [_attempt(item, lambda document: self.task([document]), warned) for item in batch]
        last = max(index for index, outcome in enumerate(outcomes) if outcome.error is None)
        outcomes[last] = outcomes[last]._replace(
            result=result, warnings=(*outcomes[last].warnings, *map(str, warned))
        )
        return outcomes


def killed(item: Item) -> list[Outcome]:
    return [Outcome(item.name, error=f"{item.place}: its worker died twice, perhaps for lack of memory")]


def _attempt(
    item: Item, task: Callable[[Document], Any], warned: list[Warning | str], strict: bool = False
) -> Outcome:
    """A fault of the model stops the run. Any other is this document's alone."""
    warned.clear()
    id: str | int = item.name
    try:
        document = load(item, strict=strict)
        id = item.name if document.id is None else document.id
        result = task(document)
    except Exception as error:
        if isinstance(error, ModelError) and not isinstance(error, InputError):
            raise
        cause = str(error) if isinstance(error, RhetoraError) else f"unexpected {error!r}"
        id = id if (own := getattr(error, "id", None)) is None else own
        return Outcome(id, error=_placed(cause, item, id))
    if strict and warned:
        return Outcome(id, error=_placed(f"{warned[0]} (refused in strict mode)", item, id))
    losses = tuple(str(warning) for warning in warned if isinstance(warning, LayerWarning))
    messages = tuple(_placed(message, item, id) for message in map(str, warned) if message not in losses)
    return Outcome(id, result, None, messages, losses)


def _placed(message: str, item: Item, id: str | int) -> str:
    """The message, starting with where the document is and, if its file's name is not that, its id."""
    folder = getattr(item.content, "folder", None)
    if folder and not item.place.startswith(folder):  # a worker with another working directory
        message = message.replace(f"{folder}/{item.place}", item.place)
    if not message.startswith(item.place):
        message = f"{item.place}: {message.removeprefix(f'{id}: ')}"
    if id in (item.name, item.place):
        return message
    return message.replace(f"{item.place}:", f"{item.place} (id {id!s:.80}):", 1)


@contextmanager
def _collecting_warnings() -> Iterator[list[Warning | str]]:
    """Gather this thread's Rhetora warnings. `catch_warnings` would mix up the threads of a Dask worker."""
    if not isinstance(warnings.showwarning, _Collector):
        warnings.showwarning = _Collector(warnings.showwarning)
    warnings.simplefilter("always", RhetoraWarning)
    _thread.warned = []
    try:
        yield _thread.warned
    finally:
        _thread.warned = None


@dataclass
class _Collector:
    show: Callable[..., None]

    def __call__(self, message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        warned = getattr(_thread, "warned", None)
        if warned is not None and issubclass(category, RhetoraWarning):
            warned.append(message)
        else:
            self.show(message, category, *rest, **named)
