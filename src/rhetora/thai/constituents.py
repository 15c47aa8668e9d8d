"""Sections 4.3 and 7.2: grouping an EDU's words into constituents, and giving noun phrases their roles."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rhetora.thai.grammar import EDU, NOUN_PARTS, PHRASE, VERBS
from rhetora.thai.tags import IS_PUNCTUATION, IS_VERB, TAG_INDEX, in_groups
from rhetora.thai.vocabulary import Vocabulary
from rhetora.thai.words import Words

NOUNS = ("S", "O", "I", "N")
DITRANSITIVE = {
    "ให้", "มอบ", "แจก", "ป้อน", "คืน", "จ่าย", "ถวาย",
    "ถาม", "บอก", "สอน", "ฝาก", "ขอ", "ยืม", "ทอน",
}  # fmt: skip

_CAN_HEAD = in_groups("noun", "pronoun", "verb")
_CAN_HEAD[[TAG_INDEX["FIXN"], TAG_INDEX["NTTL"]]] = False
_IS_PRONOUN = in_groups("pronoun")
_INDIRECT_THRESHOLD = 0.5


@dataclass(slots=True)
class Constituent:
    """Words `first` to `stop` in one of the roles of `grammar.EDU`.

    `head` is the head noun (of a prepositional phrase too) or the nucleus, and is empty where the writer
    left it out. `modifiers` are the content words that go with it.
    """

    role: str
    first: int
    stop: int
    head: str = ""
    modifiers: tuple[str, ...] = ()


@dataclass(slots=True)
class Clause:
    """An EDU's words, `first` to `stop`, and its constituents. `verb` is the first verb phrase."""

    first: int
    stop: int
    constituents: list[Constituent]
    verb: Constituent | None

    @property
    def pattern(self) -> str:
        """The roles as Table 1 writes them, without markers and adjuncts, a chain of verbs counted once."""
        roles = [each.role for each in self.constituents if each.role not in ("Marker", "Prep")]
        return "-".join(
            role for role, after in pairwise([*roles, ""]) if role not in VERBS or after not in VERBS
        )


def indirect_probability(vocabulary: Vocabulary, verb: str, noun: str, *, pronoun: bool = False) -> float:
    """How likely `noun` is to be the indirect object of `verb`, backing off to the noun with any verb."""
    probability = 0.8 if pronoun else 0.2
    for key in (noun, f"{verb} {noun}"):
        direct, indirect = vocabulary.objects.get(key, (0, 0))
        probability = (indirect + probability) / (direct + indirect + 1)
    return probability


