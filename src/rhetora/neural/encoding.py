"""The one pass of the encoder: from documents to their EDUs and connectives, each with a vector."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import batched, pairwise

import numpy as np

from rhetora.core.depth import Depth
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Span
from rhetora.neural.arrays import even_cuts, softmax
from rhetora.neural.boundaries import after_chinese_stops, allowed_places
from rhetora.neural.causes import StatedCause, find_causes
from rhetora.neural.connectives import Connective, find_connectives
from rhetora.neural.network import Array, Network
from rhetora.neural.outline import CLAUSE, PARAGRAPH, SENTENCE, Outline
from rhetora.neural.subwords import AFTER_SPACE, STARTS_PARAGRAPH, Subwords, split_subwords
from rhetora.neural.windows import cut_windows
from rhetora.text.characters import trim
from rhetora.text.view import View

LONGEST_PASSAGE = 40_000  # characters whose subword states are held at once
LONGEST_UNIT = 100_000  # characters; a word, an address or a given EDU may be this long

_SURE_SENTENCE = re.compile(
    r"(?<=[a-zà-ÿа-я]{5}[.?!] )[A-ZÀ-ÝА-Я]|(?<=[\u0620-\u06cc]{2}[.؟!] )\w|(?<=[。！？])\w"
)


@dataclass
class Reading:
    """One document as the encoder read it. Offsets are the view's."""

    given: Document
    view: View
    edus: np.ndarray = field(init=False)  # [EDUs, 2]
    units: list[Span] = field(init=False)  # the same EDUs in the source
    outline: Outline = field(init=False)
    vectors: Array = field(init=False)
    connectives: list[Connective] = field(init=False)  # those of the given relations, if any are given
    connective_vectors: Array = field(init=False)
    causes: list[StatedCause] = field(default_factory=list)


@dataclass
class _Passage:
    start: int
    end: int
    edus: np.ndarray = field(init=False)
    sentence_starts: np.ndarray = field(init=False)
    connectives: dict[int, Connective] = field(init=False)  # by their place in the document's list
    vectors: Array = field(init=False)  # the EDUs', then the connectives'


def view_spans(view: View, spans: Sequence[Span]) -> np.ndarray:
    """Source spans as `[start, end)` rows in the view, less any white space that they start with."""
    edges = [edge for span in spans for edge in (trim(view.source, span.start, span.end)[0], span.end)]
    return view.locate(edges).reshape(-1, 2)


def edu_kinds(starts: np.ndarray, sentence_starts: np.ndarray, paragraph_starts: np.ndarray) -> np.ndarray:
    """What each EDU starts. A sentence or paragraph that starts inside an EDU counts for the next one."""
    kinds = np.full(len(starts) + 1, CLAUSE)
    kinds[starts.searchsorted(sentence_starts)] = SENTENCE
    kinds[starts.searchsorted(paragraph_starts)] = PARAGRAPH
    kinds[0] = PARAGRAPH
    return kinds[:-1]


def passage_edges(view: View, longest: int, places: np.ndarray | None = None) -> list[int]:
    """Where to cut a long text: at paragraphs, else at plain sentence ends, else where a unit can start."""
    if len(view.text) <= longest:
        return [0, len(view.text)]
    strengths = np.zeros(len(view.text) + 1, np.int8)
    strengths[[match.start() for match in _SURE_SENTENCE.finditer(view.text)]] = SENTENCE
    strengths[view.paragraph_starts] = PARAGRAPH
    places = np.flatnonzero(view.can_start) if places is None else places[places < len(view.text)]
    return even_cuts(places, strengths[places], len(view.text), longest)


def read(
    network: Network, documents: Sequence[tuple[Document, View]], depth: Depth = Depth.RELATIONS
) -> list[Reading]:
    """Encode documents. Their EDUs, sentences and relations are followed where they have any.

    Units alone need no vectors, connectives or causes. A tree needs no causes, but it does need the
    connectives: their vectors are quantised together with the EDUs'.
    """
    readers = [_Reader(network, Reading(*document)) for document in documents]
    queue = [(reader, passage) for reader in readers for passage in reader.passages]
    for batch in batched(queue, network.batch, strict=False):
        _encode(network, batch, depth)
    for reader in readers:
        reader.join_units()
        if depth > Depth.UNITS:
            reader.join_vectors()
    return [reader.reading for reader in readers]


