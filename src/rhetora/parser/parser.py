"""The parser: picks the language of a text and runs that language's pipeline."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rhetora.core.document import Document, Relations
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.parser.pipeline import Pipeline
from rhetora.store import catalogue
from rhetora.text.given import Given, Units, layout_of, prepare
from rhetora.text.language import detect, is_thai, paragraph_languages
from rhetora.text.layout import Layout

LANGUAGES = ("en", "th")


class Parser:
    """Parses English and Thai. Models load on first use, and one parser can serve several threads.

    `model` is `"accurate"`, a model's folder or a pipeline; it replaces the default for its own language.
    `lang` is `"auto"`, `"en"` or `"th"`. `threads` encode one long text in parallel, with the same result.
    `senses` is the folder of a classifier from `rhetora vectors train`, which then names the implicit
    senses in its language.
    """

    def __init__(
        self,
        model: StrPath | Pipeline | None = None,
        *,
        lang: str = "auto",
        threads: int = 1,
        senses: StrPath | None = None,
    ) -> None:
        if lang not in ("auto", *LANGUAGES):
            raise InputError(f"lang must be auto, en or th, not {lang!r}")
        if threads < 1:
            raise InputError(f"threads must be at least 1, not {threads}")
        self.model, self.lang, self.threads, self.senses = model, lang, threads, senses
        self._loaded: dict[str, Any] = {}
        self._lock = threading.RLock()

    def parse(self, text: Given = None, *, edus: Units = None, sentences: Units = None) -> Document:
        """EDUs, sentences, the tree and the relations of a text, a record or a document.

        `edus` and `sentences` are strings, or offsets into the text. All that is given is kept, but a tree.
        """
        given = prepare(text, edus, sentences)
        if given.relations:
            given = self._with_connectives(given)
        document = self._analyse(given, segment_only=False)
        if self.senses:
            self._rename_implicit_senses(document, given)
        return document

    def segment(self, text: Given = None, *, sentences: Units = None) -> Document:
        """A document with sentences and EDUs only."""
        return self._analyse(prepare(text, None, sentences), segment_only=True)

    def parse_many(self, texts: Iterable[Given], *, jobs: int | None = 1) -> Iterator[Document]:
        """Parse lazily and in order, on `jobs` processes. `None` takes every core."""
        from rhetora.corpus.workers import ordered_map

        if isinstance(texts, str | dict | Document):
            raise InputError("parse_many takes several texts; for one, use parse")
        return ordered_map(self.parse, texts, jobs=jobs)

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        """The probability of each sense of an implicit relation between two texts, likeliest first."""
        for name, argument in ("arg1", arg1), ("arg2", arg2):
            if not isinstance(argument, str) or not any(map(str.isalnum, prepare(argument).text)):
                raise InputError(f"{name} must be a text with a word in it, not {argument!r:.40}")
        language = detect(f"{arg1} {arg2}") if self.lang == "auto" else self.lang
        by_classifier = self.senses and self._classifier_language() == language
        return (self._classifier() if by_classifier else self._pipeline(language)).classify(arg1, arg2)

    def load(self) -> "Parser":
        """Load the chosen models now, so that a fault in them shows before any text is read."""
        self._pipeline(self._model_language() or ("th" if self.lang == "th" else "en"))
        if self.senses:
            self._classifier()
        return self

    @property
    def fingerprint(self) -> str:
        """A string that changes whenever the models or options would change a result."""
        parts = [self.lang]
        for choice in self.model, self.senses:
            is_folder = isinstance(choice, str | os.PathLike) and Path(choice).is_dir()
            parts.append(catalogue.digest(Path(str(choice))) if is_folder else str(choice or "default"))
        return " ".join(parts)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.model, self.lang, self.threads, self.senses)

    def _analyse(self, given: Document, *, segment_only: bool) -> Document:
        layout = layout_of(given)
        given.paragraphs, given.non_prose = layout.paragraphs, layout.non_prose
        if not layout.paragraphs:
            if given.edus or given.relations:
                raise InputError("the given EDUs or relations lie in a text with no prose")
            return replace(
                given, language=None if self.lang == "auto" else self.lang, model=None, sentences=[]
            )
        languages = self._languages(given.text, layout)
        if len(set(languages)) > 1:
            from rhetora.parser.mixed import parse_mixed

            return parse_mixed(given, layout, languages, self._pipeline, segment_only=segment_only)
        pipeline = self._pipeline(languages[0])
        return pipeline.segment(given, layout) if segment_only else pipeline.parse(given, layout)

    def _languages(self, text: str, layout: Layout) -> Sequence[str]:
        """The language of each paragraph, or just the one that was chosen."""
        if self.lang != "auto":
            return [self.lang]
        prose = "\n".join(paragraph.text for paragraph in layout.paragraphs) if layout.non_prose else text
        detect(prose)  # refuses other languages
        return paragraph_languages(text, layout)

    def _model_language(self) -> str | None:
        if self.model is None:
            return None
        if isinstance(self.model, str | os.PathLike):
            return catalogue.language_of(self.model)
        return self.model.language

    def _pipeline(self, language: str) -> Pipeline:
        with self._lock:
            if language not in self._loaded:
                chosen = self.model if self._model_language() == language else None
                self._loaded[language] = self._open(language, chosen)
            return self._loaded[language]

    def _open(self, language: str, model: StrPath | Pipeline | None) -> Pipeline:
        if not (model is None or isinstance(model, str | os.PathLike)):
            return model
        if language == "th":
            from rhetora.thai.pipeline import ThaiPipeline

            return ThaiPipeline(model).load()
        from rhetora.neural.network import OnnxNetwork
        from rhetora.neural.pipeline import NeuralPipeline

        folder = catalogue.runnable(catalogue.find_model(model))
        return NeuralPipeline(OnnxNetwork(folder, threads=self.threads))

    def _classifier(self) -> Any:
        with self._lock:
            if "senses" not in self._loaded:
                from rhetora.vectors.senses.classifier import SenseClassifier

                self._loaded["senses"] = SenseClassifier.load(Path(str(self.senses)))
            return self._loaded["senses"]

    def _classifier_language(self) -> str:
        return self._classifier().encoder_.vectors_.tokeniser

    def _with_connectives(self, given: Document) -> Document:
        """DISRPT's .rels say that a relation is explicit but not where its connective is: find it."""
        from rhetora.formats.disrpt.rels_connectives import lacks_connectives, with_connectives

        if not lacks_connectives(given):
            return given
        found = self._analyse(replace(given, relations=Relations()), segment_only=False).relations
        return with_connectives(given, found)

    def _rename_implicit_senses(self, document: Document, given: Document) -> None:
        """Have the classifier name those that are in its language and were not given."""
        classifier = self._classifier()
        for index, relation in enumerate(document.relations):
            if relation.type != "implicit" or (given.relations and given.relations[index].sense):
                continue
            arguments = relation.arg1.text, relation.arg2.text
            if is_thai(" ".join(arguments)) == (self._classifier_language() == "th"):
                sense, chance = next(iter(classifier.classify(*arguments).items()))
                changes = {"sense": sense, "confidence": round(chance, 3), "inserted_connective": None}
                document.relations[index] = replace(relation, **changes)


