"""A text splitter for LangChain."""

import copy
import json
import uuid
from collections.abc import Callable, Iterable
from typing import Any

from rhetora.core.errors import require_extra
from rhetora.core.files import StrPath
from rhetora.integrations.splitting import parse_each, split, was_parsed
from rhetora.parser import Parser
from rhetora.uses.chunks import DEFAULT_SIZES, Chunk, check_sizes

require_extra("langchain", "the LangChain splitter", "langchain_text_splitters")

from langchain_core.documents import Document  # noqa: E402
from langchain_text_splitters import TextSplitter  # noqa: E402


class RhetoraTextSplitter(TextSplitter):
    """Cuts texts as `Document.chunks` does. Sizes are in characters, or as `length_function` counts.

    `chunk_overlap` is filled with whole sentences. With `context`, a chunk's text opens with its headings
    and a table's header row. `model` and `lang` are as for `rhetora.Parser`, and `jobs` processes parse a
    batch. A text that cannot be parsed is cut at lines and full stops, with a `RhetoraWarning`.
    """

    def __init__(
        self,
        chunk_size: int = DEFAULT_SIZES["chars"],
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        *,
        add_start_index: bool = False,
        context: bool = False,
        model: StrPath | None = None,
        lang: str = "auto",
        jobs: int | None = 1,
    ) -> None:
        check_sizes(chunk_size, max_overlap=chunk_overlap)
        super().__init__(chunk_size, chunk_overlap, length_function, add_start_index=add_start_index)
        self._parser, self._context, self._jobs = Parser(model, lang=lang), context, jobs

    def split_text(self, text: str) -> list[str]:
        [chunks] = self._chunks([text], jobs=1)
        return [chunk.text_with_context for chunk in chunks]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """A document for each chunk, with its text's metadata and an `id` that is the same on every run.

        The metadata gains `chunk`, the index from 0; `parsed`; and with `add_start_index`, `start_index` and
        `end_index`, where the chunk without its context lies in the text.
        """
        documents: list[Document] = []
        ids: set[uuid.UUID] = set()
        for chunks, given in zip(
            self._chunks(texts, self._jobs), metadatas or [{}] * len(texts), strict=True
        ):
            # Equal texts differ by where they are from, or else by their order.
            origin = json.dumps([given.get("source"), given.get("page"), given.get("row")], default=str)
            for chunk in chunks:
                own_id = uuid.uuid5(uuid.UUID(chunk.id), origin)
                if own_id in ids:
                    own_id = uuid.uuid5(own_id, str(len(documents)))
                ids.add(own_id)
                metadata = copy.deepcopy(given) | {"chunk": chunk.index, "parsed": was_parsed(chunk)}
                if self._add_start_index:
                    metadata |= {"start_index": chunk.start, "end_index": chunk.end}
                documents.append(Document(chunk.text_with_context, id=str(own_id), metadata=metadata))
        return documents

    def _chunks(self, texts: list[str], jobs: int | None) -> Iterable[list[Chunk]]:
        for document in parse_each(self._parser, texts, jobs):
            yield split(document, self._chunk_size, self._chunk_overlap, self._length_function, self._context)
