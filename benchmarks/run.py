"""Time every feature through the command and the library, in English and Thai.

    python benchmarks/run.py DATA [--only parse chunk view ...] [--lang en th] [--scale 1]

DATA holds raw_en/wikipedia and raw_th/thaigov. Features that follow the parse are given a stored one.
Commands use all cores, and their times include start-up, reading and writing. Calls use one core, in a
fresh process for each feature. Growth is the time for the book or corpus over that for a tenth of it, so
10 is linear. Memory is the peak sum over all processes.
"""

import argparse
import json
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import features
from features import FEATURES, TOKENIZER
from measuring import LANGUAGES, Run, Sample, Source, print_machine, print_table, run, run_rhetora

PAGE, BOOK, CORPUS = 500, 80_000, 160_000  # words
SIZES = ("page", "book", "corpus")
CONNECTIVE = {"en": " because ", "th": "เพราะ"}  # so that one sentence is enough to build vectors from

RATES = [f"{size}, words/s" for size in SIZES]
GROWTH = "growth: book / corpus"


def take_samples(source: Source, language: str, scale: float) -> dict[str, Sample]:
    book, corpus = round(BOOK * scale), round(CORPUS * scale)
    return {
        "sentence": source.sentences(1, CONNECTIVE[language]),
        "sentences": source.sentences(30),
        "page": source.document(PAGE),
        "warm-up": source.corpus(5000),  # what loads only for longer input would flatter the growth
        "tenth-book": source.document(book // 10),
        "book": source.document(book),
        "tenth-corpus": source.corpus(corpus // 10),
        "corpus": source.corpus(corpus),
    }


@dataclass
class Bench:
    language: str
    samples: dict[str, Sample]
    folder: Path

    def prepare(self) -> dict[str, Run]:
        """Write the samples and store their parses. The runs are the timings of `parse`."""
        for name, sample in self.samples.items():
            sample.write(FEATURES["parse"].input(self.folder, name))
        self.command("parse", "sentence")  # compiles the modules
        runs = {}
        for name in self.samples:
            runs[name] = self.command("parse", name)
            (self.folder / "run" / "output").rename(FEATURES["evaluate"].input(self.folder, name))
        return runs

    def command(self, name: str, sample: str) -> Run:
        feature = FEATURES[name]
        shutil.rmtree(scratch := self.folder / "run", ignore_errors=True)
        scratch.mkdir()
        values = {"input": feature.input(self.folder, sample), "language": self.language}
        arguments = [word.format(**values, tokenizer=TOKENIZER) for word in feature.command.split()]
        return run_rhetora(*arguments, *(["-o", f"{scratch}/{feature.output}"] if feature.output else []))

    def command_rows(self, names: list[str]) -> Iterator[list[str]]:
        parses = self.prepare()
        samples = [sample for sample in self.samples if sample not in ("sentences", "warm-up")]
        for name in names:
            runs = parses if name == "parse" else {sample: self.command(name, sample) for sample in samples}
            memory = (runs[sample].megabytes for sample in ("sentence", "book", "tenth-corpus", "corpus"))
            yield [
                name,
                f"{runs['sentence'].seconds:.2f}",
                *self.rates_and_growth({sample: each.seconds for sample, each in runs.items()}),
                " / ".join(f"{megabytes:.0f}" for megabytes in memory),
            ]

    def call_rows(self, names: list[str]) -> Iterator[list[str]]:
        parse: dict[str, float] = {}
        for name in names:
            child = run(sys.executable, features.__file__, name, self.language, self.folder, *self.samples)
            times = json.loads(child.output)
            totals = {sample: sum(each) for sample, each in times.items()}
            parse = totals if name == "parse" else parse
            yield [
                name,
                f"{1000 * totals['sentence']:.0f} / {1000 * median(times['sentences']):.2f}",
                *self.rates_and_growth(totals),
                " / ".join(f"{totals[size] / parse[size]:.1%}" for size in SIZES[1:] if parse),
                f"{child.megabytes:.0f}",
            ]

    def rates_and_growth(self, times: dict[str, float]) -> list[str]:
        rates = {sample: self.samples[sample].words / elapsed for sample, elapsed in times.items()}
        growth = (10 * rates[f"tenth-{size}"] / rates[size] for size in SIZES[1:])
        return [*(f"{rates[size]:,.0f}" for size in SIZES), " / ".join(f"{each:.1f}" for each in growth)]


def report(bench: Bench, names: list[str]) -> None:
    sizes = ", ".join(f"{size} {bench.samples[size].words:,}" for size in SIZES)
    print(f"## {LANGUAGES[bench.language]}\n\nWords: {sizes}.\n")
    memory = "MB: sentence / book / tenth of corpus / corpus"
    print_table(["command", "sentence, s", *RATES, GROWTH, memory], bench.command_rows(names))
    share = "share of parse: book / corpus"
    print_table(["call", "sentence, ms: first / warm", *RATES, GROWTH, share, "MB"], bench.call_rows(names))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("data", type=Path)
    choices = list(dict.fromkeys([*FEATURES, "convert", "view"]))
    arguments.add_argument("--only", nargs="+", choices=choices, default=choices, metavar="FEATURE")
    arguments.add_argument("--lang", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    arguments.add_argument("--scale", type=float, default=1, help="multiplies the book's and corpus's sizes")
    options = arguments.parse_args()
    names = [name for name in FEATURES if {name, name.split("-")[0]} & set(options.only)]
    print_machine()
    for language in options.lang:
        samples = take_samples(Source(options.data, language), language, options.scale)
        with TemporaryDirectory() as folder:
            report(Bench(language, samples, Path(folder)), names)


if __name__ == "__main__":
    main()
