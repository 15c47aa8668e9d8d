"""Chunks for retrieval: a text cut where its layout and its tree hold it together least."""

from numbers import Real
from typing import Literal

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.uses.chunks.chunker import Chunk, Chunker, Overlap
from rhetora.uses.chunks.pieces import Length
from rhetora.uses.structure import nodes_of
from rhetora.uses.words import WordCounter, count_words

DEFAULT_SIZES = {"words": 200, "chars": 1200}

LengthChoice = Literal["words", "chars"] | Length


def check_sizes(max_size: int, overlap: int = 0, max_overlap: int | None = None) -> None:
    if not max_size >= 1:
        raise InputError(f"a chunk's cap must be at least 1, not {max_size}")
    if not isinstance(overlap, int) or overlap < 0:
        raise InputError(f"overlap is a number of sentences, 0 or more, not {overlap}")
    if max_overlap is not None and not 0 <= max_overlap <= max_size:
        raise InputError(f"the overlap's size must be from 0 to the cap of {max_size}, not {max_overlap}")


def chunk(
    doc: Document,
    max_size: int | None = None,
    *,
    length: LengthChoice = "words",
    context: bool = False,
    overlap: int = 0,
    max_overlap: int | None = None,
) -> list[Chunk]:
    """Chunks in order, which between them hold every visible character. None is over `max_size`.

    `length` counts words, characters, or whatever a function from text to a number counts; the default cap
    is 200 words or 1,200 characters. With `context`, each chunk carries its headings and a table's header
    row. With `overlap`, it opens with up to that many whole sentences of the chunk before, as far as they fit
    in `max_overlap`, by default half the cap. The cap covers both.
    Raises `InputError` for an impossible option, or a document without a tree.
    """
    nodes_of(doc)
    return chunk_any(doc, max_size, length=length, context=context, overlap=overlap, max_overlap=max_overlap)


def chunk_any(
    doc: Document,
    max_size: int | None,
    *,
    length: LengthChoice,
    context: bool,
    overlap: int,
    max_overlap: int | None,
) -> list[Chunk]:
    """`chunk`, also for a text that could not be parsed: that is cut at lines, full stops and words."""
    function = _length_function(length)
    if max_size is None:
        if callable(length):
            raise InputError("give a cap to go with the length function")
        max_size = DEFAULT_SIZES[length]
    check_sizes(max_size, overlap, max_overlap)
    repeated = Overlap(overlap, max_size / 2 if max_overlap is None else max_overlap)
    if length == "words":
        count = WordCounter()
        chunks = list(
            Chunker(doc, max_size, count, count.estimate, context=context, overlap=repeated).chunks()
        )
        if all(own.size <= max_size for own in chunks):  # else an unspaced EDU has more words out of context
            return chunks
    return list(Chunker(doc, max_size, function, context=context, overlap=repeated).chunks())


def _length_function(length: str | Length) -> Length:
    if callable(length):
        if not isinstance(result := length(""), Real):
            raise InputError(f"the length function must return a number, not a {type(result).__name__}")
        return length
    if length not in DEFAULT_SIZES:
        raise InputError(
            f"unknown length {length!r}: choose words, chars or a function from text to a number"
        )
    return count_words if length == "words" else len
