"""The classic RST diagram: EDUs side by side, a bar over each span, and arcs from satellites to nuclei."""

from itertools import accumulate
from math import copysign, sqrt

from rhetora.core.document import Document, Relation
from rhetora.core.senses import LIKELY
from rhetora.core.spans import Range
from rhetora.core.tree import Node, Tree
from rhetora.text.typeset import excerpt, is_right_to_left, one_line, wrap
from rhetora.uses import captions
from rhetora.uses.likely import likely_relations
from rhetora.views.canvas import FAINT, Canvas, ems
from rhetora.views.palette import family

TEXT_SIZE, LABEL_SIZE = 12, 10.5
MIN_COLUMN, MAX_COLUMN, GUTTER = 110, 260, 14
PAGE_WIDTH = 720
NUMBER_HEIGHT = 17  # from a bar to just under the numbers of its EDUs
ARC_RISE, ARC_SPACING = 18, 21
FAN_HEIGHT = 56
LABEL_REACH = 150  # on a long arc, the label stays this near its satellite


def render(doc: Document, *, min_confidence: float = LIKELY) -> str:
    """An SVG file of the tree. With no tree it shows the relations, or failing those the EDUs or the text.

    Relations under `min_confidence` are left out, and a note counts them.
    """
    canvas = Canvas()
    if doc.tree:
        texts, narrowest = [one_line(edu.text) for edu in doc.edus], narrowest_column(doc.tree)
        widths = [max(narrowest, min(MAX_COLUMN, 22 * sqrt(ems(text)))) for text in texts]
        Diagram(doc.tree, canvas, texts, widths, [(edu, edu + 1) for edu in range(len(texts))]).draw()
        _draw_secondary_edges(doc.tree, canvas)
    elif doc.relations:
        _draw_relations(*likely_relations(doc.relations, min_confidence), canvas)
    elif doc.edus:
        _draw_edus(doc, canvas)
    else:
        lines = wrap(one_line(doc.text) or captions.facts(doc), PAGE_WIDTH / TEXT_SIZE, ems)
        canvas.width = TEXT_SIZE * max(map(ems, lines))
        canvas.text(canvas.width / 2, TEXT_SIZE, lines, size=TEXT_SIZE)
    return canvas.svg(captions.title(doc) or captions.facts(doc))


def _draw_unit(canvas: Canvas, left: float, right: float, y: float, name: str, text: str) -> float:
    """A bar with a name and wrapped text under it. Returns the last baseline."""
    middle = (left + right) / 2
    canvas.line(left, y, right, y, weight=2)
    canvas.text(middle, y + NUMBER_HEIGHT - 4, [name], size=LABEL_SIZE, ink=FAINT)
    lines = wrap(text, (right - left) / TEXT_SIZE, ems)
    return canvas.text(middle, y + NUMBER_HEIGHT + TEXT_SIZE, lines, size=TEXT_SIZE)


def _nuclei(node: Node) -> list[Node]:
    return [child for child in node.children if child.role == "nucleus"] or node.children


def narrowest_column(tree: Tree) -> float:
    """A label lies between the middles of two columns, so none may be narrower."""
    return max(MIN_COLUMN, *(ems(label) * LABEL_SIZE + 6 for label in set(map(captions.label, tree))))


