"""An English pipeline whose relations are set by hand: causes stated inside a sentence, among others."""

from dataclasses import replace

from rhetora import Parser, Relation, Span
from rhetora.core.document import Relations
from rhetora.core.spans import Spans

TEXT = "The wind was so strong that the tent fell. Rain fell, flooding the road. We left because it was cold."
REASON, RESULT = "Contingency.Cause.Reason", "Contingency.Cause.Result"
RELATIONS = [
    ("altlex", RESULT, "so", "The wind was so strong", "the tent fell", 0.9),
    ("altlex", RESULT, "", "Rain", "flooding the road", 0.8),
    ("implicit", "Temporal.Asynchronous.Precedence", "", "Rain fell,", "flooding the road.", 0.6),
    ("explicit", REASON, "because", "We left", "it was cold", 0.95),
]


class StatingPipeline:
    """Reads any text that holds `TEXT`."""

    languages = ("en",)

    def segment(self, given, layout):
        return replace(self.parse(given, layout), tree=None, relations=Relations())

    def parse(self, given, layout):
        def find(words):
            start = given.text.index(words)
            return Spans([Span(start, start + len(words), given.text)] if words else [])

        relations = Relations(
            Relation(kind, sense, *map(find, parts), confidence)
            for kind, sense, *parts, confidence in RELATIONS
        )
        return replace(_ENGLISH.parse(given), relations=relations)


def stating_parser():
    return Parser(StatingPipeline())


def described(document):
    """The relations in the form of `RELATIONS`."""
    return [
        (each.type, each.sense, each.connective.text, each.arg1.text, each.arg2.text, each.confidence)
        for each in document.relations
    ]


_ENGLISH = Parser(lang="en")
