"""The ways to give a sentence: whole, or without parts whose loss leaves a sentence."""

import re
from dataclasses import dataclass

from rhetora.core.document import Document
from rhetora.core.labels import coarse, is_same_unit
from rhetora.core.spans import Range
from rhetora.text.typeset import one_line
from rhetora.uses.cues import SENTENCE_END, Cues, bare_words
from rhetora.uses.dependencies import dependencies
from rhetora.uses.summary.leaning import qualifies
from rhetora.uses.summary.sentences import HIDDEN, Sentence, has_open_quote

FEWEST_WORDS_LEFT = 7
LEAST_CONFIDENCE = 0.5
MOST_ENDINGS = 3
MOST_EDUS = 60  # a longer run is no sentence

_ASIDES = ("elaboration", "restatement")
_AFTERTHOUGHTS = (*_ASIDES, "causal", "evaluation", "explanation")
_PAUSES = ",，،;；؛—–"
_SEMICOLONS = (";", "；", "؛")
_BRACKETED = re.compile(r"(?:\([^()]*\)|（[^（）]*）|\[[^][]*\](?:[,–-]? ?\[[^][]*\])*)(?![^\W_])")
_PAIRS = (("(", ")"), ("[", "]"), ("（", "）"))
_TRAILING = re.compile(rf"[\s{HIDDEN}{_PAUSES}.:。]*\Z")
_FULL_STOP = re.compile(r"[.。]")


@dataclass(frozen=True, slots=True)
class Wording:
    """The `ranges` of the text that are kept, and the full stop that they lost, if any."""

    ranges: tuple[Range, ...]
    ending: str = ""
    is_whole: bool = False

    @classmethod
    def whole(cls, sentence: Sentence) -> Wording:
        return cls(((sentence.start, sentence.end),), is_whole=True)

    def starting_at(self, start: int) -> Wording:
        ranges = tuple((max(first, start), stop) for first, stop in self.ranges if stop > start)
        return Wording(ranges, self.ending, self.is_whole)

    def text_in(self, text: str) -> str:
        return one_line(
            "".join(text[start:end] for start, end in self.ranges).replace(HIDDEN, "") + self.ending
        )


