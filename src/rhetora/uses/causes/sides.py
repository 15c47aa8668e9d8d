"""Cutting a cause or an effect to one stretch of text that reads alone, by no rule of any one language."""

import re
import unicodedata
from bisect import bisect_left, bisect_right

from rhetora.core.document import Document, Relation
from rhetora.core.spans import Range, Span, Spans
from rhetora.text.markers import MARKER

_PAUSES = frozenset(",;:…—–，、；：،؛")
_STOPS = frozenset(".。．｡۔")
_BRACKETS = ("()", "[]", "{}", "（）", "【】", "「」", "『』", "《》", "«»", "‹›")
_QUOTES = re.compile('["“”„]')
_SINGLE_QUOTES = re.compile(r"(?<!\w)['‘’‚]|['‘’](?!\w)")  # one between letters is an apostrophe
_MARKUP = "*_`"
_TAIL = 3  # a part this many times shorter than the one before it is a tail
_MOST_MARKS = 12  # taken from the ends of one side


class Sides:
    """Knows a document's sentences and connectives, to tell what belongs to a side and what is stray."""

    def __init__(self, doc: Document) -> None:
        self.text, self._sentences = doc.text, doc.sentences or doc.edus
        self._starts = [sentence.start for sentence in self._sentences]
        self._stops = {sentence.end for sentence in self._sentences}
        pieces = [
            (piece, each) for each in doc.relations if each.type == "explicit" for piece in each.connective
        ]
        self._opening = {piece.start: (piece, relation) for piece, relation in pieces}
        self._closing = {piece.end: (piece, relation) for piece, relation in pieces}
        self._hosts = {
            node.start: doc.edus[node.edus[0] - 1]
            for node in doc.tree or ()
            if node.relation == "elaboration-attribute" and node.edus[0] > (node.parent_node or node).edus[0]
        }

    def sentences(self, start: int, end: int) -> list[Span]:
        """The sentences that a stretch touches."""
        return self._sentences[max(bisect_right(self._starts, start) - 1, 0) : bisect_left(self._starts, end)]

    def in_one_sentence(self, start: int, end: int) -> bool:
        return bisect_left(self._starts, end) <= bisect_right(self._starts, start)

    def pair(self, cause: Spans, effect: Spans, signal: Spans) -> tuple[Range, Range] | None:
        """Both sides, trimmed, or None if either has no word left."""
        one = self._outside(self._stretch(cause, effect), effect, signal)
        two = one and self._outside(self._stretch(effect, cause), Spans([Span(*one, self.text)]), signal)
        return (self._with_host(one, two), self._with_host(two, one)) if one and two else None

    def _outside(self, side: Range, other: Spans, signal: Spans) -> Range | None:
        """A side, trimmed. If the `other` interrupts it, its later part, unless that is only a tail."""
        start, end = side
        inner = next((piece for piece in other if start < piece.start and piece.end < end), None)
        parts = [(start, inner.start), (inner.end, end)] if inner else [side]
        parts = [trimmed for part in parts if (trimmed := self.trimmed(*part, signal))]
        if len(parts) == 2 and parts[0][1] - parts[0][0] > _TAIL * (parts[1][1] - parts[1][0]):
            return parts[0]
        return parts[-1] if parts else None

    def _with_host(self, side: Range, other: Range) -> Range:
        """A side that is a relative clause, such as `which is used`, with the unit that it describes."""
        host = self._hosts.get(side[0])
        if host is None or (other[0] < side[0] and host.start < other[1]):
            return side
        return self.trimmed(host.start, side[1], Spans()) or side

    def _stretch(self, side: Spans, other: Spans) -> Range:
        """A side with its gaps filled. Where it skips whole sentences, only the part nearest to `other`."""
        runs = [[side[0].start, side[0].end]]
        for piece in side[1:]:
            if bisect_right(self._starts, piece.start) - bisect_left(self._starts, runs[-1][1]) > 1:
                runs.append([piece.start, piece.end])
            else:
                runs[-1][1] = piece.end
        start, end = min(runs, key=lambda run: max(run[0] - other[-1].end, other[0].start - run[1]))
        return start, end

    def trimmed(self, start: int, end: int, signal: Spans) -> Range | None:
        """Without the signal, list markers, pauses, unpaired marks and connectives that point outside.

        Gives None if no word is left.
        """
        if self.text[start - 1 : start] in ("", "\n") and (marker := MARKER.match(self.text, start, end)):
            start = marker.end()
        whole = start, end
        for _ in range(_MOST_MARKS):
            before = start, end
            start, end = self._without_pauses(start, end)
            for piece in signal:
                start = piece.end if piece.start <= start < piece.end else start
                end = piece.start if piece.start < end <= piece.end else end
            if (found := self._opening.get(start)) and _points_outside(found[1], *whole):
                start = found[0].end
            if (found := self._closing.get(end)) and _points_outside(found[1], *whole):
                end = found[0].start
            if start >= end:
                return None
            start, end = self._without_unpaired(start, end)
            if (start, end) == before:
                break
        return (start, end) if any(map(str.isalnum, self.text[start:end])) else None

    def _without_pauses(self, start: int, end: int) -> Range:
        text = self.text
        while start < end and (_is_pause(text[start]) or text.startswith(("- ", "--", ". "), start)):
            start += 1
        while start < end and (_is_pause(text[end - 1]) or text[end - 1] == "-" or self._is_full_stop(end)):
            end -= 1
        return start, end

    def _is_full_stop(self, end: int) -> bool:
        """Within a sentence, between a letter and a space, a stop may be an abbreviation's."""
        abbreviates = self.text[end - 2 : end - 1].isalpha() and self.text[end : end + 1] in (" ", ",")
        return self.text[end - 1] in _STOPS and (end in self._stops or not abbreviates)

    def _without_unpaired(self, start: int, end: int) -> Range:
        side = self.text[start:end]
        if any(side[0] + side[-1] == pair and pair[1] not in side[1:-1] for pair in (*_BRACKETS, '""', "“”")):
            return start + 1, end - 1
        if _is_unpaired(side[0], side):
            return start + 1, end
        return (start, end - 1) if _is_unpaired(side[-1], side) else (start, end)

    def connective_before(self, side: Range, other: Range) -> Span | None:
        """The connective, of whatever sense, that opens a side and ties it to the `other`."""
        end = side[0]
        while end and _is_pause(self.text[end - 1]):
            end -= 1
        piece, relation = self._closing.get(end, (None, None))
        ties = relation and any(each.start < other[1] and other[0] < each.end for each in relation.arg1)
        return piece if ties else None


def _points_outside(relation: Relation, start: int, end: int) -> bool:
    """Whether a relation has an argument that lies wholly outside a stretch."""
    arguments = filter(None, (relation.arg1, relation.arg2))
    return any(all(piece.end <= start or end <= piece.start for piece in each) for each in arguments)


def _is_pause(character: str) -> bool:
    return character in _PAUSES or character.isspace() or unicodedata.category(character) == "Cf"


def _is_unpaired(mark: str, side: str) -> bool:
    for pair in _BRACKETS:
        if mark in pair:
            return side.count(mark) > side.count(pair.replace(mark, ""))
    if mark in _MARKUP:
        run = max((mark * 2, mark), key=lambda own: side.startswith(own) or side.endswith(own))
        return side.count(run) % 2 == 1
    return any(marks.match(mark) and len(marks.findall(side)) % 2 for marks in (_QUOTES, _SINGLE_QUOTES))
