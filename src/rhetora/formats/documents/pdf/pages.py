"""The lines on each page. Only the ends of words are looked up, which is what keeps reading quick."""

import re
import threading
from contextlib import closing
from itertools import pairwise

import numpy as np
import pypdfium2
from pypdfium2 import raw as pdfium

from rhetora.formats.documents.blocks import RAISED
from rhetora.formats.documents.pdf.letters import Boxes, Letters
from rhetora.formats.documents.pdf.lines import Font, Page, PageLine
from rhetora.formats.documents.pdf.scripts import Shaped, letters_of
from rhetora.formats.source import Source
from rhetora.text.markers import MARKER

WIDE_GAP = 0.6  # of a line's height; a wider gap may lie between columns or cells

_PDFIUM = threading.Lock()  # the library is not thread-safe
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")  # PDFium marks a hyphen at a line end so, and runs on
_SPELLING = str.maketrans(
    {**dict.fromkeys(map(chr, range(32)), ""), "\x02": "-", "\ufffe": "-"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\uf0b7": "•", "\uf0a7": "•", "\uf0d8": "•"}
)
_NO_LETTER = re.compile("[\0\x01\x03-\x08\x0e-\x1b\ufffd\ue000-\uefff]")
_RAISED_NUMBER = re.compile(r"[-−]?\d[\d,–-]*")
_NOTED = re.compile(r"""(?:[a-z]{3}|\S[.,;:!?]|[”’"])[)”’"]?$""")
_NUMBERING = re.compile(r"[\W_]|(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){0,4}\.?|\[\d+\]")


def read_pages(source: Source) -> list[Page]:
    """Raises `InputError` if the file is locked or damaged."""
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(source.data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise source.error("locked with a password; save a copy without one") from error
            raise source.error("damaged, or not a PDF: its pages cannot be found") from error
        with closing(document):
            return [_page(document, number) for number in range(1, len(document) + 1)]


def _page(document: pypdfium2.PdfDocument, number: int) -> Page:
    try:
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text_page:
            letters = letters_of(page, text_page)
            if not letters.text.strip():
                is_drawn_on = pdfium.FPDFPage_CountObjects(page) > 0
                return Page(number, fault="a picture or scan" if is_drawn_on else "blank")
            if len(_NO_LETTER.findall(letters.text)) > len(letters.text) / 4:
                return Page(number, fault="unreadable")
            lines = _PageWords(letters).lines(number)
            return Page(number, letters.height, lines, None if lines else "blank")
    except pypdfium2.PdfiumError:
        return Page(number, fault="damaged")


class _PageWords:
    """The words of a page in the order of the file, with the edges of each."""

    def __init__(self, letters: Letters | Shaped) -> None:
        self._letters = letters
        self._spans = [word.span() for word in _WORD.finditer(letters.text)]
        firsts, lasts = self._ends()
        if self._cut_run_on_words(firsts, lasts):
            firsts, lasts = self._ends()
        left, right = np.minimum(firsts[:, 0], lasts[:, 0]), np.maximum(firsts[:, 2], lasts[:, 2])
        top, bottom = firsts[:, 1], firsts[:, 3]
        height = np.maximum(bottom - top, 0.1)
        lower, higher = np.minimum(height[1:], height[:-1]), np.maximum(height[1:], height[:-1])
        overlap = (np.minimum(bottom[1:], bottom[:-1]) - np.maximum(top[1:], top[:-1])) / lower
        gaps = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:]) / higher
        is_script = (lower < 0.85 * np.median(height)) & (overlap > -0.3) & (gaps > -0.8) & (gaps < 0.4)
        level = (overlap > 0.45) | is_script
        self._row_starts = [0, *_indices(~level, 1), len(self._spans)]
        self._after_wide_gap = set(_indices(level & (gaps > WIDE_GAP), 1))
        self._lefts, self._rights, self._gaps = left.tolist(), right.tolist(), gaps.tolist()
        self._heights = height.tolist()
        self._words = [letters.text[start:end] for start, end in self._spans]
        raised = bottom - 0.2 * height
        for index in _indices(lasts[:, 3] < raised):
            self._mark_superscript(index, raised.item(index))
        # PDFium puts a line break before some raised characters, and after others.
        touching = level & (np.abs(gaps) < 0.08) & (np.abs(lasts[:-1, 3] - bottom[1:]) > 0.15 * higher)
        self._attached = set(_indices(touching, 1))
        for index in _indices(touching & (bottom[1:] < raised[:-1]), 1):
            if number := _RAISED_NUMBER.match(word := self._words[index]):
                self._words[index] = _superscript(self._words[index - 1], number[0]) + word[number.end() :]

    def lines(self, page: int) -> list[PageLine]:
        lines: list[PageLine] = []
        for first, stop in pairwise(self._row_starts):
            has_gap = not self._after_wide_gap.isdisjoint(range(first, stop))
            cuts = _cuts(self._words, self._gaps, first, stop) if has_gap else []
            for start, end in pairwise([first, *cuts, stop]):
                line = self._line(page, start, end, len(lines))
                is_on_page = line.right > 0 and line.left < self._letters.width
                if line.text and is_on_page and 0 < line.baseline < self._letters.height:
                    lines.append(line)
        return lines

    def _line(self, page: int, first: int, stop: int, drawn: int) -> PageLine:
        font, sample = self._font(first, stop)
        baseline = self._letters.baseline(sample)
        lefts, rights = self._lefts[first:stop], self._rights[first:stop]
        line = PageLine(
            self._text(first, stop),
            page,
            left=min(lefts),
            right=max(rights),
            baseline=baseline,
            font=font,
            first_word=rights[0] - lefts[0],
            hang=lefts[:2][-1],
            drawn=drawn,
        )
        if not self._letters.is_upright(sample):
            line.kind = "margin"
        return line

    def _text(self, first: int, stop: int) -> str:
        words = self._words[first:stop]
        if self._attached.isdisjoint(range(first + 1, stop)):
            text = " ".join(words)
        else:
            text = "".join(
                word if at in self._attached else f" {word}" for at, word in enumerate(words, first)
            )
        if not text.isprintable() or not text.isascii():
            text = text.translate(_SPELLING).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.strip()

    def _font(self, first: int, stop: int) -> tuple[Font, int]:
        """The font of some words, from a sample of them, and a character that stands on their baseline."""
        by_height = sorted(range(first, stop), key=self._heights.__getitem__)
        typical, tallest = by_height[len(by_height) // 2], by_height[-1]
        after_bullet = first + (len(self._words[first]) < 3 and first + 1 < stop)
        font = self._font_of(typical)
        if not _is_plain(font):
            others = range(after_bullet, stop, len(by_height) // 4 + 1)
            font = _shared([font, *map(self._font_of, {*others, stop - 1})])
        if self._heights[tallest] > 1.15 * self._heights[typical] and self._words[tallest][:1].isalnum():
            capital = self._font_of(tallest)  # among small capitals
            if capital.family == font.family and font.size < capital.size < 1.5 * font.size:
                font = font._replace(size=capital.size)
        return font, self._spans[typical][0]

    def _font_of(self, word: int) -> Font:
        return self._letters.font(self._spans[word][0])

    def _ends(self) -> tuple[Boxes, Boxes]:
        """The boxes of each word's first and last characters."""
        starts, lasts = [start for start, _ in self._spans], [end - 1 for _, end in self._spans]
        return self._letters.boxes(starts), self._letters.boxes(lasts)

    def _cut_run_on_words(self, firsts: Boxes, lasts: Boxes) -> bool:
        """Cut the words that begin on one line and end on a later one, and say whether there were any."""
        count = len(self._spans)
        for index in reversed(_indices(lasts[:, 1] + lasts[:, 3] > 2.2 * firsts[:, 3] - 0.2 * firsts[:, 1])):
            start, end = self._spans[index]
            if self._letters.is_upright(start):
                boxes = self._letters.boxes(list(range(start, end)))
                cuts = _indices(boxes[1:, 1] + boxes[1:, 3] > 2 * boxes[:-1, 3], start + 1)
                self._spans[index : index + 1] = pairwise([start, *cuts, end])
        return len(self._spans) > count

    def _mark_superscript(self, index: int, above: float) -> None:
        start, end = self._spans[index]
        word = self._words[index]
        if word[-1].isdigit() and self._letters.is_upright(start):
            low = _indices(self._letters.boxes(list(range(start, end)))[:, 3] >= above, 1)
            if low and _RAISED_NUMBER.fullmatch(word, low[-1]):
                self._words[index] = word[: low[-1]] + _superscript(word[: low[-1]], word[low[-1] :])


def _superscript(word: str, number: str) -> str:
    """A note's number is dropped, and an exponent stays raised."""
    return "" if _NOTED.search(word) else number.translate(RAISED)


def _is_plain(font: Font) -> bool:
    return not (font.bold or font.italic or font.fixed_width or any(font.colour))


def _shared(fonts: list[Font]) -> Font:
    """The first font, with only the emphasis that all have. Code in a heading does not undo its bold."""
    prose = [font for font in fonts if not font.fixed_width] or fonts
    plainest = min(prose, key=lambda font: font.bold + font.italic + any(font.colour))
    return plainest._replace(size=fonts[0].size)


def _indices(mask: np.ndarray, offset: int = 0) -> list[int]:
    return (np.flatnonzero(mask) + offset).tolist()


def _cuts(words: list[str], gaps: list[float], first: int, stop: int) -> list[int]:
    """The words of a row that open a cell or column. A justified line has wide gaps too, but even ones."""
    spaces = sorted(gap for gap in gaps[first : stop - 1] if gap > 0.1)
    is_even = len(spaces) > 1 and spaces[-1] < min(1.1 * spaces[0], 4 if len(spaces) > 2 else 1.2)
    narrowest = min(spaces[0], WIDE_GAP) if spaces else 0
    cuts: list[int] = []
    for index in range(first + 1, stop):
        gap, before = gaps[index - 1], words[index - 1]
        if is_even or gap <= max(WIDE_GAP, 1.8 * narrowest if narrowest < WIDE_GAP else 0):
            continue
        is_label = index - 1 in (first, *cuts[-1:]) and (
            MARKER.match(f"{before} x") or _NUMBERING.fullmatch(before)
        )
        if gap > 3 or not (is_label or (gap < 1.5 and before[-1:] in ".?!:")):
            cuts.append(index)
    return cuts
