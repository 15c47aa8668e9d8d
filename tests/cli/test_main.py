import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from rhetora import __version__
from rhetora.cli.main import COMMANDS, load_command

RHETORA = [sys.executable, "-m", "rhetora"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_help_lists_every_command(command):
    assert all(f"\n  {name} " in command("--help").out for name in COMMANDS)
    assert command("--version") == (0, f"rhetora {__version__}\n", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_its_options_are_in_the_manual(command, name):
    status, out, _ = command(name, "--help")
    assert status == 0 and f"rhetora {name}" in out
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    shared, own = (manual.split(f"\n## {title}\n")[1].split("\n## ")[0] for title in ("Shared options", name))
    root = load_command(name)
    options = {
        option
        for each in getattr(root, "commands", {name: root}).values()
        for parameter in each.params
        for option in parameter.opts
        if option.startswith("--")
    }
    assert options <= set(re.findall(r"--[a-z-]+", shared + own))


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("prase", 2, "Did you mean parse?"),
        ("parse", 2, "INPUT"),
        ("parse - --nope", 2, "--nope"),
        ("parse - --lang xx", 1, "not 'xx'"),
        ("parse - --jobs 0", 1, "at least 1"),
        ("parse - --to png", 1, "unknown format 'png'"),
        ("parse - --from svg", 1, "cannot be read"),
        ("parse - -o out.png", 1, "give --to"),
        ("parse - --to pdtb", 1, "write it with -o"),
        ("parse - --resume", 1, "-o"),
        ("parse - --model nowhere", 1, "nowhere: no such model"),
        ("parse - -o .stdin --to json", 1, "already exists"),
        ("parse - -o .stdin/out.json", 1, "cannot be written"),
    ],
)
def test_a_mistake_gets_one_line(command, arguments, status, cause):
    result = command(*arguments.split(), stdin=b"It rained.")
    (line,) = result.err.splitlines()
    assert (result.status, result.out) == (status, "") and cause in line


def test_messages_hold_no_control_characters(command):
    err = command("convert", "a\x1b[2J\nb.txt").err
    assert "\x1b" not in err and err.count("\n") == 1


def test_records_are_answered_as_they_arrive_in_utf_8_whatever_the_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    arguments = [*RHETORA, "convert", "-", "--from", "json", "--to", "json"]
    with subprocess.Popen(arguments, env=environment, **PIPES) as process:
        for text in ("ฝนตก", "café", "third"):
            process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            process.stdin.flush()
            assert text.encode() in process.stdout.readline()
    assert process.returncode == 0


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "c.jsonl").write_text('{"text": "It rained."}\n' * 20_000)
    with subprocess.Popen([*RHETORA, "convert", tmp_path / "c.jsonl", "--to", "json"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_converting_loads_nothing_heavy(cases):
    arguments = [sys.executable, "-X", "importtime", "-m", "rhetora", "convert", cases / "one_segment.rs3"]
    log = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "rhetora.corpus.run" in loaded and not loaded & {"numpy", "onnxruntime", "loky", "distributed"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_declined(cases, no_color, coloured):
    screen, terminal = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([*RHETORA, "convert", cases / "ids_out_of_order.rs3"], stdout=terminal, env=environment)
    shown = os.read(screen, 100_000)
    os.close(screen)
    os.close(terminal)
    assert b"climbed" in shown and (b"\x1b[" in shown) == coloured


def test_a_command_that_loaded_triton_exits_in_silence():
    if not find_spec("triton"):
        pytest.skip("this build of torch has no Triton")
    program = "import triton.language; from rhetora.cli.main import main; main(['--version'])"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
