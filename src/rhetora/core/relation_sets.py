"""The relations of a corpus that can be learnt from or scored."""

from collections.abc import Iterable
from dataclasses import replace

from rhetora.core.document import Relation, Relations
from rhetora.core.senses import CLASSES, canonical_sense
from rhetora.core.spans import Spans


def all_senses(relation: Relation) -> list[str]:
    return [sense for sense in (relation.sense, *relation.other_senses) if sense]


def is_usable(relation: Relation, *, needs_arguments: bool = True) -> bool:
    """Whether a relation is explicit, with its connective, or implicit, and has both arguments.

    Without `needs_arguments`, an explicit one may lack them. Some corpora mark a non-relation by its sense.
    """
    if relation.type not in ("explicit", "implicit") or (relation.sense or "").lower() == "norel":
        return False
    has_arguments = bool(relation.arg1 and relation.arg2)
    if relation.type == "implicit":
        return has_arguments
    return bool(relation.connective) and (has_arguments or not needs_arguments)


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
            if not (senses and is_usable(replace(relation, sense=senses[0]))):
                continue
        if not (relation.arg1 and relation.arg2) or relation.details.get("adjudication") == "Rejected":
            continue
        key = (relation.type, relation.connective, relation.arg1, relation.arg2)
        first = merged.get(key)
        senses = list(dict.fromkeys(all_senses(first) + senses if first else senses))
        merged[key] = replace(first or relation, sense=next(iter(senses), None), other_senses=(*senses[1:],))
    return Relations(merged.values())
