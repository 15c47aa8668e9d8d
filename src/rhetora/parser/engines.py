"""Which model reads which language, and opening each with the engine that its manifest names."""

import os
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from rhetora.core.errors import LanguageError, ModelError
from rhetora.core.files import StrPath
from rhetora.parser.combined import CombinedPipeline
from rhetora.parser.pipeline import Pipeline
from rhetora.store.cache import digest, exported
from rhetora.store.catalogue import DEFAULT_MODELS, MULTILINGUAL, ModelChoice, choose_model, choose_models

if TYPE_CHECKING:
    from rhetora.neural.network import OnnxNetwork


class WrongModelError(LanguageError, ModelError):
    """The chosen model does not read a text's language. Other texts of a corpus may still be parsed."""


class Engines:
    """The chosen models and the defaults. Each is opened once, on first use, whichever thread asks."""

    def __init__(self, model: StrPath | Pipeline | None, threads: int) -> None:
        self._model = None if model == "default" else model
        self._threads = threads
        self._opened: dict[str, Pipeline] = {}
        self._by_language: dict[str, Pipeline] = {}
        self._networks: list[OnnxNetwork] = []
        self._lock = threading.Lock()

    @cached_property
    def chosen(self) -> dict[str, ModelChoice | Pipeline]:
        """The chosen model for each language. Of two that read it, the one with fewer languages has it."""
        if self._model is None:
            return {}
        if not isinstance(self._model, str | os.PathLike):
            return dict.fromkeys(self._model.languages, self._model)
        chosen: dict[str, ModelChoice | Pipeline] = {}
        for choice in sorted(choose_models(self._model), key=lambda each: len(each.manifest.languages)):
            free = [language for language in choice.manifest.languages if language not in chosen]
            if not free:
                raise ModelError(f"{self._model}: two models for {choice.manifest.languages[0]}; give one")
            chosen |= dict.fromkeys(free, choice)
        return chosen

    @property
    def languages(self) -> Sequence[str]:
        """Every language that a chosen or a default model reads."""
        return sorted({*self.chosen, *DEFAULT_MODELS})

    @property
    def fingerprint(self) -> str:
        """Changes with the choice of models, and with their files."""
        folders = {each.folder for each in self.chosen.values() if isinstance(each, ModelChoice)}
        return " ".join([str(self._model or "default"), *sorted(map(digest, folders))])

    def require(self, language: str) -> None:
        """Raise `WrongModelError` if models were chosen and none of them reads `language`."""
        if self.chosen and language not in self.chosen:
            name = self._model if isinstance(self._model, str | os.PathLike) else "the given pipeline"
            message = f"{name} reads {', '.join(self.chosen)}, not {language}"
            if language in DEFAULT_MODELS and isinstance(name, str | os.PathLike):
                message += f'; choose a model for each language, as in "{name} {DEFAULT_MODELS[language]}"'
            raise WrongModelError(message)

    def pipeline(self, language: str) -> Pipeline:
        """The chosen model for a language, or else its default."""
        with self._lock:
            if language not in self._by_language:
                model = self.chosen.get(language) or choose_model(DEFAULT_MODELS[language])
                self._by_language[language] = self._shared(model) if isinstance(model, ModelChoice) else model
            return self._by_language[language]

    def load(self, languages: Iterable[str]) -> None:
        """Open all of these languages' models, with the heads that would wait for their first use."""
        for language in languages:
            self.pipeline(language)
        for network in self._networks:
            network.load()

    def _shared(self, model: ModelChoice) -> Pipeline:
        name = "+".join([model.name, *model.options])
        if name not in self._opened:
            self._opened[name] = self._open(model)
        return self._opened[name]

    def _open(self, model: ModelChoice) -> Pipeline:
        if model.manifest.engine == "thai":
            from rhetora.thai.pipeline import ThaiPipeline

            if not (model.options and model.options[-1].startswith(MULTILINGUAL)):
                return ThaiPipeline(model).load()
            engine = ThaiPipeline(model._replace(options=model.options[:-1])).load()
            network = choose_model(model.options[-1])
            return CombinedPipeline(engine, self._shared(network), f"{engine.name}+{network.name}")
        from rhetora.neural.network import OnnxNetwork
        from rhetora.neural.pipeline import NeuralPipeline

        if model.options:
            raise ModelError(f"{model.name} has no option {model.options[0]!r}")
        self._networks.append(OnnxNetwork(exported(model), threads=self._threads))
        return NeuralPipeline(self._networks[-1], model.name)
