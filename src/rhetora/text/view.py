"""The text as models see it, and the way back to the text as given."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rhetora.core.spans import Range, Span
from rhetora.text import characters as c
from rhetora.text.conventions import conventions_of
from rhetora.text.layout import Layout, find_layout
from rhetora.text.layout.breaks import find_line_starts
from rhetora.text.markers import BULLETS, DASHES, MARKER
from rhetora.text.normalise import Edit, find_respellings, find_stray_spaces, with_standard_thai
from rhetora.text.quotes import orient_quotes
from rhetora.text.starts import find_starts
from rhetora.text.wraps import find_joins

_SPACE, _NEWLINE = ord(" "), ord("\n")
_COLOUR_CODE = re.compile(r"(?<=\x1b)\[[0-9;]{0,40}[mK]")  # the escape itself is invisible already


class View:
    """The prose of `source`, without markup and in one spelling, with its case kept.

    In `text` each run of white space is one space, and one line feed stands between paragraphs.
    `can_start` and `literal` say, for each of its characters, whether a unit may start there and
    whether it is part of inline code or an address. Without a `layout`, one is guessed.
    """

    def __init__(self, text: str, layout: Layout | None = None) -> None:
        layout = layout or find_layout(text)
        self.source = text
        self.paragraphs, self.layout = layout.paragraphs, layout
        codes, self._origins = _prose(with_standard_thai(text), layout)
        self._ends: dict[int, int] = {}  # of source ranges that were respelt as a whole, by their start
        self.text = c.from_codes(codes)
        if edits := find_respellings(self.text):
            codes = self._respell(codes, edits)
        self.paragraph_starts = self.locate([paragraph.start for paragraph in self.paragraphs])
        markers = self._unify_markers(codes)
        self.can_start = self._find_starts(c.kinds_of(codes))
        self.literal = np.zeros(len(codes), bool)
        for start, end in markers:
            self.can_start[start + 1 : end + 1] = False
        if layout.literals:
            for start, end in self.locate(layout.literals).tolist():
                self.literal[start:end] = True
                self.can_start[start + 1 : end] = False
        if self._ends:
            self.can_start[1:] &= self._origins[1:] != self._origins[:-1]
        self.can_start[self.paragraph_starts] = True

    @cached_property
    def line_starts(self) -> NDArray[np.intp]:
        """The offsets at which the writer started a new line inside a paragraph. A hard wrap starts none."""
        return np.array(find_line_starts(self.source, self.paragraphs, self.text, self.locate), np.intp)

    def locate(self, source_offsets: ArrayLike) -> NDArray[np.intp]:
        """For each offset in the source, the first character of the view at or after it."""
        return self._origins.searchsorted(np.asarray(source_offsets, self._origins.dtype))

    def language_at(self, offset: int) -> str | None:
        """The language of the paragraph with that character of the view, if the layout has it."""
        return self.layout.language_at(self._origins.item(offset))

    def span(self, start: int, end: int) -> Span:
        """The source of `text[start:end]`, without white space or hidden markup at its ends."""
        start, end = c.trim(self.text, start, end)
        if start >= end:
            at = int(self._origins[start]) if start < len(self.text) else len(self.source)
            return Span(at, at, self.source)
        return Span(int(self._origins[start]), self._source_end(end - 1), self.source)

    def units(self, view_starts: Sequence[int] | NDArray[np.integer]) -> list[Span]:
        """One span of the source for each of the ascending offsets, of which the first is 0.

        Together they hold every visible character of the paragraphs, hidden markup included.
        """
        starts = np.asarray(view_starts, np.intp)
        if not len(starts):
            return []
        opened = {start: index for index, start in enumerate(self.paragraph_starts.tolist())}
        firsts, ends = [self.paragraphs[0].start], []
        for start in starts[1:].tolist():
            if (index := opened.get(start)) is None:
                ends.append(self._cut(start))
                firsts.append(ends[-1])
            else:
                ends.append(self.paragraphs[index - 1].end)
                firsts.append(self.paragraphs[index].start)
        ends.append(self.paragraphs[-1].end)
        return [Span(*c.trim(self.source, *edges), self.source) for edges in zip(firsts, ends, strict=True)]

    def _find_starts(self, kinds: c.Kinds) -> NDArray[np.bool_]:
        """Each run of paragraphs goes by the rules of its language."""
        allowed = np.zeros(len(kinds), bool)
        edges = [*self.paragraph_starts.tolist(), len(kinds)]
        first = 0
        for language, run in groupby(self.layout.languages or [""] * len(self.paragraphs)):
            stop = first + len(list(run))
            own, conventions = slice(edges[first], edges[stop]), conventions_of(language)
            text, own_kinds = self.text[own], kinds[own]
            if language and conventions.script not in ("Han", None):
                own_kinds[own_kinds == c.HAN] = c.LOWER  # a Chinese name or saying stays whole
            if not text.isascii():
                orient_quotes(text, own_kinds, self.source, self._origins[own])
            allowed[own] = find_starts(text, own_kinds, conventions)
            first = stop
        return allowed

    def _source_end(self, index: int) -> int:
        origin = self._origins.item(index)
        return self._ends.get(origin, origin + 1)

    def _cut(self, start: int) -> int:
        """Where to cut the source: markup that opens goes with what follows, the rest with what precedes."""
        before, origin = self._source_end(start - 1), self._origins.item(start)
        if self.text[start - 1] == " ":
            return before
        hidden = self.source[before:origin]
        opens_word = self.text[start].isalnum() and not self.text[start - 1].isalnum()
        opens_markup = hidden[:1] == "[" or (hidden[:1] in "*_`~" and opens_word)
        return min(before, origin) if opens_markup else origin

    def _respell(self, codes: c.Codes, edits: list[Edit]) -> c.Codes:
        copies = np.ones(len(codes), np.uint8)
        pieces, done = [], 0
        for start, end, spelling in edits:
            pieces += [self.text[done:start], spelling]
            done = end
            if end - start > 1 or len(spelling) > 1:
                copies[start + 1 : end] = 0
                copies[start] = len(spelling)
                self._ends[self._origins.item(start)] = self._origins.item(end - 1) + 1
        self.text = "".join(pieces) + self.text[done:]
        if self._ends:
            self._origins = self._origins.repeat(copies)
        return c.to_codes(self.text).copy()

    def _unify_markers(self, codes: c.Codes) -> list[Range]:
        """Write every bullet as a hyphen, and return the ranges of the list markers with their spaces."""
        markers, changed = [], False
        for paragraph, start in zip(self.paragraphs, self.paragraph_starts.tolist(), strict=True):
            if paragraph.kind != "text" and (marker := MARKER.match(self.text, start)):
                markers.append(marker.span())
                if self.text[start] in BULLETS + DASHES or marker[0] == "o ":
                    codes[start], changed = ord("-"), True
        if changed:
            self.text = c.from_codes(codes)
        return markers


def _prose(text: str, layout: Layout) -> tuple[c.Codes, NDArray[np.int32]]:
    """The characters that models see, before respelling, and the offset of each in `text`."""
    codes = c.to_codes(text).copy()
    kinds = c.kinds_of(codes)
    kept = np.zeros(len(text), bool)
    for paragraph in layout.paragraphs:
        kept[paragraph.start : paragraph.end] = True
    kept &= kinds != c.INVISIBLE
    for start, end in layout.markup:
        kept[start:end] = False
    if "\x1b" in text:
        _hide_colour_codes(text, layout, kept, kinds != c.SPACE)
    last_ends = {paragraph.end for paragraph in layout.paragraphs}
    for start, end in [*find_joins(text, layout.language_at), *find_stray_spaces(text)]:
        if start + 1 not in last_ends and start not in last_ends:
            kept[start:end] = False
    if "\u200d" in text:  # it joins emoji, and does nothing in words
        after_symbol = codes[:-1] > 0x2000
        kept[1:] &= (kinds[1:] != c.JOINER) | after_symbol
    codes[kinds == c.SPACE] = _SPACE
    origins = np.arange(len(text), dtype=np.int32)
    neighbours = list(pairwise(layout.paragraphs))
    breaks = [before.end for before, after in neighbours if before.end < after.start]
    codes[breaks], kept[breaks] = _NEWLINE, True
    codes, origins = codes[kept], origins[kept]
    # Given paragraphs may touch, and then no character between them can become the line feed.
    if touching := [before.end - 1 for before, after in neighbours if before.end == after.start]:
        places = origins.searchsorted(touching, "right")
        codes, origins = np.insert(codes, places, _NEWLINE), np.insert(origins, places, touching)
    blank = (codes == _SPACE) | (codes == _NEWLINE)
    if len(codes) and (blank[0] or blank[-1] or np.count_nonzero(blank[1:] & blank[:-1])):
        kept = _single_blanks(codes, blank)
        codes, origins = codes[kept], origins[kept]
    return codes, origins


def _hide_colour_codes(text: str, layout: Layout, kept: NDArray[np.bool_], solid: NDArray[np.bool_]) -> None:
    """A terminal's colours, except in a paragraph that has nothing else: none may be empty."""
    for paragraph in layout.paragraphs:
        own = slice(paragraph.start, paragraph.end)
        before = kept[own].copy()
        for code in _COLOUR_CODE.finditer(text, paragraph.start, paragraph.end):
            kept[code.start() : code.end()] = False
        if not (kept[own] & solid[own]).any():
            kept[own] = before


def _single_blanks(codes: c.Codes, blank: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which characters to keep so that a space stands only between two visible characters."""
    kept = (codes != _SPACE) | np.concatenate(([False], ~blank[:-1]))
    remaining = codes[kept]
    kept[kept] = (remaining != _SPACE) | np.concatenate((remaining[1:] != _NEWLINE, [False]))
    return kept
