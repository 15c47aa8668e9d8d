"""Every feature as a command and as a call. run.py runs this file to time the calls in a fresh process."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from measuring import seconds

import rhetora
from rhetora import Document, formats

TOKENIZER = Path(rhetora.__file__).parent / "models" / "en-small" / "tokenizer.json"


@dataclass
class Feature:
    command: str
    """The arguments before `-o`. The names in braces are filled in."""
    call: Callable[[Document], object]
    reads_text: bool = False
    """The others are given a stored parse, so that they are timed without the parser."""
    output: str = "output"

    def input(self, folder: Path, sample: str) -> Path:
        return folder / (f"{sample}.jsonl" if self.reads_text else f"{sample}-parsed.jsonl")


def list_relations(document: Document) -> object:
    from rhetora.uses.concordance import Query, listing

    return listing(document, Query().find(document))


def draw_matches(document: Document) -> object:
    from rhetora.views.figure import render

    return [render(match) for match in document.search("concession")]


@cache
def token_counter() -> Callable[[str], int]:
    from rhetora.uses.tokens import TokenCounter

    return TokenCounter(TOKENIZER)


def count_connectives(document: Document) -> object:
    from rhetora.vectors.space.counting import count

    return count([document], miner=miner(document.language))


@cache
def miner(language: str) -> object:
    from rhetora.vectors.mining.logistic_miner import LogisticMiner
    from rhetora.vectors.mining.miner import ParserMiner

    if language == "en":
        return LogisticMiner()
    parser = rhetora.Parser(lang=language)
    return ParserMiner(parser.parse, parser.fingerprint, language, None)


def conversion(format: str) -> Feature:
    return Feature(
        f"convert {{input}} --to {format}", lambda doc: formats.dumps(doc, format), output="output/"
    )


FEATURES = {
    "parse": Feature("parse {input} --to json", lambda doc: rhetora.parse(doc.text), reads_text=True),
    "segment": Feature("segment {input} --to json", lambda doc: rhetora.segment(doc.text), reads_text=True),
    "relations": Feature("relations {input} --to table", list_relations),
    "causes": Feature("causes {input} --to table", lambda doc: doc.causes()),
    "search": Feature("search {input} --relation causal --to table", lambda doc: doc.search("causal")),
    "search-figures": Feature(
        "search {input} --relation concession --to svg", draw_matches, output="output/"
    ),
    "summarize": Feature("summarize {input} --ratio 0.2", lambda doc: doc.summary(ratio=0.2)),
    "chunk": Feature("chunk {input} --max-words 200", lambda doc: doc.chunks(200)),
    "chunk-tokens": Feature(
        "chunk {input} --max-tokens 256 --tokenizer {tokenizer} --context",
        lambda doc: doc.chunks(256, length=token_counter(), context=True),
    ),
    "features": Feature("features {input} --to csv", lambda doc: doc.features()),
    "convert-rs3": conversion("rs3"),
    "convert-rsd": conversion("rsd"),
    "view-tree": conversion("tree"),
    "view-svg": conversion("svg"),
    "view-html": conversion("html"),
    "evaluate": Feature("evaluate {input} {input}", lambda doc: rhetora.evaluate(doc, doc), output=""),
    "vectors": Feature(
        "vectors build {input} --lang {language} --min-count 1", count_connectives, reads_text=True
    ),
}


def time_calls(name: str, language: str, folder: str, *samples: str) -> dict[str, list[float]]:
    """The seconds of the call on each document of each sample, without the reading."""
    feature = FEATURES[name]
    times: dict[str, list[float]] = {sample: [] for sample in samples}
    for sample in samples:
        for document in rhetora.read_many(feature.input(Path(folder), sample)):
            document.language = language
            times[sample].append(seconds(feature.call, document))
    return times


if __name__ == "__main__":
    print(json.dumps(time_calls(*sys.argv[1:])))
