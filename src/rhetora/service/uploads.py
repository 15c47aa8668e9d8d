"""Pasted texts and dropped files, held in memory so that their pages can be reloaded."""

import re
from hashlib import sha256

from rhetora.formats.source import ReadOptions, Source
from rhetora.service.answers import NotServedError

HELD_BYTES = 200_000_000
HELD_FILES = 1_000

_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]+')


class Uploads:
    """The oldest are forgotten first. Only the event loop's thread uses this."""

    def __init__(self) -> None:
        self._held: dict[str, tuple[str, bytes]] = {}

    def add(self, name: str, content: bytes) -> str:
        """Hold a file under a name that any system allows, and return its key."""
        name = _UNFIT_FOR_A_NAME.sub("-", name)[-50:].lstrip(". ") or "document"
        key = sha256(name.encode() + b"\0" + content).hexdigest()[:32]
        self._held.pop(key, None)
        while self._held and (len(self._held) >= HELD_FILES or self._size() + len(content) > HELD_BYTES):
            del self._held[next(iter(self._held))]
        self._held[key] = name, content
        return key

    def source(self, key: str, options: ReadOptions) -> Source:
        if key not in self._held:
            raise NotServedError(
                "the server no longer holds this document; paste or drop it again, and your edits come back"
            )
        return Source(*self._held[key], options)

    def _size(self) -> int:
        return sum(len(content) for _, content in self._held.values())
