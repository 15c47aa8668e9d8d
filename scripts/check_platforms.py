"""Check that pip finds a wheel for every dependency, on each platform that Rhetora supports.

    python scripts/check_platforms.py [--platforms NAME...] [--python VERSION] [--extra NAME]

Nothing is installed. pip judges a requirement's markers by the machine that it runs on, so a dependency
that only another platform has, such as colorama on Windows, is not checked.
"""

import argparse
import json
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def manylinux(processor: str) -> list[str]:
    """The tags of glibc 2.28, as in Debian 10. pip adds the older tags by itself only for macOS."""
    return [f"manylinux2014_{processor}", *(f"manylinux_2_{minor}_{processor}" for minor in range(17, 29))]


PLATFORMS = {
    "windows": ["win_amd64"],
    "macos-14-arm": ["macosx_14_0_arm64"],
    "linux-arm": manylinux("aarch64"),
    "linux-x86": manylinux("x86_64"),
}


def resolve(requirements: list[str], platform: str, python: str) -> tuple[bool, str]:
    """Whether pip can meet the requirements, with the onnxruntime that it chose or else its error."""
    with TemporaryDirectory() as target:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report", "-"]
        command += ["--only-binary", ":all:", "--python-version", python, "--target", target]
        command += [f"--platform={tag}" for tag in PLATFORMS[platform]]
        done = subprocess.run([*command, *requirements], capture_output=True, encoding="utf-8")
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if line.startswith("ERROR")]
        return False, errors[-1] if errors else done.stderr
    chosen = [each["metadata"] for each in json.loads(done.stdout)["install"]]
    return True, next(f"onnxruntime {each['version']}" for each in chosen if each["name"] == "onnxruntime")


def main() -> None:
    extras = PROJECT["project"]["optional-dependencies"]
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("--platforms", nargs="+", choices=PLATFORMS, default=list(PLATFORMS))
    arguments.add_argument("--python", default=(ROOT / ".python-version").read_text("utf-8").strip())
    arguments.add_argument("--extra", choices=[name for name in extras if "rhetora" not in str(extras[name])])
    options = arguments.parse_args()
    requirements = PROJECT["project"]["dependencies"] + extras.get(options.extra, [])
    failures = 0
    for platform in options.platforms:
        resolved, detail = resolve(requirements, platform, options.python)
        failures += not resolved
        print(f"{'ok' if resolved else 'FAILED':7}{platform:16}{detail}", flush=True)
    sys.exit(f"{failures} failed" if failures else 0)


if __name__ == "__main__":
    main()
