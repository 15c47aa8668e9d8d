"""The headline figures, in one run: scores on GUM's test split, speeds, and the ratio to a peer's speed.

    pip install . psutil dipo==0.2.1
    python benchmarks/headline.py GUM [--only default accurate start convert] [--scale 1]

GUM is a checkout of the corpus, at the commit that docs/sources.md names. The peer is dipo's parser, which
peer_speed.py times. `accurate` and the peer download their encoders on first use.

In place of GUM, a folder that holds gum, raw_en/wikipedia, raw_th/thaigov and raw_more/ru gives the other
measures too. Times of commands include start-up, reading and writing; memory is the peak sum over all
processes.
"""

import argparse
import json
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cached_property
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
from rhetora.formats.gum import is_gum, read_gum
from rhetora.neural.network import Array, OnnxNetwork
from rhetora.neural.pipeline import NeuralPipeline
from rhetora.neural.windows import Windows
from rhetora.store.catalogue import find_model

Rows = Iterator[tuple[str, str]]

ON_GUM = ("default", "accurate", "start", "convert")
MEASURES = (*ON_GUM, "corpus", "jobs", "long", "encoder", "russian", "thai", "vectors")
SCORES = ("segmentation", "full", "full_fine", "connective_sense", "explicit", "implicit")
PEER_DOCUMENTS = {"base": 12, "400m": 4}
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


def processor() -> str:
    """Its name and, on Linux, which it has of the instructions that decide the speed."""
    path = Path("/proc/cpuinfo")
    about = path.read_text(encoding="utf-8") if path.exists() else ""
    name = re.search(r"model name\s*: (.+)", about)
    flags = [flag for flag in ("avx2", "avx_vnni", "avx512_vnni") if flag in about.split()]
    return ", ".join([name[1] if name else platform.processor() or platform.machine(), *flags])


def copy_gum(gum: Path, copy: Path) -> Path:
    """The layers that are read, without Reddit, whose text a checkout withholds, and without GENTLE."""
    left_out = shutil.ignore_patterns("GUM_reddit_*", "GENTLE_*")
    discourse = gum / "rst" if (gum / "rst").is_dir() else gum
    for layer in gum / "dep", discourse / "lisp_binary", discourse / "rstweb", discourse / "gdtb":
        shutil.copytree(layer, copy / layer.name, ignore=left_out)
    shutil.copy(gum / "splits.md", copy)
    return copy


