import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_records():
    def write(path, count, *, word="word"):
        records = [{"id": f"d{n}", "text": f"{word} {n} " * 300} for n in range(count)]
        Path(path).write_text("".join(json.dumps(record) + "\n" for record in records))
        return records

    return write


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.02)
        return value

    return wait


@pytest.fixture
def start():
    """Starts Python in a process group of its own, and ends whatever is left of it afterwards."""
    started = []

    def run(*arguments, **options):
        options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True, **options}
        started.append(psutil.Popen([sys.executable, *map(str, arguments)], **options))
        return started[-1]

    yield run
    for process in started:
        with suppress(ProcessLookupError):
            if process.poll() is None:
                os.killpg(process.pid, 9)
        with process:
            process.wait()


@pytest.fixture
def start_job(start):
    return lambda *arguments, **options: start(
        Path(__file__).with_name("gated_job.py"), *arguments, **options
    )
