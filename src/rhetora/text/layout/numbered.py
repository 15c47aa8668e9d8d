"""Telling numbered headings, such as `2.1 Methods`, from list items and wrapped lines."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from rhetora.text.layout.lines import Line, reads_as_heading
from rhetora.text.markers import CHINESE_SECTION, SECTION_NUMBER


def numbered_headings(runs: list[list[Line]]) -> set[int]:
    """Where the short numbered lines start that stand over text, and whose numbers follow on."""
    lines = [(line, place == 0) for run in runs for place, line in enumerate(run)]
    found: list[tuple[int, list[int]]] = []
    may_open = True
    for (line, opens_run), (following, after_gap) in pairwise(lines):
        number = _section_number(line)
        if number and (opens_run or may_open) and _stands_over(line, following, after_gap):
            found.append((line.start, number))
            may_open = True
        else:
            may_open = line.last in ".!?。！？؟" or line.is_chinese or (line.is_thai and not line.marker)
    neighbours = (pair for pair in pairwise(found) if _follows(pair[0][1], pair[1][1]))
    chinese = {line.start for (line, _), (following, _) in pairwise(lines) if _heads_chinese(line, following)}
    return chinese | {start for pair in neighbours for start, _ in pair}


def _heads_chinese(line: Line, following: Line) -> bool:
    """A short line such as 一、总则 is a heading, unless its own rest or the next item follows."""
    if not (line.marker and CHINESE_SECTION.match(line.text) and reads_as_heading(line)):
        return False
    if following.marker:
        is_outer = line.text[0] in "（(" and CHINESE_SECTION.match(following.text) is not None
        return not (is_outer or following.marker.places & line.marker.shifted(1))
    return line.width <= 0.7 * following.width or following.start > line.end + 2


def _section_number(line: Line) -> list[int] | None:
    """The parts of the number of a line such as `2.1 Methods`."""
    number = SECTION_NUMBER.match(line.text)
    if number and reads_as_heading(replace(line, text=line.text[number.end() :].removesuffix("?") or "?")):
        return [int(part) for part in number[1].split(".")]
    return None


def _stands_over(line: Line, following: Line, after_gap: bool) -> bool:
    """Whether `following` opens the line's section, and is neither the next item nor the rest of this one."""
    if inner := _section_number(following):
        return inner[:-1] == _section_number(line)
    if following.marker or following.starts_lower:
        return False
    return after_gap or (
        (following.indent <= line.indent or line.is_chinese) and line.width <= 0.7 * following.width
    )


def _follows(before: list[int], number: list[int]) -> bool:
    """Whether a section is the first inside the one before, or the next at any level."""
    next_ones = ([*before[:depth], before[depth] + 1] for depth in range(len(before)))
    return number == [*before, 1] or number in next_ones


def set_apart(runs: list[list[Line]], starts: set[int]) -> Iterator[list[Line]]:
    """The runs, with each line that is at one of the `starts` in a run of its own."""
    for run in runs:
        for _, lines in groupby(run, key=lambda line: line.start if line.start in starts else None):
            yield list(lines)
