"""The entry point. Only the module of the command that was asked for is imported."""

import atexit
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

from rhetora import __version__
from rhetora.core.errors import RhetoraError, lack_of_memory, on_warning
from rhetora.corpus.garbage import collect_less_often, skip_last_collection
from rhetora.corpus.progress import say

COMMANDS = {
    "parse": "Find the discourse units, the RST tree and the relations.",
    "segment": "Cut text into elementary discourse units.",
    "causes": "List causes, purposes and conditions with their effects.",
    "relations": "List PDTB-style relations, by sense or type.",
    "search": "Find the nodes of RST trees, by relation, words and surroundings.",
    "figure": "Draw a range of EDUs to fit a paper's column.",
    "summarize": "Extract the sentences that say most, to a budget.",
    "chunk": "Cut text for retrieval where it holds together least.",
    "features": "Tabulate discourse features as CSV.",
    "convert": "Convert between discourse formats, or draw a stored tree.",
    "compare": "Show two analyses of a text side by side.",
    "evaluate": "Score an analysis or a model against gold annotation.",
    "serve": "Correct analyses in the browser, and offer a JSON API.",
    "train": "Train a model.",
    "teach": "Label text with one model, to train another on.",
    "vectors": "Build and use connective-based word vectors.",
    "explain": "Show each step of the analysis of Thai text.",
}

USAGE_ERROR, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit. Expected errors and warnings become one line each on standard error."""
    _prepare_streams()
    collect_less_often()
    atexit.register(skip_last_collection)
    try:
        with on_warning(lambda warning: say(f"warning: {warning}")), _terminating_cleanly():
            status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = BROKEN_PIPE
    except RhetoraError as error:
        say(str(error))
        status = 1
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        status = 1
    except Exception as error:
        if not (message := lack_of_memory(error)):
            raise
        say(message)
        status = 1
    _settle_stdout()
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    name = arguments[0] if arguments else "--help"
    if name in ("--help", "-h", "help"):
        print(_help())
        return 0
    if name in ("--version", "-V"):
        print(f"rhetora {__version__}")
        return 0
    if name not in COMMANDS:
        guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, COMMANDS, n=1))
        say(f"there is no command {name!r}.{guess} rhetora --help lists them.")
        return USAGE_ERROR
    return _invoke(name, arguments[1:])


def load_command(name: str) -> Any:
    """The command of this name, with its options or its subcommands, as typer builds it."""
    import typer.main

    module = import_module(f"rhetora.cli.commands.{name}")
    if (app := getattr(module, "app", None)) is None:
        app = typer.Typer(add_completion=False)
        app.command()(getattr(module, name))
    return typer.main.get_command(app)


def _invoke(name: str, arguments: list[str]) -> int:
    import typer

    command = load_command(name)
    try:
        with command.make_context(
            f"rhetora {name}", arguments, help_option_names=["-h", "--help"]
        ) as context:
            command.invoke(context)
    except typer.Exit as exit:
        return exit.exit_code
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        if message := error.format_message():
            say(f"{message} See rhetora {name} --help.")
        return error.exit_code
    return 0


def _help() -> str:
    commands = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: rhetora COMMAND [OPTIONS]\n\n"
        "Discourse units, RST trees and PDTB-style relations in fourteen languages.\n\n"
        f"Commands:\n{commands}\n\n"
        "rhetora COMMAND --help describes a command, and rhetora --version gives the version."
    )


def _prepare_streams() -> None:
    """Whatever is not a terminal gets UTF-8, and a stream that was closed at the start is empty."""
    for name in "stdin", "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def _terminating_cleanly() -> Iterator[None]:
    """Make SIGTERM, which job schedulers send, unwind the program as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _settle_stdout() -> None:
    """Python flushes again on its way out, and would complain of a closed pipe or a full disk."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