class Shortener:
    """Finds the wordings of one document's sentences. The tree and the punctuation must agree on each cut."""

    def __init__(self, doc: Document, text: str, cues: Cues) -> None:
        self._edus, self._text, self._cues = doc.edus, text, cues
        self._links = dependencies(doc)

    def shorter_wordings(self, sentence: Sentence) -> list[Wording]:
        """The sentence without its asides, and then that ended early."""
        edus = sentence.edus
        if not 1 < len(edus) <= MOST_EDUS or sentence.kind in ("question", "fragment"):
            return []
        asides = self._asides(edus)
        shorter = [Wording(_without(sentence.start, sentence.end, asides))] if asides else []
        stop = _FULL_STOP.search(self._text, max(sentence.start, sentence.end - 8), sentence.end)
        usual_ending = "" if self._cues.unpunctuated else "."
        ending = stop[0] if stop else usual_ending
        ends = [end for edu in edus[1:] if (end := self._end_before(edu, edus))]
        ends = [end for end in ends if not any(first <= end < last for first, last in asides)]
        shorter += [Wording(_without(sentence.start, end, asides), ending) for end in ends[:MOST_ENDINGS]]
        return list(filter(self._reads_as_a_sentence, shorter))

    def _asides(self, edus: range) -> list[Range]:
        """What stands in brackets, or between two commas inside an interrupted unit."""
        asides: list[Range] = []
        for edu in edus[1:]:
            if asides and self._edus[edu].start < asides[-1][1]:
                continue
            if aside := self._in_brackets(edu, edus) or self._between_commas(edu, edus):
                asides.append(aside)
        return asides

    def _in_brackets(self, edu: int, edus: range) -> Range | None:
        """Not a bracket that gives a short name, which later sentences may use, or an "(or not)"."""
        link = self._links[edu]
        aside = _BRACKETED.match(self._text, self._edus[edu].start, self._edus[edus[-1]].end)
        if not aside or link.head is None or qualifies(link.relation):
            return None
        words = bare_words(aside[0])
        if words and (words[0] in self._cues.coordinators or (len(words) == 1 and words[0][0].isupper())):
            return None
        return self._edus[edu - 1].end, aside.end()

    def _between_commas(self, edu: int, edus: range) -> Range | None:
        link, before = self._links[edu], self._edus[edu - 1]
        if link.head != edu - 1 or link.multinuclear or coarse(link.relation or "") not in _ASIDES:
            return None
        if self._cues.commas_restrict or not self._is_sure(edu) or not before.text.endswith(","):
            return None
        for later in range(edu + 1, edus.stop):
            resumes = self._links[later]
            if resumes.head == edu - 1 and is_same_unit(resumes.relation):
                last = self._edus[later - 1]
                is_only_pause = (
                    "," not in before.text[:-1] and "," not in self._text[before.end : last.end - 1]
                )
                return (before.end - 1, last.end) if last.text.endswith(",") and is_only_pause else None
            if resumes.head is None or not edu <= resumes.head < later:
                break
        return None

    def _end_before(self, cut: int, edus: range) -> int | None:
        """Where the sentence ends if it can stop before an EDU: at a pause, with nothing left waiting."""
        before = self._edus[cut - 1]
        pause = before.text.rstrip(HIDDEN)[-1:]
        if self._text[self._edus[cut].start] in "—–":
            pause = "—"
        is_set_off = self._cues.unpunctuated and before.end < self._edus[cut].start
        if not (is_set_off or (pause and pause in _PAUSES)):
            return None
        kept, dropped = range(edus.start, cut), range(cut, edus.stop)
        if any(self._links[edu].head in dropped for edu in kept):
            return None
        crossing = [edu for edu in dropped if self._links[edu].head not in dropped]
        if not all(self._can_go(edu, kept, pause in _SEMICOLONS) for edu in crossing):
            return None
        trailing = _TRAILING.search(self._text, max(before.start, before.end - 8), before.end)
        return trailing.start() if trailing else before.end

    def _can_go(self, edu: int, kept: range, at_semicolon: bool) -> bool:
        link = self._links[edu]
        relation = link.relation or ""
        if link.head not in kept or is_same_unit(relation) or qualifies(relation):
            return False
        if at_semicolon:
            return True
        if not self._is_sure(edu) or (self._cues.commas_restrict and coarse(relation) in _ASIDES):
            return False
        if link.multinuclear:
            # "A, B, and C" may not become "A, B", nor "not only A, but B" become "not only A".
            is_second = not any(
                self._links[own].multinuclear and self._links[own].head in kept for own in kept
            )
            return is_second and coarse(relation) == "joint" and relation != "joint-disjunction"
        return coarse(relation) in _AFTERTHOUGHTS

    def _is_sure(self, edu: int) -> bool:
        confidence = self._links[edu].confidence
        return confidence is None or confidence >= LEAST_CONFIDENCE

    def _reads_as_a_sentence(self, wording: Wording) -> bool:
        text = wording.text_in(self._text)
        is_closed = not has_open_quote(text) and all(text.count(a) == text.count(b) for a, b in _PAIRS)
        is_ended = self._cues.unpunctuated or SENTENCE_END.search(text[-40:]) is not None
        return is_closed and is_ended and len(bare_words(text)) >= FEWEST_WORDS_LEFT


def _without(start: int, end: int, asides: list[Range]) -> tuple[Range, ...]:
    ranges = []
    for first, last in asides:
        if start <= first and last <= end:
            ranges.append((start, first))
            start = last
    return tuple((first, last) for first, last in [*ranges, (start, end)] if first < last)