def _encode(network: Network, batch: Sequence[tuple[_Reader, _Passage]], depth: Depth) -> None:
    subwords = [reader.subwords(passage) for reader, passage in batch]
    states, *logits = network.encode(cut_windows(subwords, network.config))
    boundaries, tags = map(network.numpy, logits)
    edges = np.cumsum([0, *map(len, subwords)]).tolist()
    parts = [
        (*pair, own, slice(*rows)) for pair, own, rows in zip(batch, subwords, pairwise(edges), strict=True)
    ]
    for reader, passage, own, rows in parts:
        reader.find_edus(passage, own, boundaries[rows])
    if depth == Depth.UNITS:
        return
    ranges = []
    for reader, passage, own, rows in parts:
        reader.find_connectives(passage, own, tags[rows])
        heads = np.array([item.pieces[0] for item in passage.connectives.values()], np.int64).reshape(-1, 2)
        ranges.append(own.covering(np.concatenate([passage.edus, heads])) + rows.start)
    (vectors,), offset = network.run("pool", states, np.concatenate(ranges)), 0
    for (_, passage), own_ranges in zip(batch, ranges, strict=True):
        passage.vectors = vectors[offset : offset + len(own_ranges)]
        offset += len(own_ranges)
    seeks_relations = depth > Depth.TREE and not all(reader.reading.given.relations for reader, _ in batch)
    if network.config.causes and seeks_relations:
        sentences = [
            reader.sentence_subwords(passage, own) + rows.start for reader, passage, own, rows in parts
        ]
        for cause in find_causes(network, states, np.union1d(edges, np.concatenate(sentences))):
            reader, _, own, rows = parts[bisect_right(edges, cause.signal[0]) - 1]
            reader.reading.causes.append(cause.in_text(own, rows.start))


