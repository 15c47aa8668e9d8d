"""`rhetora chunk`."""

from functools import partial
from typing import Annotated, Any

import typer

from rhetora.cli.listings import JSON_LINES, chosen_format, json_lines
from rhetora.cli.options import Corpus, corpus_command, with_bare_tree
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.uses.chunks import DEFAULT_SIZES, LengthChoice, check_sizes
from rhetora.uses.tokens import TokenCounter


def _cap(name: str, unit: str) -> Any:
    return typer.Option(name, metavar="N", help=f"No chunk has more {unit} than this.")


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
        typer.Option("--context", help="Add each chunk's headings and a table's header row, within the cap."),
    ] = False,
    overlap: Annotated[
        int,
        typer.Option("--overlap", metavar="N", help="Repeat up to N whole sentences of the chunk before."),
    ] = 0,
) -> None:
    """Cut each document where it holds together least, by default at 200 words. Writes JSON lines."""
    caps = [cap for cap in (max_words, max_chars, max_tokens) if cap is not None]
    if len(caps) > 1:
        raise InputError("give one cap: --max-words N, --max-chars N or --max-tokens N")
    if (max_tokens is None) != (tokenizer is None):
        raise InputError("--max-tokens and --tokenizer go together")
    cap = caps[0] if caps else DEFAULT_SIZES["words"]
    check_sizes(cap, overlap)
    chosen_format(corpus.job, None, ["json"])
    length: LengthChoice = "words" if max_chars is None else "chars"
    if tokenizer is not None:
        length = TokenCounter(tokenizer)
    task = partial(_as_json, cap=cap, length=length, context=context, overlap=overlap)
    corpus.write(task, JSON_LINES, prepare=with_bare_tree)


def _as_json(document: Document, *, cap: int, length: LengthChoice, context: bool, overlap: int) -> str:
    chunks = document.chunks(cap, length=length, context=context, overlap=overlap)
    return json_lines(chunks)
