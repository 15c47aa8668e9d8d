"""Where a predicted analysis differs from the gold one, judged by the rules of `rhetora.evaluation`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.labels import coarse
from rhetora.core.spans import Range, Span
from rhetora.evaluation import evaluate, relations, trees
from rhetora.evaluation.positions import Positions
from rhetora.evaluation.relations import RelationMatcher, ScoredRelation
from rhetora.evaluation.trees import ScoredNode
from rhetora.text.typeset import one_line
from rhetora.uses import captions
from rhetora.views.analysis import Analysis, Mismatch

_SCORES = ("segmentation", "span", "nuclearity", "relation", "full", "explicit", "implicit")
_ORDERS = {"NS": "nucleus first", "SN": "satellite first", "NN": "between nuclei"}


def compare(gold: Document, predicted: Document) -> tuple[Document, list[Analysis], dict[str, float]]:
    """The document whose text to show, both analyses placed in that text, and the main scores."""
    wanted, found = Positions(gold), Positions(predicted)
    wanted.require_same_text(found)
    # Of tokenised and natural text, the natural one has fewer spaces.
    shown = min(
        found, wanted, key=lambda side: (len(side.document.text.split()), not side.document.paragraphs)
    )
    analyses = [
        Analysis(gold, "Gold", partial(_place, wanted, shown)),
        Analysis(predicted, "Predicted", partial(_place, found, shown)),
    ]
    if gold.tree and predicted.tree:
        seams = trees.find_seams(wanted)
        analyses[0].node_differences = dict(_tree_differences(wanted, found, "predicted", frozenset()))
        analyses[1].node_differences = dict(_tree_differences(found, wanted, "gold", seams))
    if gold.relations and predicted.relations:
        _compare_relations(wanted, found, *analyses)
    scores: dict[str, float] = {}
    with suppress(InputError):  # with no layer in common there is still something to see
        scores = evaluate(gold, predicted).scores
    return shown.document, analyses, {name: scores[name] for name in _SCORES if name in scores}


def _place(own: Positions, shown: Positions, start: int, end: int) -> Range:
    """The range of the shown text that has the same visible characters as a range of a side's own."""
    span = Span(start, end, own.document.text)
    for start, end in own.ranges([span]):
        return shown.offset(start), shown.offset(end - 1) + 1
    start = shown.offset(own.starts([span])[0])
    return start, start


def _tree_differences(
    own: Positions, other: Positions, other_name: str, seams: frozenset[int]
) -> Iterator[tuple[int, Mismatch]]:
    """Each binary node's difference, by the index of the child that branches off from it."""
    tree = own.document.tree
    assert tree is not None
    theirs = {node[:2]: node for node in trees.constituents(other)}
    scored = set(trees.constituents(own, seams=seams))
    by_range = {node.edus: node.index for node in reversed(tree.nodes)}
    by_first = {node.edus[0]: node.index for node in reversed(tree.nodes)}
    for split, node in zip(tree.splits(), trees.constituents(own), strict=True):
        counterpart = theirs.get(node[:2])
        if node not in scored or node == counterpart:
            continue
        index = by_range[split.first, split.middle] if split.nuclearity == "SN" else by_first[split.middle]
        if counterpart is None:
            yield index, Mismatch("span", f"the {other_name} tree has no span over just these two parts")
        else:
            label = f"{one_line(counterpart.relation)}, {_ORDERS[counterpart.nuclearity]}"
            note = f"the {other_name} tree has {label}"
            yield index, Mismatch(_verdict(node, counterpart), note)


def _verdict(node: ScoredNode, counterpart: ScoredNode) -> str:
    if node.nuclearity != counterpart.nuclearity:
        return "nuclearity"
    return "relation" if coarse(node.relation) != coarse(counterpart.relation) else "fine relation"


def _compare_relations(wanted: Positions, found: Positions, gold: Analysis, predicted: Analysis) -> None:
    links = relations.links_of_both(wanted, found)
    for type in relations.SCORED_TYPES:
        matcher = RelationMatcher(type, *links)
        pairs = matcher.match(relations.same_arguments, matcher.match(relations.same_relation))
        if type == "explicit":
            pairs = matcher.match(lambda *_: True, pairs)  # the same connective is enough
        for link, answer in pairs.items():
            if verdict := _relation_verdict(answer, link):
                _mark(predicted, link, verdict, _describe(gold, answer, verdict))
                _mark(gold, answer, verdict, _describe(predicted, link, verdict))
        for link in set(matcher.predicted).difference(pairs):
            _mark(predicted, link, "extra", "gold has no such relation")
        for link in set(matcher.gold).difference(pairs.values()):
            _mark(gold, link, "missed", "no such relation was predicted")


def _relation_verdict(gold: ScoredRelation, predicted: ScoredRelation) -> str | None:
    """What differs, of what the gold side annotates."""
    if gold.senses and not relations.same_sense(gold, predicted):
        return "sense"
    return "arguments" if gold.arg1 and gold.arg2 and not relations.same_arguments(gold, predicted) else None


def _describe(analysis: Analysis, link: ScoredRelation, verdict: str) -> str:
    senses = captions.senses(analysis.doc.relations[link.indices[0]]) or "no sense"
    return f"{analysis.name.lower()} has {senses if verdict == 'sense' else 'other arguments'}"


def _mark(analysis: Analysis, link: ScoredRelation, verdict: str, note: str) -> None:
    analysis.relation_differences |= dict.fromkeys(link.indices, Mismatch(verdict, note))
