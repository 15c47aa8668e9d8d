"""The web application, and running it."""

import os
import signal
import socket
import sys
import threading
from typing import Any

import msgspec
import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response

from rhetora import __version__
from rhetora.core.errors import InputError, RhetoraError
from rhetora.core.files import StrPath
from rhetora.core.schema import CorrectionsRecord, DocumentRecord
from rhetora.corpus.pools import usable_cores
from rhetora.formats.source import ReadOptions
from rhetora.parser import Parser
from rhetora.service import screens
from rhetora.service.answers import ConflictError, explained, refusal
from rhetora.service.api import api_routes
from rhetora.service.editing import editing_routes
from rhetora.service.folder import Folder
from rhetora.service.guard import Access, Guard
from rhetora.service.lanes import Lanes

__all__ = ["Access", "create_app", "listen", "run"]

DEFAULT_PORT = 8750
MOST_CONNECTIONS = 500

_ABOUT = (
    "Each operation answers with `result`, which is the `to_dict()` of the library's result, and `warnings`. "
    "A refusal has an error status and a `message`. "
    'Offsets count code points; for JavaScript\'s `slice`, send `"offsets": "utf-16"`.'
)


def create_app(
    folder: StrPath | None = None,
    *,
    parser: Parser | None = None,
    access: Access | None = None,
    reading: ReadOptions | None = None,
    jobs: int | None = None,
) -> FastAPI:
    """The ASGI application: the editor's pages, with `folder`'s documents if given, and the JSON API.

    `reading` is for the files that the pages open. `jobs` documents of each size are parsed at once; by
    default one for each core.
    Raises `InputError` if `folder` is not one.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    parser, access, lanes = parser or Parser(), access or Access(), Lanes(jobs or usable_cores())
    app = FastAPI(
        title="Rhetora",
        version=__version__,
        description=_ABOUT,
        docs_url=None,  # FastAPI's own pages load their scripts from other sites
        redoc_url=None,
        telemetry={"auto_configure": False},
    )
    app.include_router(api_routes(parser, lanes))
    served = None if folder is None else Folder(folder)
    app.include_router(editing_routes(parser, served, lanes, reading or ReadOptions(), access.max_megabytes))
    app.add_api_route("/docs", lambda: screens.api_reference(app.openapi()), include_in_schema=False)
    _add_record_schemas(app)
    for kind in RhetoraError, HTTPException, RequestValidationError, Exception:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, access=access)
    if access.origins:
        app.add_middleware(CORSMiddleware, allow_origins=list(access.origins), allow_methods=["POST"])
    return app


def _add_record_schemas(app: FastAPI) -> None:
    describe = app.openapi

    def with_records() -> dict[str, Any]:
        description = describe()
        _, records = msgspec.json.schema_components(
            [DocumentRecord, CorrectionsRecord], ref_template="#/components/schemas/{name}"
        )
        description["components"]["schemas"] |= records
        return description

    app.openapi = with_records  # type: ignore[method-assign]


async def _refuse(request: Request, error: Exception) -> Response:
    """A page for someone who followed a link, and JSON for a program."""
    status, message = explained(error)
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return screens.failure(status, message)
    return refusal(status, message, error.version if isinstance(error, ConflictError) else None)


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. Without a `port` it has the usual one or, if that is taken, any that is free.

    Raises `InputError` if the address cannot be had.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return listen(host, 0)
        reason = str(error.strerror).partition(" (")[0]
        address = f"{host}, port {port}" if port else host
        raise InputError(f"cannot listen on {address}: {reason}") from error
    # Connections inherit this, and asyncio does not set it here. Without it an answer can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM. This tunes the whole process, so it is for the command."""
    # A short parse waits for the interpreter after each of its model calls, while a long one holds it.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        ws="none",
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=3,
    )
    try:
        uvicorn.Server(config).run([listener])
    except (KeyboardInterrupt, SystemExit) as stop:
        # A parse cannot be interrupted, and a thread inside the model aborts an interpreter that winds up.
        if threading.active_count() > 1:
            os._exit(int(stop.code or 0) if isinstance(stop, SystemExit) else 128 + signal.SIGINT)
        raise
