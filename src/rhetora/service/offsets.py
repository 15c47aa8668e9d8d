"""Between offsets in code points, as the library counts, and in UTF-16 units, as JavaScript and Java do."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from rhetora.core.corrections import META_KEY
from rhetora.core.errors import InputError

Convert = Callable[[int], int]

_WIDE = re.compile("[\U00010000-\U0010ffff]")
_LISTS_OF_PAIRS = ("spans", "connective", "arg1", "arg2", "edus", "sentences")


class Utf16:
    """The conversions for one text. It is false if they would change nothing."""

    def __init__(self, text: str) -> None:
        self._points = [] if text.isascii() else [match.start() for match in _WIDE.finditer(text)]
        self._units = [point + count for count, point in enumerate(self._points)]

    def __bool__(self) -> bool:
        return bool(self._points)

    def from_points(self, offset: int) -> int:
        return offset + bisect_left(self._points, offset)

    def to_points(self, offset: int) -> int:
        """Raises `InputError` for an offset between the two units of a character."""
        count = bisect_left(self._units, offset)
        if count and self._units[count - 1] == offset - 1:
            raise InputError(f"the UTF-16 offset {offset} lies inside a character")
        return offset - count


def with_offsets(value: Any, convert: Convert, key: str = "") -> Any:
    """A copy of a request, a record or a result, with every offset converted. `key` is that of `value`.

    A user's own fields in `meta` stay as they are, and so does whatever is malformed.
    """
    if isinstance(value, list):
        if key in ("starts", "joins"):
            return [_converted(item, convert) for item in value]
        return [
            [_converted(edge, convert) for edge in item]
            if key in _LISTS_OF_PAIRS and isinstance(item, list)
            else with_offsets(item, convert)
            for item in value
        ]
    if not isinstance(value, dict):
        return _converted(value, convert) if key in ("start", "end") else value
    if key == "meta":
        fixed = value.get(META_KEY)
        return value if fixed is None else value | {META_KEY: with_offsets(fixed, convert, "corrections")}
    copy = {
        name: with_offsets(item, convert, "spans" if key == "details" else name)
        for name, item in value.items()
    }
    if "chunk_id" in value and type(value.get("overlap")) is int and type(value.get("start")) is int:
        # An offset into the chunk's own text.
        copy["overlap"] = convert(value["start"] + value["overlap"]) - copy["start"]
    if key == "corrections" and isinstance(nodes := copy.get("nodes"), list):
        # These nodes are in offsets, where those of a record count EDUs.
        copy["nodes"] = with_offsets(nodes, convert, "spans")
    return copy


def _converted(value: Any, convert: Convert) -> Any:
    return convert(value) if type(value) in (int, float) else value
