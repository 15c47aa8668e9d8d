"""Real processes, really killed."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


@pytest.fixture
def records(write_records):
    return write_records("c.jsonl", 200)


@pytest.fixture
def held_worker(wait_for):
    Path("gate").touch()
    return lambda: wait_for(Path("waiting").exists) and psutil.Process(int(Path("waiting").read_text()))


def written(path="out.jsonl"):
    return [
        {key: json.loads(line)[key] for key in ("id", "text")} for line in Path(path).read_text().splitlines()
    ]


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("how", ["ctrl-c", "kill -9"])
def test_a_stopped_run_leaves_no_worker_and_resumes(records, start_job, held_worker, wait_for, how):
    job = start_job("c.jsonl", "out.jsonl", "--jobs", 2)
    held_worker()
    wait_for(Path(".out.jsonl.rhetora-partial/output").read_bytes)
    family = job.children(recursive=True)
    os.killpg(job.pid, signal.SIGINT) if how == "ctrl-c" else job.kill()
    assert "Traceback" not in job.communicate()[1]
    wait_for(lambda: all(map(ended, family)))
    assert not Path("out.jsonl").exists()
    Path("gate").unlink()
    assert start_job("c.jsonl", "out.jsonl", "--resume").wait() == 0
    assert written() == records


def test_a_killed_worker_costs_no_document(records, start_job, held_worker):
    job = start_job("c.jsonl", "out.jsonl", "--jobs", 2)
    held_worker().kill()
    Path("gate").unlink()
    assert job.communicate()[1] == ""
    assert written() == records


def test_a_full_disk_is_one_line_and_resumes(records, start_job):
    import resource

    Path("out.jsonl").write_text("earlier")
    limit = (resource.RLIMIT_FSIZE, (200_000, 200_000))
    job = start_job("c.jsonl", "out.jsonl", "--force", preexec_fn=lambda: resource.setrlimit(*limit))
    (message,) = job.communicate()[1].splitlines()
    assert message.startswith("out.jsonl: File too large") and "--resume" in message
    assert Path("out.jsonl").read_text() == "earlier"
    assert start_job("c.jsonl", "out.jsonl", "--force", "--resume").wait() == 0
    assert written() == records


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_output(
    records, start, start_job, held_worker, wait_for
):
    distributed = pytest.importorskip("distributed")
    Path("cluster").mkdir()
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    quiet = {"stderr": subprocess.DEVNULL, "cwd": "cluster"}
    start("-m", "dask", "scheduler", "--port", 0, "--scheduler-file", "address.json", *loopback, **quiet)
    file = Path("cluster/address.json")
    wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    options = ("--no-nanny", "--nthreads", 2, "--local-directory", ".", *loopback)
    workers = [start("-m", "dask", "worker", address, *options, **quiet) for _ in range(2)]
    with distributed.Client(address) as client:
        client.wait_for_workers(2, timeout=60)

    Path("in").mkdir()
    Path("c.jsonl").rename("in/a.jsonl")
    Path("in/b.txt").write_text("A file that a worker reads.")
    Path("in/c.txt").write_bytes(bytes(range(256)))
    job = start_job("in", "out.jsonl", "--scheduler", address)
    victim = held_worker()
    wait_for(lambda: len(Path("loads").read_text().split()) > 1)
    victim.kill()
    Path("gate").unlink()
    errors = job.communicate()[1]
    assert "in/c.txt: not text" in errors
    assert sorted(map(int, Path("loads").read_text().split())) == sorted(worker.pid for worker in workers)
    assert start_job("in", "local.jsonl").communicate()[1] in errors
    assert Path("out.jsonl").read_bytes() == Path("local.jsonl").read_bytes()
    assert len(Path("out.jsonl").read_text().splitlines()) == len(records) + 2
