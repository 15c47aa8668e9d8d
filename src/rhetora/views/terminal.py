"""A document drawn with box characters: the tree, one row for each EDU, and then the relations."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rhetora.core.document import Document, Relation
from rhetora.core.senses import LIKELY
from rhetora.core.spans import NonProse, Spans
from rhetora.core.tree import Tree
from rhetora.text.typeset import excerpt, is_right_to_left, one_line, wrap
from rhetora.uses import captions
from rhetora.uses.likely import likely_relations
from rhetora.views.palette import family
from rhetora.views.rows import find_rows

MIN_WIDTH = 30
MAX_LEVELS = 40
MIN_TEXT_COLUMN = 36
ARGUMENT_CHARACTERS = 200

_BOLD, _DIM = "1", "2"
_NONE, _LIGHT, _HEAVY = 0, 1, 2
_VERTICAL, _HORIZONTAL = " │┃", " ─━"
# Where a branch leaves its parent's column, by the weights of the lines up, down and right.
_CORNERS = {
    (0, 1, 1): "╭", (1, 1, 1): "├", (1, 0, 1): "╰",
    (2, 2, 1): "┠", (2, 0, 2): "┗", (2, 1, 2): "┡", (2, 2, 2): "┣",
}  # fmt: skip
# Where a row crosses the column of a node that it heads, by the weights up, down and left.
_CROSSINGS = {
    (0, 0, 1): "╼", (0, 1, 1): "┮", (0, 2, 1): "┲", (1, 0, 1): "┶", (1, 1, 1): "┾", (1, 2, 1): "╆",
    (0, 0, 2): "━", (0, 1, 2): "┯", (0, 2, 2): "┳", (1, 0, 2): "┷", (1, 1, 2): "┿", (1, 2, 2): "╈",
}  # fmt: skip


def draw(
    doc: Document, *, width: int | None = None, colour: bool = False, min_confidence: float = LIKELY
) -> str:
    """The document as lines of text, each ending in a newline.

    Lines wrap at `width` cells, or not at all if it is None. `colour` adds ANSI colours.
    Relations under `min_confidence` are left out, and a last line counts them.
    """
    pen = _Pen(width and max(width, MIN_WIDTH), colour)
    sections = [pen.fields([(captions.title(doc), _BOLD), (captions.facts(doc), _DIM)])]
    if doc.edus:
        sections.append(list(_units(doc, pen)))
    elif not doc.relations and (text := one_line(doc.text)):
        sections.append(pen.wrap(text, 0))
    if doc.tree and doc.tree.secondary_edges:
        notes = (captions.secondary_edge(doc.tree, edge) for edge in doc.tree.secondary_edges)
        sections.append(
            [line for note in notes for line in pen.fields([("secondary edge", _DIM), (note, "")])]
        )
    relations, hidden = likely_relations(doc.relations, min_confidence)
    if relations:
        sections.append([line for relation in relations for line in _relation(relation, pen)])
    if hidden:
        sections.append(pen.fields([(captions.hidden_note(hidden, "relation"), _DIM)]))
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _isolated(line: str) -> str:
    """Marked as right to left, so that its punctuation ends it and the tree beside it stays in place."""
    return f"\u2067{line}\u2069"


@dataclass(slots=True)
class _Pen:
    width: int | None
    colour: bool

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style and text else text

    def wrap(self, text: str, indent: int) -> list[str]:
        lines = wrap(text, self.width - indent, _cells) if self.width else [text]
        return list(map(_isolated, lines)) if is_right_to_left(text) else lines

    def fields(self, fields: list[tuple[str, str]], indent: int = 0) -> list[str]:
        """Styled texts side by side if they fit, or else one under another."""
        fields = [field for field in fields if field[0]]
        if not self.width or _cells("  ".join(text for text, _ in fields)) <= self.width - indent:
            shown = ((_isolated(text) if is_right_to_left(text) else text, style) for text, style in fields)
            return ["  ".join(self.paint(*field) for field in shown)]
        return [self.paint(line, style) for text, style in fields for line in self.wrap(text, indent)]


@dataclass(slots=True)
class _Branch:
    """What stands to the left of an EDU. `below` continues the lines past a wrapped row."""

    lines: str = ""
    below: str = ""
    label: str = ""
    style: str = ""


def _branches(tree: Tree, room: int) -> Iterator[_Branch]:
    """Draw the lowest levels that fit in `room` cells. Links above them name the EDU that they attach to."""
    heads, heights, chains, links = find_rows(tree)
    levels = min(max(heights), room - 2)
    step = 2 if 2 * levels + 2 <= room else 1
    size = step * levels + 2
    columns = [1 + step * (levels - height) for height in heights]
    descents = _descents(tree)
    open_lines = [" "] * size
    for chain, link in zip(chains, links, strict=True):
        top = chain[0]
        weight = _LIGHT if top.role == "satellite" else _HEAVY
        label = f"{'S' if top.role == 'satellite' else 'N'} {captions.label(link)}"
        row = open_lines.copy()
        if top.parent is not None and heights[top.parent] <= levels:
            column = columns[top.parent]
            up, down = _VERTICAL.index(row[column]), descents[top.index]
            row[column], open_lines[column] = _CORNERS.get((up, down, weight), "├"), _VERTICAL[down]
        else:
            column = 0
            row[0] = _HORIZONTAL[weight]
            if top.parent is not None:
                row[0] = " ┄┅"[weight]
                label += f" → {heads[top.parent] + 1}"
        for node, nucleus in pairwise(chain):
            if heights[node.index] <= levels:
                crossing = columns[node.index]
                up, down = _VERTICAL.index(row[crossing]), descents[nucleus.index]
                row[column + 1 : crossing] = _HORIZONTAL[weight] * (crossing - column - 1)
                row[crossing], open_lines[crossing] = _CROSSINGS[up, down, weight], _VERTICAL[down]
                column, weight = crossing, _HEAVY
        row[column + 1 :] = _HORIZONTAL[weight] * (size - column - 1)
        style = family(link.relation).ansi + (";1" if top.role != "satellite" else "")
        yield _Branch("".join(row), "".join(open_lines), label, style)


def _descents(tree: Tree) -> list[int]:
    """For each node, the weight of the line from it down to its next sibling: heavy between nuclei."""
    descents = [_NONE] * len(tree)
    for children in tree.families:
        if children:
            nuclei = [child.index for child in children if child.role == "nucleus"] or [0]
            for child in children[:-1]:
                descents[child.index] = _HEAVY if nuclei[0] <= child.index < nuclei[-1] else _LIGHT
    return descents


def _units(doc: Document, pen: _Pen) -> Iterator[str]:
    room = min(pen.width // 4, MAX_LEVELS) if pen.width else MAX_LEVELS
    branches = list(_branches(doc.tree, room)) if doc.tree else [_Branch()] * len(doc.edus)
    digits = len(str(len(doc.edus)))
    gap = " " if doc.tree else ""
    lines_width = len(branches[0].lines) + len(gap)
    label_width = max(_cells(branch.label) for branch in branches) + 2 * len(gap)
    # In a narrow terminal the labels give up their column, and go before or above the text.
    aligned = not pen.width or pen.width - lines_width - label_width - digits - 1 >= MIN_TEXT_COLUMN
    indent = lines_width + (label_width if aligned else 0) + digits + 1
    blocks = doc.non_prose[::-1]
    margin = " " * indent
    for number, (edu, branch) in enumerate(zip(doc.edus, branches, strict=True), 1):
        while blocks and blocks[-1].start < edu.start:
            yield from (margin + line for line in _non_prose(blocks.pop(), pen, indent))
        margin = pen.paint(branch.below, _DIM) + " " * (indent - len(branch.below))
        start = pen.paint(branch.lines, _DIM) + gap
        text = one_line(edu.text)
        if aligned:
            start += pen.paint(branch.label, branch.style) + " " * (label_width - _cells(branch.label))
            lines = pen.wrap(text, indent)
        else:
            lines = pen.fields([(branch.label, branch.style), (text, "")], indent) or [""]
        yield f"{start}{pen.paint(str(number).rjust(digits), _DIM)} {lines[0]}"
        yield from (margin + line for line in lines[1:])
    for block in reversed(blocks):
        yield from (margin + line for line in _non_prose(block, pen, indent))


def _non_prose(block: NonProse, pen: _Pen, indent: int) -> list[str]:
    return pen.fields([(f"[{one_line(block.kind)}] {excerpt(Spans([block]), 60)}", _DIM)], indent)


def _relation(relation: Relation, pen: _Pen) -> Iterator[str]:
    name = captions.connective(relation)
    notes = [] if name == f"({relation.type})" else [one_line(relation.type)]
    if relation.confidence is not None:
        notes.append(f"{relation.confidence:.2f}")
    sense = captions.senses(relation), family(relation.sense).ansi
    yield from pen.fields([(name, _BOLD), sense, (" ".join(notes), _DIM)])
    for title, argument in (("  Arg1  ", relation.arg1), ("  Arg2  ", relation.arg2)):
        first, *rest = pen.wrap(excerpt(argument, ARGUMENT_CHARACTERS), len(title))
        yield pen.paint(title, _DIM) + first
        yield from (" " * len(title) + line for line in rest)
