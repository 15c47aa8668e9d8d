"""Cutting a document into tokens for the formats that count them, and joining tokens into text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from rhetora.core.document import Document
from rhetora.core.spans import Span, Spans, Token
from rhetora.text.scripts import WIDE_MARKS
from rhetora.text.words import has_unspaced, unspaced_words

_SPACED = re.compile(r"\S+")
_EDGE_MARKS = rf"""[.,;:!?()\[\]{{}}"'“”„‘’«»…¿¡،؛؟{WIDE_MARKS}]"""
_WORD = re.compile(rf"(?:\w\.){{2,}}(?!\w)|\.+|{_EDGE_MARKS}|\S(?:\S*(?!{_EDGE_MARKS})\S)?")


def gap_between(left: str, right: str) -> str:
    """The space to put between two tokens when the file does not say: none inside Thai or Chinese."""
    if any(edge and edge in WIDE_MARKS for edge in (left[-1:], right[:1])):
        return ""
    return "" if has_unspaced(left[-1:]) and has_unspaced(right[:1]) else " "


def tokens_of(document: Document) -> list[Token]:
    """The document's own tokens, or else words cut so that no annotated span starts or ends inside one."""
    if document.tokens:
        return document.tokens
    text = document.text
    spans = [*document.edus, *document.sentences, *document.paragraphs, *document.non_prose]
    spans += [
        span for r in document.relations for pieces in (r.connective, r.arg1, r.arg2) for span in pieces
    ]
    cuts = {edge for span in spans for edge in (span.start, span.end)}
    cuts |= {edge for word in unspaced_words(text) for edge in word}
    tokenised = len(re.findall(r"\s[.,](?!\S)", text)) > len(re.findall(r"\w[.,](?!\S)", text))
    return cut_words(Span(0, len(text), text), sorted(cuts), _SPACED if tokenised else _WORD)


def cut_words(span: Span, cuts: Sequence[int], pattern: re.Pattern[str] = _SPACED) -> list[Token]:
    """The words of a span, also cut at each of the increasing offsets `cuts`."""
    edges = [span.start, *cuts[bisect_right(cuts, span.start) : bisect_left(cuts, span.end)], span.end]
    words = (word for start, end in pairwise(edges) for word in pattern.finditer(span.source, start, end))
    return [Token(*word.span(), span.source) for word in words]


class TokenIndex:
    """Finds the tokens of a span, by their index from 0."""

    def __init__(self, tokens: Sequence[Span]) -> None:
        self.starts, self.ends = [token.start for token in tokens], [token.end for token in tokens]

    @classmethod
    def of_words(cls, text: str) -> TokenIndex:
        """Over the words, which signals count, of a text with single spaces between them."""
        index = cls([])
        after_spaces = list(accumulate(len(word) + 1 for word in text.split(" ")))
        index.starts, index.ends = [0, *after_spaces[:-1]], [offset - 1 for offset in after_spaces]
        return index

    def of_span(self, span: Span) -> range:
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def of_spans(self, spans: Iterable[Span]) -> list[int]:
        return sorted({index for span in spans for index in self.of_span(span)})

    def spans(self, indices: Iterable[int], text: str) -> Spans:
        """One span for each run of neighbouring tokens."""
        return Spans(Span(self.starts[run[0]], self.ends[run[-1]], text) for run in runs(indices))


def sentence_starts(document: Document, index: TokenIndex) -> list[int]:
    """The first token of each sentence or, where sentences are not known, of each EDU."""
    firsts = {0, *(index.of_span(unit).start for unit in document.sentences or document.edus)}
    return sorted(first for first in firsts if first < len(index.starts))


def partition(firsts: Iterable[int], index: TokenIndex, text: str) -> list[Span]:
    """All the tokens as spans, with a new one starting at each of `firsts`."""
    edges = sorted({0, *firsts, len(index.starts)})
    return [Span(index.starts[first], index.ends[stop - 1], text) for first, stop in pairwise(edges)]


def runs(indices: Iterable[int]) -> list[range]:
    """Increasing numbers as ranges of neighbours."""
    found: list[range] = []
    for index in indices:
        if found and found[-1].stop == index:
            found[-1] = range(found[-1].start, index + 1)
        else:
            found.append(range(index, index + 1))
    return found


def format_ranges(indices: Iterable[int]) -> str:
    """Token indices as files give them: from 1 and inclusive, as in `2-8,12`."""
    return ",".join(f"{run.start + 1}-{run.stop}" if len(run) > 1 else str(run.stop) for run in runs(indices))


def parse_ranges(field: str, limit: int) -> list[range] | None:
    """The reverse of `format_ranges`; None if the field is malformed or counts past `limit` tokens."""
    ranges = []
    for part in field.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*", part)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= limit:
            return None
        ranges.append(range(int(match[1]) - 1, int(match[2] or match[1])))
    return ranges
