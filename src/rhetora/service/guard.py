"""What every request must pass before anything reads it: its host name, its sender and its size."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from math import inf
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rhetora.core.errors import InputError
from rhetora.service.answers import refusal

_ANSWER_HEADERS = [
    (b"content-security-policy", b"frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


@dataclass(frozen=True, kw_only=True)
class Access:
    """Who may ask. Beyond loopback names and its own pages, only `hosts` and pages from `origins`.

    `any_address` accepts every IP address as a host, which no other site can make its own name.
    Raises `InputError` for an origin that is not a scheme and a host, or a limit that is not positive.
    """

    hosts: Collection[str] = ()
    origins: Collection[str] = ()
    any_address: bool = False
    max_megabytes: float = 50

    def __post_init__(self) -> None:
        if not 0 < self.max_megabytes < inf:
            raise InputError(f"the limit on a request must be over 0 MB, not {self.max_megabytes:g}")
        for origin in self.origins:
            scheme, _, host = origin.partition("://")
            if scheme not in ("http", "https") or not host or set(host) & set("/*"):
                raise InputError(f"an origin is written like http://localhost:5173, not {origin!r}")

    @property
    def max_bytes(self) -> int:
        return int(self.max_megabytes * 1e6)

    def knows(self, host_header: str) -> bool:
        name = _name_in(host_header)
        if is_loopback(name) or (name and name in map(_name_in, self.hosts)):
            return True
        with suppress(ValueError):
            return bool(ip_address(name)) and self.any_address
        return False


def _name_in(host: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname or ""
    return ""


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name == "localhost"


class Guard:
    """Middleware that refuses what `access` does not allow, and keeps answers out of frames and caches."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        limit = f"{access.max_megabytes:g} MB"
        self._too_large = f"the request is over the limit of {limit}, which --max-mb raises"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            """A body in chunks states no length. FastAPI's own limit would answer in plain text."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._access.max_bytes:
                raise HTTPException(413, self._too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_ANSWER_HEADERS]
            await send(message)

        fault = self._fault(Headers(scope=scope))
        return await (refusal(*fault) if fault else self._app)(scope, receive_within_limit, send_with_headers)

    def _fault(self, headers: Headers) -> tuple[int, str] | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._access.knows(host):
            return 421, f"this server does not answer to the name {host!r:.80}; --allow-host adds one"
        # A browser sends no Origin with a plain GET, but says in Sec-Fetch-Site whose page asked.
        is_own = origin in (None, f"http://{host}", f"https://{host}")
        is_own &= headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not (is_own or origin in self._access.origins):
            advice = "type the address into the browser, or name that site with --allow-origin"
            return 403, f"requests from another site's page are refused; {advice}"
        length = headers.get("content-length", "")
        if length.isdecimal() and float(length) > self._access.max_bytes:
            return 413, self._too_large
        return None
