"""From the causes that the network found to AltLex relations."""

import re
from collections.abc import Sequence

import numpy as np

from rhetora.core.document import Relation, Relations
from rhetora.core.senses import is_likely, sense_at
from rhetora.core.spans import Range, Span, Spans
from rhetora.neural.causes import SENSES, StatedCause
from rhetora.neural.config import Config
from rhetora.text.ranges import overlap, overlap_by_half
from rhetora.text.view import View

LEAST_STATED = 0.15  # raw probability

_LONGEST_WORD = 60
_REACH = 60  # characters before a stated cause at which a repeat's Arg2 may start
_REST_OF_WORD = re.compile(r"(?:\w|(?<=\w)[-'](?=\w)|(?<=\d)[.,:](?=\d))*+")
_LOOSE = " ,;:.!?-–—"
_WORD = re.compile(r"\w")


def stated_relations(causes: Sequence[StatedCause], view: View, config: Config) -> Relations:
    """A relation for each cause, given in the view's offsets. Of two that say the same, the surer is kept."""
    worded = [
        whole for cause in causes if cause.probability >= LEAST_STATED and (whole := _worded(cause, view))
    ]
    kept: list[StatedCause] = []
    for cause in worded:
        rivals = [other for other in kept[-4:] if _is_repeat(cause, other)]
        if all(cause.probability > other.probability for other in rivals):
            kept[-4:] = [*(other for other in kept[-4:] if other not in rivals), cause]
    confidences = config.calibrate("altlex", np.array([cause.probability for cause in kept]))
    return Relations(
        as_relation(_in_source(cause, view), view.source, sure)
        for cause, sure in zip(kept, confidences, strict=True)
    )


def without_repeats(stated: Relations, others: Relations) -> Relations:
    """The stated causes that no likely explicit or implicit relation already gives."""
    likely = [each for each in others if is_likely(each.confidence) and each.has_sense("Contingency")]
    likely.sort(key=lambda each: each.arg2[0].start)
    starts, kept = np.array([each.arg2[0].start for each in likely]), Relations()
    for relation in stated:
        (first, _), (_, stop) = sorted([_extent(relation.arg1), _extent(relation.arg2)])
        near = likely[slice(*starts.searchsorted([first - _REACH, stop]))]
        if not any(_gives(other, relation) for other in near):
            kept.append(relation)
    return kept


def says_the_same(one: Relation, two: Relation) -> bool:
    """Whether the arguments of two relations overlap by half, in the same roles."""
    return all(map(overlap_by_half, _cause_and_effect(one), _cause_and_effect(two), strict=True))


def _cause_and_effect(relation: Relation) -> list[Range]:
    sides = [_extent(relation.arg1), _extent(relation.arg2)]
    return sides[::-1] if any(relation.sense == cause_second for cause_second, _ in SENSES) else sides


def _gives(other: Relation, stated: Relation) -> bool:
    if sense_at(str(other.sense), 2) != sense_at(str(stated.sense), 2):
        return False
    if other.connective and stated.connective:
        return overlap(_extent(other.connective), _extent(stated.connective)) > 0
    return says_the_same(other, stated)


def _worded(cause: StatedCause, view: View) -> StatedCause | None:
    """The cause with whole words in each part, unless that leaves a side empty or makes the two overlap."""
    signal, one, two = (_whole_words(view.text, *part) for part in cause[2:])
    if one[0] == one[1] or two[0] == two[1] or overlap(one, two) > 0:
        return None
    return cause._replace(signal=signal, cause=one, effect=two)


def _whole_words(text: str, start: int, end: int) -> Range:
    inner = text[start:end]
    if not _WORD.search(inner):
        return start, start
    start, end = end - len(inner.lstrip(_LOOSE)), start + len(inner.rstrip(_LOOSE))
    before = _REST_OF_WORD.match(text[max(start - _LONGEST_WORD, 0) : start + 1][::-1], 1)
    after = _REST_OF_WORD.match(text, end, end + _LONGEST_WORD)
    return start - len(before[0] if before else ""), after.end() if after else end


def as_relation(stated: StatedCause, text: str, confidence: float | None = None) -> Relation:
    """A cause whose offsets are those of `text`. Arg2 is the side that the signal leads to."""
    earlier, later = sorted([stated.cause, stated.effect])
    led_to = earlier if stated.signal[0] <= earlier[0] else later
    cause_second, effect_second = SENSES[stated.kind]
    if cause_second and led_to == stated.cause:
        sense, sides = cause_second, (stated.effect, stated.cause)
    else:
        sense, sides = effect_second, (stated.cause, stated.effect)
    signal, arg1, arg2 = (Spans([Span(a, b, text)] if a < b else []) for a, b in (stated.signal, *sides))
    return Relation("altlex", sense, signal, arg1, arg2, confidence)


def _in_source(stated: StatedCause, view: View) -> StatedCause:
    spans = (view.span(*part) for part in stated[2:])
    return StatedCause(*stated[:2], *((span.start, span.end) for span in spans))


def _is_repeat(one: StatedCause, two: StatedCause) -> bool:
    sides = (two.cause, two.effect), (two.effect, two.cause)
    return any(
        overlap_by_half(one.cause, cause) and overlap_by_half(one.effect, effect) for cause, effect in sides
    )


def _extent(pieces: Spans) -> Range:
    return pieces[0].start, pieces[-1].end
