"""`rhetora chunk`."""

from functools import partial
from typing import Annotated, Any

import typer

from rhetora.cli.listings import JSON_LINES, chosen_format, json_line
from rhetora.cli.options import Corpus, corpus_command
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.uses import chunks
from rhetora.uses.tokens import TokenCounter

app = typer.Typer()


def _cap(name: str, unit: str) -> Any:
    return typer.Option(name, metavar="N", help=f"No chunk has more {unit} than this.")


@app.command()
@corpus_command(without=["senses"])
def chunk(
    corpus: Corpus,
    max_words: Annotated[int | None, _cap("--max-words", "words")] = None,
    max_chars: Annotated[int | None, _cap("--max-chars", "characters")] = None,
    max_tokens: Annotated[int | None, _cap("--max-tokens", "tokens")] = None,
    tokenizer: Annotated[
        str | None, typer.Option("--tokenizer", metavar="FILE", help="The tokenizer.json for --max-tokens.")
    ] = None,
    context: Annotated[
        bool,
        typer.Option("--context", help="Add each chunk's headings and governing nucleus, within the cap."),
    ] = False,
) -> None:
    """Cut each document at the weakest links of its tree: JSON lines with id, start, end and text."""
    caps = [cap for cap in (max_words, max_chars, max_tokens) if cap is not None]
    if len(caps) != 1:
        raise InputError("give one cap: --max-words N, --max-chars N or --max-tokens N")
    if (max_tokens is None) != (tokenizer is None):
        raise InputError("--max-tokens and --tokenizer go together")
    chunks.check_cap(caps[0])
    chosen_format(corpus.job, None, ["json"])
    length = TokenCounter(tokenizer) if tokenizer is not None else "chars" if max_words is None else "words"
    corpus.write(partial(_as_json, max_size=caps[0], length=length, context=context), JSON_LINES)


def _as_json(document: Document, *, max_size: int, length: Any, context: bool) -> str:
    lines = []
    for index, piece in enumerate(chunks.chunk(document, max_size, length=length, context=context)):
        fields = {
            "chunk": index,
            "start": piece.start,
            "end": piece.end,
            "text": piece.text,
            "size": piece.size,
        }
        if context:
            fields |= {"headings": [heading.text for heading in piece.headings], "context": piece.context}
        lines.append(json_line(document, fields))
    return "".join(lines)