class _Reader:
    """Reads one document a passage at a time, within what the document gives."""

    def __init__(self, network: Network, reading: Reading) -> None:
        self.network, self.reading = network, reading
        given, view = reading.given, reading.view
        self.edus = view_spans(view, given.edus) if given.edus else None
        self.sentences = view_spans(view, given.sentences)[:, 0] if given.sentences else None
        self.connectives = [
            Connective([(start, end) for start, end in view_spans(view, relation.connective).tolist()])
            for relation in given.relations
            if relation.connective
        ]
        self.after_stops, self.sure_sentences = after_chinese_stops(view)
        self.forced = self._forced_starts()
        edges = passage_edges(view, LONGEST_PASSAGE, None if self.edus is None else self.edus[:, 0])
        if max(np.diff(edges)) > LONGEST_UNIT + LONGEST_PASSAGE:
            raise InputError(
                f"the text has over {LONGEST_UNIT:,} characters in a row that cannot be cut into EDUs"
            )
        self.passages = [_Passage(start, end) for start, end in pairwise(edges)]

    def _forced_starts(self) -> np.ndarray:
        """Where EDUs must start: at paragraphs, Chinese stops, given units, and between arguments."""
        view = self.reading.view
        forced = np.union1d(view.paragraph_starts, self.after_stops)
        if view.layout.clause_starts:
            forced = np.union1d(forced, view.locate(view.layout.clause_starts))
        if self.sentences is not None:
            forced = np.union1d(forced, self.sentences)
        if relations := [r for r in self.reading.given.relations if r.arg1 and r.arg2]:
            places = view.locate(
                [max(r.arg1[0].start, min(s.start for s in r.arg2 + r.connective)) for r in relations]
            )
            forced = np.union1d(forced, places[view.can_start.take(places, mode="clip")])
        return forced

    def _reach(self, passage: _Passage) -> tuple[int, int]:
        """Where a given span must start to belong to a passage. The last one also takes the text's end."""
        return passage.start, passage.end + (passage is self.passages[-1])

    def subwords(self, passage: _Passage) -> Subwords:
        text, lines = self.reading.view.text, None
        if self.network.config.line_breaks:
            lines = self.reading.view.line_starts
            lines = lines[slice(*lines.searchsorted([passage.start, passage.end]))] - passage.start
        subwords = split_subwords(self.network.tokenizer, text[passage.start : passage.end], lines)
        if passage.start:
            subwords.starts += passage.start
            subwords.ends += passage.start
            if text[passage.start - 1] != "\n" and subwords.shapes[0] & AFTER_SPACE:
                subwords.shapes[0] &= ~STARTS_PARAGRAPH
        return subwords

    def find_edus(self, passage: _Passage, subwords: Subwords, logits: np.ndarray) -> None:
        """`logits` are for no boundary, an EDU start and a sentence start."""
        chances = softmax(logits)
        opens_sentence = chances[:, 2] > chances[:, 1]
        if self.edus is not None:
            passage.edus = self.edus[slice(*self.edus[:, 0].searchsorted(self._reach(passage)))]
            passage.sentence_starts = passage.edus[opens_sentence[subwords.covering(passage.edus)[:, 0]], 0]
            return
        forced = self.forced[slice(*self.forced.searchsorted([passage.start + 1, passage.end]))]
        forced = np.concatenate([[passage.start], forced])
        at_forced = np.minimum(subwords.starts.searchsorted(forced), len(subwords) - 1)
        wanted = (chances[:, 0] < 0.5) & (subwords.starts < passage.end)
        if self.reading.view.layout.clause_starts:
            wanted &= (chances[:, 2] > 0.5) & (self.sentences is None)
        wanted[at_forced] = False
        places, opens = subwords.starts[wanted], opens_sentence[wanted]
        places = allowed_places(self.reading.view, places, forced)
        chosen = (places > passage.start) & (places < passage.end)
        starts = np.union1d(forced, places[chosen])
        passage.edus = np.stack([starts, np.append(starts[1:], passage.end)], axis=1)
        passage.sentence_starts = np.concatenate([places[chosen & opens], forced[opens_sentence[at_forced]]])

    def find_connectives(self, passage: _Passage, subwords: Subwords, logits: np.ndarray) -> None:
        view, config = self.reading.view, self.network.config
        if self.reading.given.relations or not config.senses:
            start, end = self._reach(passage)
            passage.connectives = {
                index: item for index, item in enumerate(self.connectives) if start <= item.pieces[0][0] < end
            }
        else:
            found = find_connectives(logits, subwords, view, config)
            passage.connectives = dict(enumerate(found, len(self.connectives)))
            self.connectives += found

    def sentence_subwords(self, passage: _Passage, subwords: Subwords) -> np.ndarray:
        """The subwords at which the passage's sentences start."""
        starts = passage.sentence_starts if self.sentences is None else self.sentences
        starts = np.concatenate([starts, self.reading.view.paragraph_starts])
        return subwords.ends.searchsorted(starts[(starts > passage.start) & (starts < passage.end)], "right")

    def join_units(self) -> None:
        reading, passages, view = self.reading, self.passages, self.reading.view
        reading.edus = np.concatenate([passage.edus for passage in passages])
        starts, sentences = reading.edus[:, 0], self.sentences
        if sentences is None:
            sure = np.intersect1d(self.sure_sentences, starts)
            sentences = np.concatenate([sure, *(passage.sentence_starts for passage in passages)])
        reading.units = reading.given.edus or view.units(starts)
        kinds = edu_kinds(starts, sentences, view.paragraph_starts)
        reading.outline = Outline.of(kinds, view.paragraphs, starts.searchsorted(view.paragraph_starts))

    def join_vectors(self) -> None:
        reading, passages, join = self.reading, self.passages, self.network.join
        reading.vectors = join([passage.vectors[: len(passage.edus)] for passage in passages])
        reading.connectives = self.connectives
        vectors = join([passage.vectors[len(passage.edus) :] for passage in passages])
        order = np.argsort([index for passage in passages for index in passage.connectives])
        reading.connective_vectors = vectors[order]
