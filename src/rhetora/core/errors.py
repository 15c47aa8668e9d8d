"""The exceptions and the warning that Rhetora raises. Each message is one line, fit to show to a user."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec


class RhetoraError(Exception):
    """Base of every error that comes from input, options or the installation rather than from a bug."""


class InputError(RhetoraError, ValueError):
    """A text, file, record or option that cannot be used."""


class LanguageError(InputError):
    """Text in a language that no model reads."""


class ModelError(RhetoraError):
    """A model that is missing, damaged or unfit for the request."""


class RhetoraWarning(UserWarning):
    """Something was repaired while reading, or could not be kept while writing."""


_listener: ContextVar[Callable[[RhetoraWarning], object] | None] = ContextVar("listener", default=None)


def warn(message: str, category: type[RhetoraWarning] = RhetoraWarning) -> None:
    """Give a warning to the innermost `on_warning`, or else to Python's `warnings`."""
    if (listener := _listener.get()) is not None:
        listener(category(message))
    else:
        warnings.warn(message, category, stacklevel=3)  # noqa: TID251


@contextmanager
def on_warning(listener: Callable[[RhetoraWarning], object]) -> Iterator[None]:
    """Hand the warnings of this thread or task to `listener`, such as a list's `append`, and no others."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def some_of(names: Sequence[object], most: int) -> str:
    """For a message: up to `most` of the names, and how many more there are."""
    shown = ", ".join(map(str, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def lack_of_memory(error: Exception) -> str | None:
    """A plain message if the error says that memory ran out. ONNX Runtime and torch have their own types."""
    signs = ("bad_alloc", "bad allocation", "Failed to allocate memory", "can't allocate memory")
    if isinstance(error, MemoryError) or any(sign in str(error) for sign in signs):
        return "ran out of memory; use fewer --jobs, or cut the text into shorter documents"
    return None


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Stop with the install command unless every one of the top-level `modules` is installed."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise RhetoraError(
            f'{purpose} needs {", ".join(missing)}: in Rhetora\'s folder, run pip install ".[{extra}]"'
        )
