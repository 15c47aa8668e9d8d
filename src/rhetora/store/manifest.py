"""`config.json`, which every model folder has: what the folder holds, and its engine's own settings."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from rhetora.core.errors import InputError, ModelError, RhetoraError
from rhetora.core.files import StrPath, atomic

FORMAT = 2
MANIFEST = "config.json"
WEIGHTS = "weights.safetensors"  # what neural training stores, and what the ONNX graphs are exported from
SKELETON = "skeleton.zip"  # those graphs without their large arrays, for a model with adapters

FolderKind = Literal["parser", "miner", "vectors", "table", "classifier"]

_DAMAGE = (
    *(OSError, EOFError, ValueError, LookupError, TypeError, AttributeError),
    *(zipfile.BadZipFile, zlib.error, msgspec.DecodeError),
)


class Manifest(msgspec.Struct):
    """`languages` are ISO 639-1 codes. `settings` are the file's other keys, which only the engine reads."""

    kind: FolderKind
    engine: Literal["neural", "thai", "vectors"]
    languages: Annotated[list[str], msgspec.Meta(min_length=1)]
    settings: dict[str, Any] = {}
    format: int = FORMAT

    def write(self, folder: Path) -> None:
        """Write `config.json` in a folder, in place of any that is there."""
        stored = msgspec.structs.asdict(self)
        stored |= stored.pop("settings")
        with atomic(folder / MANIFEST) as path:
            encoded = msgspec.json.encode(stored, enc_hook=lambda numpy_scalar: numpy_scalar.item())
            path.write_bytes(msgspec.json.format(encoded, indent=1) + b"\n")


def read_manifest(folder: StrPath, *kinds: FolderKind, engine: str | None = None) -> Manifest:
    """The manifest of a folder of one of `kinds`, and of any `engine` given. Else raises `ModelError`."""
    path = Path(folder) / MANIFEST
    if not path.is_file():
        raise ModelError(f"{folder}: not a folder of kind {kinds[0]!r}: it has no {MANIFEST}")
    with reading(path):
        stored = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=dict)
        if stored["format"] > FORMAT:
            raise ModelError(f"{path}: model format {stored['format']} needs a newer Rhetora")
        if stored["format"] == 1:
            stored = _implied_by_format_1(stored, path.parent) | stored
        if "language" in stored:
            stored["languages"] = [stored.pop("language")]
        own = {name: stored.pop(name) for name in ("kind", "engine", "languages", "format") if name in stored}
        manifest = msgspec.convert({**own, "settings": stored}, Manifest)
    if manifest.kind not in kinds:
        raise ModelError(f"{folder}: is of kind {manifest.kind!r}, not {kinds[0]!r}")
    if engine not in (None, manifest.engine):
        raise ModelError(f"{folder}: is a model of the {manifest.engine} engine, not the {engine} one")
    return manifest


def _implied_by_format_1(stored: dict[str, Any], folder: Path) -> dict[str, Any]:
    if "kind" not in stored:
        return {"kind": "parser", "engine": "neural" if "encoder" in stored else "thai"}
    if stored["kind"] == "classifier":
        languages = read_manifest(folder / "vectors", "vectors", "table").languages
        return {"engine": "vectors", "languages": languages}
    return {"engine": "vectors", "language": stored.get("tokeniser", "en")}


@contextmanager
def reading(path: StrPath) -> Iterator[None]:
    """Whatever a missing or damaged model file makes the block raise becomes a `ModelError`."""
    try:
        yield
    except RhetoraError:
        raise
    except _DAMAGE as error:
        raise ModelError(f"{path}: is damaged ({type(error).__name__}: {error})") from error


def require_free(folder: StrPath) -> None:
    """Raise `InputError` unless `folder` is new or empty. Call it before any long work."""
    path = Path(folder)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{folder}: already exists; give a new or empty folder")


@contextmanager
def writing(folder: StrPath, manifest: Manifest) -> Iterator[Path]:
    """Yield a folder to fill, which appears as `folder`, with its manifest, only when it is whole."""
    require_free(folder)
    try:
        with atomic(folder) as scratch:
            manifest.write(scratch)
            yield scratch
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error
