"""Section 5: the rules of Table 3, their feature vectors and scores, and the similarity of two EDUs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import hypot
from typing import NamedTuple

from rhetora.thai.constituents import NOUNS, Clause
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
    """Slots are joined by `+`. `Nuc M` is a verb's modifier, which the table also writes as `M`."""
    sides = [tuple(side.split("+")) for side in (earlier, later)]
    names = [
        f"({', '.join(side)})".replace("Nuc M", "M") if len(side) > 1 else side[0].replace("Nuc M", "Only M")
        for side in sides
    ]
    return Rule(kind, ", ".join(names), *sides)


REPETITION = [
    _rule("Repetition", *sides.split(">"))
    for sides in (
        "S>S", "O>S", "S>O", "O>O", "S>Prep", "O>Prep", "Prep>S", "Prep>O",
        "S+Prep>S+Prep", "O+Prep>S+Prep", "Prep+Prep>S+Prep", "S+Prep>O+Prep", "O+Prep>O+Prep",
        "Prep+Prep>O+Prep", "Only H>Only H", "H>M", "Nuc M>Only Nuc", "Nuc M>Nuc M", "Nuc+Nuc M>Nuc+Nuc M",
    )
]  # fmt: skip
ABSENCE = [
    _rule("Absence", *sides.split(">"))
    for sides in (
        "S>S", "O>S", "S>O", "O>O", "Only H>H", "H+M>H", "H+M>M", "S>Prep", "O>Prep", "Prep>S", "Prep>O",
    )
]  # fmt: skip
ADDITION = {
    (key_phrase, after): Rule("Addition", f"{name}, {'After' if after else 'Before'}")
    for key_phrase, name in enumerate(("Marker", "Key Phrase"))
    for after in (True, False)
}
RULES = [*REPETITION, *ABSENCE, *ADDITION.values()]

_BY_FIRST_SLOTS: dict[tuple[str, str], list[Rule]] = defaultdict(list)
for _each in REPETITION:
    _BY_FIRST_SLOTS[_each.earlier[0], _each.later[0]].append(_each)
_BY_ABSENT_SLOT = {slot: [rule for rule in ABSENCE if rule.later == (slot,)] for slot in _FEATURE_OF_SLOT}


class Match(NamedTuple):
    """A rule that holds between two EDUs. `value` fills the elements that the rule names in both vectors."""

    rule: Rule
    earlier: int
    later: int
    value: float

    def vectors(self) -> tuple[dict[str, float], dict[str, float]]:
        """The two EDUs' feature vectors (equations 8, 10 and 12), with every element of `FEATURES`."""
        earlier, later = (
            {name: self.value * (name in filled) for name in FEATURES} for filled in _FILLED[self.rule]
        )
        return earlier, later

    @property
    def score(self) -> float:
        """Equations 14 and 15: the product of the vectors' magnitudes, or for Addition their sum."""
        earlier, later = _MAGNITUDES[self.rule]
        if self.rule.kind == "Addition":
            return self.value * (earlier + later)
        return self.value**2 * earlier * later


def _filled(rule: Rule) -> tuple[set[str], set[str]]:
    if rule.kind == "Addition":
        return {"Marker After"}, {"Marker Before"}
    prefix = "Absence of " if rule.kind == "Absence" else ""
    return {_FEATURE_OF_SLOT[slot] for slot in rule.earlier}, {
        prefix + _FEATURE_OF_SLOT[slot] for slot in rule.later
    }


_FILLED = {rule: _filled(rule) for rule in RULES}
_MAGNITUDES = {rule: [hypot(*[1] * len(side)) for side in sides] for rule, sides in _FILLED.items()}


class _Slots:
    """What an EDU has in each slot, and which required slots are empty."""

    __slots__ = ("absent", "length", "modified", "places", "words")

    def __init__(self, clause: Clause) -> None:
        self.words: dict[str, set[str]] = defaultdict(set)
        self.modified: set[str] = set()
        self.absent: set[str] = set()
        self.length = 0
        words = self.words
        for each in clause.constituents:
            role, head = each.role, each.head
            if role == "Marker":
                continue
            self.length += 1
            if role in VERBS:
                if head:
                    words["Nuc"].add(head)
                    words["Nuc M" if each.modifiers else "Only Nuc"].update(each.modifiers or [head])
            elif not head:
                self.absent.add("Prep" if role == "Prep" and each.stop - each.first == 1 else "H")
            else:
                words["O" if role == "I" else role].add(head)
                words["H"].add(head)
                words["M" if each.modifiers else "Only H"].update(each.modifiers or [head])
                if each.modifiers:
                    self.modified.add(head)
        if clause.verb:
            roles = [each.role for each in clause.constituents if each.role in NOUNS or each.role in VERBS]
            if "S" not in roles:
                self.absent.add("S")
            if roles[-1] in ("Vt", "Vtt") and "O" not in roles:
                self.absent.add("O")
        self.words = dict(words)
        self.places: dict[str, list[str]] = {}
        for slot, held in words.items():
            for word in held:
                self.places.setdefault(word, []).append(slot)


def find_matches(
    clauses: Sequence[Clause], additions: Mapping[int, Rule], *, max_distance: int = MAX_DISTANCE
) -> list[Match]:
    """Every rule that holds in a paragraph. `additions` has the rule that links an EDU to the one before."""
    slots = [_Slots(clause) for clause in clauses] if len(clauses) > 1 else []
    matches = [Match(rule, later - 1, later, 1.0) for later, rule in additions.items()]
    for later, second in enumerate(slots):
        for earlier in range(max(0, later - max_distance + 1), later):
            first, nearness = slots[earlier], 1 - (later - earlier) / len(clauses)
            shared = first.places.keys() & second.places.keys()
            for rule in _absences(first, second, shared):
                matches.append(Match(rule, earlier, later, nearness))
            for rule in _repetitions(first, second, shared) if shared else ():
                repeated = len(rule.earlier)
                ratios = min(1, repeated / first.length) * min(1, repeated / second.length)
                matches.append(Match(rule, earlier, later, nearness * ratios))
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


def comb_sum(matches: Iterable[Match]) -> dict[tuple[int, int], float]:
    """Each pair's similarity: the sum of its rule scores, each divided by that rule's highest."""
    by_rule: dict[int, list[Match]] = defaultdict(list)
    for match in matches:
        by_rule[id(match.rule)].append(match)
    similarities: dict[tuple[int, int], float] = defaultdict(float)
    for same_rule in by_rule.values():
        scores = [match.score for match in same_rule]
        highest = max(scores)
        for match, score in zip(same_rule, scores, strict=True):
            similarities[match.earlier, match.later] += score / highest
    return similarities
