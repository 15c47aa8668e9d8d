"""Where batches run: processes on this machine, or the workers of a Dask cluster."""

import os
import signal
import sys
import threading
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from rhetora.errors import RhetoraError, RhetoraWarning, require_extra

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

BatchFunction = Callable[[list[Any]], Any]

CONNECT_SECONDS = 10


class Pool(Protocol):
    """Runs one function on many batches. Each worker unpickles the function once."""

    deaths: tuple[type[BaseException], ...]
    """What `submit` or a future raises when a worker died with the work unfinished."""

    @property
    def width(self) -> int:
        """How many batches can run at once."""

    def submit(self, batch: list[Any]) -> Future[Any]: ...

    def recover(self) -> None:
        """Be ready for more work after one of the `deaths`."""


def usable_cores() -> int:
    """The cores that this process may use, given its affinity and any container limit."""
    from loky import cpu_count

    return int(cpu_count())


class LocalPool:
    """Fresh processes that do not import the caller's main module, and that never outlive the caller."""

    def __init__(self, function: BatchFunction, jobs: int) -> None:
        self.deaths: tuple[type[BaseException], ...] = (BrokenExecutor,)
        self._jobs = jobs
        self._payload = _pack(function)
        self._start()

    @property
    def width(self) -> int:
        return self._jobs

    def submit(self, batch: list[Any]) -> Future[Any]:
        with _interrupts_held():
            return self._executor.submit(_run_installed, batch)

    def recover(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        """Drop any unfinished work and end the workers."""
        self._executor.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()

    def _start(self) -> None:
        from multiprocessing import Pipe

        from loky import ProcessPoolExecutor

        self._lifeline = Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            self._jobs, initializer=_install, initargs=(self._payload, self._lifeline[0])
        )


@contextmanager
def dask_pool(function: BatchFunction, address: str) -> Iterator[Pool]:
    require_extra("cluster", "A Dask scheduler", "distributed")
    from distributed.client import Client, ClosedClientError
    from distributed.comm import CommClosedError, resolve_address

    try:
        resolve_address(address)  # a client that is given a malformed address cannot be closed
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RhetoraError(f"{address}: cannot reach a Dask scheduler there ({error})") from error
    try:
        if not client.nthreads():
            warnings.warn(f"{address}: has no workers yet; waiting for some", RhetoraWarning, stacklevel=1)
        yield _DaskPool(function, client)
    except (CancelledError, CommClosedError, ClosedClientError) as error:
        raise RhetoraError(f"{address}: the connection to the Dask scheduler was lost") from error
    finally:
        client.close()


class _DaskPool:
    """The workers of a running Dask scheduler, which itself reruns the work of any that die."""

    def __init__(self, function: BatchFunction, client: Any) -> None:
        from distributed import KilledWorker

        self.deaths: tuple[type[BaseException], ...] = (KilledWorker,)
        self._payload = _pack(function)
        self._client = client
        self._executor = self._client.get_executor(pure=False)

    @property
    def width(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, batch: list[Any]) -> Future[Any]:
        return self._executor.submit(_run_packed, self._payload, _Opaque(batch))

    def recover(self) -> None:
        pass


class _Opaque:
    """Keeps Dask from searching a batch for tasks and rebuilding its tuples."""

    def __init__(self, batch: list[Any]) -> None:
        self.batch = batch


class _Shared:
    """A function on a worker with several threads. Its first call, which loads any model, runs alone."""

    def __init__(self, function: BatchFunction) -> None:
        self._function = function
        self._warm = False
        self._lock = threading.Lock()

    def __call__(self, batch: list[Any]) -> Any:
        with self._lock:
            if not self._warm:
                self._warm = True
                return self._function(batch)
        return self._function(batch)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C. Workers started meanwhile inherit this, so it cannot hit them while they start up."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _pack(function: BatchFunction) -> bytes:
    """The function as bytes that no other run has, so that a lasting worker never uses a stale model."""
    import cloudpickle

    return bytes(cloudpickle.dumps((uuid.uuid4(), function)))


@lru_cache(maxsize=2)
def _unpack(payload: bytes) -> _Shared:
    import cloudpickle

    return _Shared(cloudpickle.loads(payload)[1])


_unpacking = threading.Lock()
_installed = b""


def _run_packed(payload: bytes, work: _Opaque) -> Any:
    with _unpacking:
        function = _unpack(payload)
    return function(work.batch)


def _run_installed(batch: list[Any]) -> Any:
    return _unpack(_installed)(batch)


def _install(payload: bytes, lifeline: "Connection") -> None:
    global _installed
    _installed = payload
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: "Connection") -> None:
    """Nothing is ever sent on the lifeline: the wait ends when the parent's end closes, however it died."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
