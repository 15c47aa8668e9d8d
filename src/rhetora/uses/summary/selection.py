"""Choosing the sentences that are worth most together and fit the budget."""

import heapq
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rhetora.uses.summary.wordings import Wording
from rhetora.uses.summary.worth import Worth

# In expected words shared with a person's summary. Chosen on GUM train and dev.
EACH_LINE = 0.35
EACH_SHORTENING = 0.25

MOST_BROUGHT = 3  # sentences that one choice may bring, itself included
OPENINGS_TRIED = 20
LONGEST_SEARCHED = 150  # words; a longer summary hardly depends on which sentence is taken first
SCRAP = 12  # words of room that are left empty rather than filled with a sentence of no worth


@dataclass(slots=True, eq=False)
class Option:
    """One wording of one sentence. `factor` scales the worth of its terms."""

    sentence: int
    wording: Wording
    size: int
    terms: Counter[str]
    factor: float
    needs: list[int]


class _Offer(NamedTuple):
    """An option with the sentences that it brings, and what they would add to a draft."""

    group: list[Option]
    gain: float
    size: int

    @property
    def rank(self) -> float:
        return -self.gain / max(1, self.size)


@dataclass(slots=True)
class _Draft:
    room: float
    chosen: dict[int, Option] = field(default_factory=dict)
    terms: Counter[str] = field(default_factory=Counter)
    value: float = 0.0

    def take(self, offer: _Offer) -> None:
        self.value += offer.gain
        self.room -= offer.size
        for member in offer.group:
            self.chosen[member.sentence] = member
            self.terms.update(member.terms)


class Selector:
    """Greedy by worth per word, from each of several first choices. `whole` gives any sentence uncut."""

    def __init__(self, options: list[Option], worth: Worth, whole: Callable[[int], Option]) -> None:
        self._options, self._worth, self._whole = options, worth, whole
        self._dependents: dict[int, list[int]] = {}
        for index, option in enumerate(options):
            for need in option.needs:
                self._dependents.setdefault(need, []).append(index)

    def choose(self, budget: int) -> list[Option]:
        """The best set found, in the order of choice. It holds every sentence that its members need."""
        empty = _Draft(budget)
        offers = {
            at: offer for at, option in enumerate(self._options) if (offer := self._offer(option, empty))
        }
        queue = sorted((offer.rank, index) for index, offer in offers.items())
        if not queue:
            return []
        openings = [offers[queue[0][1]]]
        if budget <= LONGEST_SEARCHED:
            openings += heapq.nlargest(OPENINGS_TRIED, offers.values(), key=lambda offer: offer.gain)
        drafts = [self._fill(opening, list(queue), budget) for opening in openings]
        return list(max(drafts, key=lambda draft: draft.value).chosen.values())

    def _fill(self, opening: _Offer, queue: list[tuple[float, int]], budget: int) -> _Draft:
        """Gains fall as the draft grows, so an offer that is still first when worked out again is the best.

        The exception is a sentence whose need has just been met, which goes to the front of the queue.
        """
        draft = _Draft(budget)

        def take(offer: _Offer) -> None:
            draft.take(offer)
            for member in offer.group:
                for index in self._dependents.get(member.sentence, ()):
                    heapq.heappush(queue, (-math.inf, index))

        take(opening)
        while queue:
            _, index = heapq.heappop(queue)
            if not (offer := self._offer(self._options[index], draft)):
                continue
            if queue and offer.rank > queue[0][0]:
                heapq.heappush(queue, (offer.rank, index))
            elif offer.gain > 0 or draft.room > max(SCRAP, budget / 5):
                take(offer)
        return draft

    def _offer(self, option: Option, draft: _Draft) -> _Offer | None:
        """The gain and size of an option with the whole sentences that it needs, if they can all be taken."""
        if option.size > draft.room or option.sentence in draft.chosen:
            return None
        group = {option.sentence: option}
        pending = list(option.needs)
        while pending:
            need = pending.pop()
            if need in draft.chosen:
                if draft.chosen[need].wording.ending:  # what is referred to may have been cut off
                    return None
            elif need not in group:
                group[need] = self._whole(need)
                pending += group[need].needs
                if len(group) > MOST_BROUGHT:
                    return None
        size = sum(member.size for member in group.values())
        if size > draft.room:
            return None
        gain, terms = 0.0, draft.terms
        if len(group) > 1:
            terms = Counter({term: terms[term] for member in group.values() for term in member.terms})
        for member in group.values():
            gain += member.factor * self._worth.of_terms(member.terms, terms)
            gain -= EACH_LINE + (0 if member.wording.is_whole else EACH_SHORTENING)
            if len(group) > 1:
                terms.update(member.terms)
        return _Offer(list(group.values()), gain, size)
