"""What a run tells its user on standard error."""

import sys
import time
from typing import TYPE_CHECKING

from rhetora.text.typeset import printable

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0


def say(message: str) -> None:
    """One line on standard error, with nothing in it that a terminal would obey."""
    print(f"rhetora: {printable(message)}", file=sys.stderr, flush=True)


class ProgressBar:
    """Appears on a terminal once a run has lasted a second. `total` is in bytes of input, if known."""

    def __init__(self, total: int | None, *, wanted: bool = True) -> None:
        self._total = total
        self._wanted = wanted and sys.stderr.isatty()
        self._started = time.monotonic()
        self._bar: Progress | None = None

    def update(self, position: int, documents: int) -> None:
        if not self._wanted or time.monotonic() - self._started < QUIET_SECONDS:
            return
        self._bar = self._bar or self._open(position)
        description = f"{documents:,} documents"
        self._bar.update(self._bar.task_ids[0], completed=position, description=description)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._wanted, self._bar = False, None

    def _open(self, position: int) -> Progress:
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True, soft_wrap=True)
        bar = Progress(console=console, transient=True, redirect_stdout=False, refresh_per_second=4)
        bar.add_task("", total=self._total, completed=position)
        bar.start()
        return bar
