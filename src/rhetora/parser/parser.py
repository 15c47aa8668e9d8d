"""The parser: picks the language of a text and runs the model that reads it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rhetora.core.corrections import Corrections
from rhetora.core.depth import Depth
from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.core.files import StrPath
from rhetora.parser.engines import Engines
from rhetora.parser.pipeline import Pipeline, analyse
from rhetora.store.cache import digest
from rhetora.store.catalogue import DEFAULT_MODELS
from rhetora.store.manifest import read_manifest
from rhetora.text.given import Given, GivenUnits, layout_of, prepare
from rhetora.text.language import detect, identify
from rhetora.text.layout import Layout

if TYPE_CHECKING:
    from rhetora.vectors.senses.classifier import SenseClassifier


class Parser:
    """Parses texts. Models load on first use, and one parser can serve several threads.

    `model` is a name such as `"accurate"`, a model's folder, several of those with spaces between, any
    document's `model`, or a pipeline. A text mainly in a language that it does not read raises `ModelError`.
    `lang` is `"auto"` or an ISO 639-1 code. `threads` encode one long text in parallel, with the same result.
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
        if threads < 1:
            raise InputError(f"threads must be at least 1, not {threads}")
        self.model, self.lang, self.threads, self.senses = model, lang, threads, senses
        self._engines = Engines(model, threads)
        if lang not in ("auto", *DEFAULT_MODELS) and lang not in self._engines.languages:
            raise InputError(
                f"lang must be auto or one of {', '.join(self._engines.languages)}, not {lang!r}"
            )

    def parse(
        self,
        text: Given = None,
        *,
        edus: GivenUnits = None,
        sentences: GivenUnits = None,
        corrections: Corrections | None = None,
        relations: bool = True,
    ) -> Document:
        """EDUs, sentences, the tree and the relations of a text, a record or a document.

        `edus` and `sentences` are strings, or offsets into the text. All that is given is kept, but a tree.
        `corrections` are kept too, and change given EDUs as they change those found. The result records them
        in `meta["fixed"]`. With `relations=False` none is sought, which is quicker and gives the same tree.

        Raises `InputError` for malformed input or corrections that contradict each other, `LanguageError`
        for a language that no model reads, and `ModelError` for a model that cannot be used.
        """
        given = prepare(text, edus, sentences)
        if corrections is None:
            return self._parse(given, [], relations)
        from rhetora.parser.keeping import Keeper

        keeper = Keeper(given, corrections, self.segment)
        return keeper.finish(self._parse(keeper.given, keeper.bonds, relations))

    def reparse(self, document: Document) -> Document:
        """Keep the corrections in a document's `meta["fixed"]`, and parse the rest.

        Its EDUs stay, unless it is a parse and this parser was given a model, which then finds its own.
        """
        corrections = Corrections.of(document)
        if self.model and document.model:
            document = replace(document, edus=[], sentences=[])
        return self.parse(document, corrections=corrections)

    def segment(self, text: Given = None, *, sentences: GivenUnits = None) -> Document:
        """A document with sentences and EDUs only. It takes and raises what `parse` does."""
        given = prepare(text, None, sentences)
        return self._analyse(given, layout_of(given), Depth.UNITS)

    def with_tree(self, document: Document, *, relations: bool = True) -> Document:
        """A stored parse as it is, unless another model or language was chosen. Any other is parsed."""
        if document.tree and not self._overrules(document):
            return document
        return self.parse(document, relations=relations)

    def with_relations(self, document: Document) -> Document:
        """The same, but a corpus's own relations need no tree. Those that lack a sense get one.

        Raises `InputError` if a model was chosen and the corpus's own relations leave it nothing to find.
        """
        if any(relation.sense for relation in document.relations):
            if document.model:
                return self.parse(document) if self._overrules(document) else document
            if self.model or self.senses:
                raise InputError(
                    "has relations of its own, which no model replaces; leave out --model and --senses"
                )
            return document
        if document.tree and not (document.relations or document.model or self._overrules(document)):
            if len(document.edus) > 1:
                warn("has a tree but no PDTB-style relations; rhetora parse finds them")
            return document
        return self.parse(document) if document.relations else self.with_tree(document)

    def with_either_layer(self, document: Document) -> Document:
        """The same, where an annotated tree is enough, and so are annotated relations."""
        return self.with_relations(document) if document.relations else self.with_tree(document)

    def with_lang(self, lang: str) -> Parser:
        """A parser with another `lang`, which shares this one's loaded models."""
        other = Parser(self.model, lang=lang, threads=self.threads, senses=self.senses)
        other._engines = self._engines
        return other

    def parse_many(self, texts: Iterable[Given], *, jobs: int | None = 1) -> Iterator[Document]:
        """Parse lazily and in order, on `jobs` processes. `None` takes every core."""
        from rhetora.corpus.workers import ordered_map

        if isinstance(texts, str | dict | Document):
            raise InputError("parse_many takes several texts; for one, use parse")
        return ordered_map(self.parse, texts, jobs=jobs)

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        """The probability of each sense of an implicit relation between two texts, likeliest first.

        Raises `InputError` for a text without a word.
        """
        for name, argument in ("arg1", arg1), ("arg2", arg2):
            if not isinstance(argument, str) or not any(map(str.isalnum, prepare(argument).text)):
                raise InputError(f"{name} must be a text with a word in it, not {argument!r:.40}")
        language = detect(f"{arg1} {arg2}", self._engines.languages) if self.lang == "auto" else self.lang
        if language in self._classifier_languages:
            return self._classifier.classify(arg1, arg2)
        self._engines.require(language)
        return self._engines.pipeline(language).classify(arg1, arg2)

    def load(self) -> Parser:
        """Load the chosen models now, so that a fault in them shows before any text is read."""
        if self.lang != "auto":
            self._engines.require(self.lang)
        self._engines.load(self._engines.chosen or ["en" if self.lang == "auto" else self.lang])
        if self.senses:
            _ = self._classifier
        return self

    @property
    def fingerprint(self) -> str:
        """A string that changes whenever the models or options would change a result."""
        senses = digest(Path(self.senses)) if self.senses else "default"
        return f"{self.lang} {self._engines.fingerprint} {senses}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.model, self.lang, self.threads, self.senses)

    def _overrules(self, stored: Document) -> bool:
        """Whether the options ask for another analysis than the stored one."""
        other_language = self.lang != "auto" and stored.language not in (None, self.lang)
        return bool(self.senses) or other_language or self.model not in (None, stored.model)

    def _parse(self, given: Document, bonds: list[int], relations: bool) -> Document:
        if given.relations:
            from rhetora.formats.disrpt.rels_connectives import with_connectives

            given = with_connectives(given, lambda bare: self._analyse(bare, layout_of(bare)))
        layout = layout_of(given)
        layout.bonds = bonds
        document = self._analyse(
            given, layout, Depth.RELATIONS if relations or given.relations else Depth.TREE
        )
        if self.senses:
            self._rename_implicit_senses(document, given, layout)
        return document

    def _analyse(self, given: Document, layout: Layout, depth: Depth = Depth.RELATIONS) -> Document:
        """This fills in the layout's languages too."""
        given.paragraphs, given.non_prose = layout.paragraphs, layout.non_prose
        if not layout.paragraphs:
            if given.edus or given.relations:
                raise InputError("the given EDUs or relations lie in a text with no prose")
            return replace(
                given, language=None if self.lang == "auto" else self.lang, model=None, sentences=[]
            )
        given.language, layout.languages = self._languages(given.text, layout)
        self._engines.require(given.language)
        pipeline = self._engines.pipeline(given.language)
        if any(self._engines.pipeline(language) is not pipeline for language in set(layout.languages)):
            from rhetora.parser.mixed import parse_mixed

            return parse_mixed(given, layout, self._engines.pipeline, depth)
        return analyse(pipeline, given, layout, depth)

    def _languages(self, text: str, layout: Layout) -> tuple[str, list[str]]:
        """The main language, and that of each paragraph."""
        if self.lang != "auto":
            return self.lang, [self.lang] * len(layout.paragraphs)
        return identify(text, layout, self._engines.languages)

    @cached_property
    def _classifier(self) -> SenseClassifier:
        from rhetora.vectors.senses.classifier import SenseClassifier

        return SenseClassifier.load(str(self.senses))

    @cached_property
    def _classifier_languages(self) -> list[str]:
        return read_manifest(self.senses, "classifier").languages if self.senses else []

    def _rename_implicit_senses(self, document: Document, given: Document, layout: Layout) -> None:
        """Have the classifier name those that are in its language and were not given."""
        classifier = self._classifier
        for index, relation in enumerate(document.relations):
            if relation.type != "implicit" or (given.relations and given.relations[index].sense):
                continue
            arguments = relation.arg1.text, relation.arg2.text
            languages = {layout.language_at(piece.start) for piece in (*relation.arg1, *relation.arg2)}
            if languages.issubset(self._classifier_languages):
                sense, chance = next(iter(classifier.classify(*arguments).items()))
                document.relations[index] = replace(
                    relation, sense=sense, confidence=round(chance, 3), inserted_connective=None
                )


