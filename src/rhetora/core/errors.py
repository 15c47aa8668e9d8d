"""The exceptions and the warning that Rhetora raises. Each message is one line, fit to show to a user."""

from importlib.util import find_spec


class RhetoraError(Exception):
    """Base of every error that comes from input, options or the installation rather than from a bug."""


class InputError(RhetoraError, ValueError):
    """A text, file, record or option that cannot be used."""


class LanguageError(InputError):
    """Text that is clearly neither English nor Thai."""


class ModelError(RhetoraError):
    """A model that is missing, damaged or unfit for the request."""


class RhetoraWarning(UserWarning):
    """Something was repaired while reading, or could not be kept while writing."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Stop with the install command unless every one of the top-level `modules` is installed."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise RhetoraError(
            f'{purpose} needs {", ".join(missing)}: in Rhetora\'s folder, run pip install ".[{extra}]"'
        )
