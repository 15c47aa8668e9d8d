"""Thai from two engines: the paper's knows its clauses and connectives, and the network all that is above."""

from dataclasses import replace

from rhetora.core.document import Document, Relation, Relations
from rhetora.parser.pipeline import Pipeline
from rhetora.text.layout import Layout


class CombinedPipeline:
    """Takes clauses and explicit relations from `engine`; the rest from `network`."""

    def __init__(self, engine: Pipeline, network: Pipeline, name: str) -> None:
        self.engine, self.network, self.name = engine, network, name
        self.languages = engine.languages

    def segment(self, given: Document, layout: Layout) -> Document:
        clauses = self.engine.segment(given, layout)
        return replace(self.network.segment(given, _cut_at(clauses, layout)), model=self.name)

    def parse(self, given: Document, layout: Layout, *, relations: bool = True) -> Document:
        if not relations:
            clauses = self.engine.segment(given, layout)
            return replace(
                self.network.parse(given, _cut_at(clauses, layout), relations=False), model=self.name
            )
        own = self.engine.parse(given, layout)
        if given.relations:
            pairs = zip(given.relations, own.relations, strict=True)
            given = replace(given, relations=Relations(new if new.connective else old for old, new in pairs))
        parsed = self.network.parse(given, _cut_at(own, layout))
        if not given.relations:
            explicit = own.relations.filter(type="explicit")
            marked = set(map(_opening, explicit))
            implicit = [
                each for each in parsed.relations.filter(type="implicit") if _opening(each) not in marked
            ]
            stated = parsed.relations.filter(type="altlex")
            parsed.relations = Relations(sorted([*explicit, *implicit, *stated], key=_opening))
        return replace(parsed, model=self.name)

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        return self.network.classify(arg1, arg2)


def _cut_at(segmented: Document, layout: Layout) -> Layout:
    return replace(layout, clause_starts=[edu.start for edu in segmented.edus])


def _opening(relation: Relation) -> int:
    """Where Arg2 starts, with its connective."""
    return min(piece.start for piece in (*relation.connective, *relation.arg2))
