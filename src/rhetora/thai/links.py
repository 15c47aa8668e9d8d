"""Which marker links each EDU to the one before, and how tightly.

The paper gives every marker the same weight and takes it to look back. Here a fronted clause, such as one
with ถ้า, is linked to the main clause that follows, and joins it before anything else joins the two.

`find_links` goes through the EDUs twice. First it finds the main clause of each fronted clause, and gives
each link the marker that looks back across it. Then it ties each fronted clause to its main clause.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from rhetora.thai.constituents import Clause
from rhetora.thai.grammar import VERBS
from rhetora.thai.markers import MARKERS, DiscourseMarker
from rhetora.thai.words import ThaiWords

# Bindings, on the scale of `DiscourseMarker.binding`: the lower, the sooner the two sides join.
_UNMARKED = 7.0
_QUOTATION = 9.5
_SENTENCE = 11.0
_BEFORE_MAIN = 6.0  # between a fronted clause and its main clause
_BEFORE_FRONTED = 8.0  # at least, so that the two join each other first
_INSIDE_FRONTED = 4.0  # at most, so that a fronted clause is whole before it joins

MOST_ADJACENT_CUES = 6  # how far a search goes through the markers of one EDU
_LONGEST_FRONTED = 10  # EDUs
_OPENING_QUOTES = ('"', "'", "(", ":")


class MarkerUse(NamedTuple):
    """A marker in use: its entry, the index of its word, and the probability that it links clauses."""

    marker: DiscourseMarker
    word: int
    probability: float


class Fronting(NamedTuple):
    """The marker of a fronted clause, and the index of the EDU at which its main clause starts."""

    cue: MarkerUse
    main: int


@dataclass(slots=True)
class ClauseLink:
    """The boundary before an EDU, and what the EDU's markers say about it."""

    starts_sentence: bool
    cues: list[MarkerUse] = field(default_factory=list)  # all the EDU's markers
    leading: list[MarkerUse] = field(default_factory=list)  # those of them before its first verb
    cue: MarkerUse | None = None  # the marker, of this EDU or an earlier one, that links across the boundary
    binding: float = _UNMARKED
    fronting: Fronting | None = None  # if the EDU opens a fronted clause
    starts_main: bool = False  # the EDU opens the main clause of a fronted clause
    inside_fronted: bool = False
    before_main: bool = False  # a fronted clause's marker links across the boundary

    def has_nothing_before(self, cue: MarkerUse) -> bool:
        """Whether a leading marker opens a sentence or a main clause, or follows another marker."""
        return self.starts_sentence or self.starts_main or cue is not self.leading[0]

    @property
    def barrier(self) -> float:
        """The binding, raised above that of every link inside a sentence if a sentence starts here."""
        return _SENTENCE + self.binding / 10 if self.starts_sentence else self.binding

    @property
    def scope_depth(self) -> int:
        """How early the markers' direction alone makes the two sides join: 2 first, 0 last."""
        if self.inside_fronted:
            return 2
        return 1 if self.before_main else 0


def find_links(
    clauses: list[Clause],
    cues: list[MarkerUse],
    sentence_starts: list[bool],
    fixed: list[bool],
    words: ThaiWords,
) -> list[ClauseLink]:
    """One link for each clause. `cues` are in the order of their words.

    A sentence start that is not `fixed` is dropped where it would cut a fronted clause from its main clause.
    """
    places = [cue.word for cue in cues]
    links = []
    for clause, starts_sentence in zip(clauses, sentence_starts, strict=True):
        own = cues[bisect_left(places, clause.first) : bisect_left(places, clause.stop)]
        links.append(ClauseLink(starts_sentence, own, _leading_cues(clause, own)))
    linker = _Linker(clauses, links, fixed, words)
    for index in range(len(links)):
        linker.link_by_opening(index)
        if index > 0:
            linker.link_by_ending(index)
    for index, link in enumerate(links):
        if link.fronting and not link.inside_fronted:
            linker.tie_to_main_clause(index, link.fronting)
    return links


def is_partner(opener: DiscourseMarker, other: DiscourseMarker) -> bool:
    """Whether `other` marks the main clause that a fronted clause with `opener` waits for."""
    return other.kind == "preverbal" or (other.word == "แต่" and opener.relation == "adversative-concession")


def _leading_cues(clause: Clause, cues: list[MarkerUse]) -> list[MarkerUse]:
    """The markers before the verb. A relative or complement marker must be near the start as well."""
    verb = clause.verb.first if clause.verb else clause.stop
    content = next((each.first for each in clause.constituents if each.role != "Marker"), clause.stop)
    leading = []
    for cue in cues[:MOST_ADJACENT_CUES]:
        latest = content + 1 if cue.marker.kind == "linker" else verb
        if cue.word <= latest and cue.marker.kind != "final":
            leading.append(cue)
    return leading