class Diagram:
    """Places each node at `xs[index]`, `ys[index]`: the point on its bar where lines and arcs meet it.

    Each leaf has a text, the width of its column, and in `units` the document's EDUs that it stands for.
    """

    def __init__(
        self, tree: Tree, canvas: Canvas, texts: list[str], widths: list[float], units: list[Range]
    ) -> None:
        self.tree, self.canvas, self.texts, self.units = tree, canvas, texts, units
        self.edges = list(accumulate((width + GUTTER for width in widths), initial=0.0))
        if is_right_to_left(" ".join(texts[:20])):
            self.edges = [self.edges[-1] - edge for edge in self.edges]
        self.xs, self.ys = [0.0] * len(tree), [0.0] * len(tree)
        for node in reversed(tree.nodes):
            if nuclei := _nuclei(node):
                self.xs[node.index] = (self.xs[nuclei[0].index] + self.xs[nuclei[-1].index]) / 2
            else:
                self.xs[node.index] = sum(self._ends(*node.edus)) / 2

    def draw(self) -> None:
        for node in self.tree:
            y = self.ys[node.index]
            if node.is_leaf:
                first, stop = node.edus
                _draw_unit(
                    self.canvas, *self._ends(first, stop), y, self._name(first, stop), self.texts[first]
                )
            else:
                self._draw_bar(*node.edus, self.xs[node.index], y)
                self._draw_children(node)

    def _name(self, first: int, stop: int) -> str:
        return captions.edu_range(self.units[first][0], self.units[stop - 1][1])

    def _ends(self, first: int, stop: int) -> tuple[float, float]:
        left, right = sorted((self.edges[first], self.edges[stop]))
        return left, right - GUTTER

    def _draw_bar(self, first: int, stop: int, x: float, y: float) -> None:
        left, right = self._ends(first, stop)
        self.canvas.line(left, y, right, y, weight=2)
        self.canvas.text(x, y + NUMBER_HEIGHT - 4, [self._name(first, stop)], size=LABEL_SIZE, ink=FAINT)

    def _draw_children(self, node: Node) -> None:
        x, y = self.xs[node.index], self.ys[node.index]
        nuclei = _nuclei(node)
        first, stop = nuclei[0].edus[0], nuclei[-1].edus[1]
        before = [child for child in reversed(node.children) if child.edus[1] <= first]
        after = [child for child in node.children if child.edus[0] >= stop]
        core = node.children[len(before) : len(node.children) - len(after)]
        if before or after or len(core) == 1:
            top, y = y, y + NUMBER_HEIGHT + ARC_SPACING * max(len(before), len(after)) + ARC_RISE
            self.canvas.line(x, top + NUMBER_HEIGHT, x, y)
            for side in (before, after):
                for rank, satellite in enumerate(side):
                    self._draw_satellite(satellite, x, y, rank, is_enclosed=satellite is not side[-1])
            if len(core) > 1:
                self._draw_bar(first, stop, x, y)
        if len(core) > 1:
            self._draw_fan(core, x, y)
            y += FAN_HEIGHT
        for child in core:
            self.ys[child.index] = y

    def _draw_satellite(self, satellite: Node, x: float, y: float, rank: int, *, is_enclosed: bool) -> None:
        self.ys[satellite.index] = y
        start, ink = self.xs[satellite.index], family(satellite.relation).ink
        end = x + (5 if start > x else -5)
        top = y - ARC_RISE - ARC_SPACING * rank
        self.canvas.arc(
            (start, y - 1), (end, y - 1), top, ink, style="dashed" if satellite.added else "arrow"
        )
        label, reach = captions.label(satellite), abs(start - end)
        distance = max(reach / 2, reach - LABEL_REACH)
        if is_enclosed:  # keep clear of the wider arc where it comes down
            distance = max(distance, ems(label) * LABEL_SIZE / 2 + 2 * ARC_SPACING)
        self.canvas.text(end + copysign(distance, start - end), top - 5, [label], size=LABEL_SIZE, ink=ink)

    def _draw_fan(self, nuclei: list[Node], x: float, y: float) -> None:
        ink = family(nuclei[0].relation).ink
        for nucleus in nuclei:
            self.canvas.line(
                x, y + NUMBER_HEIGHT, self.xs[nucleus.index], y + FAN_HEIGHT, ink=ink, weight=1.2
            )
        label = ", ".join(dict.fromkeys(map(captions.label, nuclei)))
        self.canvas.label(x, y + FAN_HEIGHT - 6, label, size=LABEL_SIZE, ink=ink)


def _draw_secondary_edges(tree: Tree, canvas: Canvas) -> None:
    """As notes under the diagram, since arcs between its levels would cross the text."""
    for edge in tree.secondary_edges:
        note = f"secondary edge: {captions.secondary_edge(tree, edge)}"
        ink = family(edge.relation).ink
        canvas.label(ems(note) * LABEL_SIZE / 2, canvas.height + GUTTER, note, size=LABEL_SIZE, ink=ink)


def _draw_relations(relations: list[Relation], hidden: int, canvas: Canvas) -> None:
    """One relation under another, each an arc between its arguments."""
    half = PAGE_WIDTH / 2
    y = 0.0
    for relation in relations:
        y += 2 * ARC_RISE
        ink = family(relation.sense).ink
        middle = (half - GUTTER) / 2
        canvas.arc((middle, y - 1), (PAGE_WIDTH - middle, y - 1), y - ARC_RISE, ink, style="plain")
        label = ": ".join(filter(None, (captions.connective(relation), captions.senses(relation))))
        canvas.text(half, y - ARC_RISE - 5, [label], size=LABEL_SIZE, ink=ink)
        sides = [("Arg1", excerpt(relation.arg1, 400)), ("Arg2", excerpt(relation.arg2, 400))]
        left, right = reversed(sides) if is_right_to_left(sides[0][1]) else sides
        y = ARC_RISE + max(
            _draw_unit(canvas, 0, half - GUTTER, y, *left),
            _draw_unit(canvas, half + GUTTER, PAGE_WIDTH, y, *right),
        )
    if hidden:
        note = captions.hidden_note(hidden, "relation")
        canvas.label(half, y + GUTTER, note, size=LABEL_SIZE, ink=FAINT)


def _draw_edus(doc: Document, canvas: Canvas, per_row: int = 4) -> None:
    width = PAGE_WIDTH / per_row
    top, is_mirrored = 0.0, is_right_to_left(doc.text)
    for index, edu in enumerate(doc.edus):
        if index and not index % per_row:
            top = canvas.height + GUTTER
        column = index % per_row
        left = width * (per_row - 1 - column if is_mirrored else column)
        _draw_unit(canvas, left, left + width - GUTTER, top, str(index + 1), one_line(edu.text))
