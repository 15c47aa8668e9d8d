"""A match, a node or a range of EDUs drawn alone, at the width of a paper's column.

A few short units stand side by side in the classic diagram. More go one under another, with the tree beside.
"""

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.spans import Range, Spans
from rhetora.core.tree import Node, Tree
from rhetora.text.typeset import excerpt, is_right_to_left, one_line, wrap
from rhetora.uses import captions
from rhetora.uses.search.matches import Match
from rhetora.views.canvas import FAINT, INK, RULE, Canvas, ems
from rhetora.views.clipping import clip
from rhetora.views.palette import family
from rhetora.views.rows import find_rows
from rhetora.views.svg import GUTTER, LABEL_SIZE, TEXT_SIZE, Diagram, narrowest_column

COLUMN_WIDTH = 77.0  # millimetres: one of the two columns of an A4 paper
MIN_WIDTH, MAX_WIDTH = 50, 1000
PIXELS_PER_MM = TEXT_SIZE / (8 * 25.4 / 72)  # so that the text prints at 8 points
MARGIN = 3
MOST_UNITS = 10  # of a match or node; beyond them, the lower nodes are folded
FOLDED_CHARACTERS = 140
MOST_LINES = 7  # of a unit in the classic diagram
STEP, ROW_GAP = 13, 7
TREE_SHARE = 0.35  # of the width


def render(part: Document | Match | Node, *, edus: Range | None = None, width: float = COLUMN_WIDTH) -> str:
    """An SVG file, `width` millimetres wide, of a match, a node, or a document's `edus` (by default all).

    `edus` are a first and an exclusive last index into `doc.edus`, like `Node.edus`. Raises `InputError` for
    a range that the document lacks, a document without a tree, or a width that is out of bounds.
    """
    check_width(width)
    tree = part.node.tree if isinstance(part, Match) else part.tree
    if tree is None:
        raise InputError("the document has no tree to draw")
    first, stop = edus or ((0, len(tree.edus)) if isinstance(part, Document) else part.edus)
    if not 0 <= first < stop <= len(tree.edus):
        raise InputError(f"cannot draw EDUs {first + 1} to {stop}: the document has 1 to {len(tree.edus)}")
    folds = edus is None and not isinstance(part, Document)
    own, units = clip(tree, first, stop, most_units=MOST_UNITS if folds else None)
    texts = [
        excerpt(Spans([span]), FOLDED_CHARACTERS) if b - a > 1 else one_line(span.text)
        for span, (a, b) in zip(own.edus, units, strict=True)
    ]
    canvas, room = Canvas(), width * PIXELS_PER_MM - 2 * MARGIN
    column = (room + GUTTER) / len(units) - GUTTER
    if column >= narrowest_column(own) and all(len(_lines(text, column)) <= MOST_LINES for text in texts):
        Diagram(own, canvas, texts, [column] * len(units), units).draw()
    else:
        _Rows(own, canvas, texts, units, room).draw()
    canvas.width = room
    return canvas.svg(f"EDUs {captions.edu_range(first, stop)}", margin=MARGIN, millimetres=width)


def check_width(width: float) -> None:
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise InputError(f"a figure is from {MIN_WIDTH} to {MAX_WIDTH} millimetres wide, not {width:g}")


def _lines(text: str, width: float, size: float = TEXT_SIZE) -> list[str]:
    return wrap(text, width / size, ems)


class _Rows:
    """A row for each unit. Heavy lines lead to nuclei, and an arrow from each satellite to its own."""

    def __init__(self, tree: Tree, canvas: Canvas, texts: list[str], units: list[Range], room: float) -> None:
        self.tree, self.canvas, self.texts, self.room = tree, canvas, texts, room
        self.units = units
        self.names = [captions.edu_range(*unit) for unit in units]
        self.heads, self.heights, _, _ = find_rows(tree)
        self.mirrored = is_right_to_left(" ".join(texts[:20]))
        levels = max(self.heights)
        self.step = min(STEP, TREE_SHARE * room / max(levels, 1))
        self.leaves = self.step * levels + 4  # where the lines end
        self.indent = self.leaves + LABEL_SIZE * max(map(ems, self.names)) + 10

    def draw(self) -> None:
        labels: list[list[Node]] = [[] for _ in self.texts]
        for node in self.tree:
            if node.relation not in (None, "span"):
                labels[self.heads[node.index]].append(node)
        ys, y = [], LABEL_SIZE
        for name, text, links in zip(self.names, self.texts, labels, strict=True):
            for link in links:
                y = self._write(self._label(link), y, LABEL_SIZE, family(link.relation).ink) + TEXT_SIZE + 2
            ys.append(y - TEXT_SIZE / 3)
            middle = self._x((self.leaves + self.indent) / 2 - 1)
            self.canvas.text(middle, y, [name], size=LABEL_SIZE, ink=FAINT)
            y = self._write(text, y, TEXT_SIZE, INK) + TEXT_SIZE + ROW_GAP
        for node in self.tree:
            self._draw_links(node, ys)

    def _label(self, node: Node) -> str:
        """The relation and, if it is that of more than its own row, of which EDUs."""
        if node.is_leaf:
            return captions.label(node)
        first, stop = node.edus
        return f"{captions.label(node)} ({captions.edu_range(self.units[first][0], self.units[stop - 1][1])})"

    def _write(self, text: str, y: float, size: float, ink: str) -> float:
        lines = _lines(text, self.room - self.indent, size)
        align = "right" if self.mirrored else "left"
        return self.canvas.text(self._x(self.indent), y, lines, size=size, ink=ink, align=align)

    def _x(self, x: float) -> float:
        return self.room - x if self.mirrored else x

    def _column(self, node: Node) -> float:
        return self._x(self.leaves - self.step * self.heights[node.index])

    def _draw_links(self, node: Node, ys: list[float]) -> None:
        x, y = self._column(node), ys[self.heads[node.index]]
        for child in node.children:
            end, row = self._column(child), ys[self.heads[child.index]]
            ink = RULE if child.relation == "span" else family(child.relation).ink
            if child.role == "satellite":
                tip = y + (1.5 if row > y else -1.5)
                self.canvas.path([(end, row), (x, row), (x, tip)], ink=ink, dashed=child.added)
                self.canvas.arrowhead((x, tip), (0, tip - row), ink, size=6)
            else:
                self.canvas.path([(x, y), (x, row), (end, row)], ink=ink, weight=2, dashed=child.added)
