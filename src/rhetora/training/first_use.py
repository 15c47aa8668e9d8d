"""The child process that `store.cache` starts to export a model that has no skeleton."""

from pathlib import Path

from rhetora.store.cache import fill_as_child


def _export(source: Path, target: Path) -> None:
    from rhetora.training.export import export_graphs  # a process that only waits needs no torch
    from rhetora.training.model import Model

    export_graphs(Model.load(source), target)


if __name__ == "__main__":
    fill_as_child(_export)
