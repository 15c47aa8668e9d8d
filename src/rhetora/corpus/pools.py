"""Where batches run: processes on this machine, or the workers of a Dask cluster."""

import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from rhetora.core.errors import RhetoraError, require_extra, warn

BatchFunction = Callable[[list[Any]], Any]

CONNECT_SECONDS = 10


class WorkerPool(NamedTuple):
    """Runs one function on many batches. Each worker unpickles the function once."""

    submit: Callable[[list[Any]], Future[Any]]
    width: Callable[[], int]
    """How many batches can run at once."""
    death: type[Exception]
    """What a future raises when its worker died."""


def usable_cores() -> int:
    """The cores that this process may use, given its affinity and any container limit."""
    from loky import cpu_count

    return int(cpu_count())


@contextmanager
def local_pool(function: BatchFunction, jobs: int) -> Iterator[WorkerPool]:
    """Up to `jobs` processes, each tended by a thread. They start when needed, and again after a death."""
    from concurrent.futures import ThreadPoolExecutor

    import cloudpickle

    from rhetora.corpus.process import Worker, WorkerDied

    pickled = cloudpickle.dumps(function)
    workers: dict[int, Worker] = {}
    lock, closed = threading.Lock(), False

    def run(batch: list[Any]) -> Any:
        thread = threading.get_ident()
        with lock:
            if closed:
                raise CancelledError
            worker = workers[thread] = workers.get(thread) or Worker(pickled)
        try:
            return worker.call(batch)
        except WorkerDied:
            with lock:
                workers.pop(thread).close()
            raise

    threads = ThreadPoolExecutor(jobs)
    try:
        yield WorkerPool(lambda batch: threads.submit(run, batch), lambda: jobs, WorkerDied)
    finally:
        with lock:
            closed = True
            for worker in workers.values():
                worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers.values():
            worker.close()


@contextmanager
def dask_pool(function: BatchFunction, address: str) -> Iterator[WorkerPool]:
    """The workers of a running Dask scheduler, which itself reruns the work of any that die."""
    require_extra("cluster", "A Dask scheduler", "distributed")
    import cloudpickle
    from distributed import KilledWorker
    from distributed.client import Client, ClosedClientError
    from distributed.comm import CommClosedError, resolve_address

    pickled = cloudpickle.dumps((uuid.uuid4(), function))  # unlike any other run's, so no model goes stale
    try:
        resolve_address(address)  # a client that is given a malformed address cannot be closed
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RhetoraError(f"{address}: cannot reach a Dask scheduler there ({error})") from error
    try:
        if not client.nthreads():
            warn(f"{address}: has no workers yet; waiting for some")
        executor = client.get_executor(pure=False)
        yield WorkerPool(
            lambda batch: executor.submit(_run_on_cluster, _Call(pickled, batch)),
            lambda: max(1, sum(client.nthreads().values())),
            KilledWorker,
        )
    except (CancelledError, CommClosedError, ClosedClientError) as error:
        raise RhetoraError(f"{address}: the connection to the Dask scheduler was lost") from error
    finally:
        client.close()


class _Call:
    """A plain class, so that Dask does not search the batch for tasks and rebuild its tuples."""

    def __init__(self, function: bytes, batch: list[Any]) -> None:
        self.function, self.batch = function, batch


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


_unpickling = threading.Lock()


@lru_cache(maxsize=2)
def _unpickled(function: bytes) -> _Shared:
    import cloudpickle

    return _Shared(cloudpickle.loads(function)[1])


def _run_on_cluster(call: _Call) -> Any:
    with _unpickling:
        function = _unpickled(call.function)
    return function(call.batch)
