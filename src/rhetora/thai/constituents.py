"""Sections 4.3 and 7.2: grouping an EDU's words into constituents, and giving noun phrases their roles."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rhetora.core.spans import Range
from rhetora.thai.grammar import EDU, NOUN_PARTS, PHRASE, VERBS
from rhetora.thai.tags import IS_PUNCTUATION, IS_VERB, TAGS, in_groups
from rhetora.thai.vocabulary import Vocabulary
from rhetora.thai.words import ThaiWords

NOUNS = ("S", "O", "I", "N")
DATIVES = ("แก่", "แด่", "ให้", "ให้แก่", "ให้กับ")  # the words for "to" before a recipient

_CAN_HEAD = in_groups("noun", "pronoun", "verb") & ~np.isin(TAGS, ("FIXN", "NTTL"))
_IS_PRONOUN = in_groups("pronoun")
_IS_PERSONAL = np.isin(TAGS, "PPRS")
_IS_PARTICLE = np.isin(TAGS, ("EAFF", "EITT"))
_IS_COORDINATOR = np.isin(TAGS, "JCRG")
_PERSON_PREFIXES = ("คน", "ผู้", "นัก", "ชาว")
_HONORIFICS = ("คุณ", "ท่าน")  # pronouns that also stand before a noun, as in คุณหมอ
_TIME_PREFIXES = ("วัน", "ตอน", "ปี", "เดือน", "เวลา", "ขณะ", "ช่วง")
# The EDU model cannot tell a recipient from a date or a score, so all its objects start as O.
_SAME_ROLE = {"PrepNoun": "Prep", "I": "O"}
_ROLE_OF_STATE = np.array([_SAME_ROLE.get(name, name) for name in EDU.names], dtype=object)
_INDIRECT_THRESHOLD = 0.5


@dataclass(slots=True)
class ClausePart:
    """Words `first` to `stop` in a role of Table 1, or as `Marker`, `Prep` or `Mod`.

    `Mod` is a piece of a verb phrase with no nucleus, such as an adverb after the object.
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
    constituents: list[ClausePart]
    verb: ClausePart | None

    @property
    def pattern(self) -> str:
        """The roles as Table 1 writes them, without markers and adjuncts, a chain of verbs counted once."""
        roles: list[str] = []
        for each in self.constituents:
            if each.role in VERBS and roles and roles[-1] in VERBS:
                roles[-1] = each.role
            elif each.role in VERBS or each.role in NOUNS:
                roles.append(each.role)
        return "-".join(roles)


def indirect_probability(vocabulary: Vocabulary, verb: str, noun: str, *, pronoun: bool = False) -> float:
    """How likely `noun` is to be the indirect object of `verb`.

    It backs off to the noun with any verb, and from there to whether the word looks like a person.
    """
    probability = 0.8 if pronoun or noun.startswith(_PERSON_PREFIXES) else 0.2
    for key in (noun, f"{verb} {noun}"):
        direct, indirect = vocabulary.objects.get(key, (0, 0))
        probability = (indirect + probability) / (direct + indirect + 1)
    return probability


