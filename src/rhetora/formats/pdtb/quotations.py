"""Rebuilding a text from the pieces that an annotation quotes, for when its raw file is not at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from rhetora.core.spans import Span, Spans
from rhetora.formats.source import Source
from rhetora.text.ruler import visible

MAX_OFFSET = 10_000_000
_BLANK = "\0"


class Quotation(NamedTuple):
    """Character ranges, and their text with a space or nothing between the pieces."""

    ranges: list[tuple[int, int]]
    text: str
    line: int


def quoted_spans(quotations: Sequence[Quotation], raw: str | None, source: Source) -> tuple[str, list[Spans]]:
    """The text and each quotation's spans. Without `raw`, what is never quoted becomes spaces."""
    limit = MAX_OFFSET if raw is None else len(raw)
    for ranges, _, line in quotations:
        if any(not 0 <= start < end <= limit for start, end in ranges):
            raise source.error(f"a span is empty or lies outside the text (0 to {limit:,})", line)
    text, placed = _rebuild(quotations, source) if raw is None else (raw, [q.ranges for q in quotations])
    spans = [Spans(Span(start, end, text) for start, end in ranges) for ranges in placed]
    differing = [
        q.line for q, own in zip(quotations, spans, strict=True) if q.text and own and _differs(q, own)
    ]
    if differing:
        fault = f"{len(differing)} spans quote other words than the raw text has at their offsets"
        source.repair(fault, "the offsets are followed", differing[0])
    return text, spans


def _differs(quotation: Quotation, spans: Spans) -> bool:
    return visible(quotation.text) != visible("".join(span.text for span in spans))


def _rebuild(quotations: Sequence[Quotation], source: Source) -> tuple[str, list[list[tuple[int, int]]]]:
    canvas = [_BLANK] * max((end for quotation in quotations for _, end in quotation.ranges), default=0)
    placed = [quotation.ranges for quotation in quotations]
    unplaced = [index for index, q in enumerate(quotations) if q.ranges and not _paint(canvas, q)]
    misfits = []
    for index in unplaced:
        ranges, text, line = quotations[index]
        if not text.strip():
            raise source.error("a span has no text, and the raw file is missing", line)
        painted = "".join("".join(canvas[start:end]) for start, end in ranges)
        padded = Quotation(ranges, text.ljust(len(painted)), line)
        if visible(painted) != visible(text) and not (len(ranges) == 1 and _paint(canvas, padded)):
            placed[index] = [(len(canvas) + 2, len(canvas) + 2 + len(text))]
            canvas += f"\n\n{text}"
            misfits.append(line)
    if misfits:
        fault = f"the text of {len(misfits)} spans does not fit their offsets, and the raw file is missing"
        source.repair(fault, "it is put at the end of the document", misfits[0])
    return "".join(canvas).replace(_BLANK, " "), placed


def _paint(canvas: list[str], quotation: Quotation) -> bool:
    """Write a quotation at its offsets, if it has their length and agrees with what is there."""
    ranges, text, _ = quotation
    spare = len(text) - sum(end - start for start, end in ranges)
    if spare not in (0, len(ranges) - 1):
        return False
    pieces, position = [], 0
    for start, end in ranges:
        pieces.append(piece := text[position : position + end - start])
        position += end - start + bool(spare)
        pairs = zip(canvas[start:end], piece, strict=True)
        if any(old not in (new, _BLANK) and not (old + new).isspace() for old, new in pairs):
            return False
    for (start, end), piece in zip(ranges, pieces, strict=True):
        canvas[start:end] = piece
    return True
