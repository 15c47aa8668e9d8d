import io
from typing import NamedTuple

import pytest

from rhetora.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `rhetora ARGUMENTS` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        (tmp_path / ".stdin").write_bytes(stdin)
        with io.TextIOWrapper((tmp_path / ".stdin").open("rb")) as stream, pytest.raises(SystemExit) as exit:
            monkeypatch.setattr("sys.stdin", stream)
            main([str(argument) for argument in arguments])
        return Result(exit.value.code, *capsys.readouterr())

    return run
