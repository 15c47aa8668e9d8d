"""Ranges of offsets, end exclusive."""

from collections.abc import Iterable, Iterator

from rhetora.core.spans import Range


def merged(ranges: Iterable[Range]) -> list[Range]:
    """The same offsets as ascending ranges that are not empty, and neither overlap nor touch."""
    result: list[Range] = []
    for start, end in sorted(ranges):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return result


def gaps(ranges: Iterable[Range], length: int) -> Iterator[Range]:
    """The stretches from 0 to `length` that none of the ranges covers."""
    done = 0
    for start, end in [*merged(ranges), (length, length)]:
        if done < start:
            yield done, start
        done = end


def blanked(text: str, ranges: Iterable[Range]) -> str:
    """The text with a space for each character in the ranges."""
    pieces, done = [], 0
    for start, end in merged(ranges):
        pieces += [text[done:start], " " * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def overlap(one: Range, two: Range) -> int:
    """How many characters two ranges share."""
    return max(min(one[1], two[1]) - max(one[0], two[0]), 0)


def overlap_by_half(one: Range, two: Range) -> bool:
    """Whether two ranges share at least half of their mean length."""
    return 4 * overlap(one, two) >= one[1] - one[0] + two[1] - two[0]
