"""`rhetora convert`."""

from typing import Annotated

import typer

from rhetora.cli.options import MODEL_OPTIONS, Corpus, corpus_command
from rhetora.cli.rendering import DrawnConfidence, OutputFormat, rendering

BATCH_BYTES = 300_000
"""Converting is far quicker than parsing, so it takes more input to be worth a trip to a worker."""


@corpus_command(without=MODEL_OPTIONS)
def convert(
    corpus: Corpus,
    to: OutputFormat = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Refuse a document that needs a repair or would lose something.")
    ] = False,
    min_confidence: DrawnConfidence = None,
) -> None:
    """Convert annotated documents to another format, or draw them. Nothing is parsed.

    Without --to, a file's extension picks the format, a folder gets JSON, and standard output a drawn tree.
    """
    corpus.job.batch_size = BATCH_BYTES
    task, form = rendering(corpus.job, to, min_confidence=min_confidence)
    corpus.write(task, form, prepare=None)
