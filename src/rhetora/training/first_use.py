"""The child process that `store.cache` starts to export a model. It prints the cause of a failure."""

import sys
from functools import partial
from pathlib import Path

from rhetora.core.errors import RhetoraError
from rhetora.store.cache import fill_once


def _export(source: Path, target: Path) -> None:
    from rhetora.training.export import export_graphs  # a process that only waits needs no torch
    from rhetora.training.model import Model

    export_graphs(Model.load(source), target)


if __name__ == "__main__":
    folder, cached = map(Path, sys.argv[1:])
    try:
        fill_once(cached, partial(_export, folder))
    except (RhetoraError, KeyboardInterrupt) as error:
        sys.stdout.buffer.write(f"\n{error}".encode(errors="replace"))
        sys.exit(1)
