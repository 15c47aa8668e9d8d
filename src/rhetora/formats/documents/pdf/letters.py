"""The characters on one page, as PDFium reports them: what they are, where they stand, and in which font."""

import ctypes
import math
import re
from collections import Counter
from functools import lru_cache
from itertools import repeat

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw as pdfium

from rhetora.formats.documents.pdf.lines import Font

_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|(?:cm|sf|ec)\w{0,2}bx|cmb\d|[-,]bd?$|t[bz]i?$")
_ITALIC = re.compile(r"ital|obli|slant|(?:cm|sf|ec)(?:bx)?(?:ti|sl)|-\w*it$")
_FIXED_WIDTH = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|(?<!uni)code|(?:cm|sf|ec|tx)(?:sl|i)?tt|nimbusmon"
)
_FAMILY = re.compile(r"[a-z]*")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18  # of a font descriptor
# For each quarter turn, which of PDF's left, top, right and bottom become ours, and with which signs.
_SIDES = ([0, 1, 2, 3], [3, 0, 1, 2], [2, 3, 0, 1], [1, 2, 3, 0])
_SIGNS = np.array([[1, -1, 1, -1], [1, 1, 1, 1], [-1, 1, -1, 1], [-1, -1, -1, -1]], np.float32)

Boxes = NDArray[np.float32]  # a row of left, top, right and bottom for each character


class Letters:
    """A page, turned so that most of its text is upright. An index into `text` names a character."""

    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> None:
        self._handle = text_page.raw
        self._matrix = pdfium.FS_MATRIX()
        self._name, self._flags = ctypes.create_string_buffer(256), ctypes.c_int()
        self._channels = [ctypes.c_uint() for _ in "rgba"]
        self.text = self._characters(max(text_page.count_chars(), 0))
        samples = range(0, len(self.text), len(self.text) // 15 + 1)
        turns = Counter(round(self._angle(at) / 90) % 4 for at in samples if not self.text[at].isspace())
        self._turns = turns.most_common(1)[0][0] if turns else 0
        left, bottom, right, top = page.get_bbox()
        frame = np.array([left, top, right, bottom], np.float32)[_SIDES[self._turns]] * _SIGNS[self._turns]
        self._corner = frame[[0, 1, 0, 1]]
        self.width, self.height = (frame[2:] - frame[:2]).tolist()

    def boxes(self, indices: list[int]) -> Boxes:
        """Each is as high as its font, whatever the letter."""
        boxes = (pdfium.FS_RECTF * len(indices))()
        for index, box in zip(indices, boxes, strict=True):
            pdfium.FPDFText_GetLooseCharBox(self._handle, index, box)
        sides = np.frombuffer(boxes, np.float32).reshape(-1, 4)[:, _SIDES[self._turns]]
        return np.where(np.isfinite(sides), sides, 0) * _SIGNS[self._turns] - self._corner

    def baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return (-y.value, x.value, y.value, -x.value)[self._turns] - self._corner.item(1)

    def is_upright(self, index: int) -> bool:
        return abs((self._angle(index) - 90 * self._turns + 180) % 360 - 180) <= 10

    def is_added(self, index: int) -> bool:
        """Whether a space or line break is PDFium's guess, and not in the file."""
        return pdfium.FPDFText_IsGenerated(self._handle, index) == 1

    def font(self, index: int) -> Font:
        handle, matrix = self._handle, self._matrix
        pdfium.FPDFText_GetMatrix(handle, index, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(handle, index, self._name, len(self._name), self._flags)
        red, green, blue, _ = self._channels
        pdfium.FPDFText_GetFillColor(handle, index, *self._channels)
        return _font(
            self._name.value, self._flags.value, size, (red.value // 64, green.value // 64, blue.value // 64)
        )

    def _angle(self, index: int) -> float:
        """In degrees, anticlockwise."""
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        return math.degrees(math.atan2(self._matrix.b, self._matrix.a))

    def _characters(self, count: int) -> str:
        """One character for each that PDFium counts. Its own text leaves some out, and pairs surrogates."""
        units = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(self._handle, 0, count, units) - 1
        text = bytes(units)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
        if len(text) == written == count:
            return text
        codes = map(pdfium.FPDFText_GetUnicode, repeat(self._handle), range(count))
        return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)


@lru_cache(maxsize=1024)
def _font(postscript_name: bytes, flags: int, size: float, colour: tuple[int, ...]) -> Font:
    name = postscript_name.decode("latin-1").lower().rpartition("+")[2]
    bold = bool(_BOLD.search(name) or flags & _BOLD_FLAG)
    italic = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    fixed_width = _FIXED_WIDTH.search(name) is not None
    return Font(_FAMILY.findall(name)[0], max(round(size, 1), 0.1), bold, italic, fixed_width, colour)
