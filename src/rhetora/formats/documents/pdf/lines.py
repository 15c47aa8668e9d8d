"""Lines of type on a page. Lengths are points, from the top left corner."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rhetora.formats.documents.blocks import ends_sentence


class Font(NamedTuple):
    family: str
    size: float
    bold: bool
    italic: bool
    fixed_width: bool
    colour: tuple[int, ...]

    def is_sized_like(self, other: Font) -> bool:
        return abs(self.size - other.size) <= 0.045 * max(self.size, other.size)


@dataclass(slots=True, eq=False)
class Column:
    """The margins between which some lines are set."""

    left: float
    right: float


@dataclass(slots=True, eq=False)
class PageLine:
    """Words on one baseline with no wide gap between them.

    `font` is that of most of them, and bold or italic only if all are. `first_word` is a width, and `hang`
    is where the second word starts. `drawn` numbers a page's lines as the file has them. `kind` is set once
    a line is known not to be running text.
    """

    text: str
    page: int
    left: float
    right: float
    baseline: float
    font: Font
    first_word: float
    hang: float
    drawn: int
    kind: str | None = None
    column: Column = field(default_factory=lambda: Column(0, 0))
    is_justified: bool = False
    is_finished: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_finished = ends_sentence(self.text)

    @property
    def top(self) -> float:
        return self.baseline - 0.65 * self.font.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.1 * self.font.size

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass(slots=True)
class Page:
    """`fault` says why a page has no lines."""

    number: int
    height: float = 0
    lines: list[PageLine] = field(default_factory=list)
    fault: str | None = None


def body_font(lines: Iterable[PageLine]) -> Font:
    """The font of the running text: the commonest, unless that is only because there is much code."""
    counts: Counter[Font] = Counter()
    for line in lines:
        counts[line.font] += len(line.text) * (1 if line.font.fixed_width else 5)
    return counts.most_common(1)[0][0]


def rows(lines: list[PageLine]) -> list[list[PageLine]]:
    """The lines from top to bottom, in groups that stand level with one another."""
    found: list[list[PageLine]] = []
    bottom = float("-inf")
    for line in sorted(lines, key=lambda line: line.top):
        if line.top >= bottom:
            found.append([])
        found[-1].append(line)
        bottom = max(bottom, line.bottom)
    return found
