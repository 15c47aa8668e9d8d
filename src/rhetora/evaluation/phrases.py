"""Recall and precision of Thai noun and verb phrases (Sinthupoun and Sornil's equations 16 and 17).

Gold phrases come with a JSON record, as `"phrases": [{"start": 0, "end": 6, "label": "NP"}, ...]`.
"""

from typing import TYPE_CHECKING

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.evaluation.counts import Counts, count_matches

if TYPE_CHECKING:
    from rhetora.thai.pipeline import ThaiPipeline

Phrase = tuple[int, int, str]


def count_phrases(gold: Document, pipeline: "ThaiPipeline | None" = None) -> Counts:
    """How many phrases of the Thai model have the extent and the label of one in `gold.meta["phrases"]`."""
    from rhetora.thai.explain import explain

    wanted = _gold_phrases(gold)
    edus = explain(gold.text, pipeline=pipeline).edus
    return count_matches(
        wanted, ((span.start, span.end, label) for edu in edus for label, span in edu.phrases)
    )


def count_phrases_of_parse(gold: Document, predicted: Document) -> dict[str, Counts]:
    """The measure `phrases`, if the gold side has some and the shipped Thai model made the other side.

    A parse does not store its phrases, so that model finds them again.
    """
    if "phrases" not in gold.meta or predicted.language != "th" or not predicted.model:
        return {}
    from rhetora.thai.pipeline import ThaiPipeline

    name, *options = predicted.model.split("+")
    pipeline = ThaiPipeline(segmenter="hmm" if "hmm" in options else None)
    return {"phrases": count_phrases(gold, pipeline)} if name == pipeline.model.name else {}


def _gold_phrases(gold: Document) -> list[Phrase]:
    try:
        phrases = [(each["start"], each["end"], each["label"]) for each in gold.meta["phrases"]]
        if all(0 <= start < end <= len(gold.text) and label in ("NP", "VP") for start, end, label in phrases):
            return phrases
    except (KeyError, TypeError):
        pass
    raise InputError(
        f'{gold.id or "the gold document"}: "phrases" must list objects with a "start" and an "end" '
        'inside the text, and the "label" NP or VP'
    )
