"""What a run starts from: a trained model, or a pretrained encoder in a new one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError, LanguageError
from rhetora.core.files import StrPath
from rhetora.neural.config import Config
from rhetora.store.catalogue import SHIPPED_MODELS, find_model
from rhetora.text.language import detect
from rhetora.training.encoder import with_special_subwords
from rhetora.training.settings import DEFAULT_ENCODER, Settings
from rhetora.training.targets.inventory import with_inventory


def find_starts(named: Sequence[StrPath], languages: set[str], settings: Settings) -> list[Path]:
    """The folders of the models named or, unless a new one is asked for, of the one shipped for the text."""
    if named and settings.shape:
        raise InputError(
            f"--{settings.shape[0].replace('_', '-')} shapes a new model, so it cannot go with --start"
        )
    if named or settings.shape:
        return [find_model(model) for model in named]
    for folder in sorted(graph.parent for graph in SHIPPED_MODELS.glob("*/encoder.onnx")):
        if languages <= set(Config.load(folder).languages):
            return [folder]
    names = ", ".join(sorted(languages))
    raise InputError(f"no shipped model reads {names}; name one with --start, or a new one's --encoder")


def configure(
    documents: Sequence[Document], languages: set[str], settings: Settings, starts: Sequence[Path], name: str
) -> Config:
    """The settings of the model to train, with the documents' languages and labels."""
    config = replace(Config.load(starts[0]), name=name) if starts else _new(settings, name)
    config = with_inventory(config, documents)
    if not config.labels:
        raise InputError("none of the documents has a tree to learn from")
    return replace(config, languages=sorted({*config.languages, *languages}))


def _new(settings: Settings, name: str) -> Config:
    encoder = settings.encoder or DEFAULT_ENCODER
    shape = {option: getattr(settings, option) for option in settings.shape}
    shape["encoder"] = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    config = Config(name=name, languages=[], line_breaks=True, **shape)
    return with_special_subwords(replace(config, margin=config.window // 16))


def languages_of(documents: Sequence[Document], settings: Settings) -> set[str]:
    """The languages that are named, or else detected. Raises `LanguageError` for one that is unknown."""
    if settings.language:
        return {settings.language}
    languages = set()
    for document in documents:
        try:
            languages.add(document.language or detect(document.text))
        except LanguageError as error:
            raise LanguageError(
                f"{document.id}: not in a language that is known; name it with --lang"
            ) from error
    return languages