def _rebuild(model: StrPath | Pipeline | None, lang: str, threads: int, senses: StrPath | None) -> Parser:
    return Parser(model, lang=lang, threads=threads, senses=senses)


_parsers: dict[tuple[StrPath | None, str], Parser] = {}


def _shared(model: StrPath | None, lang: str) -> Parser:
    return _parsers.get((model, lang)) or _parsers.setdefault((model, lang), Parser(model, lang=lang))


def parse(
    text: Given = None,
    *,
    edus: Units = None,
    sentences: Units = None,
    model: StrPath | None = None,
    lang: str = "auto",
) -> Document:
    """`Parser.parse`, on a parser that is loaded once."""
    return _shared(model, lang).parse(text, edus=edus, sentences=sentences)


def parse_many(
    texts: Iterable[Given], *, jobs: int | None = 1, model: StrPath | None = None, lang: str = "auto"
) -> Iterator[Document]:
    """`Parser.parse_many`, on a parser that is loaded once."""
    return _shared(model, lang).parse_many(texts, jobs=jobs)


def segment(
    text: Given = None, *, sentences: Units = None, model: StrPath | None = None, lang: str = "auto"
) -> Document:
    """`Parser.segment`, on a parser that is loaded once."""
    return _shared(model, lang).segment(text, sentences=sentences)


def classify(arg1: str, arg2: str, *, model: StrPath | None = None, lang: str = "auto") -> dict[str, float]:
    """`Parser.classify`, on a parser that is loaded once."""
    return _shared(model, lang).classify(arg1, arg2)
