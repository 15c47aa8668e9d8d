"""The relations of a corpus that can be learnt from or scored."""

from collections.abc import Iterable
from dataclasses import replace

from rhetora.core.document import Relation, Relations
from rhetora.core.senses import CLASSES, canonical_sense
from rhetora.core.spans import Spans


def all_senses(relation: Relation) -> list[str]:
    return [sense for sense in (relation.sense, *relation.other_senses) if sense]


def consolidate(relations: Iterable[Relation]) -> Relations:
    """A corpus's relations as gold data: one for each type and set of spans, with every sense given to it.

    Left out are those rejected in adjudication or without both arguments, explicit ones without
    a connective, and explicit and implicit ones without a sense under one of the four classes.
    """
    merged: dict[tuple[str, Spans, Spans, Spans], Relation] = {}
    for relation in relations:
        senses = [canonical_sense(sense) for sense in all_senses(relation)]
        if relation.type in ("explicit", "implicit"):
            senses = [sense for sense in senses if sense.startswith(CLASSES)]
            if not senses or (relation.type == "explicit" and not relation.connective):
                continue
        if not (relation.arg1 and relation.arg2) or relation.details.get("adjudication") == "Rejected":
            continue
        key = (relation.type, relation.connective, relation.arg1, relation.arg2)
        first = merged.get(key)
        senses = list(dict.fromkeys(all_senses(first) + senses if first else senses))
        merged[key] = replace(first or relation, sense=next(iter(senses), None), other_senses=(*senses[1:],))
    return Relations(merged.values())
