"""Making a document's text fit to show: no control characters, short excerpts, and lines of a set width."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

from rhetora.core.spans import Span, Spans
from rhetora.text.scripts import HAN_LETTERS, WIDE_MARKS, WIDE_OPENERS, compile_on_use
from rhetora.text.words import UNSPACED, word_starts

_BLANK = re.compile("[\t-\r\x85\u2028\u2029]")
_DIRECTION_OVERRIDE = re.compile("[\u202a-\u202e\u2066-\u2069]")
_OPENING_COLOUR = re.compile(r"\A\[[0-9;]{1,40}m(?=[A-Z]|.*\x1b)")  # a span starts after the invisible escape
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_WRAP_IN_UNSPACED = compile_on_use(f"(?<=[{UNSPACED}{WIDE_MARKS}])\r?\n(?=[{UNSPACED}{WIDE_MARKS}])")
_LINE_MAY_BREAK = compile_on_use(
    f"(?<=[{UNSPACED}ๆฯ)])[{UNSPACED}]|(?<=[{HAN_LETTERS}{WIDE_MARKS}]).|[“‘]?[{HAN_LETTERS}{WIDE_OPENERS}]"
)

Measure = Callable[[str], float]


def without_controls(text: str) -> str:
    """`text` with U+FFFD for each control character but white space, and no change of colour or direction."""
    return _CONTROL.sub("\ufffd", _DIRECTION_OVERRIDE.sub("", _COLOUR_CODE.sub("", text)))


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else without_controls(_BLANK.sub(" ", text))


def unwrap_thai(text: str) -> str:
    """Remove line breaks inside Thai and Chinese, where they stand for no space."""
    return text if text.isascii() else _WRAP_IN_UNSPACED.sub("", text)


def single_spaced(text: str) -> str:
    """Each run of white space becomes a space, but a line break inside Thai or Chinese becomes nothing."""
    return " ".join((unwrap_thai(text) if "\n" in text else text).split())


def one_line(text: str) -> str:
    """`single_spaced` text that is safe to print."""
    text = _OPENING_COLOUR.sub("", text)
    return single_spaced(text if text.isprintable() else without_controls(text))


def is_right_to_left(text: str) -> bool:
    """Whether most of the letters at the start of `text` are of a script such as Arabic or Hebrew."""
    opening = text[:1000]
    if opening.isascii():
        return False
    directions = list(map(unicodedata.bidirectional, opening))
    return directions.count("R") + directions.count("AL") > directions.count("L")


def excerpt(spans: Spans, limit: int) -> str:
    """The text of `spans` on one line, with the middle left out if it is over `limit` characters."""
    if sum(span.end - span.start for span in spans) <= limit:
        return one_line(spans.text)
    first, last = spans[0], spans[-1]
    opening = Span(first.start, min(first.end, first.start + limit * 3 // 5), first.source)
    closing = Span(max(last.start, last.end - limit // 3), last.end, last.source)
    head, tail = one_line(opening.text), one_line(closing.text)
    if opening.end < first.end:
        head = _drop_cut_word(head, -1)
    if closing.start > last.start:
        tail = _drop_cut_word(tail, 0)
    return f"{head} … {tail}"


def _drop_cut_word(text: str, index: int) -> str:
    words = list(_words(text))
    if len(words) > 1:
        del words[index]
    return "".join(words).strip()


def wrap(line: str, width: float, measure: Measure) -> list[str]:
    """Break the result of `one_line` between words, and between graphemes in a word too wide for a line."""
    if measure(line) <= width:
        return [line]
    lines, current, used = [], "", 0.0
    for word in _words(line):
        size = measure(word)
        fits = size <= width or measure(word.lstrip()) <= width
        for piece in (word,) if fits else _graphemes(word):
            size = size if fits else measure(piece)
            if current and used + size > width:
                lines.append(current.rstrip())
                current = piece.lstrip()
                used = measure(current)
            else:
                current, used = current + piece, used + size
    return [*lines, current]


def _words(line: str) -> Iterator[str]:
    """The words of `line`, each with the space before it."""
    for run in re.findall(r" ?[^ ]+", line):
        space = 1 if run.startswith(" ") else 0
        starts = [space + start for start in word_starts(run[space:])]
        breaks = [start for start in starts[1:] if _LINE_MAY_BREAK.match(run, start)]
        yield from (run[start:end] for start, end in pairwise([0, *breaks, len(run)]))


def _graphemes(word: str) -> list[str]:
    import regex

    return regex.findall(r"\X", word)
