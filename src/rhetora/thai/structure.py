"""Building the tree: the paper's clustering within and between paragraphs, and a label for each node."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rhetora.core.tree import Split
from rhetora.text.outline import Block, join_blocks
from rhetora.thai.clustering import Merge, cluster
from rhetora.thai.constituents import Clause
from rhetora.thai.grammar import VERBS
from rhetora.thai.links import ClauseLink, MarkerUse
from rhetora.thai.rules import ADDITION, Rule, RuleMatch, comb_sum, find_matches
from rhetora.thai.senses import SENSES, classify
from rhetora.thai.words import ThaiWords

# A label that rests on a marker has a confidence from 0.6 to 0.9. Every other label has less: 0.5 if it
# rests on a missing verb, and else the probability of the guessed sense, which stays under 0.58.
MARKED_CONFIDENCE, GUESS_CONFIDENCE = 0.6, 0.5
_BOND_WEIGHT = 1e6  # more than any distance
_TOLD_TO_SOMEONE = frozenset(["บอก", "ถาม", "สอบถาม", "แจ้ง", "เตือน", "สอน", "ตอบ", "สั่ง", "ให้"])
_COHESION_WEIGHT = 2.0  # the whole range of the paper's distance, in steps of `DiscourseMarker.binding`
_SCOPE_WEIGHT = 2.0  # more than that range, so that no similarity outweighs a marker's direction


@dataclass
class TreeBuilder:
    """`binding`: whether sentences and the markers' strengths shape the tree, as well as the paper's rules.

    After `build`, `matches` has the rules that held, by the indices of the document's EDUs, and
    `cues` the marker behind each label that has one, by the middle of its split.
    """

    words: ThaiWords
    clauses: list[Clause]
    links: list[ClauseLink]
    sense_weights: np.ndarray
    clustering: str
    max_distance: int
    binding: bool
    matches: list[RuleMatch] = field(default_factory=list)
    cues: dict[int, MarkerUse] = field(default_factory=dict)
    _guesses: dict[int, tuple[str, float]] = field(default_factory=dict)
    _bonds: Sequence[int] = ()

    def build(self, blocks: list[Block], bonds: Sequence[int] = ()) -> list[Split]:
        """The splits of one tree. EDUs with more of a layout's `bonds` between them merge first."""
        self._bonds = bonds
        splits = []
        for block in blocks:
            if block.stop - block.first > 1:
                splits += self._join(range(block.first, block.stop + 1))
        return splits + join_blocks(blocks, self._join)

    def guess(self, index: int) -> tuple[str, float]:
        """The likeliest sense between an EDU and the one before, and its probability."""
        if index not in self._guesses:
            arguments = (
                self.words.keys[each.first : each.stop] for each in self.clauses[index - 1 : index + 1]
            )
            self._guesses[index] = next(iter(classify(self.sense_weights, *arguments).items()))
        return self._guesses[index]

    def _join(self, edges: Sequence[int]) -> list[Split]:
        """Cluster the ranges between `edges`: single EDUs, or paragraphs that their first EDUs stand for."""
        firsts = edges[:-1]
        links = [self.links[index] for index in firsts]
        additions = {
            place: _addition(link, firsts[place], self.clauses)
            for place, link in enumerate(links)
            if place and link.cue
        }
        matches = find_matches(
            [self.clauses[index] for index in firsts], additions, max_distance=self.max_distance
        )
        self.matches += [RuleMatch(rule, firsts[a], firsts[b], value) for rule, a, b, value in matches]
        if self.binding:
            barriers = [link.barrier / _COHESION_WEIGHT for link in links]
        else:
            barriers = [-_SCOPE_WEIGHT * link.scope_depth for link in links]
        if self._bonds:
            for place, first in enumerate(firsts):
                barriers[place] -= _BOND_WEIGHT * self._bonds[first]
        merges = cluster(comb_sum(matches), barriers, self.clustering)
        return [self._label((edges[first], edges[middle], edges[stop])) for first, middle, stop in merges]

    def _label(self, merge: Merge) -> Split:
        middle = merge[1]
        link = self.links[middle]
        if link.cue is None:
            return self._unmarked_label(merge)
        self.cues[middle] = link.cue
        marker = link.cue.marker
        in_later_edu = link.cue.word >= self.clauses[middle].first
        confidence = round(MARKED_CONFIDENCE + 0.3 * link.cue.probability, 3)
        if marker.word == "ว่า" and in_later_edu and not _reports(self.clauses[middle - 1]):
            return Split(*merge, "NS", "elaboration-attribute", confidence)
        if marker.relation == "elaboration-attribute" and self._holds_main_verb(merge):
            return Split(*merge, "NN", "same-unit", confidence)
        # A linker belongs to the clause that it introduces, even where it ends the EDU before.
        own_clause_is_later = in_later_edu or marker.kind == "linker"
        if marker.role == "joint":
            nuclearity = "NN"
        elif marker.role == "satellite":
            nuclearity = "NS" if own_clause_is_later else "SN"
        else:
            nuclearity = "SN" if own_clause_is_later else "NS"
        return Split(*merge, nuclearity, marker.relation, confidence)

    def _unmarked_label(self, merge: Merge) -> Split:
        first, middle, _ = merge
        if self.clauses[first].verb is None and not self.links[middle].starts_sentence:
            resumes = middle - first > 1 and self.clauses[middle].pattern.startswith(VERBS)
            label = ("NN", "same-unit") if resumes else ("SN", "organization-preparation")
            return Split(*merge, *label, GUESS_CONFIDENCE)
        sense, probability = self.guess(middle)
        _, nuclearity, relation = SENSES[sense]
        return Split(*merge, nuclearity, relation, round(probability, 3))

    def _holds_main_verb(self, merge: Merge) -> bool:
        """Whether a relative clause follows a bare subject, whose verb it then runs on into."""
        first, middle, stop = merge
        resumed = stop < len(self.links) and not (self.links[stop].cue or self.links[stop].starts_sentence)
        return middle - first == 1 and self.clauses[first].verb is None and not resumed


def _reports(clause: Clause) -> bool:
    """Whether a ว่า after this clause goes with its verb, as in "say that", and not with its object."""
    verbs = [each for each in clause.constituents if each.role in VERBS]
    return bool(verbs) and (clause.constituents[-1].role != "O" or verbs[-1].head in _TOLD_TO_SOMEONE)


def _addition(link: ClauseLink, index: int, clauses: list[Clause]) -> Rule:
    """The Addition rule for a link's marker: After if it is in the earlier EDU, Before if in the later."""
    assert link.cue is not None
    kind = "Key Phrase" if link.cue.marker.key_phrase else "Marker"
    side = "After" if link.cue.word < clauses[index].first else "Before"
    return ADDITION[kind, side]
