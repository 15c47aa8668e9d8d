"""The lexicon of Thai discourse markers, read from `text/thai_markers.tsv`."""

import csv
from typing import NamedTuple

from rhetora.text.thai_dictionary import MARKERS_FILE


class DiscourseMarker(NamedTuple):
    """A word or key phrase that links its clause to another.

    `kind` is `subordinator`, `coordinator`, `adverb`, `preverbal` (between subject and verb), `linker`
    (opens a relative or complement clause) or `final` (closes its clause). The last two have no `sense`
    and are not connectives. `looks` is where the other clause usually is: `back` or `ahead`.
    `role` is that of the marker's own clause in the RST `relation`: `satellite`, `nucleus` or `joint`.
    `binding` runs from 1, for a marker that takes its nearest neighbour, to 9, for one that takes whole
    sentences. An `ambiguous` word is often something else, such as a preposition. A `key_phrase` is made
    of several words.
    """

    word: str
    kind: str
    looks: str
    sense: str
    relation: str
    role: str
    binding: int
    ambiguous: bool
    key_phrase: bool

    @property
    def opens_clause(self) -> bool:
        return self.kind not in ("preverbal", "final")


def _read() -> dict[str, DiscourseMarker]:
    with MARKERS_FILE.open(encoding="utf-8", newline="") as file:
        _header, *rows = csv.reader(file, delimiter="\t")
    return {
        word: DiscourseMarker(
            word, kind, looks, sense, relation, role, int(binding), ambiguous == "yes", key == "yes"
        )
        for word, kind, looks, sense, relation, role, binding, ambiguous, key in rows
    }


MARKERS = _read()
