import threading
from contextlib import ExitStack

import pytest

from rhetora import Parser

pytest.importorskip("fastapi")

TEXT = "The road 😀 was flooded, so we turned back. Nobody complained 🎉, because the inn was warm."


@pytest.fixture(scope="session")
def text():
    return TEXT


@pytest.fixture(scope="session")
def parser():
    return Parser()


@pytest.fixture
def folder(tmp_path):
    (root := tmp_path / "documents").mkdir()
    (root / "road.txt").write_text(TEXT, encoding="utf-8")
    (root / "rows.csv").write_text('id,text\na,"It rained, so we left."\nb,We ate because it was late.\n')
    return root


@pytest.fixture
def serve(parser):
    """Starts a real server on a free port of loopback, and gives a client for it."""
    import httpx
    import uvicorn

    from rhetora.service.app import create_app, listen

    def start(folder=None, **options):
        app = create_app(folder, **{"parser": parser, **options})
        listener = stack.enter_context(listen("127.0.0.1", 0))
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="critical", ws="none", timeout_graceful_shutdown=1)
        )
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        return stack.enter_context(httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False))

    with ExitStack() as stack:
        yield start
