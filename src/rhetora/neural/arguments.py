"""From the argument head's logits to each argument's EDUs, and from those to pieces of the source text."""

import numpy as np

from rhetora.core.spans import Span, Spans
from rhetora.neural.anchors import ARG1, ARG2, NEITHER
from rhetora.neural.arrays import softmax
from rhetora.neural.encoding import Reading
from rhetora.neural.outline import PARAGRAPH
from rhetora.text.markers import MARKER

LEAST_ARGUMENT = 0.1  # there is no relation unless some EDU is at least this likely to be in Arg1


def choose_roles(logits: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The role of each EDU around each anchor, and each choice's certainty: 0 where none is plausible."""
    chances = softmax(logits)
    chances[places == 0] = 1, 0, 0
    roles, each = chances.argmax(axis=2), np.arange(len(logits))
    # Each argument gets at least its likeliest EDU.
    second = chances[:, :, ARG2].argmax(axis=1)
    rest = chances[:, :, ARG1].copy()
    rest[each, second] = 0
    roles[each, rest.argmax(axis=1)], roles[each, second] = ARG1, ARG2
    doubt = (1 - chances[each[:, None], np.arange(roles.shape[1]), roles]).sum(axis=1)
    size = (roles != NEITHER).sum(axis=1)
    return roles, size / (size + doubt) * (rest.max(axis=1) >= LEAST_ARGUMENT)


class ArgumentSpans:
    def __init__(self, reading: Reading) -> None:
        self._view, self._units = reading.view, reading.units
        self._edus, self._kinds = reading.edus.tolist(), reading.outline.kinds.tolist()

    def of(self, edus: list[int], connective: list[tuple[int, int]]) -> Spans:
        """One piece for each run of neighbouring EDUs in a paragraph, less the connective's view ranges."""
        runs: list[list[int]] = []
        for edu in edus:
            if runs and runs[-1][1] == edu - 1 and self._kinds[edu] != PARAGRAPH:
                runs[-1][1] = edu
            else:
                runs.append([edu, edu])
        return Spans([piece for first, last in runs for piece in self._pieces(first, last, connective)])

    def _pieces(self, first: int, last: int, connective: list[tuple[int, int]]) -> list[Span]:
        """Punctuation or a list marker that the connective's removal leaves stranded goes with it."""
        view, pieces = self._view, []
        start, end = self._edus[first][0], self._edus[last][1]
        source_start = self._units[first].start
        for cut_start, cut_end in connective:
            if start < cut_end and cut_start < end:
                if _has_word(before := view.text[start:cut_start]) and not _is_marker(before):
                    pieces.append(Span(source_start, view.span(start, cut_start).end, view.source))
                rest = view.text[cut_end:end].lstrip(" ,;:，、；：،؛")
                if not _has_word(rest):
                    return pieces
                start = end - len(rest)
                source_start = view.span(start, end).start
                while view.text[start - 1] == " " and view.source[source_start - 1] in "`*_[":
                    source_start -= 1  # markup that opens with the first word
        return [*pieces, Span(source_start, self._units[last].end, view.source)]


def _is_marker(text: str) -> bool:
    marker = MARKER.match(f"{text}word")
    return marker is not None and marker.end() >= len(text)


def _has_word(text: str) -> bool:
    return any(map(str.isalnum, text))
