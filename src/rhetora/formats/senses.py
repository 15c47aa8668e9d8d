"""The spelling of PDTB senses, and the relations that can be learnt from or scored."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rhetora.document import Relation, Relations
from rhetora.spans import Spans

CLASSES = ("Comparison", "Contingency", "Expansion", "Temporal")
TYPES = {
    name.lower(): name
    for name in ("Explicit", "Implicit", "AltLex", "AltLexC", "EntRel", "Hypophora", "NoRel")
}
_SPELLINGS = {"cmparison": "Comparison", "speechact": "SpeechAct", "genexpansion": "GenExpansion", **TYPES}


@lru_cache(maxsize=1024)
def canonical_sense(sense: str) -> str:
    """`Contingency.Cause+Belief.Reason+Belief` for any case of it. Other labels stay as they are."""
    spelt = re.sub(r"[^.+]+", lambda part: _SPELLINGS.get(part[0], part[0].capitalize()), sense.lower())
    return spelt if spelt.split(".")[0] in (*CLASSES, *TYPES.values()) else sense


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
