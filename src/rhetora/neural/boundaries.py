"""Where punctuation overrules the model on the start of an EDU."""

import re

import numpy as np

from rhetora.text.starts import nearest_start
from rhetora.text.view import View

_CHINESE_STOP = re.compile(r"""[。！？]++(["'」』]*+)(?=[^）》〉】])""")
_WORD = re.compile(r"[^\W_]")


def after_chinese_stops(view: View) -> tuple[np.ndarray, np.ndarray]:
    """Where an EDU surely starts, and where a sentence does: not at a question's speaker or a note mark."""
    edus, sentences = [], []
    for stop in () if view.text.isascii() else _CHINESE_STOP.finditer(view.text):
        start = stop.start(1) if view.can_start[stop.start(1)] else stop.end()
        if view.text[start] == " ":
            start += 1
        if (
            view.can_start[start]
            and view.language_at(start) == "zh"
            and _WORD.search(view.text, start, start + 6)
        ):
            edus.append(start)
            if (stop[0][0] == "。" or start == stop.start(1)) and view.text[start] != "[":
                sentences.append(start)
    return np.array(edus, np.int64), np.array(sentences, np.int64)


def allowed_places(view: View, places: np.ndarray, forced: np.ndarray) -> np.ndarray:
    """For each place at which the model starts an EDU, where that starts, or -1 if it does not.

    Treebanks set punctuation apart, so outside English the model often picks the wrong side of a quotation
    mark or a dash. Such a start moves past it, and none leaves punctuation as an EDU of its own.
    """
    allowed = np.where(view.can_start.take(places, mode="clip"), places, -1)
    if set(view.layout.languages) <= {"en"}:
        return allowed
    previous = 0
    for index, place in enumerate(places.tolist()):
        if view.language_at(place) == "en":
            continue
        start = nearest_start(view.text, view.can_start, place) or 0
        after = int(forced.searchsorted(start))
        previous = max(previous, forced[after - 1] if after else 0)
        following = forced[after] if after < len(forced) else len(view.text)
        has_words = _WORD.search(view.text, previous, start) and _WORD.search(view.text, start, following)
        allowed[index] = start if has_words else -1
        previous = max(previous, allowed[index])
    return allowed