@dataclass
class _Linker:
    """Fills in `links`. Every `index` is that of an EDU, and of the link before it."""

    clauses: list[Clause]
    links: list[ClauseLink]
    fixed: list[bool]
    words: ThaiWords

    def link_by_opening(self, index: int) -> None:
        """Link an EDU back by its first leading marker, other than one that has a main clause ahead."""
        link = self.links[index]
        looking_back = link.leading
        fronting = self._fronting(index)
        if fronting:
            looking_back = [cue for cue in link.leading if cue is not fronting.cue]
            if fronting.main > index:
                link.fronting = fronting
                self.links[fronting.main].starts_sentence = False
                self.links[fronting.main].starts_main = True
        if looking_back:
            link.cue = looking_back[0]
            link.binding = link.cue.marker.binding

    def link_by_ending(self, index: int) -> None:
        """Link an EDU by a marker that ends the one before. There, ว่า introduces a whole quotation."""
        link, before = self.links[index], self.clauses[index - 1]
        last = before.stop - 1
        while last > before.first and self.words.forms[last] in _OPENING_QUOTES:
            last -= 1
        if last >= before.first and self.words.forms[last] == "ว่า":
            link.cue, link.binding = MarkerUse(MARKERS["ว่า"], last, 1.0), _QUOTATION
        elif link.cue is None and self.links[index - 1].cues:
            cue = self.links[index - 1].cues[-1]
            if cue.word == last and cue.marker.kind == "final":
                link.cue, link.binding = cue, cue.marker.binding

    def tie_to_main_clause(self, index: int, fronting: Fronting) -> None:
        """Set the bindings so that the fronted clause joins up, then its main clause, then what precedes."""
        for inner in self.links[index + 1 : fronting.main]:
            inner.binding = inner.binding * _INSIDE_FRONTED / _QUOTATION
            inner.inside_fronted = True
        main = self.links[fronting.main]
        main.cue, main.binding, main.before_main = fronting.cue, _BEFORE_MAIN, True
        opening = self.links[index]
        opening.binding = max(opening.binding, _BEFORE_FRONTED)
        opening.before_main = False

    def _fronting(self, index: int) -> Fronting | None:
        """An EDU's first subordinator, if it looks ahead and finds a main clause, here or in a later EDU."""
        link = self.links[index]
        cue = next((each for each in link.leading if each.marker.kind == "subordinator"), None)
        if cue is None:
            return None
        set_off = self._follows_space(index) or any(each.marker.kind == "preverbal" for each in link.cues)
        looks_ahead = link.has_nothing_before(cue) or (cue.marker.looks == "ahead" and set_off)
        if not looks_ahead:
            return None
        if any(is_partner(cue.marker, other.marker) for other in link.cues if other.word > cue.word):
            return Fronting(cue, index)
        main = self._main_clause(index, cue)
        return None if main is None else Fronting(cue, main)

    def _main_clause(self, index: int, cue: MarkerUse) -> int | None:
        """The first later EDU with a partner marker, as ก็ is to ถ้า, or failing that the first with none."""
        first_unmarked = None
        for later in range(index + 1, min(index + _LONGEST_FRONTED, len(self.links))):
            opener = self._opener(later, fronted=index)
            has_partner = opener is not None and is_partner(cue.marker, opener)
            # With nothing to look back to, the clause has to find a main clause ahead.
            still_needs_main = first_unmarked is None and self.links[index].has_nothing_before(cue)
            if self.links[later].starts_sentence:
                could_be_main = opener is None or has_partner
                if still_needs_main and could_be_main and not self.fixed[later]:
                    return later
                break
            if has_partner:
                return later
            if opener is None:
                if first_unmarked is None and not self._ends_with_complementiser(later - 1):
                    first_unmarked = later
            elif opener.looks == "ahead" and self._follows_space(later):
                # The main clause has a fronted clause of its own.
                return later if first_unmarked is None else first_unmarked
            elif opener.binding > _BEFORE_MAIN and not still_needs_main:
                break
        return first_unmarked

    def _opener(self, index: int, *, fronted: int) -> DiscourseMarker | None:
        """The marker that opens an EDU after the one at `fronted`. The ให้ of a command is none."""
        leading = self.links[index].leading
        if not leading or (leading[0].marker.word == "ให้" and self._is_command(index, fronted)):
            return None
        return leading[0].marker

    def _is_command(self, index: int, fronted: int) -> bool:
        """Whether ให้ opens a main clause, as in a law: after a space, or when nothing else could be one."""
        if self._follows_space(index):
            return True
        ends_sentence = index + 1 == len(self.links) or self.links[index + 1].starts_sentence
        verbs = sum(each.role in VERBS for each in self.clauses[fronted].constituents)
        return ends_sentence and self.links[fronted].starts_sentence and verbs <= 2

    def _follows_space(self, index: int) -> bool:
        first = self.clauses[index].first
        return first < len(self.words) and bool(self.words.spaced[first])

    def _ends_with_complementiser(self, index: int) -> bool:
        parts = self.clauses[index].constituents
        return bool(parts) and parts[-1].head == "ว่า"
