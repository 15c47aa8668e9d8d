"""The neural pipeline: one encoder pass, then EDUs, sentences, the tree and the relations."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import merge
from itertools import accumulate, pairwise

import numpy as np

from rhetora.core.depth import Depth
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError, ModelError
from rhetora.core.spans import Span, Spans
from rhetora.core.tree import Split, Tree
from rhetora.neural.altlex import stated_relations, without_repeats
from rhetora.neural.encoding import Reading, read
from rhetora.neural.network import Network
from rhetora.neural.outline import SENTENCE, Outline
from rhetora.neural.relations import RelationFinder
from rhetora.neural.senses import SenseInventory
from rhetora.neural.trees import parse_trees
from rhetora.text.given import layout_of
from rhetora.text.layout import Layout
from rhetora.text.view import View


class NeuralPipeline:
    def __init__(self, network: Network, name: str | None = None) -> None:
        """`name` is what documents record as their `model`; by default the network's own."""
        self.network = network
        self.name = name or network.config.name
        self.languages = network.config.languages
        self._inventory = SenseInventory(network.config)

    def segment(self, given: Document, layout: Layout) -> Document:
        return self._segmented(read(self.network, [(given, View(given.text, layout))], Depth.UNITS)[0])

    def parse(self, given: Document, layout: Layout, *, relations: bool = True) -> Document:
        documents = [(given, View(given.text, layout))]
        if relations:
            return self.parse_batch(documents, layout.bonds)[0]
        return self._parsed(read(self.network, documents, Depth.TREE), layout.bonds, Depth.TREE)[0]

    def parse_batch(
        self, documents: Sequence[tuple[Document, View]], bonds: Sequence[int] = (), *, repeats: bool = False
    ) -> list[Document]:
        """Parse several documents in shared calls, which pays on a GPU. `bonds` runs through them all.

        With `repeats`, a stated cause is kept even where an explicit or implicit relation gives it too.
        """
        readings = read(self.network, documents)
        parsed = self._parsed(readings, bonds, Depth.RELATIONS)
        for document, reading in zip(parsed, readings, strict=True):
            if reading.causes and not reading.given.relations:
                stated = stated_relations(reading.causes, reading.view, self.network.config)
                stated = stated if repeats else without_repeats(stated, document.relations)
                document.relations = Relations(merge(document.relations, stated, key=_anchor))
        return parsed

    def _parsed(self, readings: list[Reading], bonds: Sequence[int], depth: Depth) -> list[Document]:
        parsed = [self._segmented(reading) for reading in readings]
        if all(len(document.edus) == 1 and not document.relations for document in parsed):
            return [replace(document, tree=Tree.from_splits([], document.edus)) for document in parsed]
        trees, finder = self._analyse(readings, bonds)
        for document, splits, first in zip(parsed, trees, finder.documents.tolist(), strict=False):
            document.tree = self._tree(splits, first, document.edus)
        if depth == Depth.TREE:
            return parsed
        if self.network.config.senses:
            for document, relations in zip(parsed, finder.relations(), strict=True):
                document.relations = relations
        elif any(relation.sense is None for document in parsed for relation in document.relations):
            raise self._no_senses()
        return parsed

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        senses = self.network.config.senses
        if not senses:
            raise self._no_senses()
        arg1, arg2 = " ".join(arg1.split()), " ".join(arg2.split())
        text = f"{arg1} {arg2}"
        one, two = Span(0, len(arg1), text), Span(len(arg1) + 1, len(text), text)
        given = Document(
            text, relations=Relations([Relation("implicit", None, Spans(), Spans([one]), Spans([two]))])
        )
        layout = layout_of(given)
        if not layout.paragraphs:
            raise InputError("the arguments hold no prose")
        chances = self.sense_probabilities(given, layout)[0].tolist()
        return dict(sorted(zip(senses, chances, strict=True), key=lambda item: -item[1]))

    def sense_probabilities(self, given: Document, layout: Layout) -> np.ndarray:
        """`[relations, senses]` for the given relations that lack a sense."""
        _, finder = self._analyse(read(self.network, [(given, View(given.text, layout))]))
        return finder.given_sense_probabilities()

    def _no_senses(self) -> ModelError:
        return ModelError(
            f"the model {self.network.config.name} was trained without relations, so it has no senses"
        )

    def _analyse(
        self, readings: list[Reading], bonds: Sequence[int] = ()
    ) -> tuple[list[list[Split]], RelationFinder]:
        vectors = self.network.join([reading.vectors for reading in readings])
        outline = Outline.join([reading.outline for reading in readings])
        documents = list(pairwise(accumulate((len(reading.edus) for reading in readings), initial=0)))
        trees, states = parse_trees(self.network, vectors, outline.bonded(bonds), documents)
        return trees, RelationFinder(self.network, self._inventory, readings, vectors, states, outline)

    def _segmented(self, reading: Reading) -> Document:
        given = reading.given
        edus = reading.units
        edges = [*np.flatnonzero(reading.outline.kinds >= SENTENCE).tolist(), len(edus)]
        sentences = given.sentences or [
            Span(edus[a].start, edus[b - 1].end, given.text) for a, b in pairwise(edges)
        ]
        return replace(given, model=self.name, edus=edus, sentences=sentences)

    def _tree(self, splits: list[Split], first: int, edus: list[Span]) -> Tree:
        confidences = self.network.config.calibrate("nodes", np.array([split.confidence for split in splits]))
        return Tree.from_splits(
            (
                Split(a - first, b - first, c - first, nuclearity, relation, confidence)
                for (a, b, c, nuclearity, relation, _), confidence in zip(splits, confidences, strict=True)
            ),
            edus,
        )


def _anchor(relation: Relation) -> int:
    return (relation.connective or relation.arg2)[0].start
