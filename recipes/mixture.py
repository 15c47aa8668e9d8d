"""Mix sets of documents for a stage of training.

    python -m recipes.mixture FOLDER OUTPUT.jsonl NAME=TIMES...

A set is FOLDER/NAME.jsonl, and NAME may be a pattern. Each of its documents is written TIMES times, on
average, by a draw that the output's name seeds. Where two names match a set, the later counts.
"""

import sys
from pathlib import Path

import numpy as np


def main(folder: Path, output: Path, weights: list[str]) -> None:
    random, times = np.random.default_rng(list(output.stem.encode())), {}
    for name, _, weight in (each.partition("=") for each in weights):
        files = sorted(folder.glob(f"{name}.jsonl"))
        if not files:
            sys.exit(f"{folder}: no set is called {name}")
        times |= dict.fromkeys(files, float(weight))
    with output.open("wb") as mixed:
        for file, weight in times.items():
            with file.open("rb") as lines:
                for line in lines:
                    mixed.write(line * int(weight + random.random()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
