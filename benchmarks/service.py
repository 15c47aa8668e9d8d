"""The server's throughput beside the library's, and a short request's wait beside a long one.

    python benchmarks/service.py DATA [--scale 1]

DATA holds raw_en/wikipedia. The script starts its own server on 127.0.0.1. Both sides parse the same texts
and make the same JSON, on one thread. Processor time is the server's own, without its clients'; elapsed time
means something only on an idle machine with a core to spare for them.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import psutil
from measuring import Source, print_machine, print_table, seconds

import rhetora
from rhetora.formats import dumps

CLIENTS, ROUNDS, MOST_SHORT_REQUESTS = 20, 3, 200


@contextmanager
def server() -> Iterator[tuple[psutil.Process, int]]:
    command = [sys.executable, "-m", "rhetora", "serve", "--host", "127.0.0.1", "--port", "0", "--jobs", "1"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, int(re.findall(r":(\d+)/", process.stdout.readline())[0])
        finally:
            process.terminate()


def request(port: int, texts: list[str]) -> None:
    """One client, which sends its texts one after another."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
        for text in texts:
            connection.request(
                "POST", "/api/parse", json.dumps({"text": text}), {"Content-Type": "application/json"}
            )
            answer = connection.getresponse()
            content = answer.read()
            if answer.status != 200:
                sys.exit(content.decode())


def from_clients(port: int, texts: list[str]) -> None:
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(request, [port] * CLIENTS, (texts[client::CLIENTS] for client in range(CLIENTS))))


def in_library(texts: list[str]) -> None:
    for text in texts:
        dumps(rhetora.parse(text), "json")


def throughput(process: psutil.Process, port: int, name: str, texts: list[str]) -> list[object]:
    """The sides take turns, so that a change in the machine's load falls on both."""
    in_library(texts), request(port, texts)  # so that both sides' caches are alike
    library_cpu = library_wall = server_cpu = server_wall = 0.0
    for _ in range(ROUNDS):
        library_cpu -= time.process_time()
        library_wall += seconds(in_library, texts)
        library_cpu += time.process_time()
        server_cpu -= sum(process.cpu_times()[:2])
        server_wall += seconds(from_clients, port, texts)
        server_cpu += sum(process.cpu_times()[:2])
    each = 1000 * library_cpu / ROUNDS / len(texts)
    return [name, len(texts), each, f"{library_cpu / server_cpu:.0%}", f"{library_wall / server_wall:.0%}"]


def waits(port: int, sentence: str, book: str) -> list[object]:
    alone = [seconds(request, port, [sentence]) for _ in range(20)]
    beside: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(seconds, request, port, [book])
        while not long.done() and len(beside) < MOST_SHORT_REQUESTS:
            beside.append(seconds(request, port, [sentence]))
            time.sleep(0.05)
    return [1000 * median(alone), 1000 * median(beside), 1000 * max(beside), len(beside), long.result()]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("data", type=Path)
    options.add_argument("--scale", type=float, default=1)
    arguments = options.parse_args()
    source, scale = Source(arguments.data, "en"), arguments.scale
    samples = {
        "a sentence": source.sentences(round(400 * scale)).texts,
        "100 words": [source.document(100).texts[0] for _ in range(round(120 * scale))],
        "500 words": [source.document(500).texts[0] for _ in range(round(40 * scale))],
    }
    print_machine()
    with server() as (process, port):
        header = ["request", "texts", "library, processor ms", "server's share: processor time", "elapsed"]
        print_table(header, (throughput(process, port, name, texts) for name, texts in samples.items()))
        book = source.document(round(80_000 * scale)).texts[0]
        header = ["sentence alone, ms", "beside a book: median, ms", "longest, ms", "answered", "book, s"]
        print_table(header, [waits(port, samples["a sentence"][0], book)])


if __name__ == "__main__":
    main()
