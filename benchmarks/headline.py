"""The headline speed figures, each with what it is compared with, measured in one run.

    python benchmarks/headline.py DATA [--peer peer_speed.py] [--peer-python PYTHON] [--rst2dep FOLDER]
                                       [--only corpus accurate ...] [--scale 1]

DATA holds raw_en/wikipedia, raw_th/thaigov, raw_more/ru and gum. The peer script times dipo's parser,
without its loading, on GUM files; PYTHON is an interpreter that has dipo. FOLDER comes from
`pip install --no-deps --target FOLDER rst2dep`. A comparison whose peer is not given is left out.
Times of commands include start-up, reading and writing; memory is the peak sum over all processes.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import (
    Run,
    Sample,
    Source,
    fastest,
    print_machine,
    print_table,
    run,
    run_rhetora,
    seconds,
    split_sentences,
)

import rhetora
from rhetora.neural.network import Array, OnnxNetwork
from rhetora.neural.pipeline import NeuralPipeline
from rhetora.neural.windows import Windows
from rhetora.store.catalogue import find_model

Rows = Iterator[tuple[str, str]]

MEASURES = ("corpus", "accurate", "jobs", "start", "long", "encoder", "russian", "thai", "vectors", "convert")
RST2DEP = """
import glob, sys
sys.path.insert(0, sys.argv[1] + "/rst2dep")
from classes import read_rst
for path in glob.glob(sys.argv[2] + "/*.rs4"):
    read_rst(path, {})
