"""From a parsed document to the lines of its summary."""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rhetora.core.document import Document
from rhetora.core.spans import Place, Span, Spans
from rhetora.text.characters import trim
from rhetora.uses.cues import cues_of, names_exhibit, term_of
from rhetora.uses.structure import tree_of
from rhetora.uses.summary.evidence import Evidence, terms_in
from rhetora.uses.summary.leaning import find_leanings
from rhetora.uses.summary.selection import Option, Selector
from rhetora.uses.summary.sentences import HIDDEN, Sentence, find_sentences, has_open_quote, without_markup
from rhetora.uses.summary.wordings import Shortener, Wording
from rhetora.uses.summary.worth import Weights, Worth
from rhetora.uses.words import WordCounter

# What a sentence's worth is multiplied by. These are set for the reader's sake, and are not learnt.
BY_KIND = {"statement": 1.0, "fragment": 0.75, "question": 0.6, "lead-in": 0.5}
OUTCOME = 1.5
CLOSING = 1.2  # GUM's texts are excerpts, so they cannot teach that a last paragraph sums up
OUT_OF_PLACE = 0.7

MOSTLY = 0.7  # a text with this share of its words in statements is summarised without its fragments
SHORTLIST = 40  # sentences, and one more for every five words of the budget


@dataclass(frozen=True, slots=True)
class SummaryLine:
    """One sentence of a summary. `spans` are the parts of the document that `text` was made from.

    `is_whole` is false if an aside or an ending was cut. `speaker`, if there is one, also opens `text`.
    """

    text: str
    spans: Spans
    is_whole: bool
    speaker: str | None
    place: Place

    def to_dict(self) -> dict[str, Any]:
        own = {"text": self.text, "is_whole": self.is_whole, "speaker": self.speaker}
        return self.spans.to_dict() | own | self.place.to_dict()


