"""Finding a model by name or folder, and preparing one that ships as adapters for its first use."""

import hashlib
import json
import shutil
from pathlib import Path

from rhetora.core.errors import ModelError, require_extra
from rhetora.core.files import SHIPPED_MODELS, StrPath, atomic

_ENGLISH = {"default": "en-small", "small": "en-small", "accurate": "en-accurate"}
_ENGLISH |= {folder: folder for folder in _ENGLISH.values()}


def find_model(model: StrPath | None) -> Path:
    """The folder of an English model. A name is taken before a folder of that name, which `./` selects."""
    if model is None or model in _ENGLISH:
        return SHIPPED_MODELS / _ENGLISH[str(model or "default")]
    if not Path(model).is_dir():
        raise ModelError(f"{model}: no such model; give default, accurate, th-paper or a model's folder")
    return Path(model)


def language_of(model: StrPath) -> str:
    if isinstance(model, str) and model.split("-")[0] == "th" and not Path(model).is_dir():
        return "th"
    path = find_model(model) / "config.json"
    try:
        return json.loads(path.read_bytes())["language"]
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path}: not a Rhetora model's configuration") from error


def digest(folder: Path) -> str:
    """Changes whenever a file in the folder does."""
    total = hashlib.sha256()
    for path in sorted(folder.glob("*")):
        if path.is_file() and path.suffix != ".md":
            with path.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:16]


def runnable(folder: Path) -> Path:
    """The folder itself if it is exported, or else its export in the user's cache, made now if need be."""
    from rhetora.neural.config import WEIGHTS, Config

    if any(folder.glob("*.onnx")) or not (folder / WEIGHTS).exists():
        return folder
    from platformdirs import user_cache_path

    from rhetora import __version__

    name = Config.load(folder).name
    cached = user_cache_path("rhetora", appauthor=False) / f"{__version__}-{digest(folder)}" / "model"
    if not cached.is_dir():
        require_extra("accurate", f"the first use of {name}", "torch", "transformers", "onnx", "safetensors")
        try:
            _export_once(folder, cached)
        except OSError as error:
            raise ModelError(f"{cached.parent}: cannot cache {name}: {error.strerror}") from error
    return cached


def _export_once(folder: Path, cached: Path) -> None:
    from filelock import FileLock

    cached.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(cached.parent / "lock"):
        if cached.is_dir():  # another process made it while this one waited
            return
        from rhetora.training.export import export_graphs
        from rhetora.training.model import Model

        for abandoned in cached.parent.glob(".*.partial"):
            shutil.rmtree(abandoned)
        with atomic(cached) as scratch:
            export_graphs(Model.load(folder), scratch)
