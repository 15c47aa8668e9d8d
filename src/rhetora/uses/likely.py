"""Which relations are shown to people. A stored parse keeps them all."""

from collections.abc import Sequence
from dataclasses import replace

from rhetora.core.document import Relation
from rhetora.core.relation_sets import all_senses
from rhetora.core.senses import LIKELY, check_confidence, is_likely


def likely_relations(
    relations: Sequence[Relation], min_confidence: float = LIKELY
) -> tuple[list[Relation], int]:
    """The relations that are sure enough, each junction of two arguments once, and how many are too unsure.

    PDTB-3 links an implicit relation to an explicit one that leaves a sense unsaid, as `and` does `then`.
    Its sense is added to those of the explicit one.
    """
    check_confidence(min_confidence)
    shown = [relation for relation in relations if is_likely(relation.confidence, min_confidence)]
    hidden = len(relations) - len(shown)
    explicit = {_junction(each): index for index, each in enumerate(shown) if each.type == "explicit"}
    linked = set()
    for index, relation in enumerate(shown):
        if relation.type == "implicit" and (junction := _junction(relation)) and junction in explicit:
            host = shown[explicit[junction]]
            senses = dict.fromkeys((*host.other_senses, *all_senses(relation)))
            others = tuple(sense for sense in senses if sense != host.sense)
            shown[explicit[junction]] = replace(host, other_senses=others)
            linked.add(index)
    return [relation for index, relation in enumerate(shown) if index not in linked], hidden


def _junction(relation: Relation) -> tuple[int, int] | None:
    """Where the arguments end. Their starts differ by whether they hold a connective."""
    return (relation.arg1[-1].end, relation.arg2[-1].end) if relation.arg1 and relation.arg2 else None
