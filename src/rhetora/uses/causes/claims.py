"""What each layer of a document says, on its own, about causes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rhetora.core.document import Document, Relation
from rhetora.core.relation_sets import all_senses
from rhetora.core.senses import roles
from rhetora.core.spans import Range, Span, Spans
from rhetora.core.tree import Node
from rhetora.uses.causes.sides import Sides

CauseKind = Literal["cause", "purpose", "condition"]
KINDS: tuple[CauseKind, ...] = ("cause", "purpose", "condition")

# The role, under a PDTB sense, of the argument that is the cause.
_CAUSE_ROLES: dict[str, CauseKind] = {
    **dict.fromkeys(("cause", "evidence", "reason"), "cause"),
    **dict.fromkeys(("condition", "negative condition"), "condition"),
    "goal": "purpose",
}
_LONGEST = 600  # characters of a side from the tree: unpunctuated text can be one endless sentence
_NEGATIVE_ROLES = {"negative condition", "prevented effect"}

# RST relations: the kind, and whether the satellite is the cause. Bare `cause` and `result` are left out,
# as treebanks disagree on their direction.
_LINKS: dict[str, tuple[CauseKind, bool]] = {
    **dict.fromkeys(("causal-cause", "volitional-cause", "nonvolitional-cause", "reason"), ("cause", True)),
    **dict.fromkeys(("causal-result", "volitional-result", "nonvolitional-result"), ("cause", False)),
    **dict.fromkeys(("purpose-goal", "purpose"), ("purpose", True)),
    **dict.fromkeys(("contingency-condition", "condition"), ("condition", True)),
}
# These bear out a relation that says the same, and are no cause by themselves.
_HINTS: dict[str, tuple[CauseKind, bool]] = {
    **dict.fromkeys(
        ("explanation-evidence", "explanation-justify", "explanation-motivation"), ("cause", True)
    ),
    "purpose-attribute": ("purpose", True),
}


@dataclass(slots=True, eq=False)
class Claim:
    """`basis` is a relation's type, `tree` for a link of the tree, or `hint` for one that is only akin."""

    kind: CauseKind
    cause: Range
    effect: Range
    basis: str
    confidence: float | None
    signal: Span | None = None
    negative: bool = False


def relation_claims(doc: Document, sides: Sides) -> Iterator[Claim]:
    """A claim for each Contingency relation, whether explicit, implicit or stated in a phrase (AltLex)."""
    for relation in doc.relations:
        if relation.arg1 and relation.arg2:
            readings = (_reading(relation, sense, sides) for sense in all_senses(relation))
            if claim := next(filter(None, readings), None):
                yield claim


def _reading(relation: Relation, sense: str, sides: Sides) -> Claim | None:
    named = roles(sense)
    if named is None and sense.lower().startswith("contingency.condition"):
        named = ("outcome", "condition")  # as always in PDTB-2, whose conditions have no direction
    if named is None or not _CAUSE_ROLES.keys() & set(named):
        return None
    first = named[0] in _CAUSE_ROLES
    cause, effect = (relation.arg1, relation.arg2) if first else (relation.arg2, relation.arg1)
    pair = sides.pair(cause, effect, relation.connective)
    if pair is None:
        return None
    signal = relation.connective[0] if relation.connective else None
    negative = not _NEGATIVE_ROLES.isdisjoint(named)
    return Claim(_CAUSE_ROLES[named[not first]], *pair, relation.type, relation.confidence, signal, negative)


def tree_claims(doc: Document, sides: Sides) -> Iterator[Claim]:
    """A claim for each satellite that is a cause, a result, a goal or a condition, or akin to one."""
    for node in doc.tree or ():
        label = (node.relation or "").lower()
        link = _LINKS.get(label) or _HINTS.get(label)
        if link is None or node.role != "satellite" or node.added or not (nuclei := node.nuclei_beside):
            continue
        kind, is_cause = link
        satellite, nucleus = _core([node], nuclei[0], sides), _core(nuclei, node, sides)
        cause, effect = (satellite, nucleus) if is_cause else (nucleus, satellite)
        if pair := sides.pair(cause, effect, Spans()):
            signal = sides.connective_before(pair[not is_cause], pair[is_cause])
            yield Claim(kind, *pair, "tree" if label in _LINKS else "hint", node.confidence, signal)


def _core(nodes: list[Node], other: Node, sides: Sides) -> Spans:
    """Neighbouring nodes, narrowed to one sentence: to their nucleus, or the nearest to `other`."""
    while nodes[-1].end - nodes[0].start > _LONGEST or not sides.in_one_sentence(
        nodes[0].start, nodes[-1].end
    ):
        if len(nodes) > 1:
            nodes = [nodes[0] if other.start < nodes[0].start else nodes[-1]]
        elif nuclei := [child for child in nodes[0].children if child.role == "nucleus"]:
            nodes = nuclei
        else:
            break
    return Spans([Span(nodes[0].start, nodes[-1].end, sides.text)])