def _rebuild(model: StrPath | Pipeline | None, lang: str, threads: int, senses: StrPath | None) -> Parser:
    return Parser(model, lang=lang, threads=threads, senses=senses)


_parsers: dict[tuple[StrPath | None, str], Parser] = {}


def _shared(model: StrPath | None, lang: str) -> Parser:
    return _parsers.get((model, lang)) or _parsers.setdefault((model, lang), Parser(model, lang=lang))


def parse(
    text: Given = None,
    *,
    edus: GivenUnits = None,
    sentences: GivenUnits = None,
    corrections: Corrections | None = None,
    model: StrPath | None = None,
    lang: str = "auto",
) -> Document:
    """`Parser.parse`, on a parser that is loaded once."""
    return _shared(model, lang).parse(text, edus=edus, sentences=sentences, corrections=corrections)


def reparse(document: Document, *, model: StrPath | None = None, lang: str = "auto") -> Document:
    """`Parser.reparse`, on a parser that is loaded once."""
    return _shared(model, lang).reparse(document)


def parse_many(
    texts: Iterable[Given], *, jobs: int | None = 1, model: StrPath | None = None, lang: str = "auto"
) -> Iterator[Document]:
    """`Parser.parse_many`, on a parser that is loaded once."""
    return _shared(model, lang).parse_many(texts, jobs=jobs)


def segment(
    text: Given = None, *, sentences: GivenUnits = None, model: StrPath | None = None, lang: str = "auto"
) -> Document:
    """`Parser.segment`, on a parser that is loaded once."""
    return _shared(model, lang).segment(text, sentences=sentences)


def classify(arg1: str, arg2: str, *, model: StrPath | None = None, lang: str = "auto") -> dict[str, float]:
    """`Parser.classify`, on a parser that is loaded once."""
    return _shared(model, lang).classify(arg1, arg2)