class Grouper:
    """Groups words by the states of the two models. `marked` flags the markers in use."""

    def __init__(
        self,
        words: ThaiWords,
        phrases: np.ndarray,
        roles: np.ndarray,
        marked: np.ndarray,
        vocabulary: Vocabulary,
    ) -> None:
        self._vocabulary = vocabulary
        self._forms = words.forms
        self._parts = PHRASE.names[phrases].tolist()
        self._marked = marked.tolist()
        self._spaced = words.spaced.tolist()
        self._can_head = _CAN_HEAD[words.tags].tolist()
        self._verb = IS_VERB[words.tags].tolist()
        self._pronoun = _IS_PRONOUN[words.tags].tolist()
        self._personal = _IS_PERSONAL[words.tags].tolist()
        self._particle = _IS_PARTICLE[words.tags].tolist()
        self._coordinator = _IS_COORDINATOR[words.tags].tolist()
        labels = np.where(marked, "Marker", _ROLE_OF_STATE[roles])
        self._roles = labels.tolist()
        # A run of one role opens at each marker and preposition. Punctuation stays with the word before.
        opens = marked | (phrases == PHRASE.state("Prep", True))
        opens[1:] |= (labels[1:] != labels[:-1]) & (marked[:-1] | ~IS_PUNCTUATION[words.tags[1:]])
        self._opens = opens.tolist()

    def clauses(self, ranges: Iterable[Range]) -> list[Clause]:
        """A clause for each range of words."""
        return [self._clause(first, stop) for first, stop in ranges]

    def _clause(self, first: int, stop: int) -> Clause:
        parts = self._phrases(first, stop)
        if not any(each.role in VERBS for each in parts):
            parts = self._with_missed_verb(parts)
        main = next((index for index, each in enumerate(parts) if each.role in VERBS), None)
        if main is None:
            return Clause(first, stop, self._without_verb(parts), None)
        before, after = parts[:main], parts[main:]
        has_subject = any(each.role in NOUNS for each in before)
        after = self._from_verb(after, has_subject)
        return Clause(first, stop, self._before_verb(before, after) + after, parts[main])

    def _phrases(self, first: int, stop: int) -> list[ClausePart]:
        """The runs of one role. A noun takes in its prepositional phrases and the nouns joined to it."""
        edges = [index for index in range(first, stop) if self._opens[index] or index == first]
        parts: list[ClausePart] = []
        for start, end in pairwise([*edges, stop]):
            role = self._roles[start]
            if parts and self._modifies_noun(parts[-1], role, start):
                parts[-1].stop = end
            elif len(parts) > 1 and self._joins_nouns(parts[-2], parts[-1], role):
                parts.pop()
                parts[-1].stop = end
            else:
                parts.append(ClausePart(role, start, end))
        return [self._constituent(each.role, each.first, each.stop) for each in parts]

    def _modifies_noun(self, before: ClausePart, role: str, start: int) -> bool:
        """Whether the run at `start` is a prepositional phrase that belongs to the noun before it."""
        if before.role not in NOUNS or self._parts[start] != "Prep" or self._forms[start] in DATIVES:
            return False
        if role == before.role:
            return True
        attaches = self._forms[start] in self._vocabulary.noun_prepositions
        return role == "Prep" and attaches and not self._spaced[start]

    def _joins_nouns(self, before: ClausePart, between: ClausePart, role: str) -> bool:
        """Whether `between` is a conjunction that links no clauses, but two nouns."""
        if role not in NOUNS or before.role not in NOUNS or self._marked[between.first]:
            return False
        is_coordinator = between.stop == between.first + 1 and self._coordinator[between.first]
        return is_coordinator or (between.role == "Marker" and role == before.role)

    def _constituent(self, role: str, first: int, stop: int) -> ClausePart:
        if role == "Marker":
            return ClausePart(role, first, stop, self._forms[first])
        if role in VERBS:
            return self._verb_phrase(role, first, stop)
        content = [at for at in range(first, stop) if self._can_head[at] and self._parts[at] in NOUN_PARTS]
        words = tuple([self._forms[at] for at in content])
        if content and self._parts[content[0]] == "H":
            return ClausePart(role, first, stop, words[0], words[1:])
        return ClausePart(role, first, stop, "", words)

    def _verb_phrase(self, role: str, first: int, stop: int) -> ClausePart:
        """A run in the role of a verb. With no verb in it, it is a `Mod`, or else a noun after all."""
        indices = range(first, stop)
        nuclei = [at for at in indices if self._parts[at] == "Nuc"]
        nuclei = nuclei or [at for at in indices if self._verb[at] and self._parts[at] != "M"]
        modifiers = tuple([self._forms[at] for at in indices if self._parts[at] == "M"])
        if nuclei:
            return ClausePart(role, first, stop, self._forms[nuclei[-1]], modifiers)
        if self._can_head[first] and not self._verb[first]:
            return ClausePart("N", first, stop, self._forms[first])
        return ClausePart("Mod", first, stop, "", modifiers)

    def _with_missed_verb(self, parts: list[ClausePart]) -> list[ClausePart]:
        """A verb can be the modifier of a noun or of another verb, but not in an EDU with no other verb."""
        for phrase in parts:
            if phrase.role == "Mod" and any(self._verb[phrase.first : phrase.stop]):
                phrase.role, phrase.head = "Vi", self._forms[self._verb.index(True, phrase.first)]
                phrase.modifiers = tuple(word for word in phrase.modifiers if word != phrase.head)
                return parts
        for place, phrase in enumerate(parts):
            if phrase.role not in NOUNS:
                continue
            for at in range(phrase.first + 1, phrase.stop):
                if self._verb[at] and self._can_head[at - 1]:
                    subject = self._constituent("S", phrase.first, at)
                    found = [subject, ClausePart("Vi", at, at + 1, self._forms[at])]
                    if at + 1 < phrase.stop:
                        found.append(self._constituent("O", at + 1, phrase.stop))
                    return [*parts[:place], *found, *parts[place + 1 :]]
        return parts

    def _without_verb(self, parts: list[ClausePart]) -> list[ClausePart]:
        """The rule for N and N-N. A lone noun phrase may be two."""
        nouns = [each for each in parts if each.role in NOUNS]
        for each in nouns:
            each.role = "N"
        if len(nouns) == 1:
            return self._with_second_noun(parts, nouns[0])
        return parts

    def _from_verb(self, parts: list[ClausePart], has_subject: bool) -> list[ClausePart]:
        """The right-hand sides of Table 1's rules: after each verb no object, one, two, or the subject."""
        grouped: list[ClausePart] = []
        last_verb = max(each.first for each in parts if each.role in VERBS)
        for each in self._with_recipients(parts):
            before = grouped[-1] if grouped else None
            if each.role in VERBS:
                each.role = "Vt" if each.head in self._vocabulary.transitive_verbs else "Vi"
            elif before and each.role in NOUNS and self._particle[before.stop - 1] and not has_subject:
                # A final particle closes the predicate, so a noun after it is no object.
                each.role, has_subject = "S", True
            elif before and each.role in NOUNS and before.role in VERBS:
                is_next_subject = each.role == "S" and before.role == "Vi" and each.first < last_verb
                if not is_next_subject:
                    grouped += self._objects(before, each)
                    continue
            elif before and each.role == "I" and before.role == "O" and grouped[-2].role in VERBS:
                grouped[-2].role = "Vtt"
            grouped.append(each)
        return grouped

    def _with_recipients(self, parts: list[ClausePart]) -> list[ClausePart]:
        """An object may be followed by "to" and a noun that has no verb of its own: the indirect object."""
        found: list[ClausePart] = []
        for place, each in enumerate(parts):
            if found and each.first < found[-1].stop:
                continue  # the noun of the indirect object just found
            recipient = None
            if found and found[-1].role == "O" and self._forms[each.first] in DATIVES:
                recipient = self._dative_phrase(each, parts[place + 1 : place + 3])
            found.append(recipient or each)
        return found

    def _dative_phrase(self, opening: ClausePart, following: list[ClausePart]) -> ClausePart | None:
        """The indirect object, if any, that starts at `opening`: "to", alone or with its noun."""
        first, stop = opening.first, opening.stop
        if stop == first + 1:
            if not following or following[0].role not in NOUNS or following[-1].role in VERBS:
                return None
            stop = following[0].stop
        noun = self._constituent("I", first + 1, stop)
        if self._forms[first] == "ให้":  # more often "let" or "give"
            has_verb = any(self._verb[first + 1 : stop])
            if has_verb or self._indirect("", first + 1) <= _INDIRECT_THRESHOLD:
                return None
        return ClausePart("I", first, stop, noun.head, noun.modifiers)

    def _objects(self, verb: ClausePart, phrase: ClausePart) -> list[ClausePart]:
        """The noun phrase after a verb, as its object, or cut in two before a likely recipient."""
        if verb.head in self._vocabulary.ditransitive_verbs:
            cut = self._recipient(verb, phrase)
            if cut is not None:
                verb.role = "Vtt"
                return [self._constituent("O", phrase.first, cut), self._constituent("I", cut, phrase.stop)]
        verb.role, phrase.role = "Vt", "O"
        return [phrase]

    def _recipient(self, verb: ClausePart, phrase: ClausePart) -> int | None:
        """The first word for a recipient that comes straight after a thing, with no preposition or "and"."""
        has_thing = False
        for at in range(phrase.first, phrase.stop):
            if self._parts[at] not in NOUN_PARTS or (has_thing and self._parts[at - 1] == "Ma"):
                break
            if self._can_head[at]:
                if self._indirect(verb.head, at) > _INDIRECT_THRESHOLD:
                    return at if has_thing else None
                has_thing = True
        return None

    def _indirect(self, verb: str, index: int) -> float:
        noun = self._forms[index]
        return indirect_probability(self._vocabulary, verb, noun, pronoun=self._pronoun[index])

    def _before_verb(self, parts: list[ClausePart], rest: list[ClausePart]) -> list[ClausePart]:
        """The left-hand sides: the last noun phrase is the subject, and one before it may be an object."""
        nouns = [each for each in parts if each.role in NOUNS]
        if not nouns:
            return parts
        verb, objects = rest[0], [each for each in rest if each.role in ("O", "I")]
        lacks_object = verb.role == "Vt" and not objects
        lacks_second = verb.head in self._vocabulary.ditransitive_verbs and len(objects) == 1
        if len(nouns) == 1 and (lacks_object or lacks_second):
            parts = self._with_second_noun(parts, nouns[0])
            nouns = [each for each in parts if each.role in NOUNS]
        *others, subject = nouns
        subject.role = "S"
        for each in others:
            each.role = "N"
        fronted = others[-1] if others else None
        if fronted and fronted.head and not fronted.head.startswith(_TIME_PREFIXES):
            if lacks_object:
                fronted.role = "O"
            elif lacks_second:
                self._share_objects(verb, fronted, objects[0])
        return parts

    def _share_objects(self, verb: ClausePart, fronted: ClausePart, following: ClausePart) -> None:
        """Section 7.2: of the nouns on both sides, the likelier recipient is I, if it is likely at all."""
        thing, recipient = sorted(
            [fronted, following], key=lambda each: self._indirect(verb.head, each.first)
        )
        if self._indirect(verb.head, recipient.first) > _INDIRECT_THRESHOLD:
            verb.role, thing.role, recipient.role = "Vtt", "O", "I"

    def _with_second_noun(self, parts: list[ClausePart], phrase: ClausePart) -> list[ClausePart]:
        """The parts, with `phrase` cut into two `N` at the last word that must start a noun phrase."""
        for at in range(phrase.stop - 1, phrase.first, -1):
            if self._starts_noun_phrase(at):
                halves = [self._constituent("N", phrase.first, at), self._constituent("N", at, phrase.stop)]
                place = parts.index(phrase)
                return [*parts[:place], *halves, *parts[place + 1 :]]
        return parts

    def _starts_noun_phrase(self, at: int) -> bool:
        """A noun after a determinative or a personal pronoun, or a pronoun after a head."""
        if not self._can_head[at] or self._verb[at]:
            return False
        if self._personal[at - 1]:
            return self._forms[at - 1] not in _HONORIFICS
        return self._parts[at - 1] == "D" or (self._parts[at - 1] == "H" and self._pronoun[at])
