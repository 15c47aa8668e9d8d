"""Cutting a stream of bytes into lines as it arrives, for JSON lines and CSV."""

import codecs
import json
import select
import sys
from collections.abc import Iterator
from io import BufferedIOBase

from rhetora.core.files import MAX_FILE_BYTES
from rhetora.formats.items import Pause

CHUNK_BYTES = 1 << 16
PAUSE_SECONDS = 0.05


def split_lines(
    stream: BufferedIOBase, *, live: bool = False, limit: int = MAX_FILE_BYTES
) -> Iterator[bytes | Pause | None]:
    """Each line, or None for one over `limit` bytes. A `live` stream pauses when it runs dry."""
    held: list[bytes] = []
    size = 0
    for number, chunk in enumerate(_chunks(stream)):
        *ended, rest = chunk.split(b"\n")
        for tail in ended:
            yield b"".join((*held, tail)) if size + len(tail) <= limit else None
            held, size = [], 0
        size += len(rest)
        if size <= limit:
            held.append(rest)
        if live and number and _has_run_dry(stream):
            yield Pause()
    if size:
        yield b"".join(held) if size <= limit else None


def _has_run_dry(stream: BufferedIOBase) -> bool:
    """Windows cannot tell whether more is about to arrive in a pipe, so it reads on."""
    return sys.platform != "win32" and not select.select([stream], [], [], PAUSE_SECONDS)[0]


def _chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    """The first four bytes, and then the others as they arrive. UTF-16 and UTF-32 become UTF-8."""
    chunk = stream.read(4)
    encoding = json.detect_encoding(chunk)
    decoder = None if "utf-8" in encoding else codecs.getincrementaldecoder(encoding)("surrogatepass")
    chunk = chunk.removeprefix(codecs.BOM_UTF8)
    while chunk:
        yield decoder.decode(chunk).encode("utf-8", "surrogatepass") if decoder else chunk
        chunk = stream.read1(CHUNK_BYTES)
    if decoder:
        decoder.decode(b"", final=True)
