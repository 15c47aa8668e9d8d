"""The causes that a document's sentences state, as targets."""

from dataclasses import dataclass

import numpy as np

from rhetora.core.document import Document
from rhetora.neural.causes import POINTERS, SENSES
from rhetora.neural.encoding import view_spans
from rhetora.neural.subwords import Subwords
from rhetora.text.view import View

STATED_CAUSES = "stated_causes"  # true in a document's meta if its AltLex relations are all that it states

_KINDS = {sense: (kind, side) for kind, pair in enumerate(SENSES) for side, sense in enumerate(pair) if sense}


@dataclass
class CauseTargets:
    kinds: np.ndarray
    chances: np.ndarray  # under 1 where a teacher was unsure
    spans: np.ndarray  # [causes, 3, 2]: signal, cause and effect; an empty signal stands at the later side

    def part(self, start: int, end: int) -> CauseTargets:
        inside = ((self.spans >= start) & (self.spans <= end)).all(axis=(1, 2))
        return CauseTargets(self.kinds[inside], self.chances[inside], self.spans[inside] - start)

    def in_subwords(self, subwords: Subwords, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows that are kept, and `[causes, 1 + POINTERS]` subwords: the anchor and what it points to.

        `sentences` has the first subword of each. A cause is left out if a side is wholly in another one.
        """
        places = subwords.covering(self.spans.reshape(-1, 2)).reshape(-1, 1 + POINTERS)
        places[:, 1] = np.where(self.spans[:, 0, 1] > self.spans[:, 0, 0], places[:, 1] + 1, places[:, 0])
        owners = sentences.searchsorted(places, "right")
        inside = ((owners[:, 2::2] <= owners[:, :1]) & (owners[:, 3::2] >= owners[:, :1])).all(axis=1)
        return np.flatnonzero(inside), places[inside]


def teaches_causes(document: Document) -> bool:
    """A corpus's AltLex relations are only some of its stated causes. A corrected parse has them all."""
    parsed = document.model is not None and any(relation.type == "altlex" for relation in document.relations)
    return bool(document.meta.get(STATED_CAUSES, parsed))


def cause_targets(document: Document, view: View) -> CauseTargets:
    kinds, spans = [], []
    for relation in document.relations:
        if relation.type == "altlex" and relation.sense in _KINDS and relation.arg1 and relation.arg2:
            kind, is_arg1_cause = _KINDS[relation.sense]
            one, two = (view_spans(view, side).ravel()[[0, -1]] for side in (relation.arg1, relation.arg2))
            later = max(one[0], two[0])
            signal = view_spans(view, relation.connective)[0] if relation.connective else (later, later)
            kinds.append(kind)
            spans.append((signal, one, two) if is_arg1_cause else (signal, two, one))
    chances = np.ones(len(kinds), np.float32)
    return CauseTargets(np.array(kinds, np.int64), chances, np.array(spans, np.int64).reshape(-1, 3, 2))