"""


class TimedNetwork(OnnxNetwork):
    encoding = 0.0

    def encode(self, windows: Windows) -> list[Array]:
        outputs: list[Array] = []
        encode = super().encode
        self.encoding += seconds(lambda: outputs.extend(encode(windows)))
        return outputs


def speed(words: int, timed: Run) -> str:
    return f"{words / timed.seconds:,.0f} words/s, {timed.megabytes:,.0f} MB"


class Headline:
    """Each name in MEASURES is a method that yields rows of the table."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.english = Source(options.data, "en")
        self.trees = options.data / "gum" / "rstweb"
        self.paths = (folder / str(number) for number in count())
        self.parse(self.english.sentences(1))  # compiles the modules

    def scaled(self, words: int) -> int:
        return round(words * self.options.scale)

    def parse(self, sample: Sample, *options: object) -> Run:
        """A record that is refused, such as a sentence in another language, does not spoil the timing."""
        source, output = (next(self.paths).with_suffix(".jsonl") for _ in range(2))
        return run_rhetora("parse", sample.write(source), *options, "-o", output, result=output)

    def against_peer(self, size: str, documents: int, rate: float) -> Rows:
        if self.options.peer:
            files = sorted(self.trees.glob("*.rs4"))
            spread = files[:: len(files) // documents][: max(1, self.scaled(documents))]
            output = run(self.options.peer_python, self.options.peer, size, *spread).output
            theirs = float(re.findall(r"([\d.]+) words/s", output)[-1])
            yield f"dipo, {size} encoder, {len(spread)} GUM documents", f"{theirs:,.0f} words/s"
            yield f"Rhetora against dipo {size}", f"{rate / theirs:.1f} times"

    def corpus(self) -> Rows:
        sample = self.english.corpus(self.scaled(1_000_000))
        timed = self.parse(sample)
        yield f"`parse`, {sample.words:,} words, all cores", speed(sample.words, timed)
        yield from self.against_peer("base", 12, sample.words / timed.seconds)

    def accurate(self) -> Rows:
        self.parse(self.english.sentences(1), "--model", "accurate")  # the first use exports the model
        sample = self.english.corpus(self.scaled(80_000))
        timed = self.parse(sample, "--model", "accurate")
        yield f"`parse --model accurate`, {sample.words:,} words, all cores", speed(sample.words, timed)
        yield from self.against_peer("400m", 4, sample.words / timed.seconds)

    def jobs(self) -> Rows:
        articles = self.english.corpus(self.scaled(400_000))
        one, two = (self.parse(articles, "--jobs", jobs) for jobs in (1, 2))
        yield f"`parse --jobs 1`, {articles.words:,} words", speed(articles.words, one)
        yield "Two jobs against one", f"{one.seconds / two.seconds:.2f} times"
        sentences = self.parse(Sample.of(split_sentences(articles.texts)), "--jobs", 2)
        yield "One-sentence records against articles", f"{two.seconds / sentences.seconds:.2f} times"

    def start(self) -> Rows:
        path = next(self.paths).with_suffix(".txt")
        path.write_text(" ".join(self.english.sentences(5).texts), encoding="utf-8")
        cold = fastest(5, lambda: run_rhetora("parse", path))
        yield "A paragraph from a cold start, best of 5", f"{cold.seconds:.2f} s, {cold.megabytes:.0f} MB"
        times = [seconds(rhetora.parse, sentence) for sentence in self.english.sentences(200).texts]
        yield "A warm call on one sentence, median of 200", f"{1000 * median(times):.1f} ms"

    def long(self) -> Rows:
        samples = [self.english.document(self.scaled(words)) for words in (20_000, 200_000)]
        runs = [self.parse(sample) for sample in samples]
        for sample, timed in zip(samples, runs, strict=True):
            yield (
                f"A document of {sample.words:,} words",
                f"{timed.seconds:.1f} s, {timed.megabytes:.0f} MB",
            )
        yield "The longer against the shorter", f"{runs[1].seconds / runs[0].seconds:.1f} times the time"

    def encoder(self) -> Rows:
        network = TimedNetwork(find_model(None))
        parser = rhetora.Parser(NeuralPipeline(network))
        parser.parse(self.english.document(500).texts[0])
        network.encoding = 0.0
        total = sum(seconds(parser.parse, text) for text in self.english.corpus(self.scaled(60_000)).texts)
        yield "The encoder's share of `Parser.parse` on articles", f"{network.encoding / total:.0%}"

    def russian(self) -> Rows:
        texts = [each.text for each in rhetora.read_many(self.options.data / "raw_more/ru/wikinews.jsonl.gz")]
        sample = Sample.of(texts[: self.scaled(600)])
        timed = self.parse(sample)
        yield f"`parse`, {sample.words:,} words of Russian news, all cores", speed(sample.words, timed)
        yield from self.against_peer("base", 12, sample.words / timed.seconds)
        path = next(self.paths).with_suffix(".txt")
        path.write_text(texts[0][:600], encoding="utf-8")
        cold = fastest(5, lambda: run_rhetora("parse", path))
        yield (
            "A Russian paragraph from a cold start, best of 5",
            f"{cold.seconds:.2f} s, {cold.megabytes:.0f} MB",
        )

    def thai(self) -> Rows:
        from pythainlp import pos_tag, word_tokenize

        def tag(text: str) -> object:
            return pos_tag(word_tokenize(text), corpus="orchid")

        source = Source(self.options.data, "th")
        warm_up, sample = source.document(2000), source.corpus(self.scaled(60_000))
        works = rhetora.parse, rhetora.Parser("th").parse, tag
        for work in works:
            work(warm_up.texts[0])
        default, ours, theirs = (sum(seconds(work, text) for text in sample.texts) for work in works)
        yield f"Thai `parse` call, {sample.words:,} words, one core", f"{sample.words / default:,.0f} words/s"
        yield "The same with `--model th`", f"{sample.words / ours:,.0f} words/s"
        yield "That against PyThaiNLP's own tokenising and tagging", f"{theirs / ours:.0%} of its speed"

    def vectors(self) -> Rows:

        timed = run_rhetora("vectors", "build", self.english.shards[-1], "-o", output := next(self.paths))
        words = json.loads((output / "config.json").read_bytes())["corpus_words"]
        yield f"`vectors build`, {words:,} words, all cores", speed(words, timed)

    def convert(self) -> Rows:
        ours = fastest(
            3, lambda: run_rhetora("convert", self.trees, "--to", "dis", "-o", f"{next(self.paths)}/")
        )
        yield "`convert`, GUM from .rs4 to .dis, best of 3", f"{ours.seconds:.2f} s"
        if self.options.rst2dep:
            theirs = fastest(3, lambda: run(sys.executable, "-c", RST2DEP, self.options.rst2dep, self.trees))
            yield "Against rst2dep only reading them", f"{ours.seconds / theirs.seconds:.2f} times the time"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--peer", type=Path)
    arguments.add_argument("--peer-python", default=sys.executable, metavar="PYTHON")
    arguments.add_argument("--rst2dep", type=Path, metavar="FOLDER")
    arguments.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    arguments.add_argument("--scale", type=float, default=1, help="multiplies the sizes of the inputs")
    options = arguments.parse_args()
    print_machine()
    with TemporaryDirectory() as folder:
        headline = Headline(options, Path(folder))
        print_table(
            ["measure", "result"], (row for name in options.only for row in getattr(headline, name)())
        )


if __name__ == "__main__":
    main()
