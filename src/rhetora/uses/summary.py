"""Extractive summaries: the EDUs nearest the root's promotion set, each with what it needs to be read."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from rhetora.core.dependencies import Dependency
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.labels import is_same_unit
from rhetora.core.spans import Span
from rhetora.core.tree import Node
from rhetora.text.scripts import HAN_LETTERS, WIDE_MARKS
from rhetora.text.typeset import one_line
from rhetora.text.words import has_unspaced
from rhetora.uses.dependencies import dependencies
from rhetora.uses.structure import holders, nodes_of
from rhetora.uses.words import WordCounter, count_words, prose_of

# Chosen by ROUGE on GUM's training and development documents. Costs are in steps through a satellite.
LATER_NUCLEUS = 0.5
EACH_DOUBLING_OF_POSITION = 0.5
USUAL_LENGTH = 40  # characters in an EDU

MISSES_WHEN_NEARLY_FULL = 10  # after this many units did not fit, only scraps would
MISSES = 500

_LONG_WORD = re.compile(r"[^\W\d]{6,}")
_CHINESE = re.compile(f"[{HAN_LETTERS}{WIDE_MARKS}“”]+")
_QUALIFIER = re.compile("attribution|condition|contingency|hypothetical|unless", re.IGNORECASE)


class Summary(str):
    """The summary's text, one sentence a line.

    `edus` are the indices of the chosen EDUs, in order, and `salience` has a value for every EDU.
    """

    edus: list[int]
    salience: list[float]

    @property
    def text(self) -> str:
        return str(self)

    @property
    def words(self) -> int:
        return count_words(self)

    def to_dict(self) -> dict[str, object]:
        return {"text": self.text, "words": self.words, "edus": self.edus, "salience": self.salience}


def check_budget(words: int | None, ratio: float | None) -> None:
    if words is not None and ratio is not None:
        raise InputError("give a summary's length in words or as a ratio, not both")
    if words is not None and not words >= 0:
        raise InputError(f"words must be 0 or more, not {words}")
    if ratio is not None and not 0 <= ratio <= 1:
        raise InputError(f"ratio must be from 0 to 1, not {ratio}")


def summarize(doc: Document, *, words: int | None = None, ratio: float | None = None) -> Summary:
    """A summary of at most `words` words, or at most `ratio` of the prose. It is empty if no unit fits.

    With neither, it is the root's promotion set: the EDUs reached through nuclei alone.
    """
    check_budget(words, ratio)
    nodes = nodes_of(doc)
    count = WordCounter()
    if ratio is not None:
        words = math.floor(ratio * count(prose_of(doc)) + 1e-9)
    steps = _steps(nodes)
    sentence_of = holders(doc.sentences, (edu.start for edu in doc.edus))
    sizes = count.estimate(doc.text, ((edu.start, edu.end) for edu in doc.edus))
    selection = _Selection(sizes, _needs(doc, sentence_of))
    if words is not None:
        # Two EDUs that meet in one word, as in `this—that`, each count it, so the whole could seem too long.
        selection.fill(_ranked(doc.edus, steps), math.inf if ratio == 1 else words)
    else:
        selection.fill(_promoted(node for node in nodes if node.parent is None), math.inf)
    while True:
        chosen = selection.edus
        summary = Summary(_joined(doc, chosen, sentence_of))
        if words is None or count(summary) <= words:
            break
        selection.drop_last()  # Thai words can be cut differently out of their context
    summary.edus, summary.salience = chosen, _salience(steps)
    return summary


def salience(doc: Document) -> list[float]:
    """For each EDU, 1 / (1 + the satellites and half the later nuclei on its path from the root)."""
    return _salience(_steps(nodes_of(doc)))


def _salience(steps: list[float]) -> list[float]:
    return [1 / (1 + step) for step in steps]


def _steps(nodes: list[Node]) -> list[float]:
    steps = [0.0] * len(nodes)
    leaves = []
    for node in nodes:
        own = steps[node.index]
        if not (family := node.children):
            leaves.append(own)
        later = 0.0
        for child in family:
            if child.role == "satellite":
                steps[child.index] = own + 1
            else:
                steps[child.index] = own if is_same_unit(child.relation) else own + later
                later = LATER_NUCLEUS
    return leaves


def _ranked(edus: list[Span], steps: list[float]) -> list[int]:
    """The head of the document, then the rest by steps from the root, position and topic words."""
    costs = [
        step + EACH_DOUBLING_OF_POSITION * math.log2(1 + index) - bonus
        for index, (step, bonus) in enumerate(zip(steps, _topicality(edus), strict=True))
    ]
    if costs:
        costs[steps.index(0)] = -math.inf
    return sorted(range(len(edus)), key=costs.__getitem__)


def _topicality(edus: list[Span]) -> list[float]:
    """How thick each EDU is with long words that recur in others, in steps.

    Length does not mark a content word in Thai or Chinese, so their EDUs all get the average of the rest.
    """
    texts = {index: text.lower() for index, edu in enumerate(edus) if not has_unspaced(text := edu.text)}
    terms = {index: dict.fromkeys(_LONG_WORD.findall(text)) for index, text in texts.items()}
    weights = {term: math.log2(count) for term, count in Counter(chain.from_iterable(terms.values())).items()}
    scores = {
        index: math.log2(1 + sum(map(weights.__getitem__, own)) / max(1, len(texts[index]) / USUAL_LENGTH))
        for index, own in terms.items()
    }
    average = sum(scores.values()) / max(1, len(scores))
    return [scores.get(index, average) for index in range(len(edus))]


def _promoted(nodes: Iterable[Node]) -> list[int]:
    """The EDUs in the promotion sets of `nodes`."""
    edus, pending = [], list(nodes)
    while pending:
        node = pending.pop()
        if node.is_leaf:
            edus.append(node.edus[0])
        pending += [child for child in node.children if child.role == "nucleus"]
    return edus


@lru_cache(maxsize=256)
def _qualifies(relation: str | None) -> bool:
    """Whether leaving out a satellite with this label would misreport its nucleus."""
    return _QUALIFIER.search(relation or "") is not None


def _is_restrictive(doc: Document, link: Dependency) -> bool:
    """Whether an EDU describes a noun with no punctuation between them, as in `those | who stayed`."""
    if not (link.relation or "").endswith("-attribute") or link.edu == 0:
        return False
    return doc.text[doc.edus[link.edu - 1].end - 1].isalpha() and doc.text[doc.edus[link.edu].start].isalpha()


def _needs(doc: Document, sentence_of: list[int]) -> list[list[int]]:
    """What each EDU cannot be read without.

    Entries past the last EDU stand for the reach of an attribution or condition. Each needs its own EDUs and
    the next one out, so that the graph stays linear in size however deeply they nest.
    """
    needs: list[list[int]] = [[] for _ in doc.edus]
    for link in dependencies(doc):
        if link.head is None or link.added:
            continue
        if is_same_unit(link.relation) or _is_restrictive(doc, link):
            needs[link.head].append(link.edu)
        elif sentence_of[link.edu] != sentence_of[link.head] and not _qualifies(link.relation):
            continue
        needs[link.edu].append(link.head)
    nodes = nodes_of(doc)
    within: list[list[int]] = [[]] * len(nodes)
    for node in nodes:
        outer = inner = within[node.index]
        family = node.children
        if not family:
            needs[node.edus[0]] += outer
        elif qualifiers := [
            child for child in family if child.role == "satellite" and _qualifies(child.relation)
        ]:
            inner = [len(needs)]
            needs.append(_promoted(qualifiers) + outer)
        for child in family:
            within[child.index] = inner if child.role == "nucleus" else outer
    return needs


class _Selection:
    """A growing set of EDUs that holds everything that its members need."""

    def __init__(self, sizes: list[int], needs: list[list[int]]) -> None:
        self._sizes = sizes
        self._needs = needs
        self._groups: list[set[int]] = []
        self._chosen: set[int] = set()
        self._refused: set[int] = set()
        self._words = 0
        self._misses = 0

    @property
    def edus(self) -> list[int]:
        return sorted(edu for group in self._groups for edu in group if edu < len(self._sizes))

    def fill(self, ranked: Iterable[int], budget: float) -> None:
        for edu in ranked:
            if not self._take(edu, budget):
                self._refused.add(edu)
                nearly_full = self._words >= 0.8 * budget
                if self._misses > (MISSES_WHEN_NEARLY_FULL if nearly_full else MISSES):
                    return

    def _take(self, edu: int, budget: float) -> bool:
        """Add an EDU with all that it needs, unless that would go over the budget."""
        group: set[int] = set()
        words, pending = self._words, [edu]
        for item in pending:  # breadth first, so that a refused head is met at once
            if item in self._refused:
                return False
            if item in self._chosen or item in group:
                continue
            if item < len(self._sizes):
                words += self._sizes[item]
            group.add(item)
            pending += self._needs[item]
            if words > budget:
                self._misses += 1
                return False
        if group:
            self._groups.append(group)
            self._chosen |= group
            self._words = words
        return True

    def drop_last(self) -> None:
        self._groups.pop()


def _joined(doc: Document, chosen: list[int], sentence_of: list[int]) -> str:
    lines: list[list[str]] = []
    previous = -1
    for index in chosen:
        edu = doc.edus[index]
        if not lines or sentence_of[index] != sentence_of[previous]:
            lines.append([])
        gap = doc.text[doc.edus[previous].end : edu.start]
        if index != previous + 1 or len(gap) > 2 or gap.strip():
            gap = "" if lines[-1] and _CHINESE.fullmatch(lines[-1][-1][-1] + edu.text[0]) else " "
        lines[-1] += [gap, edu.text]
        previous = index
    return "\n".join(one_line("".join(line)) for line in lines)
