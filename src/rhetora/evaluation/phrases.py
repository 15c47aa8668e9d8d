"""Recall and precision of Thai noun and verb phrases (Sinthupoun and Sornil's equations 16 and 17).

Gold phrases come with a JSON record, as `"phrases": [{"start": 0, "end": 6, "label": "NP"}, ...]`.
"""

from typing import Protocol

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.evaluation.counts import Counts, count_matches

Phrase = tuple[int, int, str]


class PhraseFinder(Protocol):
    def phrases(self, text: str) -> list[Phrase]: ...


def count_phrases(gold: Document, pipeline: PhraseFinder) -> Counts:
    """How many of a Thai pipeline's phrases have the extent and label of one in `gold.meta["phrases"]`."""
    return count_matches(_gold_phrases(gold), pipeline.phrases(gold.text))


def _gold_phrases(gold: Document) -> list[Phrase]:
    try:
        phrases = [(each["start"], each["end"], each["label"]) for each in gold.meta["phrases"]]
        if all(0 <= start < end <= len(gold.text) and label in ("NP", "VP") for start, end, label in phrases):
            return phrases
    except KeyError, TypeError:
        pass
    raise InputError(
        f'{gold.id or "the gold document"}: "phrases" must list objects with a "start" and an "end" '
        'inside the text, and the "label" NP or VP'
    )
