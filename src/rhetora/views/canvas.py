"""SVG shapes and text, measured without a font: Helvetica's widths for ASCII, and generous ones otherwise."""

import unicodedata
from functools import lru_cache
from html import escape

from rhetora.text.typeset import is_right_to_left

FONTS = "Helvetica, Arial, 'Liberation Sans', 'Noto Sans Thai', 'Leelawadee UI', Thonburi, sans-serif"
INK, RULE, FAINT = "#1b2230", "#3c4554", "#667080"
MARGIN = 12

Point = tuple[float, float]

_DASHES = ' stroke-dasharray="4 3"'

_EMS = {
    character: ems
    for ems, characters in {
        0.23: "'ijl‘’",
        0.28: " !,./:;I[\\]ft|",
        0.34: '()-`r{}"“”เโใไ',
        0.42: "*าำ",
        0.50: "^Jcksvxyz",
        0.57: "#$0123456789?L_abdeghnopqu–",
        0.68: "&ABEFKPSTVXYZ",
        0.78: "CDGHNOQRUw",
        0.92: "%Mmฌญฒณжмфшщыю",
        1.02: "@W—…",
    }.items()
    for character in characters
}


@lru_cache(maxsize=8192)
def _character_ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if character > "\uffff" else 1
    return 0.76 if character.isupper() else 0.62


def ems(text: str) -> float:
    """About how wide `text` is, in font sizes."""
    return sum(map(_character_ems, text))


class Canvas:
    """Collects shapes, and grows to hold them. It uses no ids or styles, so drawings can share a page."""

    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.width = self.height = 0.0

    def _reach(self, x: float, y: float) -> None:
        self.width, self.height = max(self.width, x), max(self.height, y)

    def line(self, x1: float, y1: float, x2: float, y2: float, *, ink: str = RULE, weight: float = 1) -> None:
        self._reach(max(x1, x2), max(y1, y2))
        path = f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"
        self.shapes.append(f'<path d="{path}" stroke="{ink}" stroke-width="{weight}"/>')

    def arc(self, start: Point, end: Point, top: float, ink: str, *, style: str) -> None:
        """A curve that rises to `top`. `style` is `plain`, `arrow` or `dashed`, which has an arrow too."""
        (x1, y1), (x2, y2) = start, end
        way = 1 if x2 > x1 else -1
        bend, lean = way * min(abs(x2 - x1) / 2, 70), way * 14
        path = (
            f"M{x1:.1f} {y1:.1f}Q{x1 + lean:.1f} {top:.1f} {x1 + bend:.1f} {top:.1f}"
            f"H{x2 - bend:.1f}Q{x2 - lean:.1f} {top:.1f} {x2:.1f} {y2:.1f}"
        )
        dashes = _DASHES if style == "dashed" else ""
        self.shapes.append(f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="1.2"{dashes}/>')
        if style != "plain":
            self.arrowhead(end, (1.35 * lean, y2 - top), ink)

    def arrowhead(self, at: Point, heading: Point, ink: str, *, size: float = 8) -> None:
        tip, way = complex(*at), complex(*heading)
        barbs = (tip - way / abs(way) * complex(size, side) for side in (3, -3))
        points = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in (tip, *barbs))
        self.shapes.append(f'<polygon points="{points}" fill="{ink}"/>')

    def path(self, points: list[Point], *, ink: str, weight: float = 1, dashed: bool = False) -> None:
        """Straight lines through the points."""
        self._reach(max(x for x, _ in points), max(y for _, y in points))
        path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
        dashes = _DASHES if dashed else ""
        self.shapes.append(f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="{weight}"{dashes}/>')

    def text(
        self, x: float, y: float, lines: list[str], *, size: float, ink: str = INK, align: str = "centre"
    ) -> float:
        """Set printable `lines` with the first baseline at `y`, and return the last baseline.

        `align` says which part of each line is at `x`: `left`, `centre` or `right`.
        """
        backwards = is_right_to_left(" ".join(lines))
        direction = ' direction="rtl"' if backwards else ""
        if align != "centre":
            direction += ' text-anchor="end"' if (align == "left") == backwards else ' text-anchor="start"'
        leading = size * (1.3 if all(line.isascii() for line in lines) else 1.4)
        for number, line in enumerate(lines):
            place = f'x="{x:.1f}" y="{y + number * leading:.1f}"'
            self.shapes.append(
                f'<text {place} font-size="{size}" fill="{ink}"{direction}>{escape(line)}</text>'
            )
        bottom = y + (len(lines) - 1) * leading
        self._reach(x, bottom + size / 3)
        return bottom

    def label(self, x: float, y: float, text: str, *, size: float, ink: str) -> None:
        """One line of text that hides the lines behind it."""
        width = ems(text) * size + 4
        self._reach(x + width / 2, y)
        place = f'x="{x - width / 2:.1f}" y="{y - size + 1:.1f}"'
        self.shapes.append(f'<rect {place} width="{width:.1f}" height="{size + 2}" fill="#fff"/>')
        self.text(x, y, [text], size=size, ink=ink)

    def svg(self, title: str, *, margin: int = MARGIN, millimetres: float | None = None) -> str:
        """The file. Its size is in pixels, unless it is to print at a width in `millimetres`."""
        width, height = round(self.width) + 2 * margin, round(self.height) + 2 * margin
        size = f'width="{width}" height="{height}"'
        if millimetres:
            size = f'width="{millimetres:g}mm" height="{millimetres * height / width:.1f}mm"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
                f'viewBox="0 0 {width} {height}" font-family="{FONTS}" text-anchor="middle">',
                f"<title>{escape(title)}</title>",
                f'<rect width="{width}" height="{height}" fill="#fff"/>',
                f'<g transform="translate({margin} {margin})">',
                *self.shapes,
                "</g>\n</svg>\n",
            ]
        )
