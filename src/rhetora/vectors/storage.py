"""The folders that miners, vectors and classifiers are saved in: `config.json` beside `.npz` arrays."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from rhetora.core.errors import InputError, ModelError, RhetoraError
from rhetora.core.files import StrPath, atomic

FORMAT = 1
MODELS = Path(__file__).parent.parent / "models"


def vectors_folder(folder: StrPath | None) -> Path:
    """None and the name `en` stand for the shipped English vectors."""
    return (
        MODELS / "vectors-en"
        if folder is None or (folder == "en" and not Path("en").exists())
        else Path(folder)
    )


def require_free(folder: StrPath) -> None:
    """Stop before any long work if `folder` could not be written at its end."""
    path = Path(folder)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{folder}: already exists; give a new or empty folder")


@contextmanager
def writing(folder: StrPath, kind: str, config: dict[str, Any]) -> Iterator[Path]:
    """Yield a folder to fill, which appears as `folder` only when it is whole."""
    require_free(folder)
    with atomic(folder) as scratch:
        scratch.mkdir()
        text = json.dumps({"format": FORMAT, "kind": kind, **config}, ensure_ascii=False, indent=1)
        (scratch / "config.json").write_text(text + "\n", encoding="utf-8")
        yield scratch


@contextmanager
def reading(folder: StrPath, *kinds: str) -> Iterator[dict[str, Any]]:
    """Yield a folder's config. Whatever a damaged folder makes the block raise becomes a `ModelError`."""
    path = Path(folder) / "config.json"
    if not path.is_file():
        raise ModelError(f"{folder}: not a folder of kind {kinds[0]!r}: it has no config.json")
    try:
        config = json.loads(path.read_text(encoding="utf-8"))
        if config.get("kind") not in kinds:
            raise ModelError(f"{folder}: is of kind {config.get('kind', 'other')!r}, not {kinds[0]!r}")
        if config["format"] != FORMAT:
            raise ModelError(f"{folder}: has format {config['format']}; this version reads format {FORMAT}")
        yield config
    except RhetoraError:
        raise
    except (
        OSError,
        EOFError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ModelError(f"{folder}: is damaged ({type(error).__name__}: {error})") from error


def pack(value: object) -> np.ndarray:
    """JSON as an array of bytes: numpy's own string arrays pad each string to the length of the longest."""
    return np.frombuffer(json.dumps(value, separators=(",", ":")).encode(), dtype=np.uint8)


def unpack(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