class Grouper:
    """Groups words by the states of the two models. `marked` flags the markers in use."""

    def __init__(
        self, words: Words, phrases: np.ndarray, roles: np.ndarray, marked: np.ndarray, vocabulary: Vocabulary
    ) -> None:
        self._vocabulary = vocabulary
        self._forms = words.forms
        self._parts = PHRASE.names[phrases].tolist()
        self._can_head = _CAN_HEAD[words.tags].tolist()
        self._verb = IS_VERB[words.tags].tolist()
        self._pronoun = _IS_PRONOUN[words.tags].tolist()
        labels = np.where(marked, EDU.labels.index("Marker"), (roles - 1) // 2)
        self._roles = np.array(EDU.labels, dtype=object)[labels].tolist()
        opens = marked | (phrases == PHRASE.state("Prep", True))
        opens[1:] |= (labels[1:] != labels[:-1]) & (marked[:-1] | ~IS_PUNCTUATION[words.tags[1:]])
        self._opens = opens.tolist()

    def clauses(self, ranges: Iterable[tuple[int, int]]) -> list[Clause]:
        return [self._clause(first, stop) for first, stop in ranges]

    def _clause(self, first: int, stop: int) -> Clause:
        edges = [index for index in range(first, stop) if self._opens[index] or index == first]
        parts = [self._constituent(self._roles[a], a, b) for a, b in pairwise([*edges, stop])]
        if not any(each.role in VERBS for each in parts):
            parts = self._with_missed_verb(parts)
        main = next((index for index, each in enumerate(parts) if each.role in VERBS), None)
        if main is None:
            for each in parts:
                each.role = "N" if each.role in NOUNS else each.role
            return Clause(first, stop, parts, None)
        verb = parts[main]
        after = self._complements(parts[main:])
        return Clause(first, stop, self._before_verb(parts[:main], after) + after, verb)

    def _with_missed_verb(self, parts: list[Constituent]) -> list[Constituent]:
        """A noun and a verb can be a head and its modifier, but in an EDU with no other verb they are S-V."""
        for place, phrase in enumerate(parts):
            inner = range(phrase.first + 1, phrase.stop) if phrase.role in NOUNS else ()
            if at := next((at for at in inner if self._verb[at] and self._can_head[at - 1]), 0):
                found = [
                    self._constituent("S", phrase.first, at),
                    Constituent("Vi", at, at + 1, self._forms[at]),
                ]
                if at + 1 < phrase.stop:
                    found.append(self._constituent("O", at + 1, phrase.stop))
                return [*parts[:place], *found, *parts[place + 1 :]]
        return parts

    def _constituent(self, role: str, first: int, stop: int) -> Constituent:
        parts, forms = self._parts, self._forms
        if role == "Marker":
            return Constituent(role, first, stop, forms[first])
        if role in VERBS:
            heads = [forms[index] for index in range(first, stop) if parts[index] == "Nuc"]
            modifiers = [forms[index] for index in range(first, stop) if parts[index] == "M"]
            return Constituent(role, first, stop, heads[-1] if heads else "", tuple(modifiers))
        content = [
            index for index in range(first, stop) if self._can_head[index] and parts[index] in NOUN_PARTS
        ]
        words = tuple([forms[index] for index in content])
        if content and parts[content[0]] == "H":
            return Constituent(role, first, stop, words[0], words[1:])
        return Constituent(role, first, stop, "", words)

    def _complements(self, parts: list[Constituent]) -> list[Constituent]:
        """The right-hand sides of Table 1's rules: no object, one or two after each verb."""
        grouped: list[Constituent] = []
        for before, each in pairwise(parts):
            if before.role in VERBS and (
                each.role == "N" or (each.role == "S" and before.head in self._vocabulary.transitive_verbs)
            ):
                each.role = "O"
        for each, following in zip(parts, [*parts[1:], None], strict=True):
            if each.role in VERBS:
                has_object = following is not None and following.role in ("O", "I")
                each.role = "Vt" if has_object or each.head in self._vocabulary.transitive_verbs else "Vi"
            elif each.role in ("O", "I") and grouped[-1].role in VERBS:
                each.role = "O"
                if objects := self._two_objects(grouped[-1], each):
                    grouped[-1].role = "Vtt"
                    grouped += objects
                    continue
            grouped.append(each)
        return grouped

    def _two_objects(self, verb: Constituent, phrase: Constituent) -> list[Constituent]:
        """Cut what follows a ditransitive verb before a likely recipient, if it holds one."""
        if verb.head not in DITRANSITIVE:
            return []
        heads = [index for index in range(phrase.first, phrase.stop) if self._can_head[index]]
        for cut in heads[1:]:
            if self._parts[cut - 1] != "Ma" and self._indirect(verb, cut) > _INDIRECT_THRESHOLD:
                return [self._constituent("O", phrase.first, cut), self._constituent("I", cut, phrase.stop)]
        return []

    def _indirect(self, verb: Constituent, index: int) -> float:
        return indirect_probability(
            self._vocabulary, verb.head, self._forms[index], pronoun=self._pronoun[index]
        )

    def _before_verb(self, parts: list[Constituent], rest: list[Constituent]) -> list[Constituent]:
        """The left-hand sides: the last noun phrase is the subject, and one before it may be an object."""
        nouns = [each for each in parts if each.role in NOUNS]
        if not nouns:
            return parts
        for each in nouns:
            each.role = "N"
        subject = nouns[-1]
        subject.role = "S"
        verb, objects = rest[0], [each for each in rest if each.role in ("O", "I")]
        two_places = verb.head in DITRANSITIVE and len(objects) == 1
        if not two_places and (objects or verb.role != "Vt"):
            return parts
        if len(nouns) == 1 and (cut := self._topic_end(subject)):
            nouns = [self._constituent("N", subject.first, cut), self._constituent("S", cut, subject.stop)]
            place = parts.index(subject)
            parts[place : place + 1] = nouns
        if len(nouns) > 1:
            nouns[-2].role = "O"
            if two_places:
                verb.role = "Vtt"
                pair = sorted([nouns[-2], objects[0]], key=lambda each: self._indirect(verb, each.first))
                pair[0].role, pair[1].role = "O", "I"
        return parts

    def _topic_end(self, phrase: Constituent) -> int:
        """Where a subject starts after a fronted object: after a determinative, or at a last pronoun."""
        for index in range(phrase.stop - 1, phrase.first, -1):
            before = self._parts[index - 1]
            if self._can_head[index] and (before == "D" or (before == "H" and self._pronoun[index])):
                return index
        return 0