class Summarizer:
    """Chooses and words the sentences of one document, which has at least one EDU."""

    def __init__(self, doc: Document, salience: list[float], count: WordCounter) -> None:
        self._doc, self._count = doc, count
        self._cues = cues_of(doc)
        self._text = without_markup(doc)
        self.sentences = find_sentences(doc, self._text, self._cues)
        self.evidence = Evidence(doc, self.sentences, salience, self._cues)
        self._leanings = find_leanings(doc, self._text, self.sentences, self._cues)
        self._shortener = Shortener(doc, self._text, self._cues)
        self._usable = _usable(self.sentences)
        self._last_paragraph = self.sentences[self._usable[-1]].paragraph if self._usable else 0

    def within(self, budget: int, weights: Weights) -> list[SummaryLine]:
        """The best lines that have no more than `budget` words between them."""
        everything = self._whole_lines(self._usable) if self._may_all_fit(budget) else None
        if everything is not None and self._size(everything) <= budget:
            return everything
        chosen = self._choose(budget, Worth(self.evidence, weights, budget))
        while True:  # a line is a word or two longer when it keeps its connective
            wordings = {option.sentence: option.wording for option in chosen}
            for connected in (True, False):
                if self._size(lines := self._lines(wordings, connected=connected)) <= budget:
                    return lines
            chosen.pop()

    def promoted(self) -> list[SummaryLine]:
        """The sentences that are reached from a root through nuclei alone, with those that they need."""
        nuclear = set()
        pending = tree_of(self._doc).roots
        while pending:
            node = pending.pop()
            if node.is_leaf:
                nuclear.add(node.edus[0])
            pending += [child for child in node.children if child.role == "nucleus"]
        wanted = [index for index in self._usable if not nuclear.isdisjoint(self.sentences[index].edus)]
        chosen: set[int] = set()
        wanted = wanted or self._usable[:1]
        while wanted:
            if (index := wanted.pop()) not in chosen:
                chosen.add(index)
                wanted += self._leanings[index].needs
        return self._whole_lines(chosen)

    def _may_all_fit(self, budget: int) -> bool:
        """Apostrophes and hyphens part `Sentence.words`, which are therefore more than a budget counts."""
        return sum(len(self.sentences[index].words) for index in self._usable) <= 3 * budget

    def _choose(self, budget: int, worth: Worth) -> list[Option]:
        wholes: dict[int, Option] = {}

        def whole(index: int) -> Option:
            if index not in wholes:
                wholes[index] = self._option(index, Wording.whole(self.sentences[index]))
            return wholes[index]

        options = []
        for index in self._shortlist(budget, worth):
            shorter = self._shortener.shorter_wordings(self.sentences[index])
            options += [whole(index), *(self._option(index, wording) for wording in shorter)]
        if chosen := Selector(options, worth, whole).choose(budget):
            return chosen
        # A pronoun without its referent is better than nothing. A quotation without its source is not.
        alone = [replace(option, needs=self._leanings[option.sentence].frames) for option in options]
        return Selector(alone, worth, whole).choose(budget)

    def _shortlist(self, budget: int, worth: Worth) -> list[int]:
        """The sentences that promise most a word: of all, and of those that fit and stand alone."""
        length = SHORTLIST + budget // 5
        if len(self._usable) <= length:
            return self._usable
        promise = {}
        for index in self._usable:
            words = self.sentences[index].words
            gain = worth.of_terms(Counter(map(term_of, words)), {})
            promise[index] = self._factor(index) * gain / (len(words) + 5)
        ready = (
            index
            for index in self._usable
            if len(self.sentences[index].words) <= budget and not self._leanings[index].needs
        )
        best = (heapq.nlargest(length, group, key=promise.__getitem__) for group in (self._usable, ready))
        return sorted({index for group in best for index in group})

    def _factor(self, index: int) -> float:
        sentence = self.sentences[index]
        factor = BY_KIND.get(sentence.kind, 1.0)
        if self._cues.outcomes.starts(sentence.words):
            factor *= OUTCOME
        if index and self.sentences[index - 1].paragraph < sentence.paragraph == self._last_paragraph:
            factor *= CLOSING
        if self._leanings[index].lacks_referent or self._is_out_of_place(sentence):
            factor *= OUT_OF_PLACE
        return factor

    def _is_out_of_place(self, sentence: Sentence) -> bool:
        """Whether it is half of a quotation, or in brackets, or refers to a numbered figure."""
        own = self._text[sentence.start : sentence.end]
        return has_open_quote(own) or own.startswith(("(", "（")) or names_exhibit(sentence.words, self._cues)

    def _option(self, index: int, wording: Wording) -> Option:
        text = self._line_text(index, wording.starting_at(self._leanings[index].alone_start))
        terms = terms_in(text)
        factor = self._factor(index)
        return Option(index, wording, self._count(text), terms, factor, self._leanings[index].needs)

    def _whole_lines(self, indices: Iterable[int]) -> list[SummaryLine]:
        return self._lines({index: Wording.whole(self.sentences[index]) for index in indices}, connected=True)

    def _lines(self, wordings: dict[int, Wording], *, connected: bool) -> list[SummaryLine]:
        """If `connected`, a sentence keeps its opening connective where the one before it is there too."""
        lines = []
        for index in sorted(wordings):
            leaning = self._leanings[index]
            follows = connected and leaning.previous in wordings
            wording = wordings[index].starting_at(leaning.spoken_start if follows else leaning.alone_start)
            ranges = [trim(self._doc.text, *own) for own in wording.ranges]
            spans = Spans(Span(start, end, self._doc.text) for start, end in ranges if start < end)
            if spans:
                place = self._doc.place(spans[0].start, spans[-1].end)
                speaker = self.sentences[index].speaker or None
                lines.append(
                    SummaryLine(self._line_text(index, wording), spans, wording.is_whole, speaker, place)
                )
        return lines

    def _line_text(self, index: int, wording: Wording) -> str:
        sentence, text = self.sentences[index], wording.text_in(self._text)
        opener = self._text[sentence.start : wording.ranges[0][0]].strip(HIDDEN) if wording.ranges else ""
        if opener[:1].isupper() and text.partition(" ")[0].islower():
            capital = "İ" if text[0] == "i" and self._doc.language == "tr" else text[0].upper()
            text = capital + text[1:]
        return f"{sentence.speaker}: {text}" if sentence.speaker else text

    def _size(self, lines: list[SummaryLine]) -> int:
        return sum(self._count(line.text) for line in lines)


def _usable(sentences: list[Sentence]) -> list[int]:
    """Those that a summary may have, each once. Notes, verse and chat must make do with fragments."""
    words = Counter[str]()
    for sentence in sentences:
        words[sentence.kind] += len(sentence.words)
    if not (in_kinds := sum(words[kind] for kind in BY_KIND)):
        kinds = set(words)
    else:
        kinds = {"statement", "question"} if words["statement"] >= MOSTLY * in_kinds else set(BY_KIND)
    firsts: dict[tuple[str, ...], int] = {}
    for index, sentence in enumerate(sentences):
        if sentence.kind in kinds and sentence.words:
            firsts.setdefault(tuple(sentence.words), index)
    return list(firsts.values())
