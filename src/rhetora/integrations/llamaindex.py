"""A node parser for LlamaIndex."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError, require_extra
from rhetora.integrations.splitting import parse_each, split, was_parsed
from rhetora.parser import Parser
from rhetora.uses.chunks import Chunk, check_sizes

require_extra("llamaindex", "the LlamaIndex node parser", "llama_index")

from llama_index.core.bridge.pydantic import Field  # noqa: E402
from llama_index.core.node_parser import MetadataAwareTextSplitter  # noqa: E402
from llama_index.core.node_parser.node_utils import build_nodes_from_splits  # noqa: E402
from llama_index.core.schema import BaseNode, MetadataMode, TextNode  # noqa: E402
from llama_index.core.utils import get_tokenizer, get_tqdm_iterable  # noqa: E402

_CONTEXT_KEY = "context"
_UNSEEN_KEYS = ["chunk", "parsed"]


class RhetoraNodeParser(MetadataAwareTextSplitter):
    """Cuts documents as `Document.chunks` does. Sizes are in tokens, and cover a node's metadata too.

    A node's text is a slice of its document. Its metadata gains `chunk` and `parsed`, which models do not
    see, and with `context` also `context`, which they do. A text that cannot be parsed is cut at lines and
    full stops, with a `RhetoraWarning`.
    """

    chunk_size: int = Field(default=256, gt=0, description="The most tokens in a node, with its metadata.")
    chunk_overlap: int = Field(default=0, ge=0, description="The most tokens to repeat, in whole sentences.")
    context: bool = Field(default=False, description="Whether to add headings and a table's header row.")
    model: str | None = Field(default=None, description="As for rhetora.Parser.")
    lang: str = Field(default="auto", description="As for rhetora.Parser.")
    jobs: int | None = Field(default=1, description="The processes that parse a batch.")
    tokenizer: Callable[[str], Sequence[Any]] | None = Field(
        default=None, exclude=True, description="From text to tokens. The default is LlamaIndex's."
    )

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        check_sizes(self.chunk_size, max_overlap=self.chunk_overlap)

    @classmethod
    def class_name(cls) -> str:
        return "RhetoraNodeParser"

    def split_text(self, text: str) -> list[str]:
        return self.split_text_metadata_aware(text, "")

    def split_text_metadata_aware(self, text: str, metadata_str: str) -> list[str]:
        [document] = parse_each(_parser(self.model, self.lang), [text], jobs=1)
        return [chunk.text_with_context for chunk in self._chunks(document, metadata_str)]

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        texts = [node.get_content(metadata_mode=MetadataMode.NONE) for node in nodes]
        documents = parse_each(_parser(self.model, self.lang), texts, self.jobs)
        made: list[BaseNode] = []
        for node, document in zip(
            get_tqdm_iterable(nodes, show_progress, "Parsing nodes"), documents, strict=True
        ):
            seen = self._get_metadata_str(node) if self.include_metadata else ""
            chunks = self._chunks(document, f"{seen}\n{_CONTEXT_KEY}: " if self.context else seen)
            children = build_nodes_from_splits([chunk.text for chunk in chunks], node, id_func=self.id_func)
            made += [_described(child, chunk) for child, chunk in zip(children, chunks, strict=True)]
        return made

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Any]
    ) -> list[BaseNode]:
        """LlamaIndex looks for each node's text to find its offsets, and may find an earlier copy of it."""
        offsets = [
            (node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)
        ]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in offsets:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes

    def _chunks(self, document: Document, metadata: str) -> list[Chunk]:
        tokenize = self.tokenizer or get_tokenizer()
        room = self.chunk_size - (len(tokenize(f"{metadata}\n\n")) if metadata else 0)
        if room < 1:
            raise InputError(f"a document's metadata alone is over the chunk_size of {self.chunk_size}")
        return split(
            document, room, min(self.chunk_overlap, room), lambda text: len(tokenize(text)), self.context
        )


@lru_cache(maxsize=4)
def _parser(model: str | None, lang: str) -> Parser:
    """Kept outside the node parser, which LlamaIndex copies, pickles and hashes."""
    return Parser(model, lang=lang)


def _described(node: TextNode, chunk: Chunk) -> TextNode:
    node.start_char_idx, node.end_char_idx = chunk.start, chunk.end
    node.metadata = {**node.metadata, "chunk": chunk.index, "parsed": was_parsed(chunk)}
    if chunk.context:
        node.metadata[_CONTEXT_KEY] = chunk.context
    node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *_UNSEEN_KEYS]
    node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *_UNSEEN_KEYS]
    return node
