"""The Thai parser's speed as a share of PyThaiNLP's own tokenising and tagging, and its growth with length.

    python benchmarks/thai_speed.py DATA [--documents 300]

Times are CPU seconds on one core, with models loaded, on texts that the parser has not just seen.
"""

import argparse
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import rhetora
from rhetora.files import read_text


def seconds(work: Callable[[str], object], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        work(text)
    return time.process_time() - start


def main() -> None:
    from pythainlp import pos_tag, word_tokenize

    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("data", type=Path)
    options.add_argument("--documents", type=int, default=300)
    arguments = options.parse_args()
    count = arguments.documents
    news = [
        each.text
        for each in islice(rhetora.read_many(arguments.data / "raw_th" / "thaigov", "json"), 4 * count)
    ]
    samples = {
        "news articles": news[:count],
        "the family law": [read_text(arguments.data / "thai_law" / "book5_family.txt")],
        "single paragraphs": [
            line for text in news[count : 2 * count] for line in text.splitlines() if len(line) > 60
        ],
        "one long paragraph": [" ".join(" ".join(news[2 * count : 2 * count + count // 10]).split())],
        "ten times as long": [" ".join(" ".join(news[3 * count :]).split())],
    }
    parser = rhetora.Parser(lang="th")

    def tag(text: str) -> object:
        return pos_tag(word_tokenize(text), corpus="orchid")

    for work in parser.parse, tag:
        seconds(work, news[3 * count - 20 : 3 * count])
    for name, texts in samples.items():
        size, ours, theirs = sum(map(len, texts)), seconds(parser.parse, texts), seconds(tag, texts)
        rate = f"{size / ours:9,.0f} a second, {theirs / ours:4.0%} of PyThaiNLP's speed"
        print(f"{name:20} {size:9,} characters {rate}")


if __name__ == "__main__":
    main()
