"""Section 5: the rules of Table 3, their feature vectors and scores, and the similarity of two EDUs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from rhetora.thai.constituents import NOUNS, Clause, ClausePart
from rhetora.thai.grammar import VERBS

MAX_DISTANCE = 4  # exclusive, as in equations 14 and 15

FEATURES = (
    "Subject", "Absence of Subject", "Object", "Absence of Object", "Preposition", "Absence of Preposition",
    "Nucleus", "Modifier Nucleus", "Head", "Absence of Head", "Modifier Head", "Absence of Modifier Head",
    "Marker Before", "Marker After",
)  # fmt: skip
_FEATURE_OF_SLOT = {
    "S": "Subject",
    "O": "Object",
    "Prep": "Preposition",
    "H": "Head",
    "Only H": "Head",
    "M": "Modifier Head",
    "Nuc": "Nucleus",
    "Only Nuc": "Nucleus",
    "Nuc M": "Modifier Nucleus",
    "Only M": "Modifier Nucleus",
}


class Rule(NamedTuple):
    """A rule of Table 3, with the slots that it reads in the earlier EDU and in the later one."""

    kind: str
    arguments: str
    earlier: tuple[str, ...] = ()
    later: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.kind}({self.arguments})"


def _rule(kind: str, earlier: str, later: str) -> Rule:
    """The slots of a side are joined by `+`.

    `M` is a noun's modifier and `Nuc M` a verb's, which the table writes as `M` too. `Only` marks a phrase
    that has nothing else: a head or a nucleus with no modifier, or a modifier with no nucleus.
    """
    name = f"{_as_printed(earlier)}, {_as_printed(later)}"
    return Rule(kind, name, tuple(earlier.split("+")), tuple(later.split("+")))


def _as_printed(side: str) -> str:
    slots = side.replace("Nuc M", "M").replace("+", ", ")
    return f"({slots})" if "+" in side else slots


REPETITION = [
    _rule("Repetition", *sides.split(">"))
    for sides in (
        "S>S", "O>S", "S>O", "O>O", "S>Prep", "O>Prep", "Prep>S", "Prep>O",
        "S+Prep>S+Prep", "O+Prep>S+Prep", "Prep+Prep>S+Prep", "S+Prep>O+Prep", "O+Prep>O+Prep",
        "Prep+Prep>O+Prep", "Only H>Only H", "H>M", "Only M>Only Nuc", "Only M>Only M", "Nuc+Nuc M>Nuc+Nuc M",
    )
]  # fmt: skip
ABSENCE = [
    _rule("Absence", *sides.split(">"))
    for sides in (
        "S>S", "O>S", "S>O", "O>O", "Only H>H", "H+M>H", "H+M>M", "S>Prep", "O>Prep", "Prep>S", "Prep>O",
    )
]  # fmt: skip
ADDITION = {
    (kind, side): Rule("Addition", f"{kind}, {side}")
    for kind in ("Marker", "Key Phrase")
    for side in ("After", "Before")
}
RULES = [*REPETITION, *ABSENCE, *ADDITION.values()]

_BY_FIRST_SLOTS: dict[tuple[str, str], list[Rule]] = defaultdict(list)
for _each in REPETITION:
    _BY_FIRST_SLOTS[_each.earlier[0], _each.later[0]].append(_each)
_BY_ABSENT_SLOT = {slot: [rule for rule in ABSENCE if rule.later == (slot,)] for slot in _FEATURE_OF_SLOT}


class RuleMatch(NamedTuple):
    """A rule that holds between two EDUs. `value` fills the elements that the rule names in both vectors."""

    rule: Rule
    earlier: int
    later: int
    value: float

    def vectors(self) -> tuple[dict[str, float], dict[str, float]]:
        """The two EDUs' feature vectors (equations 8, 10 and 12), with every element of `FEATURES`."""
        empty = dict.fromkeys(FEATURES, 0.0)
        earlier, later = _FILLED[self.rule]
        return empty | dict.fromkeys(earlier, self.value), empty | dict.fromkeys(later, self.value)

    @property
    def score(self) -> float:
        """Equations 14 and 15: the product of the vectors' magnitudes, or for Addition their sum."""
        earlier, later = _MAGNITUDES[self.rule]
        if self.rule.kind == "Addition":
            return self.value * (earlier + later)
        return self.value**2 * earlier * later


def _filled(rule: Rule) -> tuple[set[str], set[str]]:
    """The elements that a rule fills in the earlier EDU's vector, and in the later one's."""
    if rule.kind == "Addition":
        return {"Marker After"}, {"Marker Before"}
    prefix = "Absence of " if rule.kind == "Absence" else ""
    earlier = {_FEATURE_OF_SLOT[slot] for slot in rule.earlier}
    later = {prefix + _FEATURE_OF_SLOT[slot] for slot in rule.later}
    return earlier, later


_FILLED = {rule: _filled(rule) for rule in RULES}
# Of the two vectors, when each filled element is 1.
_MAGNITUDES = {rule: [sqrt(len(side)) for side in sides] for rule, sides in _FILLED.items()}


