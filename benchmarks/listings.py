"""Time causes, search and figures against the parse that they read, in processor time on one core.

    python benchmarks/listings.py DATA [--words 40000]

DATA holds raw_en/wikipedia. Growth is the time for the text over that for a tenth of it, so 10 is linear.
"""

import argparse
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measuring import Source, print_machine

import rhetora
from rhetora.views import figure

CALLS: dict[str, Callable[[rhetora.Document], object]] = {
    "causes": lambda doc: doc.causes(),
    "search, every node": lambda doc: doc.search(),
    "search with words and within": lambda doc: doc.search(words="the *ing", within="elaboration"),
    "a figure of each concession": lambda doc: [figure.render(match) for match in doc.search("concession")],
}


def processor_seconds(call: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(call, timer=time.process_time, number=1, repeat=repeat))


def main(data: Path, words: int) -> None:
    print_machine()
    source, parser = Source(data, "en"), rhetora.Parser()
    texts = [source.document(size).texts[0] for size in (words // 10, words)]
    docs = [parser.parse(text) for text in texts]
    parsing = processor_seconds(partial(parser.parse, texts[1]), 1)
    for name, call in CALLS.items():
        tenth, whole = (processor_seconds(partial(call, doc), 3) for doc in docs)
        print(f"{name}: {whole / parsing:.1%} of the parse's time, growth {whole / tenth:.1f}")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--words", type=int, default=40_000)
    main(**vars(options.parse_args()))
