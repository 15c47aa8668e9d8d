"""A job for tests to interrupt: `gated_job.py INPUT OUTPUT [--resume] [--jobs N] [--scheduler ADDRESS]`.

While a file called `gate` exists, document d40 waits, and names its process in the file `waiting`.
Each process that loads the task adds a line to `loads`.
"""

import argparse
import os
import sys
import time
from pathlib import Path

from rhetora.core.errors import RhetoraError
from rhetora.corpus import run
from rhetora.corpus.runner import Job
from rhetora.corpus.sinks import Form
from rhetora.formats.json_writer import dumps


class Task:
    def __init__(self):
        self.folder = Path.cwd()
        self.loaded = False

    def __call__(self, document):
        if not self.loaded:
            with (self.folder / "loads").open("a") as loads:
                loads.write(f"{os.getpid()}\n")
            self.loaded = True
        if document.id == "d40" and (self.folder / "gate").exists():
            (self.folder / "pid").write_text(str(os.getpid()))
            (self.folder / "pid").replace(self.folder / "waiting")
            while (self.folder / "gate").exists():
                time.sleep(0.01)
        return dumps(document)


if __name__ == "__main__":
    options = argparse.ArgumentParser()
    options.add_argument("inputs", nargs=1)
    options.add_argument("output")
    options.add_argument("--resume", action="store_true")
    options.add_argument("--force", action="store_true")
    options.add_argument("--jobs", type=int, default=1)
    options.add_argument("--scheduler")
    run.CHECKPOINT_SECONDS = 0
    try:
        job = Job(**vars(options.parse_args()))
        tally = job.write(lambda threads: Task(), Form(extension=".json", json_lines=True))
    except RhetoraError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(bool(tally.failed))
