"""A text's EDUs and sentences: those that were given, and the rest from the segmenter."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rhetora.core.document import Document
from rhetora.core.spans import Span
from rhetora.text.view import View
from rhetora.thai.segmenter import Decoding
from rhetora.thai.words import ThaiWords


@dataclass
class Units:
    """For each EDU, its span, its range of words and whether it starts a sentence."""

    edus: list[Span]
    ranges: list[tuple[int, int]]
    starts_sentence: list[bool]

    def sentences(self, starts_sentence: list[bool]) -> list[Span]:
        edges = [*np.flatnonzero(starts_sentence).tolist(), len(self.edus)]
        return [
            Span(self.edus[a].start, self.edus[b - 1].end, self.edus[a].source) for a, b in pairwise(edges)
        ]


def given_cuts(given: Document, view: View) -> list[int]:
    """The offsets in the view that no word may cross."""
    return view.locate(
        [edge for span in given.edus or given.sentences for edge in (span.start, span.end)]
    ).tolist()


def find_units(given: Document, view: View, decoding: Decoding, segmenter: str) -> Units:
    words = decoding.words
    if given.edus:
        edus = given.edus
        firsts = _words_at(view, words, [edu.start for edu in edus])
        stops = _words_at(view, words, [edu.end for edu in edus])
    else:
        starts = np.append(decoding.clause_starts(segmenter), True)
        starts[_words_at(view, words, [sentence.start for sentence in given.sentences])] = True
        edges = np.flatnonzero(starts)
        firsts, stops = edges[:-1], edges[1:]
        edus = view.units([0, *words.starts[firsts[1:]]])
    if given.sentences:
        sentence = np.searchsorted([each.start for each in given.sentences], [edu.end for edu in edus])
        starts_sentence = np.diff(sentence, prepend=-1) > 0
    else:
        starts_sentence = np.append(decoding.sentence_starts(), False)[firsts] & (firsts < stops)
        starts_sentence[0] = True
    return Units(edus, list(zip(firsts.tolist(), stops.tolist(), strict=True)), starts_sentence.tolist())


def _words_at(view: View, words: ThaiWords, source_offsets: list[int]) -> np.ndarray:
    return words.starts.searchsorted(view.locate(source_offsets))