class Headline:
    """Each name in MEASURES is a method that yields rows of the table."""

    def __init__(self, options: argparse.Namespace, gum: Path, folder: Path) -> None:
        self.options = options
        self.gum = copy_gum(gum, folder / "gum")
        self.trees = self.gum / "rstweb"
        self.documents = read_gum(self.gum)
        self.paths = (folder / str(number) for number in count())
        self.peer_rates: dict[str, float] = {}
        self.parse(Sample.of(["It rained."]))  # compiles the modules

    @cached_property
    def english(self) -> Source:
        return Source(self.options.data, "en")

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.options.scale))

    def parse(self, sample: Sample, *options: object) -> Run:
        """A record that is refused, such as a sentence in another language, does not spoil the timing."""
        source, output = (next(self.paths).with_suffix(".jsonl") for _ in range(2))
        return run_rhetora("parse", sample.write(source), *options, "-o", output, result=output)

    def against_peer(self, size: str, rate: float) -> Rows:
        """The peer is timed once for each size of encoder."""
        if subprocess.run([self.options.peer_python, "-c", "import dipo"], capture_output=True).returncode:
            yield f"Rhetora against dipo {size}", "not measured: `pip install dipo==0.2.1`"
            return
        if size not in self.peer_rates:
            files, wanted = sorted(self.trees.glob("*.rs4")), PEER_DOCUMENTS[size]
            spread = files[:: len(files) // wanted][: self.scaled(wanted)]
            output = run(self.options.peer_python, self.options.peer, size, *spread).output
            threads, theirs = re.findall(r"(\d+) threads: ([\d.]+) words/s", output)[-1]
            self.peer_rates[size] = float(theirs)
            yield (
                f"dipo, untrained {size} encoder, {len(spread)} GUM documents, {threads} threads",
                f"{float(theirs):,.0f} words/s",
            )
        yield f"Rhetora against dipo {size}", f"{rate / self.peer_rates[size]:.1f} times"

    def on_gum(self, model: str, peer: str) -> Rows:
        """Scoring comes first, so that a model that is exported on first use is ready when it is timed."""
        scored = run_rhetora("evaluate", self.gum, "--split", "test", "--model", model, "--to", "json")
        report = json.loads(scored.output)
        scores = ", ".join(f"{name} {report['scores'][name]:.1f}" for name in SCORES)
        yield f"`{model}`, from raw text, on GUM's {report['documents']} test documents", scores
        sample = Sample.of(each.text for each in self.documents[: self.scaled(len(self.documents))])
        timed = self.parse(sample, "--model", model)
        yield f"`parse --model {model}`, {sample.words:,} words of GUM, all cores", speed(sample.words, timed)
        yield from self.against_peer(peer, sample.words / timed.seconds)

    def default(self) -> Rows:
        return self.on_gum("default", "base")

    def accurate(self) -> Rows:
        return self.on_gum("accurate", "400m")

    def corpus(self) -> Rows:
        sample = self.english.corpus(self.scaled(1_000_000))
        timed = self.parse(sample)
        yield f"`parse`, {sample.words:,} words of Wikipedia, all cores", speed(sample.words, timed)
        yield from self.against_peer("base", sample.words / timed.seconds)

    def jobs(self) -> Rows:
        articles = self.english.corpus(self.scaled(400_000))
        one, two = (self.parse(articles, "--jobs", jobs) for jobs in (1, 2))
        yield f"`parse --jobs 1`, {articles.words:,} words", speed(articles.words, one)
        yield "Two jobs against one", f"{one.seconds / two.seconds:.2f} times"
        sentences = self.parse(Sample.of(split_sentences(articles.texts)), "--jobs", 2)
        yield "One-sentence records against articles", f"{two.seconds / sentences.seconds:.2f} times"

    def start(self) -> Rows:
        every = (sentence.text for document in self.documents for sentence in document.sentences)
        sentences = [sentence for sentence in every if 15 <= len(sentence.split()) <= 30][:200]
        path = next(self.paths).with_suffix(".txt")
        path.write_text(" ".join(sentences[:5]), encoding="utf-8")
        cold = fastest(5, lambda: run_rhetora("parse", path))
        yield "A paragraph from a cold start, best of 5", f"{cold.seconds:.2f} s, {cold.megabytes:.0f} MB"
        times = [seconds(rhetora.parse, sentence) for sentence in sentences]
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
        yield from self.against_peer("base", sample.words / timed.seconds)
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
    add = arguments.add_argument
    add("data", type=Path, metavar="GUM")
    add("--only", nargs="+", choices=MEASURES, metavar="MEASURE", help=", ".join(MEASURES))
    add("--scale", type=float, default=1, help="multiplies the sizes of the timed inputs")
    add("--peer", type=Path, default=Path(__file__).with_name("peer_speed.py"), help="what times the peer")
    add("--peer-python", default=sys.executable, metavar="PYTHON", help="an interpreter that has dipo")
    add("--rst2dep", type=Path, metavar="FOLDER", help="from `pip install --no-deps --target FOLDER rst2dep`")
    options = arguments.parse_args()
    gum, possible = (options.data, ON_GUM) if is_gum(options.data) else (options.data / "gum", MEASURES)
    if not is_gum(gum):
        sys.exit(f"{options.data}: neither a checkout of GUM nor a folder that holds one as gum")
    measures = options.only or possible
    if others := [name for name in measures if name not in possible]:
        sys.exit(f"{options.data}: GUM alone is not enough for {', '.join(others)}; see --help")
    print(processor())
    print_machine()
    with TemporaryDirectory() as folder:
        headline = Headline(options, gum, Path(folder))
        print_table(["measure", "result"], (row for name in measures for row in getattr(headline, name)()))


if __name__ == "__main__":
    main()
