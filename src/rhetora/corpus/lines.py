"""The lines of a JSON-lines stream, undecoded, in bounded memory."""

import codecs
import json
import select
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain

from rhetora.core.files import MAX_FILE_BYTES
from rhetora.corpus.workers import Pause

CHUNK_BYTES = 1 << 16
PAUSE_SECONDS = 0.05


def split_lines(
    stream: BufferedIOBase, *, live: bool = False, limit: int = MAX_FILE_BYTES
) -> Iterator[bytes | Pause | None]:
    """Each line as UTF-8, or None for one over `limit` bytes. A `live` stream pauses when it runs dry."""
    held: list[bytes] = []
    size = 0
    for chunk in _as_utf8(_chunks(stream, live)):
        if isinstance(chunk, Pause):
            yield chunk
            continue
        *ended, rest = chunk.split(b"\n")
        for tail in ended:
            yield b"".join((*held, tail)) if size + len(tail) <= limit else None
            held, size = [], 0
        size += len(rest)
        if size <= limit:
            held.append(rest)
    if size:
        yield b"".join(held) if size <= limit else None


def _chunks(stream: BufferedIOBase, live: bool) -> Iterator[bytes | Pause]:
    yield stream.read(4)  # enough to tell the encoding
    while chunk := stream.read1(CHUNK_BYTES):
        yield chunk
        if live and not _ready(stream):
            yield Pause()


def _ready(stream: BufferedIOBase) -> bool:
    """Whether more is about to arrive. Windows cannot tell for a pipe, so it reads on."""
    return sys.platform == "win32" or bool(select.select([stream], [], [], PAUSE_SECONDS)[0])


def _as_utf8(chunks: Iterator[bytes | Pause]) -> Iterator[bytes | Pause]:
    head = next(chunks)
    assert isinstance(head, bytes)
    encoding = json.detect_encoding(head)
    if encoding.startswith("utf-8"):
        yield head.removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)("surrogatepass")
    for chunk in chain([head], chunks):
        yield chunk if isinstance(chunk, Pause) else decoder.decode(chunk).encode("utf-8", "surrogatepass")
    decoder.decode(b"", final=True)
