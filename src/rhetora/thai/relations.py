"""PDTB-style relations: one for each connective, and an implicit one between sentences that have none."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import attrgetter

import numpy as np

from rhetora.core.document import Relation, Relations
from rhetora.core.spans import Range, Spans
from rhetora.core.tree import Split
from rhetora.text.view import View
from rhetora.thai.constituents import Clause
from rhetora.thai.grammar import VERBS
from rhetora.thai.links import MOST_ADJACENT_CUES, ClauseLink, MarkerUse, is_partner
from rhetora.thai.markers import MARKERS
from rhetora.thai.senses import SENSES, classify
from rhetora.thai.structure import TreeBuilder
from rhetora.thai.words import ThaiWords

_Arguments = tuple[Range, Range]  # of words
_SENSE_CONFIDENCE = 0.9
_word = attrgetter("word")


class ThaiRelationFinder:
    """Arguments are the two sides of the tree's node at the connective, or between sentences, those two."""

    def __init__(self, view: View, builder: TreeBuilder, splits: list[Split]) -> None:
        self._view, self._builder = view, builder
        self._clauses, self._links = builder.clauses, builder.links
        self._starts, self._ends = builder.words.starts.tolist(), builder.words.ends.tolist()
        self._splits = {split.middle: split for split in splits}
        self._sentences = [index for index, link in enumerate(self._links) if link.starts_sentence]
        self._sentences.append(len(self._links))

    def find(self, paragraph_starts: set[int]) -> Relations:
        relations = Relations()
        for index, (clause, link) in enumerate(zip(self._clauses, self._links, strict=True)):
            has_connective = link.cue is not None and bool(link.cue.marker.sense)
            if link.starts_sentence and index not in paragraph_starts and not has_connective:
                relations += self._implicit(index)
            for cue in link.cues:
                if cue.marker.sense:
                    relations += self._explicit(cue, index, clause, link)
        return relations

    def _implicit(self, index: int) -> Iterator[Relation]:
        arg1, arg2 = (self._spans(side) for side in self._across(index))
        if arg1 and arg2:
            sense, probability = self._builder.guess(index)
            confidence = round(probability, 3)
            yield Relation("implicit", sense, Spans(), arg1, arg2, confidence, SENSES[sense][0])

    def _explicit(self, cue: MarkerUse, index: int, clause: Clause, link: ClauseLink) -> Iterator[Relation]:
        source = self._echoed(cue, link) or cue
        if arguments := self._arguments(source, index, clause, link):
            arg1, arg2 = (self._spans(side, cue.word) for side in arguments)
            if arg1 and arg2:
                confidence = round(_SENSE_CONFIDENCE * cue.probability, 3)
                connective = self._spans((cue.word, cue.word + 1))
                yield Relation("explicit", source.marker.sense, connective, arg1, arg2, confidence)

    @staticmethod
    def _echoed(cue: MarkerUse, link: ClauseLink) -> MarkerUse | None:
        """ก็ has little sense of its own, and repeats that of the connective which it answers."""
        if cue.marker.word != "ก็":
            return None
        place = bisect_left(link.cues, cue.word, key=_word)
        earlier = link.cues[max(0, place - MOST_ADJACENT_CUES) : place]
        found = [
            each
            for each in [link.cue, *earlier]
            if each and each.marker.sense and each.marker.kind != "preverbal"
        ]
        return found[-1] if found else None

    def _arguments(self, cue: MarkerUse, index: int, clause: Clause, link: ClauseLink) -> _Arguments | None:
        if link.fronting and cue is link.fronting.cue:
            return self._around_fronted(cue, link.fronting.main)
        if cue.word < clause.first:  # ก็ in a main clause repeats the fronted clause's marker
            return self._around_fronted(cue, index)
        if cue.marker.kind == "subordinator":
            place = bisect_right(link.cues, cue.word + 1, key=_word)
            later = link.cues[place : place + MOST_ADJACENT_CUES]
            if partner := next((each for each in later if is_partner(cue.marker, each.marker)), None):
                return (partner.word + 1, clause.stop), (cue.word + 1, partner.word)
        if cue not in link.leading:
            return (clause.first, cue.word), (cue.word + 1, clause.stop)
        if cue.marker.kind == "subordinator" and link.has_nothing_before(cue):
            # It is fronted, so its main clause should be in the same EDU.
            verbs = [each for each in clause.constituents if each.role in VERBS]
            if len(verbs) > 1:
                subjects = (
                    each for each in clause.constituents if each.role == "S" and each.first > verbs[0].first
                )
                main = next(subjects, verbs[-1]).first
                return (main, clause.stop), (cue.word + 1, main)
        return self._across(index) if index else None

    def _around_fronted(self, cue: MarkerUse, main: int) -> _Arguments:
        """The main clause that starts at the EDU `main`, and the fronted clause after its marker."""
        (first, stop), main_clause = self._across(main)
        return main_clause, (max(first, cue.word + 1), stop)

    def _across(self, middle: int) -> _Arguments:
        """The two sides of the node that splits before an EDU, each cut to one sentence."""
        first, _, stop, *_ = self._splits[middle]
        sentences = self._sentences
        first = max(first, sentences[bisect_left(sentences, middle) - 1])
        stop = min(stop, sentences[bisect_right(sentences, middle)])
        clauses = self._clauses
        left = clauses[first].first, clauses[middle - 1].stop
        right = clauses[middle].first, clauses[stop - 1].stop
        return left, right

    def _spans(self, words: Range, without: int = -1) -> Spans:
        first, stop = words
        pieces = [(first, without), (without + 1, stop)] if first <= without < stop else [words]
        return Spans([self._view.span(self._starts[a], self._ends[b - 1]) for a, b in pieces if a < b])


def with_senses(relations: Relations, view: View, words: ThaiWords, sense_weights: np.ndarray) -> Relations:
    """Given relations, with a sense for each that has none: its connective's, or else a guess."""

    def keys(spans: Spans) -> list[str]:
        edges = view.locate([edge for span in spans for edge in (span.start, span.end)])
        firsts, stops = words.ends.searchsorted(edges[::2], "right"), words.starts.searchsorted(edges[1::2])
        return [key for first, stop in zip(firsts, stops, strict=True) for key in words.keys[first:stop]]

    return Relations(each if each.sense else _with_sense(each, keys, sense_weights) for each in relations)


def _with_sense(
    relation: Relation, keys: Callable[[Spans], list[str]], sense_weights: np.ndarray
) -> Relation:
    connective = keys(relation.connective)
    for word in ("".join(connective), *connective):
        if word in MARKERS and MARKERS[word].sense:
            return replace(relation, sense=MARKERS[word].sense, confidence=_SENSE_CONFIDENCE)
    sense, probability = next(iter(classify(sense_weights, keys(relation.arg1), keys(relation.arg2)).items()))
    inserted = relation.inserted_connective or (None if relation.connective else SENSES[sense][0])
    confidence = round(probability, 3)
    return replace(relation, sense=sense, confidence=confidence, inserted_connective=inserted)
