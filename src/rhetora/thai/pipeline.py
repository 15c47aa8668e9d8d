"""The Thai pipeline: words, phrases, EDUs, constituents, the tree and relations."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from rhetora.core.document import Document
from rhetora.core.errors import InputError, ModelError
from rhetora.core.files import StrPath
from rhetora.core.spans import Span
from rhetora.core.tree import Split, Tree
from rhetora.store.catalogue import ModelChoice, choose_model
from rhetora.text.given import layout_of, prepare
from rhetora.text.language import identify
from rhetora.text.layout import Layout
from rhetora.text.outline import Block
from rhetora.text.view import View
from rhetora.thai import senses
from rhetora.thai.clustering import CLUSTERINGS
from rhetora.thai.constituents import Clause, Grouper
from rhetora.thai.grammar import NOUN_PARTS, PHRASE, VERB_PARTS
from rhetora.thai.links import find_links
from rhetora.thai.model import ThaiModel
from rhetora.thai.relations import ThaiRelationFinder, with_senses
from rhetora.thai.rules import MAX_DISTANCE
from rhetora.thai.segmenter import SEGMENTERS, Decoding, decode, phrase_symbols
from rhetora.thai.structure import TreeBuilder
from rhetora.thai.units import Units, find_units, given_cuts
from rhetora.thai.vocabulary import SHIPPED

_PHRASE_LABELS = dict.fromkeys(NOUN_PARTS, "NP") | dict.fromkeys(VERB_PARTS, "VP")


@dataclass
class WorkedParse:
    """A parsed document, with the working that `explain` shows."""

    document: Document
    view: View
    decoding: Decoding
    builder: TreeBuilder
    splits: list[Split]

    def span(self, first: int, stop: int) -> Span:
        """The text of a range of words."""
        words = self.decoding.words
        return self.view.span(words.starts.item(first), words.ends.item(stop - 1))

    def phrases(self, clause: Clause) -> list[tuple[str, Span]]:
        """The label, `NP` or `VP`, and the span of each phrase in a clause."""
        states = self.decoding.phrases
        edges = [
            at for at in range(clause.first, clause.stop) if PHRASE.begins[states[at]] or at == clause.first
        ]
        return [
            (label, self.span(first, stop))
            for first, stop in pairwise([*edges, clause.stop])
            if (label := _PHRASE_LABELS.get(PHRASE.names[states[first]]))
        ]


class ThaiPipeline:
    """Parses Thai. It is cheap to build and to pickle, and loads its model on first use.

    `model` is a trained folder, a document's `model`, or `th`, `th-hmm` (the paper's segmenter) or `th-paper`
    (that, and a tree from the paper's rules alone), each with an optional clustering: `th-paper-ward`.
    The options override what a name chooses. `binding` lets sentences and the markers' strengths shape the
    tree. EDUs `max_distance` or more apart have no similarity.
    """

    languages = ("th",)

    def __init__(
        self,
        model: StrPath | ModelChoice | None = None,
        *,
        segmenter: str | None = None,
        clustering: str | None = None,
        binding: bool | None = None,
        max_distance: int | None = None,
    ) -> None:
        self._choice = model if isinstance(model, ModelChoice) else choose_model(model or "th")
        self.segmenter, self.clustering = SEGMENTERS[0], CLUSTERINGS[0]
        self.binding, self.max_distance = True, MAX_DISTANCE
        for option in self._choice.options:
            self._set(option)
        self.segmenter = _chosen("segmenter", segmenter or self.segmenter, SEGMENTERS)
        self.clustering = _chosen("clustering", clustering or self.clustering, CLUSTERINGS)
        self.binding = self.binding if binding is None else binding
        self.max_distance = self.max_distance if max_distance is None else max_distance
        if self.max_distance < 2:
            raise InputError(f"max_distance is {self.max_distance}, but neighbours need at least 2")

    def _set(self, option: str) -> None:
        """Take one of the options that `name` writes."""
        if option in SEGMENTERS:
            self.segmenter = option
        elif option in CLUSTERINGS:
            self.clustering = option
        elif option == "no-binding":
            self.binding = False
        elif distance := re.fullmatch(r"distance-(\d+)", option):
            self.max_distance = int(distance[1])
        else:
            raise ModelError(
                f"no Thai model has the option {option!r}; give a folder, or th, th-hmm or th-paper, "
                f"alone or followed by one of -{', -'.join(CLUSTERINGS)}"
            )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "model"}

    @cached_property
    def model(self) -> ThaiModel:
        return _shipped_model() if self._choice.folder == SHIPPED else ThaiModel.load(self._choice.folder)

    @property
    def name(self) -> str:
        """The model's name, and the options that differ from the defaults."""
        parts = [self._choice.name]
        if self.segmenter != SEGMENTERS[0]:
            parts.append(self.segmenter)
        if self.clustering != CLUSTERINGS[0]:
            parts.append(self.clustering)
        if not self.binding:
            parts.append("no-binding")
        if self.max_distance != MAX_DISTANCE:
            parts.append(f"distance-{self.max_distance}")
        return "+".join(parts)

    def load(self) -> ThaiPipeline:
        """Load the model now, so that a fault in it shows before any text is read."""
        _ = self.model
        return self

    def __repr__(self) -> str:
        """Also tells one pipeline from another in `Parser.fingerprint`."""
        return f"ThaiPipeline({self.name!r})"

    def segment(self, given: Document, layout: Layout) -> Document:
        return self._segment(given, layout).document

    def parse(self, given: Document, layout: Layout, *, relations: bool = True) -> Document:
        return self.analyse(given, layout, relations=relations).document

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        split = self.model.vocabulary.dictionary.split
        arguments = (split(View(text).text)[1] for text in (arg1, arg2))
        return senses.classify(self.model.senses, *arguments)

    def phrases(self, text: str) -> list[tuple[int, int, str]]:
        """The start, end and label (`NP` or `VP`) of each phrase, as `explain` shows them."""
        if (worked := self.working(prepare(text))) is None:
            return []
        phrases = (phrase for clause in worked.builder.clauses for phrase in worked.phrases(clause))
        return [(span.start, span.end, label) for label, span in phrases]

    def working(self, given: Document) -> WorkedParse | None:
        """`analyse` on the Thai paragraphs. None without prose, and an `InputError` if none of it is Thai."""
        layout = layout_of(given)
        if not layout.paragraphs:
            return None
        _, languages = identify(given.text, layout)
        if "th" not in languages:
            raise InputError("the text has no Thai paragraph, and only Thai parses are explained")
        if not given.edus and not given.sentences:
            thai = [p for p, own in zip(layout.paragraphs, languages, strict=True) if own == "th"]
            layout = replace(layout, paragraphs=thai)
        given.paragraphs, given.non_prose = layout.paragraphs, layout.non_prose
        return self.analyse(given, layout)

    def analyse(self, given: Document, layout: Layout, *, relations: bool = True) -> WorkedParse:
        """`parse`, with its working."""
        worked = self._segment(given, layout)
        document, view, builder = worked.document, worked.view, worked.builder
        blocks = _blocks(document.edus, layout)
        paragraph_starts = {block.first for block in blocks}
        worked.splits = builder.build(blocks, layout.bonds)
        document.tree = Tree.from_splits(worked.splits, document.edus)
        if given.relations:
            document.relations = with_senses(given.relations, view, builder.words, self.model.senses)
        elif relations:
            document.relations = ThaiRelationFinder(view, builder, worked.splits).find(paragraph_starts)
        return worked

    def _segment(self, given: Document, layout: Layout) -> WorkedParse:
        view = View(given.text, layout)
        words = self.model.tokenizer(view, given_cuts(given, view))
        decoding = decode(words, self.model)
        units = find_units(given, view, decoding, self.segmenter)
        marked = decoding.markers_in_use([first for first, _ in units.ranges])
        clauses = self._clauses(decoding, units, marked)
        cues = decoding.cues(marked)
        opens_paragraph = np.append(words.opens, True)[[clause.first for clause in clauses]]
        fixed = opens_paragraph | bool(given.sentences)
        links = find_links(clauses, cues, units.starts_sentence, fixed.tolist(), words)
        sentences = given.sentences or units.sentences([link.starts_sentence for link in links])
        document = replace(
            given, language="th", model=self.name, sentences=sentences, edus=units.edus, tree=None
        )
        builder = TreeBuilder(
            words, clauses, links, self.model.senses, self.clustering, self.max_distance, self.binding
        )
        return WorkedParse(document, view, decoding, builder, [])

    def _clauses(self, decoding: Decoding, units: Units, marked: np.ndarray) -> list[Clause]:
        """The EDU model runs again within the boundaries that were chosen, for the roles."""
        words = decoding.words
        begins = np.append(words.opens, False)
        begins[[first for first, _ in units.ranges]] = True
        roles = self.model.edu_hmm.decode(phrase_symbols(words, decoding.phrases), words.opens, begins[:-1])
        return Grouper(words, decoding.phrases, roles, marked, self.model.vocabulary).clauses(units.ranges)


@cache
def _shipped_model() -> ThaiModel:
    return ThaiModel.load()


def _chosen(option: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise InputError(f"no {option} is called {value!r}; choose from {', '.join(choices)}")
    return value


def _blocks(edus: list[Span], layout: Layout) -> list[Block]:
    """The EDUs that start in each paragraph."""
    starts = [paragraph.start for paragraph in layout.paragraphs]
    owners = np.maximum(np.searchsorted(starts, [edu.start for edu in edus], "right") - 1, 0)
    edges = [*np.flatnonzero(np.diff(owners, prepend=-1)).tolist(), len(edus)]
    return [Block.of(layout.paragraphs[owners[first]], first, stop) for first, stop in pairwise(edges)]
