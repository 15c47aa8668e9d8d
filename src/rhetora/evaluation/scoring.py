"""Scoring documents on every layer that both sides have."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import get_args

from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.labels import coarse
from rhetora.core.senses import CLASSES
from rhetora.evaluation import relations, rows, trees
from rhetora.evaluation.counts import Confusion, Counts, calibration, count_matches
from rhetora.evaluation.pairing import Documents, pair_documents
from rhetora.evaluation.positions import Positions
from rhetora.evaluation.relations import SCORED_TYPES, RelationMatcher
from rhetora.evaluation.report import Report
from rhetora.evaluation.trees import Parseval


def evaluate(
    gold: Documents,
    predicted: Documents,
    *,
    parseval: Parseval = "original",
    also: Callable[[Document, Document], dict[str, Counts]] | None = None,
) -> Report:
    """Score one document or many, which are paired by id. Their texts may differ in white space only.

    A measure is reported if both sides have its layer and the gold side has something to count.
    `also` gives the counts of further measures for each gold and predicted document.
    Raises `InputError` if the documents cannot be paired, their texts differ, or there is nothing to score.
    """
    if parseval not in get_args(Parseval):
        raise InputError(f"unknown Parseval variant {parseval!r}; choose original or marcu")
    documents = pair_documents(gold, predicted)
    labels_only = all(rows.only_labels_differ(*both) for both in documents)
    pairs = [] if labels_only else [_Sides(*both) for both in documents]
    scorer = _Scorer(pairs, parseval)
    by_document = [{} for _ in documents] if labels_only else [scorer.score(pair) for pair in pairs]
    for both, counts in zip(documents, by_document, strict=True):
        counts |= scorer.score_labels(*both)
        if also:
            counts |= also(*both)
    if not any(by_document):
        raise InputError(
            "nothing to score: the two sides have no EDUs, sentences, trees or relations in common"
        )
    return Report(
        ids=[document.id for document, _ in documents],
        parseval=parseval,
        by_document=by_document,
        confusions={name: matrix for name, matrix in scorer.confusions.items() if matrix},
        calibration={
            name: calibration(*zip(*own, strict=True)) for name, own in scorer.stated.items() if own
        },
    )


def outcomes(gold: Document, predicted: Document) -> dict[str, list[bool]]:
    """Whether each prediction is right, for fitting confidences.

    `nodes` follows `predicted.tree.splits()` and needs span, nuclearity and fine relation.
    `explicit` and `implicit` follow the predicted relations of that type, and need what those measures need.
    """
    pair = _Sides(gold, predicted)
    result = {"nodes": pair.nodes_right()}
    for type in SCORED_TYPES:
        matches = RelationMatcher(type, *pair.links).match(relations.same_relation)
        right = {link.indices[0] for link in matches}
        result[type] = [
            index in right for index, found in enumerate(predicted.relations) if found.type == type
        ]
    return result


def without_answers(gold: Document, *, given: bool = False) -> Document:
    """What a parser gets: the text or, if `given`, also the EDUs and the spans of the scored relations."""
    question = Document(gold.text, id=gold.id)
    if not given:
        return question
    if rows.has_rows(gold):
        return rows.without_labels(gold)
    thai = relations.has_thai_rules(gold)
    scored = (relation for relation in gold.relations if relations.is_scored(relation, thai=thai))
    asked = (r for r in scored if r.sense or r.arg1 or r.arg2)  # a bare connective has no sense to ask for
    spans = Relations(Relation(r.type, None, r.connective, r.arg1, r.arg2) for r in asked)
    return replace(question, edus=list(gold.edus), relations=spans)


def _has_relation_layer(document: Document) -> bool:
    """A parse has, even if it found no relation of a type that is scored."""
    is_parse = bool(document.model and document.tree)
    return is_parse or any(relation.type in SCORED_TYPES for relation in document.relations)


class _Sides:
    def __init__(self, gold: Document, predicted: Document) -> None:
        self.gold, self.predicted = Positions(gold), Positions(predicted)
        self.gold.require_same_text(self.predicted)
        self.thai = relations.has_thai_rules(gold)
        self.links = relations.links_of_both(self.gold, self.predicted)

    def has_same_spans(self) -> bool:
        gold, predicted = ({link.spans for link in side} for side in self.links)
        return gold == predicted

    def nodes_right(self) -> list[bool]:
        wanted = set(trees.constituents(self.gold))
        return [node in wanted for node in trees.constituents(self.predicted)]


class _Scorer:
    """Knows which layers a corpus has, and gathers its confusions and its (confidence, right) pairs."""

    def __init__(self, pairs: list[_Sides], parseval: Parseval) -> None:
        self.parseval = parseval
        self.confusions: dict[str, Confusion] = defaultdict(Confusion)
        self.stated: dict[str, list[tuple[float, bool]]] = defaultdict(list)
        predicted = [pair.predicted.document for pair in pairs]
        self.has_edus = any(document.edus for document in predicted)
        self.has_sentences = any(document.sentences for document in predicted)
        self.has_trees = any(document.tree for document in predicted)
        has_relations = any(map(_has_relation_layer, predicted))
        gold_links = [link for pair in pairs for link in pair.links[0]] if has_relations else []
        self.types = [type for type in SCORED_TYPES if any(link.type == type for link in gold_links)]
        found = [link for pair in pairs for link in pair.links[1]]
        only_connectives = bool(found) and not any(link.senses for link in found)
        self.has_senses = any(link.senses for link in gold_links) and not only_connectives
        self.spans_given = all(pair.has_same_spans() for pair in pairs if pair.links[0])

    def score(self, pair: _Sides) -> dict[str, Counts]:
        gold, predicted = pair.gold, pair.predicted
        counts = {}
        if self.has_sentences and gold.document.sentences:
            counts["sentences"] = count_matches(*(s.starts(s.document.sentences) for s in (gold, predicted)))
        if self.has_edus and gold.document.edus:
            counts["segmentation"] = count_matches(gold.edges[:-1], predicted.edges[:-1])
            counts["edus"] = count_matches(pairwise(gold.edges), pairwise(predicted.edges))
        if self.has_trees and gold.document.tree:
            counts |= self._score_tree(pair)
        for type in self.types:
            counts |= self._score_relations(type, RelationMatcher(type, *pair.links))
        if self.has_trees and (pair.thai or not gold.document.tree):
            counts["arguments_joined"] = relations.count_arguments_joined(
                pair.links[0], trees.constituents(predicted)
            )
        return {name: own for name, own in counts.items() if own.gold or own.predicted}

    def score_labels(self, gold: Document, predicted: Document) -> dict[str, Counts]:
        if not (labels := rows.paired_labels(gold, predicted)):
            return {}
        self.confusions["label"].update(labels)
        right = sum(count for (wanted, found), count in labels.items() if wanted == found)
        return {"label_accuracy": Counts(right, labels.total(), labels.total())}

    def _score_tree(self, pair: _Sides) -> dict[str, Counts]:
        gold = trees.constituents(pair.gold, self.parseval)
        predicted = trees.constituents(pair.predicted, self.parseval, seams=trees.find_seams(pair.gold))
        labels = list(trees.paired_relations(gold, predicted))
        self.confusions["relation"].update((coarse(wanted), coarse(found)) for wanted, found in labels)
        self.confusions["relation_fine"].update(labels)
        if tree := pair.predicted.document.tree:
            nodes = zip(tree.splits(), pair.nodes_right(), strict=True)
            self.stated["nodes"] += [(s.confidence, right) for s, right in nodes if s.confidence is not None]
        return trees.count_constituents(gold, predicted)

    def _score_relations(self, type: str, matcher: RelationMatcher) -> dict[str, Counts]:
        counts = {"connective": matcher.count_connectives()} if type == "explicit" else {}
        if not self.has_senses:
            return counts
        if type == "explicit":
            counts["connective_sense"] = matcher.count(matcher.match(relations.same_sense))
            counts["connective_direction"] = matcher.count(
                matcher.match(lambda g, p: relations.same_sense(g, p, 3))
            )
        right = matcher.match(relations.same_relation)
        counts[type] = matcher.count(right)
        self.confusions[type].update(matcher.paired_senses(right))
        self.stated[type] += [
            (p.confidence, p in right) for p in matcher.predicted if p.confidence is not None
        ]
        return counts | self._score_given_senses(type, matcher) if self.spans_given else counts

    def _score_given_senses(self, type: str, matcher: RelationMatcher) -> dict[str, Counts]:
        by_spans = {link.spans: link for link in matcher.predicted}
        answers = [(gold, by_spans[gold.spans]) for gold in matcher.gold]
        counts = {
            f"{type}_accuracy": Counts(
                sum(relations.same_sense(*answer) for answer in answers), len(answers), len(answers)
            )
        }
        if type == "implicit":
            classes = Confusion((gold.label(1), predicted.label(1)) for gold, predicted in answers)
            self.confusions["implicit_class"].update(classes)
            per_class = classes.per_class()
            counts |= {
                f"implicit_macro_f1/{name}": per_class[name]
                for name in map(str.lower, CLASSES)
                if name in per_class
            }
        return counts
