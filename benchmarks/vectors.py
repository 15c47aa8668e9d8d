"""Time `rhetora vectors` through the command: `python benchmarks/vectors.py DATA [--quick]`.

`build` runs on all of raw_en, or with `--quick` on one shard, and is compared with `parse` on news.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import rhetora


def measure(*arguments: object) -> tuple[float, float]:
    """The command's seconds, and the peak of its processes' summed memory in MB."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "rhetora", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"rhetora {arguments[0]} failed")
    return time.perf_counter() - started, peak / 1e6


def main(data: Path, quick: bool, scratch: Path) -> None:
    shards = sorted(data.glob("raw_en/*/*.jsonl.gz"))
    seconds, memory = measure("vectors", "build", *shards[-1 if quick else 0 :], "-o", scratch / "v", "-j", 2)
    words = json.loads((scratch / "v/config.json").read_text())["corpus_words"]
    rate = words / seconds
    print(f"build, two jobs: {rate:,.0f} words/s over {words:,} words, {memory:,.0f} MB in all")

    news = data / "raw_en/onestop/onestop-00.jsonl.gz"
    words = sum(len(document.text.split()) for document in rhetora.read_many(news))
    seconds, _ = measure("parse", news, "-o", scratch / "parsed.jsonl", "-j", 2)
    print(
        f"parse, two jobs: {words / seconds:,.0f} words/s; build is {rate * seconds / words:.1f} times that"
    )

    for command in (
        ("show", "because"),
        ("export", "-o", scratch / "vectors.txt"),
        ("train", data / "gum", "-o", scratch / "senses"),
        ("train-miner", data / "gum", "-o", scratch / "miner"),
    ):
        seconds, memory = measure("vectors", *command)
        print(f"{command[0]}: {seconds:.1f} s, {memory:,.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), "--quick" in sys.argv[2:], Path(folder))
