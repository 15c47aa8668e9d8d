"""Time the corpus runner through the command: `python benchmarks/corpora.py DATA [WORDS]`.

The same Wikipedia text is parsed as whole articles on one and two jobs, and as one record per sentence.
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path


def articles(data: Path, words: int) -> Iterator[str]:
    for shard in sorted((data / "raw_en/wikipedia").glob("*.jsonl.gz")):
        with gzip.open(shard) as lines:
            for line in lines:
                yield (text := json.loads(line)["text"])
                if (words := words - len(text.split())) <= 0:
                    return


def write_records(path: Path, texts: Iterable[str]) -> Path:
    path.write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts)))
    return path


def seconds(*arguments: object) -> float:
    """A document that is refused, such as a sentence in another language, does not spoil the timing."""
    started = time.perf_counter()
    run = subprocess.run(
        [sys.executable, "-m", "rhetora", *map(str, arguments)], capture_output=True, text=True
    )
    if not Path(str(arguments[-1])).exists():
        sys.exit(run.stderr)
    return time.perf_counter() - started


def main(data: Path, words: int, scratch: Path) -> None:
    texts = list(articles(data, words))
    words = sum(len(text.split()) for text in texts)
    long = write_records(scratch / "articles.jsonl", texts)
    sentences = (sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+(?=[A-Z])", text))
    short = write_records(scratch / "sentences.jsonl", sentences)
    rates = []
    for source, jobs in (long, 1), (long, 2), (short, 2):
        rates.append(words / seconds("parse", source, "--jobs", jobs, "-o", f"{source}-{jobs}.jsonl"))
        print(f"{source.stem}, --jobs {jobs}: {rates[-1]:,.0f} words/s over {words:,} words")
    print(f"two jobs against one: {rates[1] / rates[0]:.2f}")
    print(f"sentences against articles: {rates[2] / rates[1]:.2f}")
    conversion = seconds("convert", data / "gum/rstweb", "--to", "dis", "-o", f"{scratch}/dis/")
    print(f"GUM from .rs4 to .dis: {conversion:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000, Path(folder))