class _Slots:
    """What an EDU has in each slot, and which required slots are empty.

    `places` has the slots of each word, and `modified` the head nouns that have a modifier. `length` counts
    the constituents, without markers and the pieces that are parted from their verb.
    """

    __slots__ = ("absent", "length", "modified", "places", "words")

    def __init__(self, clause: Clause) -> None:
        self.words: dict[str, set[str]] = {}
        self.places: dict[str, set[str]] = {}
        self.modified: set[str] = set()
        self.absent: set[str] = set()
        self.length = max(1, sum(each.role not in ("Marker", "Mod") for each in clause.constituents))
        for each in clause.constituents:
            if each.role == "Mod":
                self._fill("Only M", *each.modifiers)
            elif each.role in VERBS:
                self._add_verb_phrase(each)
            elif each.role != "Marker":
                self._add_noun_phrase(each)
        if clause.verb:
            roles = [each.role for each in clause.constituents if each.role in NOUNS or each.role in VERBS]
            if "S" not in roles:
                self.absent.add("S")
            if roles[-1] in ("Vt", "Vtt") and "O" not in roles:
                self.absent.add("O")

    def _add_verb_phrase(self, phrase: ClausePart) -> None:
        self._fill("Nuc", phrase.head)
        if phrase.modifiers:
            self._fill("Nuc M", *phrase.modifiers)
        else:
            self._fill("Only Nuc", phrase.head)

    def _add_noun_phrase(self, phrase: ClausePart) -> None:
        if not phrase.head:
            is_bare_preposition = phrase.role == "Prep" and phrase.stop - phrase.first == 1
            self.absent.add("Prep" if is_bare_preposition else "H")
            return
        self._fill("O" if phrase.role == "I" else phrase.role, phrase.head)
        self._fill("H", phrase.head)
        if phrase.modifiers:
            self._fill("M", *phrase.modifiers)
            self.modified.add(phrase.head)
        else:
            self._fill("Only H", phrase.head)

    def _fill(self, slot: str, *words: str) -> None:
        for word in words:
            self.words.setdefault(slot, set()).add(word)
            self.places.setdefault(word, set()).add(slot)


def find_matches(
    clauses: Sequence[Clause], additions: Mapping[int, Rule], *, max_distance: int = MAX_DISTANCE
) -> list[RuleMatch]:
    """Every rule that holds in a paragraph. `additions` has the rule that links an EDU to the one before."""
    slots = [_Slots(clause) for clause in clauses] if len(clauses) > 1 else []
    matches = [RuleMatch(rule, later - 1, later, 1.0) for later, rule in additions.items()]
    for later, second in enumerate(slots):
        for earlier in range(max(0, later - max_distance + 1), later):
            first, nearness = slots[earlier], 1 - (later - earlier) / len(clauses)
            shared = first.places.keys() & second.places.keys()
            for rule in _absences(first, second, shared):
                matches.append(RuleMatch(rule, earlier, later, nearness))
            for rule in _repetitions(first, second, shared) if shared else ():
                repeated = len(rule.earlier)
                ratios = min(1, repeated / first.length) * min(1, repeated / second.length)
                matches.append(RuleMatch(rule, earlier, later, nearness * ratios))
    return matches


def _repetitions(first: _Slots, second: _Slots, shared: set[str]) -> Iterator[Rule]:
    pairs = {(a, b) for word in shared for a in first.places[word] for b in second.places[word]}
    for pair in sorted(pairs):
        for rule in _BY_FIRST_SLOTS.get(pair, ()):
            if (rule.earlier[-1], rule.later[-1]) in pairs:
                yield rule


def _absences(first: _Slots, second: _Slots, shared: set[str]) -> Iterator[Rule]:
    """A modifier or a prepositional phrase is required only where its head or its verb comes again."""
    absent = second.absent
    if shared:
        absent = set(absent)
        if not first.modified.isdisjoint(second.words.get("Only H", ())):
            absent.add("M")
        same_verb = not first.words.get("Nuc", set()).isdisjoint(second.words.get("Nuc", ()))
        if same_verb and "Prep" in first.words and "Prep" not in second.words:
            absent.add("Prep")
    for slot in sorted(absent):
        for rule in _BY_ABSENT_SLOT[slot]:
            if rule.earlier[0] in first.words and rule.earlier[-1] in first.words:
                yield rule


def comb_sum(matches: Iterable[RuleMatch]) -> dict[tuple[int, int], float]:
    """Each pair's similarity: the sum of its rule scores, each divided by that rule's highest."""
    by_rule: dict[Rule, list[RuleMatch]] = defaultdict(list)
    for match in matches:
        by_rule[match.rule].append(match)
    similarities: dict[tuple[int, int], float] = defaultdict(float)
    for same_rule in by_rule.values():
        scores = [match.score for match in same_rule]
        highest = max(scores)
        for match, score in zip(same_rule, scores, strict=True):
            similarities[match.earlier, match.later] += score / highest
    return similarities
