"""Implicit relations for documents that have only a tree, by what the same nodes imply in GUM.

Without them the model sees no implicit relation in most languages, and learns that there are none.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rhetora import Document, Parser, Relation, Relations, Span, Spans
from rhetora.core.tree import Split
from rhetora.training.targets.examples import UNTAUGHT
from rhetora.training.targets.inventory import is_learnable, labels_of

_LEAST_SHARE = 0.4  # of such nodes in GUM that must have an implicit relation


class _Place(NamedTuple):
    """Where a node's halves meet."""

    between_sentences: bool
    has_connective: bool
    joins_passages: bool  # both halves have several sentences


class ImpliedRelations:
    def __init__(self, gum: Iterable[Document]) -> None:
        # An outcome is a sense and whether Arg2 comes first, or None.
        self._outcomes: dict[tuple[str, _Place], Counter[tuple[str, bool] | None]] = defaultdict(Counter)
        for document in gum:
            starts, found = [edu.start for edu in document.edus], {}
            for relation in filter(is_learnable, document.relations.filter(type="implicit")):
                one, two = relation.arg1[0].start, relation.arg2[0].start
                found[bisect_right(starts, max(one, two)) - 1] = str(relation.sense), two < one
            for split, place, _ in _nodes(document, document):
                self._outcomes[labels_of(split)[0], place][found.get(split.middle)] += 1

    def added_to(self, document: Document, parser: Parser) -> Document:
        """`parser` finds the sentences and connectives, which are not kept."""
        parsed = parser.parse(replace(document, tree=None))
        relations = Relations()
        for split, place, sides in _nodes(document, parsed):
            outcomes = sum((self._outcomes[label, place] for label in labels_of(split)), Counter())
            total, outcomes[None] = outcomes.total(), 0
            if outcomes.total() > _LEAST_SHARE * total and (commonest := outcomes.most_common(1)[0][0]):
                sense, is_reversed = commonest
                arg1, arg2 = (Spans([side]) for side in (sides[::-1] if is_reversed else sides))
                relations.append(Relation("implicit", sense, Spans(), arg1, arg2))
        untaught = [*document.meta.get(UNTAUGHT, ()), "explicit"]
        return replace(document, relations=relations, meta={**document.meta, UNTAUGHT: untaught})


def _nodes(document: Document, parsed: Document) -> Iterator[tuple[Split, _Place, list[Span]]]:
    """Each node, with the text on either side of its split as far as the sentences there reach."""
    edus = document.edus
    starts = [edu.start for edu in edus]
    openings = sorted({0, len(edus), *(bisect_right(starts, each.start) - 1 for each in parsed.sentences)})
    explicit = parsed.relations.filter(type="explicit")
    marked = {bisect_right(starts, each.connective[0].start) - 1 for each in explicit if each.connective}
    for split in document.tree.splits() if document.tree else ():
        first, middle, stop = split[:3]
        left = max(first, openings[bisect_right(openings, middle - 1) - 1])
        right = min(stop, openings[bisect_right(openings, middle)])
        between = middle in openings
        place = _Place(
            between, middle in marked or (not between and first in marked), first < left and right < stop
        )
        sides = [
            Span(starts[a], edus[b - 1].end, document.text) for a, b in ((left, middle), (middle, right))
        ]
        yield split, place, sides
