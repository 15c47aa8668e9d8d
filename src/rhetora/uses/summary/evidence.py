"""What the learnt weights are applied to: facts about each term of a document.

No fact depends on a particular language's words, but for their class in the table of cues.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

from rhetora.core.document import Document
from rhetora.uses.cues import Cues, bare_words, lowered, term_of
from rhetora.uses.structure import tree_of
from rhetora.uses.summary.sentences import Sentence

Facts = dict[str, float]


def terms_in(text: str) -> Counter[str]:
    return Counter(map(term_of, lowered(bare_words(text))))


@dataclass(slots=True)
class _Uses:
    """Where a term occurs: the index of the sentence, for each time."""

    word: str
    sentences: list[int] = field(default_factory=list)
    capitals: int = 0
    past_first_word: int = 0


class Evidence:
    """The facts of one document, which has at least one sentence."""

    def __init__(self, doc: Document, sentences: list[Sentence], salience: list[float], cues: Cues) -> None:
        self._sentences, self._cues = sentences, cues
        self._salience = [max(salience[edu] for edu in sentence.edus) for sentence in sentences]
        self._words = max(1, sum(len(sentence.words) for sentence in sentences))
        self._uses = _uses_of_terms(sentences)
        topics = [uses.word for uses in self._uses.values() if uses.word not in cues.function_words]
        self._usual_length = sum(map(len, topics)) / len(topics) if topics else 1
        self._before = list(accumulate((len(sentence.words) for sentence in sentences), initial=0))
        self._governed = _governed(doc, sentences)
        voices = sum(word in cues.voices for sentence in sentences for word in sentence.words)
        self._personal = min(1.0, 12 * voices / self._words)  # about 1 in a conversation

    def word_class(self, term: str) -> str:
        word = self._uses[term].word
        if word not in self._cues.function_words:
            return "topic"
        if word in self._cues.links:
            return "link"
        return "voice" if word in self._cues.voices or word in self._cues.fillers else "common"

    @property
    def counts(self) -> dict[str, int]:
        """How often each term occurs."""
        return {term: len(uses.sentences) for term, uses in self._uses.items()}

    def __contains__(self, term: str) -> bool:
        return term in self._uses

    def of_term(self, term: str) -> Facts:
        uses = self._uses[term]
        count, first, last = len(uses.sentences), uses.sentences[0], uses.sentences[-1]
        facts = {"bias": 1.0, "share": math.log(1000 * count / self._words), "personal": self._personal}
        if self.word_class(term) != "topic":
            return facts | {"short": len(term) <= 3}
        is_name = 2 * uses.capitals > uses.past_first_word
        headings = [index for index in uses.sentences if self._sentences[index].kind == "heading"]
        return facts | {
            "count": math.log(count),
            "once": count == 1,
            "first_seen": math.log(1 + self._before[first] / 20),
            "spread": (self._before[last] - self._before[first]) / self._words,
            "in_title": first == 0 and self._sentences[0].kind != "statement",
            "in_heading": bool(headings),
            "salience": max(self._salience[index] for index in uses.sentences),
            "governed": max(self._governed[index] for index in uses.sentences),
            "name": is_name,
            "personal_name": is_name * self._personal,
            "number": uses.word[0].isdigit(),
            "length": min(2.0, len(uses.word) / self._usual_length),
        }


def _uses_of_terms(sentences: list[Sentence]) -> dict[str, _Uses]:
    found: dict[str, _Uses] = {}
    for index, sentence in enumerate(sentences):
        has_sentence_case = sentence.kind != "heading"
        for at, (written, word) in enumerate(zip(sentence.written, sentence.words, strict=True)):
            term = term_of(word)
            uses = found.get(term) or found.setdefault(term, _Uses(word))
            uses.sentences.append(index)
            if at and has_sentence_case:
                uses.past_first_word += 1
                uses.capitals += written != word
    return found


def _governed(doc: Document, sentences: list[Sentence]) -> list[float]:
    """How much of the text each sentence heads: from 0, for one EDU, to 1 for all, on a logarithmic scale."""
    tree = tree_of(doc)
    widest = [1] * len(doc.edus)
    for node in tree:
        head = tree.heads[node.index]
        widest[head] = max(widest[head], node.edus[1] - node.edus[0])
    whole = math.log(1 + len(doc.edus))
    return [math.log(max(widest[edu] for edu in sentence.edus)) / whole for sentence in sentences]
