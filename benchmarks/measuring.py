"""What the benchmarks share: text that nothing was tuned to, timing, and markdown tables."""

import json
import os
import platform
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import psutil

import rhetora
from rhetora.corpus.pools import usable_cores
from rhetora.uses.words import count_words

LANGUAGES = {"en": "English", "th": "Thai"}

# These would make a timed command compile its modules at every start, or keep a peer to one core.
_HANDICAPS = ("PYTHONDONTWRITEBYTECODE", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_SHARDS = {"en": "raw_en/wikipedia/wikipedia-0[3-9].jsonl.gz", "th": "raw_th/thaigov/*.jsonl.gz"}
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\s*\n\s*")


@dataclass
class Sample:
    texts: list[str]
    words: int

    @classmethod
    def of(cls, texts: Iterable[str]) -> Sample:
        listed = list(texts)
        return cls(listed, sum(map(count_words, listed)))

    def write(self, path: Path) -> Path:
        records = (json.dumps({"id": str(number), "text": text}) for number, text in enumerate(self.texts))
        path.write_text("".join(f"{record}\n" for record in records), encoding="utf-8")
        return path


class Source:
    """Wikipedia articles or Thai government news. No text is given out twice, so no cache has seen it."""

    def __init__(self, data: Path, language: str) -> None:
        if not (shards := sorted(data.glob(_SHARDS[language]))):
            sys.exit(f"{data / _SHARDS[language]}: no such files")
        self.shards = shards
        self._articles = (document.text for shard in shards for document in rhetora.read_many(shard))

    def corpus(self, words: int) -> Sample:
        """Whole articles, until there are that many words."""
        return _take(self._articles, words)

    def document(self, words: int) -> Sample:
        """One text: whole paragraphs, until there are that many words."""
        paragraphs = _take((line for text in self._articles for line in text.splitlines() if line), words)
        return Sample(["\n\n".join(paragraphs.texts)], paragraphs.words)

    def sentences(self, count: int, containing: str = "") -> Sample:
        """Sentences of 15 to 30 words. In Thai, which marks none, lines of that length."""
        candidates = (each for each in split_sentences(self._articles) if containing in each)
        fitting = (each for each in candidates if len(each) < 300 and 15 <= count_words(each) <= 30)
        return Sample.of(next(fitting) for _ in range(count))


def _take(texts: Iterator[str], words: int) -> Sample:
    sample = Sample([], 0)
    while sample.words < words:
        sample.texts.append(text := next(texts))
        sample.words += count_words(text)
    return sample


def split_sentences(texts: Iterable[str]) -> Iterator[str]:
    return (sentence for text in texts for sentence in _SENTENCE_GAP.split(text) if sentence.strip())


@dataclass
class Run:
    seconds: float
    megabytes: float
    """The peak of the resident memory of the process and all its descendants, summed."""
    output: str


def run(*command: object, result: Path | None = None) -> Run:
    """Time a whole process, start-up included. It must succeed, or at least write `result`."""
    environment = {name: value for name, value in os.environ.items() if name not in _HANDICAPS}
    peak, finished = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.02 if time.perf_counter() - started < 1 else 0.1):
            with suppress(psutil.NoSuchProcess):
                family = process, *process.children(recursive=True)
                peak = max(peak, sum(member.memory_info().rss for member in family))

    arguments = list(map(str, command))
    started = time.perf_counter()
    process = psutil.Popen(arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    threading.Thread(target=watch, daemon=True).start()
    output, errors = process.communicate()
    elapsed = time.perf_counter() - started
    finished.set()
    if process.returncode and not (result and result.exists()):
        sys.exit(f"{' '.join(arguments)} failed:\n{errors.decode()}")
    return Run(elapsed, peak / 1e6, output.decode())


def run_rhetora(*arguments: object, result: Path | None = None) -> Run:
    return run(sys.executable, "-m", "rhetora", *arguments, result=result)


def fastest(times: int, attempt: Callable[[], Run]) -> Run:
    return min((attempt() for _ in range(times)), key=lambda each: each.seconds)


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is ready."""
    for cells in chain((header, ["---"] * len(header)), rows):
        line = " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
        print("|", line, "|", flush=True)
    print()


def print_machine() -> None:
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"Rhetora {rhetora.__version__} on {usable_cores()} cores, {system}\n", flush=True)
