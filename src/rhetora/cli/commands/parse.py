"""`rhetora parse`."""

from dataclasses import replace
from functools import partial

from rhetora.cli.options import Corpus, corpus_command
from rhetora.cli.rendering import DrawnConfidence, OutputFormat, output_format, rendering


@corpus_command()
def parse(
    corpus: Corpus,
    to: OutputFormat = None,
    min_confidence: DrawnConfidence = None,
) -> None:
    """Find the discourse units, the RST tree and the PDTB-style relations of each document.

    Units, sentences and tokens that an input gives are kept. Without --to, a file's extension picks the format, a folder gets JSON, and standard output a drawn tree.
    """  # noqa: E501
    from rhetora.parser import Parser

    corpus.job.options = replace(corpus.job.options, for_parsing=True)
    prepare = partial(Parser.parse, relations=not output_format(corpus.job, to).is_tree_only)
    task, form = rendering(corpus.job, to, min_confidence=min_confidence)
    corpus.write(task, form, prepare=prepare)
