"""Install the committed Rhetora as a stranger would, and use it with no network and a read-only home.

    python scripts/check_install.py PYTHON... [--extras NAME...]

Builds an sdist and, from it, a wheel. For each interpreter, the wheel and a git URL go into empty
environments outside the checkout. In the wheel's, `--model accurate` is taken through its first use, which
downloads its encoder, and then each extra is added. Needs the package `build`, git, and Linux's `unshare`.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
ENGLISH, THAI = ROOT / "examples" / "ferry.txt", ROOT / "examples" / "thai.txt"

# New namespaces, with no network and an empty read-only file system, which binds root too, over the home.
SEALED = ["unshare", "--map-root-user", "--net", "--mount"]
SEALED += ["sh", "-c", 'mount -t tmpfs -o ro none "$HOME" && exec "$@"', "sh"]

ACCURATE = ["-m", "rhetora", "parse", str(ENGLISH), "--model", "accurate", "--to", "json"]
SPACY = "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('rhetora'); assert nlp('Hello.')._.rhetora_edus"
CLUSTER = f"""
import subprocess, sys, distributed
with distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp", dashboard_address=None) as local:
    command = ["-m", "rhetora", "parse", {str(ENGLISH)!r}, "--scheduler", local.scheduler_address]
    subprocess.run([sys.executable, *command], check=True)
