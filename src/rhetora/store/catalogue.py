"""Finding models by name or folder. The name that a parse records finds the same models again."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from rhetora.core.errors import ModelError
from rhetora.core.files import StrPath
from rhetora.store.manifest import Manifest, read_manifest

SHIPPED_MODELS = Path(__file__).parents[1] / "models"

MULTILINGUAL = "multi"

# The model that parses each language when no model is chosen.
DEFAULT_MODELS = {
    "en": "en-small",
    "th": f"th+{MULTILINGUAL}",
    **dict.fromkeys(("cs", "de", "es", "eu", "fa", "fr", "it", "nl", "pt", "ru", "tr", "zh"), MULTILINGUAL),
}

_ALIASES = {
    "default": "en-small",
    "small": "en-small",
    "accurate": "en-accurate",
    "th-hmm": "th+hmm",
    "th-paper": "th+hmm+no-binding",
}


class ModelChoice(NamedTuple):
    """A parser's folder. `name` finds it again, and `options` are those written after it, each with a `+`."""

    name: str
    folder: Path
    manifest: Manifest
    options: tuple[str, ...] = ()


def choose_model(model: StrPath) -> ModelChoice:
    """The parser that a name or folder stands for. Raises `ModelError` if there is none.

    A name is taken before a folder of that name, which `./` selects.
    """
    if choice := _named(model) if isinstance(model, str) else _in_folder(model):
        return choice
    raise ModelError(
        f"{model}: no such model; give default, accurate, multi, th, th-paper or a model's folder"
    )


def choose_models(models: StrPath) -> list[ModelChoice]:
    """`choose_model` for each of several names with spaces between. Folders' names may hold spaces too."""
    if isinstance(models, str) and not _named(models):
        for space in re.finditer(" +", models):
            if first := _named(models[: space.start()]):
                return [first, *choose_models(models[space.end() :])]
    return [choose_model(models)]


def find_model(model: StrPath | None) -> Path:
    """The folder of `choose_model`; by default that of the English model."""
    return choose_model(model or "default").folder


def find_vectors(folder: StrPath | None) -> Path:
    """None and the name `en` stand for the shipped English vectors."""
    if folder is None or (folder == "en" and not Path("en").exists()):
        return SHIPPED_MODELS / "vectors-en"
    return Path(folder)


def _named(name: str) -> ModelChoice | None:
    if name in _ALIASES:
        return _named(_ALIASES[name])
    if choice := _shipped(name) or _in_folder(name) or _in_folder(re.sub(r"^[\w.-]+@", "", name)):
        return choice
    with_option = re.fullmatch(r"(.+)\+([^+ ]+)", name) or re.fullmatch(r"(th|th-\w+)-([a-z]+)", name)
    if with_option and (choice := _named(with_option[1])):
        return choice._replace(options=(*choice.options, with_option[2]))
    return None


def _shipped(name: str) -> ModelChoice | None:
    """A shipped model goes by its folder's name, with or without its version: `en-small-2`."""
    folder = SHIPPED_MODELS / re.sub(r"-\d+$", "", name)
    if folder not in SHIPPED_MODELS.iterdir():
        return None
    manifest = read_manifest(folder, "parser")
    versioned = manifest.settings["name"]
    return ModelChoice(versioned, folder, manifest) if name in (folder.name, versioned) else None


def _in_folder(path: StrPath) -> ModelChoice | None:
    """A user's model goes by its path as given, after its own name where that is not the folder's."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path("") is a folder, and a name too long for one raises)
        return None
    folder = Path(path).absolute()
    if folder.parent == SHIPPED_MODELS:
        return _shipped(folder.name)
    manifest = read_manifest(path, "parser")
    name = Path(path).as_posix()
    if name in _ALIASES or _shipped(name):
        name = f"./{name}"
    own_name = manifest.settings.get("name", folder.name)
    if own_name != folder.name and re.fullmatch(r"[\w.-]+", str(own_name)):
        name = f"{own_name}@{name}"
    return ModelChoice(name, folder, manifest)
