import http.client
import re
import signal
import subprocess
import sys

import pytest

from rhetora.cli.main import main

pytest.importorskip("fastapi")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_it_listens_on_loopback_and_stops_quietly(tmp_path):
    (tmp_path / "note.txt").write_text("Hello.")
    command = [sys.executable, "-m", "rhetora", "serve", tmp_path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", "/")
            assert b"note.txt" in connection.getresponse().read()
            connection.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130 and server.stderr.read() == ""
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([__file__], "not a folder"), (["--max-mb", "0"], "over 0 MB"), (["--model", "missing"], "missing")],
)
def test_a_bad_option_stops_it_before_it_listens(arguments, message, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["serve", *arguments])
    assert message in capsys.readouterr().err