"""
TRAIN = ["-m", "rhetora", "train", "ferry.rs3", "-o", "model"]

WITHOUT_EXTRA = {
    "cluster": ["-m", "rhetora", "parse", str(ENGLISH), "--scheduler", "tcp://127.0.0.1:8786"],
    "serve": ["-m", "rhetora", "serve"],
    "spacy": ["-c", "import rhetora.integrations.spacy"],
    "train": TRAIN,
}
WITH_EXTRA = {
    "cluster": ["-c", CLUSTER],
    "serve": ["-c", "from rhetora.service.app import create_app; create_app().openapi()"],
    "spacy": ["-c", SPACY],
    "accurate": ACCURATE,
    "train": [*TRAIN, "--start", "accurate", "--epochs", "1", "--no-export"],
}

failures: list[str] = []


def check(passed: object, claim: str, detail: object = "") -> None:
    print(f"  ok      {claim}" if passed else f"  FAILED  {claim}\n{detail}", flush=True)
    if not passed:
        failures.append(claim)


def must(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def megabytes(path: Path) -> str:
    files = (each for each in (path, *path.rglob("*")) if each.is_file() and not each.is_symlink())
    return f"{sum(file.stat().st_size for file in files) / 1e6:,.0f} MB"


@dataclass
class Environment:
    """A virtual environment, a home and a cache, all inside the folder where its commands run."""

    folder: Path

    @classmethod
    def create(cls, python: str, folder: Path) -> Environment:
        (folder / "home").mkdir(parents=True)
        must(python, "-m", "venv", folder / "venv")
        return cls(folder)

    def install(self, *requirements: str) -> None:
        must(self.folder / "venv/bin/pip", "install", *requirements)
        print(f"  installed, the environment takes {megabytes(self.folder / 'venv')}", flush=True)

    def start(
        self, *arguments: object, program: str = "python", sealed: bool = True, cache: bool = False
    ) -> subprocess.Popen[str]:
        inherited = {} if sealed else os.environ
        variables = {name: value for name, value in inherited.items() if not name.startswith("PYTHON")}
        variables |= {"PATH": os.defpath, "LANG": "C.UTF-8", "HOME": str(self.folder / "home")}
        if cache:
            variables |= {"XDG_CACHE_HOME": str(self.folder / "cache"), "HF_HOME": str(self.folder / "hub")}
        return subprocess.Popen(
            [*(SEALED if sealed else []), str(self.folder / "venv/bin" / program), *map(str, arguments)],
            cwd=self.folder,
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )


def finish(process: subprocess.Popen[str]) -> subprocess.CompletedProcess[str]:
    output, errors = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def build(scratch: Path) -> Path:
    must("git", "clone", ROOT, clone := scratch / "clone")
    must(sys.executable, "-m", "build", "--outdir", scratch / "dist", clone)
    (wheel,), (sdist,) = scratch.glob("dist/*.whl"), scratch.glob("dist/*.tar.gz")
    print(f"{wheel.name}: {megabytes(wheel)}; {sdist.name}: {megabytes(sdist)}")
    with ZipFile(wheel) as archive:
        missing = set(must("git", "-C", clone / "src", "ls-files").splitlines()) - set(archive.namelist())
    check(not missing, "every file under src/ is in the wheel", missing)
    return wheel


def check_everyday_use(environment: Environment) -> None:
    for fault, code in {
        "Read-only file system": "import os; os.mkdir(os.path.expanduser('~/folder'))",
        "Network is unreachable": "import socket; s = socket.create_server(('', 0)); "
        "socket.create_connection(('127.0.0.1', s.getsockname()[1]))",
    }.items():
        done = finish(environment.start("-c", code))
        check(fault in done.stderr, f"sealed: {fault.lower()}", done.stderr)
    for claim, arguments, expected in (
        ("parses English", ["parse", ENGLISH, "-o", "ferry.json"], '"nodes"'),
        ("parses Thai", ["parse", THAI, "-o", "thai.json"], '"th"'),
        ("draws a page", ["convert", "thai.json", "-o", "thai.html"], "<script"),
        ("draws a diagram", ["convert", "ferry.json", "-o", "ferry.svg"], "<svg"),
        ("writes .rs3", ["parse", ENGLISH, "-o", "ferry.rs3"], "<segment"),
        ("converts .rs3 to .dis", ["convert", "ferry.rs3", "-o", "ferry.dis"], "Nucleus"),
        ("chunks Thai", ["chunk", "thai.json", "--max-chars", "5", "-o", "chunks.jsonl"], '"start"'),
        ("exports the vectors", ["vectors", "export", "-o", "vectors.txt"], "because"),
    ):
        done = finish(environment.start(*arguments, program="rhetora"))
        output = environment.folder / str(arguments[-1])
        check(done.returncode == 0 and expected in output.read_text("utf-8"), claim, done.stderr)


def check_missing_extras(environment: Environment) -> None:
    for extra, arguments in WITHOUT_EXTRA.items():
        errors = finish(environment.start(*arguments)).stderr
        is_clear = f'pip install ".[{extra}]"' in errors and ("-c" in arguments or "Traceback" not in errors)
        check(is_clear, f"without {extra}, the error gives the command to run", errors)


def check_first_use(environment: Environment) -> None:
    """From empty caches: one use has no network, one is killed while it exports, then two start together."""
    cache = environment.folder / "cache" / "rhetora"
    errors = finish(environment.start(*ACCURATE, cache=True)).stderr
    check("cannot download" in errors and errors.count("\n") == 1, "a failed download is one line", errors)

    victim = environment.start(*ACCURATE, sealed=False, cache=True)
    while victim.poll() is None and not any(cache.glob("*/.*.partial")):
        time.sleep(0.01)
    if victim.poll() is None:
        os.killpg(victim.pid, signal.SIGKILL)  # with the child that exports
    killed = finish(victim)
    check(killed.returncode < 0 and not any(cache.glob("*/model")), "a killed use caches no model", killed)

    first, second = map(finish, [environment.start(*ACCURATE, sealed=False, cache=True) for _ in range(2)])
    succeeded = first.returncode == second.returncode == 0 and json.loads(first.stdout)["nodes"]
    check(succeeded and first.stdout == second.stdout, "two uses at once agree", first.stderr + second.stderr)
    check(not first.stderr + second.stderr, "they print nothing else", first.stderr + second.stderr)
    check(not (left := list(cache.glob("*/.*.partial"))), "nothing half-written is left", left)
    print(f"  Rhetora's cache takes {megabytes(cache)}, the download {megabytes(environment.folder / 'hub')}")

    later = finish(environment.start(*ACCURATE, cache=True))
    check(later.stdout and later.stdout == first.stdout, "a later use needs no network", later.stderr)


def check_extra(environment: Environment, wheel: Path, extra: str) -> None:
    print(f"  adding {extra}")
    environment.install(f"{wheel}[{extra}]")
    done = finish(environment.start(*WITH_EXTRA[extra], sealed=False, cache=True))
    check(done.returncode == 0, f"{extra} works", done.stderr)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("pythons", nargs="+", metavar="PYTHON")
    arguments.add_argument("--extras", nargs="*", choices=WITH_EXTRA, default=list(WITH_EXTRA))
    options = arguments.parse_args()
    with TemporaryDirectory() as folder:
        wheel = build(scratch := Path(folder))
        sources = {"git": f"git+{(scratch / 'clone').as_uri()}", "wheel": str(wheel)}
        for number, python in enumerate(options.pythons):
            for kind, requirement in sources.items():
                print(f"{must(python, '--version').strip()}, from {kind}", flush=True)
                environment = Environment.create(python, scratch / f"{number}-{kind}")
                environment.install(requirement)
                check_everyday_use(environment)
            check_missing_extras(environment)
            check_first_use(environment)
            for extra in options.extras:
                check_extra(environment, wheel, extra)
    sys.exit(f"{len(failures)} checks failed" if failures else 0)


if __name__ == "__main__":
    main()
