"""What the LangChain and LlamaIndex splitters share: chunks of many texts, none of which is ever lost."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial

from rhetora.core.document import Document
from rhetora.core.errors import InputError, ModelError, warn
from rhetora.corpus.workers import ordered_map
from rhetora.parser import Parser
from rhetora.uses.chunks import Chunk, LengthChoice, chunk_any


def parse_each(parser: Parser, texts: Iterable[str], jobs: int | None) -> Iterator[Document]:
    """A tree of each text, or for one that the parser refuses, a bare document and a warning.

    Raises `ModelError` if the parser's model cannot be loaded, which is no fault of any one text.
    """
    parser.load()
    for number, (document, refusal) in enumerate(ordered_map(partial(_parse, parser), texts, jobs=jobs), 1):
        if refusal:
            warn(
                f"text {number} of the batch was not parsed, so it is cut at lines and full stops: {refusal}"
            )
        yield document


def _parse(parser: Parser, text: str) -> tuple[Document, str | None]:
    try:
        return parser.parse(text, relations=False), None
    except (InputError, ModelError) as error:
        return Document(text), str(error)


def split(document: Document, size: int, overlap: int, length: LengthChoice, context: bool) -> list[Chunk]:
    """Chunks that overlap by as many whole sentences as fit in `overlap`, which counts as `size` does."""
    sentences = sys.maxsize if overlap else 0
    return chunk_any(document, size, length=length, context=context, overlap=sentences, max_overlap=overlap)


def was_parsed(chunk: Chunk) -> bool:
    """A text that has no prose, such as one code block, has no tree either, but it has a layout."""
    return bool(chunk.document.tree or chunk.document.non_prose)
