"""Extractive summaries: the sentences that say most of what a person's summary would."""

import math
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Place
from rhetora.uses.entries import as_row
from rhetora.uses.salience import salience
from rhetora.uses.structure import holders
from rhetora.uses.summary.summarizer import Summarizer, SummaryLine
from rhetora.uses.summary.worth import shipped_weights
from rhetora.uses.words import WordCounter, count_words, prose_of


class Summary(str):
    """The summary's text, one sentence a line.

    `lines` say where each came from. `edus` are the indices of the EDUs that they use, in order, and
    `salience` has a value for every EDU of the `document`.
    """

    document: Document
    lines: list[SummaryLine]
    edus: list[int]
    salience: list[float]

    @property
    def text(self) -> str:
        return str(self)

    @property
    def words(self) -> int:
        return count_words(self)

    @property
    def place(self) -> Place:
        """The pages, times or row from the first line to the last."""
        return self.lines[0].place.through(self.lines[-1].place) if self.lines else Place()

    def to_dict(self) -> dict[str, Any]:
        """What `rhetora summarize --to json` writes."""
        chosen = set(self.edus)
        edus = [
            {"start": edu.start, "end": edu.end, "salience": round(value, 4), "chosen": index in chosen}
            for index, (edu, value) in enumerate(zip(self.document.edus, self.salience, strict=True))
        ]
        own = {"text": self.text, "words": self.words, "model": self.document.model}
        lines = [line.to_dict() for line in self.lines]
        return as_row(self.document, {**self.place.to_dict(), **own, "lines": lines, "edus": edus})


def check_budget(words: int | None, ratio: float | None) -> None:
    if words is not None and ratio is not None:
        raise InputError("give a summary's length in words or as a ratio, not both")
    if words is not None and not words >= 0:
        raise InputError(f"words must be 0 or more, not {words}")
    if ratio is not None and not 0 <= ratio <= 1:
        raise InputError(f"ratio must be from 0 to 1, not {ratio}")


def summarize(doc: Document, *, words: int | None = None, ratio: float | None = None) -> Summary:
    """A summary of at most `words` words, or at most `ratio` of the prose. It is empty if no sentence fits.

    With neither, it has the sentences of the root's promotion set: those reached through nuclei alone.
    Raises `InputError` for an impossible length, or a document without a tree.
    """
    check_budget(words, ratio)
    saliences, count = salience(doc), WordCounter()
    if ratio is not None:
        words = math.floor(ratio * count(prose_of(doc)) + 1e-9)
    lines = []
    if doc.edus:
        summarizer = Summarizer(doc, saliences, count)
        budget = None if words is None else int(min(words, 2 * len(doc.text)))
        lines = summarizer.promoted() if budget is None else summarizer.within(budget, shipped_weights())
    summary = Summary("\n".join(line.text for line in lines))
    summary.document, summary.lines, summary.salience = doc, lines, saliences
    summary.edus = _edus_used(doc, lines)
    return summary


def _edus_used(doc: Document, lines: list[SummaryLine]) -> list[int]:
    """A span's lone full stop, left from a bracket that was cut, does not count as using that EDU."""
    spans = [span for line in lines for span in line.spans if any(map(str.isalnum, span.text))]
    firsts = holders(doc.edus, (span.start for span in spans))
    lasts = holders(doc.edus, (span.end - 1 for span in spans))
    return sorted({edu for first, last in zip(firsts, lasts, strict=True) for edu in range(first, last + 1)})
