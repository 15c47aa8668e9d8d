"""Exports of the neural models that are stored as weights alone, kept in the user's cache folder."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rhetora.core.errors import ModelError, RhetoraError, require_extra
from rhetora.core.files import atomic
from rhetora.store.catalogue import ModelChoice
from rhetora.store.manifest import SKELETON, WEIGHTS


def digest(folder: Path) -> str:
    """Changes whenever a file in the folder does."""
    total = hashlib.sha256()
    for path in sorted(folder.glob("*")):
        if path.is_file() and path.suffix != ".md":
            with path.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:16]


def export_folder(folder: Path) -> Path:
    """Where a neural model's ONNX graphs belong: in its own folder, or else in the user's cache."""
    if any(folder.glob("*.onnx")) or not (folder / WEIGHTS).exists():
        return folder
    from importlib.metadata import version

    from platformdirs import user_cache_path

    return user_cache_path("rhetora", appauthor=False) / f"{version('rhetora')}-{digest(folder)}" / "model"


def exported(model: ModelChoice) -> Path:
    """`export_folder`, filled now if need be. Raises `ModelError` if the export fails.

    A child process does the work, so its memory is freed before parsing starts, and the download's settings
    do not touch the caller's.
    """
    cached = export_folder(model.folder)
    if cached.is_dir():
        return cached
    if (model.folder / SKELETON).exists():
        module = "rhetora.neural.skeleton"
    else:
        require_extra("train", f"the first use of {model.name}", "torch", "transformers", "onnx")
        module = "rhetora.training.first_use"
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_VERBOSITY": "critical"}
    if not os.isatty(2):  # the child's standard error
        quiet["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    child = subprocess.run(
        [sys.executable, "-P", "-m", module, str(model.folder), str(cached)],
        env=quiet | dict(os.environ),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )
    if child.returncode:
        cause = child.stdout.decode(errors="replace").strip().rpartition("\n")[2]
        raise ModelError(cause or f"{model.name}: its export stopped with status {child.returncode}")
    return cached


def fill_as_child(export: Callable[[Path, Path], None]) -> None:
    """Be the child of `exported`: `export` from the model's folder to a new one, or print why that failed."""
    folder, cached = map(Path, sys.argv[1:])

    def fill(target: Path) -> None:
        os.write(1, b"\n")  # raises if the parent was stopped while this process waited for the lock
        export(folder, target)

    try:
        fill_once(cached, fill)
    except (RhetoraError, KeyboardInterrupt) as error:
        with suppress(OSError):
            os.write(1, f"\n{error}".encode(errors="replace"))
        sys.exit(1)


def fill_once(cached: Path, fill: Callable[[Path], None]) -> None:
    """Make a folder of the cache, whole or not at all. Of several processes, one works and the rest wait."""
    from filelock import FileLock

    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(cached.parent / "lock"):
            if cached.is_dir():
                return
            for abandoned in cached.parent.glob(".*.partial"):
                shutil.rmtree(abandoned)
            with atomic(cached) as scratch:
                fill(scratch)
    except OSError as error:
        raise ModelError(f"{cached.parent}: cannot cache the model: {error.strerror}") from error
