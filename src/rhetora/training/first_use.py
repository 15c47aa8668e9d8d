"""The child process that `store.cache` starts to export a model. It prints the cause of a failure."""

import sys
from pathlib import Path

from rhetora.core.errors import RhetoraError
from rhetora.training.export import export_graphs
from rhetora.training.model import Model

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    try:
        export_graphs(Model.load(source), target)
    except (RhetoraError, OSError) as error:
        sys.stdout.buffer.write(f"\n{error}".encode(errors="replace"))
        sys.exit(1)
