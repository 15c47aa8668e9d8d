"""The experiment's two plots, as SVG. Matplotlib would write its caches to the user's home folder."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import cycle
from typing import Any

from rhetora.vectors.experiment.systems import ONE_HOT_NAME, Result

# Each line's points: x and y, then perhaps the two ends of y's interval.
Lines = Mapping[str, Sequence[tuple[float, ...]]]

_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 540, 20, 340
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9")


def dimensions(results: Sequence[Result]) -> str:
    """Figure 1: each representation's best macro-F1 on dev, for each number of dimensions."""
    best: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for result in results:
        own = best[result.family]
        for trial in result.trials:
            own[trial.dimensions] = max(own.get(trial.dimensions, 0), trial.macro_f1)
    one_hot = max(best.pop(ONE_HOT_NAME).values())
    lines = {family: sorted(points.items()) for family, points in best.items()}
    return _Plot(lines, one_hot).draw("Dimensions", "Macro-F1 on dev")


def corpus_size(rows: Sequence[Mapping[str, Any]], one_hot: float) -> str:
    lines = defaultdict(list)
    for row in rows:
        lines[row["System"]].append((row["Words"], row["Test"], row["Low"], row["High"]))
    return _Plot(lines, one_hot).draw("Words of raw text", "Macro-F1 on test, with 95% intervals")


class _Plot:
    """Lines over a logarithmic x axis, and one-hot's score as a level."""

    def __init__(self, lines: Lines, one_hot: float) -> None:
        self.lines, self.one_hot = lines, one_hot
        points = [point for line in lines.values() for point in line]
        self.first, self.last = min(points)[0] / 1.3, max(points)[0] * 1.3
        scores = [one_hot, *(score for point in points for score in point[1:])]
        self.low, self.high = 5 * math.floor(min(scores) / 5), 5 * math.floor(max(scores) / 5) + 5

    def draw(self, across: str, up: str) -> str:
        parts = [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 390" width="700" '
            'font-family="sans-serif" font-size="13">',
            f'<title>{up} against {across.lower()}</title><rect width="700" height="390" fill="white"/>',
            *self._grid(),
            f'<text x="{(_LEFT + _RIGHT) / 2}" y="380" text-anchor="middle">{across}</text>',
            f'<text transform="rotate(-90)" x="{-(_TOP + _BOTTOM) / 2}" y="20" text-anchor="middle">',
            f"{up}</text>",
            *self._lines(),
        ]
        return "\n".join([*parts, "</svg>\n"])

    def _x(self, value: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * math.log(value / self.first, self.last / self.first), 1)

    def _y(self, score: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - self.low) / (self.high - self.low), 1)

    def _grid(self) -> Iterator[str]:
        for score in range(self.low, self.high + 1, 5):
            yield f'<path d="M{_LEFT} {self._y(score)}H{_RIGHT}" stroke="#ddd"/>'
            yield f'<text x="{_LEFT - 8}" y="{self._y(score) + 4:g}" text-anchor="end">{score}</text>'
        for value in (digit * 10**power for power in range(12) for digit in (1, 2, 5)):
            if self.first <= value <= self.last:
                thousands = (len(str(value)) - 1) // 3
                label = f"{value // 1000**thousands}{('', 'k', 'M', 'G')[thousands]}"
                yield f'<path d="M{self._x(value)} {_TOP}V{_BOTTOM}" stroke="#ddd"/>'
                yield f'<text x="{self._x(value)}" y="{_BOTTOM + 18}" text-anchor="middle">{label}</text>'

    def _lines(self) -> Iterator[str]:
        dashes = 'stroke="#666" stroke-width="2" stroke-dasharray="6 4"'
        yield f'<path d="M{_LEFT} {self._y(self.one_hot)}H{_RIGHT}" {dashes}/>{_key(0, ONE_HOT_NAME, dashes)}'
        for row, ((name, points), colour) in enumerate(zip(self.lines.items(), cycle(_COLOURS)), 1):
            stroke = f'stroke="{colour}" stroke-width="2"'
            places = [(self._x(point[0]), self._y(point[1])) for point in points]
            yield f'<path d="M{" ".join(f"{x} {y}" for x, y in places)}" fill="none" {stroke}/>'
            for (x, y), point in zip(places, points, strict=True):
                yield f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>'
                if len(point) > 2:
                    yield f'<path d="M{x} {self._y(point[2])}V{self._y(point[3])}" {stroke} opacity=".45"/>'
            yield _key(row, name, stroke)


def _key(row: int, name: str, stroke: str) -> str:
    y = _TOP + 10 + 22 * row
    return (
        f'<path d="M{_RIGHT + 15} {y}h26" {stroke}/><text x="{_RIGHT + 48}" y="{y + 4}">{escape(name)}</text>'
    )
