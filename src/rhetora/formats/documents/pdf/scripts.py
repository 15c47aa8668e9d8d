"""Thai and right-to-left scripts, whose glyphs are clusters of letters that PDFium may repeat or reverse."""

import re

import pypdfium2

from rhetora.formats.documents.pdf.letters import Boxes, Letters
from rhetora.formats.documents.pdf.lines import Font

_RIGHT_TO_LEFT = re.compile("[\u0590-\u05ff\u0620-\u065f\u066e-\u06d3\u200c\ufb1d-\ufdff\ufe70-\ufefc]+")
_SHAPED = re.compile("[\u05d0-\u05ea\u0620-\u06d3\u0e01-\u0e4e\ufb1d-\ufdff\ufe70-\ufefc]")
_THAI_CLUSTER = re.compile("[\u0e01-\u0e2e][\u0e31\u0e33-\u0e3a\u0e47-\u0e4e]+")
_THAI_SPACE = re.compile("(?<=[\u0e01-\u0e4e])(?: |\r\n)(?=[\u0e01-\u0e4e])")
# PDFium gives `a (b) c` as `a) b( c` or `a) b )c`. The first two choices pass over pairs that are right.
_TURNED_BRACKETS = re.compile(
    r"\([^()]{1,300}\)|«[^«»]{1,300}»|(?<=\S)([)»]) (?=\S)[^()«»]{1,300}?(?<=\S)(?:([(«])|( )\1)"
)
_NARROWEST_SPACE = 0.2  # ems


def letters_of(page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> Letters | Shaped:
    letters = Letters(page, text_page)
    is_shaped = not letters.text.isascii() and _SHAPED.search(letters.text)
    return Shaped(letters) if is_shaped else letters


class Shaped:
    """`Letters` that are put right. A page that reads from right to left is mirrored."""

    def __init__(self, drawn: Letters) -> None:
        self._drawn, self.text, self.width, self.height = drawn, drawn.text, drawn.width, drawn.height
        boxes = self._drawn.boxes(list(range(len(self.text)))).tolist()
        order = list(range(len(self.text)))
        runs = [run.span() for run in _RIGHT_TO_LEFT.finditer(self.text)]
        for start, end in runs:
            if boxes[start][0] < boxes[end - 1][0]:
                order[start:end] = reversed(order[start:end])
        self._is_mirrored = sum(end - start for start, end in runs) > sum(map(str.isalpha, self.text)) / 2
        repeated = self._repeated_clusters(boxes)
        self._order = [index for index in order if index not in repeated]
        false_spaces = self._false_spaces(boxes)
        self._order = [index for index in self._order if index not in false_spaces]
        self.text = "".join(self._drawn.text[index] for index in self._order)
        if self._is_mirrored:
            self._turn_brackets()

    def boxes(self, indices: list[int]) -> Boxes:
        """A cluster's own box is only as high as its ink."""
        boxes = self._drawn.boxes([self._order[index] for index in indices])
        for box, index in zip(boxes, indices, strict=True):
            baseline, size = self.baseline(index), self.font(index).size
            box[1], box[3] = baseline - 0.9 * size, baseline + 0.25 * size
        if self._is_mirrored:
            boxes[:, [0, 2]] = self.width - boxes[:, [2, 0]]
        return boxes

    def baseline(self, index: int) -> float:
        return self._drawn.baseline(self._order[index])

    def is_upright(self, index: int) -> bool:
        return self._drawn.is_upright(self._order[index])

    def font(self, index: int) -> Font:
        return self._drawn.font(self._order[index])

    def _turn_brackets(self) -> None:
        letters, order = list(self.text), self._order
        for pair in _TURNED_BRACKETS.finditer(self.text):
            if not pair[1]:
                continue
            opener, closer = "()" if pair[1] == ")" else "«»"
            start, end = pair.span()
            letters[start : start + 2] = " " + opener
            order[start], order[start + 1] = order[start + 1], order[start]
            if pair[3]:
                letters[end - 2 : end] = closer + " "
                order[end - 2], order[end - 1] = order[end - 1], order[end - 2]
            else:
                letters[end - 1] = closer
        self.text = "".join(letters)

    def _repeated_clusters(self, boxes: list[list[float]]) -> set[int]:
        """A cluster is given again for each mark that is drawn on its own, over or under the first."""
        repeated: set[int] = set()
        latest: dict[str, tuple[int, int]] = {}
        for cluster in _THAI_CLUSTER.finditer(self.text):
            start, end = cluster.span()
            first, stop = latest.get(cluster[0], (-99, 0))
            if (
                start - first < 20
                and boxes[start][0] < boxes[stop - 1][2]
                and boxes[start][2] > boxes[first][0] - 1
            ):
                repeated.update(range(start, end))
            else:
                latest[cluster[0]] = start, end
        return repeated

    def _false_spaces(self, boxes: list[list[float]]) -> set[int]:
        """Those that PDFium adds where the pen jumps back from a mark."""
        false: set[int] = set()
        for space in _THAI_SPACE.finditer("".join(self.text[index] for index in self._order)):
            spaces, after = self._order[space.start() : space.end()], self._order[space.end()]
            pen = max(boxes[index][2] for index in self._order[max(space.start() - 3, 0) : space.start()])
            gap = (boxes[after][0] - pen) / self._drawn.font(after).size
            unboxed = 0.5 if self.text[self._order[space.start() - 1]] == "ำ" else 0  # its second glyph
            if -1.5 < gap < _NARROWEST_SPACE + unboxed and self._drawn.is_added(spaces[0]):
                false.update(spaces)
        return false
