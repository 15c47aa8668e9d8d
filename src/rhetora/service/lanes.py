"""Running work off the event loop, so that a long document never stands in front of a short one."""

from asyncio import CancelledError
from bisect import bisect_left
from collections.abc import Callable

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException

LANE_SIZES = (5_000, 50_000, 500_000)  # the most characters or bytes in each lane but the last


class Lanes:
    """Work waits only behind work of about its size. Each lane has `threads`, but the last has one.

    The longest texts take gigabytes, so they go one at a time.
    """

    def __init__(self, threads: int) -> None:
        self._parsing, self._filing = (
            [*(CapacityLimiter(threads) for _ in LANE_SIZES), CapacityLimiter(1)] for _ in range(2)
        )

    async def run[Result](self, size: int, work: Callable[[], Result], *, parses: bool = True) -> Result:
        """Reading and saving have lanes of their own, since a large file may hold a short text."""
        limiter = (self._parsing if parses else self._filing)[bisect_left(LANE_SIZES, size)]
        try:
            return await to_thread.run_sync(work, abandon_on_cancel=True, limiter=limiter)
        except CancelledError:
            raise HTTPException(503, "the server is stopping") from None
