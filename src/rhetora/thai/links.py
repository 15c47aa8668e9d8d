"""Which marker links each EDU to the one before, and how tightly.

The paper gives every marker the same weight and takes it to look back. Here a fronted clause, such as one
with ถ้า, is linked to the main clause that follows, and joins it before anything else joins the two.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from rhetora.thai.constituents import Clause
from rhetora.thai.grammar import VERBS
from rhetora.thai.markers import MARKERS, Marker
from rhetora.thai.words import Words

UNMARKED = 7.0  # on the scale of `Marker.binding`
QUOTATION = 9.5
SENTENCE = 11.0
_CLOSURE = 6.0
MOST_ADJACENT_CUES = 6  # how far a search goes through the markers of one EDU
_LONGEST_FRONTED = 10  # EDUs
_OPENING_QUOTES = ('"', "'", "(", ":")


class Cue(NamedTuple):
    """A marker in use: its entry, the index of its word, and the probability that it links clauses."""

    marker: Marker
    word: int
    probability: float


@dataclass(slots=True)
class Link:
    """The boundary before an EDU. `cue` is the marker that links across it, if any.

    `cues` are all the EDU's own markers, and `leading` those before its first verb.
    `ahead`: the EDU opens a fronted clause; its marker, and the EDU at which its main clause starts.
    `starts_main`: the EDU opens such a main clause. `scope_depth` is 1 there, and 2 inside a fronted clause.
    """

    starts_sentence: bool
    cues: list[Cue] = field(default_factory=list)
    leading: list[Cue] = field(default_factory=list)
    cue: Cue | None = None
    ahead: tuple[Cue, int] | None = None
    binding: float = UNMARKED
    starts_main: bool = False
    scope_depth: int = 0

    def has_nothing_before(self, cue: Cue) -> bool:
        """Whether a leading marker opens a sentence or a main clause, or follows another marker."""
        return self.starts_sentence or self.starts_main or cue is not self.leading[0]

    @property
    def barrier(self) -> float:
        return SENTENCE + self.binding / 10 if self.starts_sentence else self.binding


def find_links(
    clauses: list[Clause], cues: list[Cue], sentence_starts: list[bool], fixed: list[bool], words: Words
) -> list[Link]:
    """One link for each clause. `cues` are in the order of their words.

    A sentence start that is not `fixed` is dropped where it would cut a fronted clause from its main clause.
    """
    places = [cue.word for cue in cues]
    links = [
        Link(starts, cues[bisect_left(places, clause.first) : bisect_left(places, clause.stop)])
        for clause, starts in zip(clauses, sentence_starts, strict=True)
    ]
    for clause, link in zip(clauses, links, strict=True):
        link.leading = _leading_cues(clause, link.cues)
    for index, (clause, link) in enumerate(zip(clauses, links, strict=True)):
        fronted = _fronted_cue(clause, link, words)
        closure = fronted and _closure(index, fronted, clauses, links, fixed, words)
        if fronted and closure is not None and closure > index:
            link.ahead = fronted, closure
            links[closure].starts_sentence, links[closure].starts_main = False, True
        link.cue = next((cue for cue in link.leading if cue is not fronted or closure is None), None)
        if link.cue:
            link.binding = link.cue.marker.binding
        if index:
            _link_by_ending(clauses[index - 1], links[index - 1], link, words)
    for index, link in enumerate(links):
        if link.ahead and link.scope_depth < 2:
            _close(links, index, *link.ahead)
    return links


def _leading_cues(clause: Clause, cues: list[Cue]) -> list[Cue]:
    verb = clause.verb.first if clause.verb else clause.stop
    content = next((each.first for each in clause.constituents if each.role != "Marker"), clause.stop)
    return [
        cue
        for cue in cues[:MOST_ADJACENT_CUES]
        if cue.word <= (content + 1 if cue.marker.kind == "linker" else verb) and cue.marker.kind != "final"
    ]


def is_partner(opener: Marker, other: Marker) -> bool:
    """Whether `other` marks the main clause that a fronted clause with `opener` waits for."""
    return other.kind == "preverbal" or (other.word == "แต่" and opener.relation == "adversative-concession")


def _fronted_cue(clause: Clause, link: Link, words: Words) -> Cue | None:
    """The subordinator, if any, that looks ahead by nature or because nothing precedes it to look back to."""
    for cue in link.leading:
        if cue.marker.kind == "subordinator":
            set_off = words.spaced[clause.first] or any(each.marker.kind == "preverbal" for each in link.cues)
            return cue if link.has_nothing_before(cue) or (cue.marker.looks == "ahead" and set_off) else None
    return None


def _closure(
    index: int, cue: Cue, clauses: list[Clause], links: list[Link], fixed: list[bool], words: Words
) -> int | None:
    """Where the main clause starts: at the first EDU with a partner marker, else the first with none."""
    if any(is_partner(cue.marker, other.marker) for other in links[index].cues if other.word > cue.word):
        return index
    unmarked = None
    for later in range(index + 1, min(index + _LONGEST_FRONTED, len(links))):
        leading = links[later].leading
        if leading and leading[0].marker.word == "ให้" and _is_command(index, later, clauses, links, words):
            leading = []
        needs_main = unmarked is None and links[index].has_nothing_before(cue)
        if links[later].starts_sentence:
            is_main = not leading or is_partner(cue.marker, leading[0].marker)
            return later if needs_main and is_main and not fixed[later] else unmarked
        if leading and is_partner(cue.marker, leading[0].marker):
            return later
        if leading and leading[0].marker.looks == "ahead" and words.spaced[clauses[later].first]:
            return unmarked or later  # the main clause has a fronted clause of its own
        if leading and leading[0].marker.binding > _CLOSURE and not needs_main:
            break
        if not leading and unmarked is None and not _ends_with_complementiser(clauses[later - 1]):
            unmarked = later
    return unmarked


def _is_command(index: int, later: int, clauses: list[Clause], links: list[Link], words: Words) -> bool:
    """Whether ให้ opens a main clause, as in a law: after a space, or when nothing else could be one."""
    is_last = later + 1 == len(links) or links[later + 1].starts_sentence
    verbs = sum(each.role in VERBS for each in clauses[index].constituents)
    return words.spaced[clauses[later].first] or (is_last and links[index].starts_sentence and verbs <= 2)


def _ends_with_complementiser(clause: Clause) -> bool:
    return bool(clause.constituents) and clause.constituents[-1].head == "ว่า"


def _link_by_ending(before: Clause, its_link: Link, link: Link, words: Words) -> None:
    """A marker at the end of the clause before. ว่า with a space after it introduces a whole quotation."""
    last = before.stop - 1
    while last > before.first and words.forms[last] in _OPENING_QUOTES:
        last -= 1
    if last >= before.first and words.forms[last] == "ว่า":
        link.cue, link.binding = Cue(MARKERS["ว่า"], last, 1.0), QUOTATION
    elif (
        not link.cue
        and its_link.cues
        and (cue := its_link.cues[-1]).word == last
        and cue.marker.kind == "final"
    ):
        link.cue, link.binding = cue, cue.marker.binding


def _close(links: list[Link], index: int, cue: Cue, closure: int) -> None:
    for link in links[index + 1 : closure]:
        link.binding, link.scope_depth = link.binding * (_CLOSURE - 2) / QUOTATION, 2
    end = links[closure]
    end.cue, end.binding, end.scope_depth = cue, _CLOSURE, 1
    links[index].binding = max(links[index].binding, _CLOSURE + 2)
    links[index].scope_depth = 0
