"""A lazy, ordered map over workers, in bounded memory."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from rhetora.core.errors import InputError, RhetoraError
from rhetora.corpus.pools import WorkerPool, dask_pool, local_pool, usable_cores
from rhetora.formats.items import Pause

BATCH_SIZE = 30_000
"""Characters or bytes of input in a batch: a few tenths of a second of parsing."""

ITEM_SIZE = 100
"""What an item weighs beyond its text, so that a batch of tiny items is bounded too."""

SMALL_INPUT_BATCHES = 5
"""One process has finished this many full batches before a pool would have caught up."""

BATCHES_PER_WORKER = 6
"""Work in hand for each worker, so that the others stay busy while one has a long document."""


def ordered_map[T, R](
    function: Callable[[T], R], items: Iterable[T], *, jobs: int | None = 1, scheduler: str | None = None
) -> Iterator[R]:
    """`map(function, items)` on `jobs` processes, or on the Dask cluster at `scheduler`.

    `jobs=None` takes every usable core unless the input is small. An exception, from `function` or from
    `items`, is raised at its item's place, after the results before it. The work of a dead worker is redone.
    """
    check_jobs(jobs)
    if jobs == 1 and scheduler is None:
        return map(function, items)
    return _flatten(map_batches(_Each(function), batched(items, _length), jobs=jobs, scheduler=scheduler))


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")


class WorkBatch[T](list[T]):
    """Items that travel together. `size` is their weight, and `error` what the input raised after them."""

    size = 0
    error: Exception | None = None


def batched[T](
    items: Iterable[T | Pause], size: Callable[[T], int], limit: int = BATCH_SIZE
) -> Iterator[WorkBatch[T]]:
    """Runs of items weighing about `limit`, and an empty batch at each pause.

    The first batches are short, so that results start at once and a short input still spreads out.
    """
    batch: WorkBatch[T] = WorkBatch()
    most = 1
    try:
        for item in items:
            if isinstance(item, Pause):
                if batch:
                    yield batch
                yield WorkBatch()
                batch = WorkBatch()
                continue
            batch.append(item)
            batch.size += size(item) + ITEM_SIZE
            if batch.size >= limit or len(batch) >= most:
                yield batch
                batch, most = WorkBatch(), min(2 * most, limit)
    except Exception as error:
        batch.error = error
    if batch or batch.error:
        yield batch


def map_batches[T, R](
    function: Callable[[list[T]], R],
    batches: Iterable[WorkBatch[T]],
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
    batch_size: int = BATCH_SIZE,
    on_death: Callable[[T], R] | None = None,
) -> Generator[tuple[list[T], R]]:
    """Each batch with its result, in order.

    A batch that a dead worker lost comes back item by item. `on_death` gives the result for an item that
    kills the worker that runs it alone; without it that is an error.
    """
    batches = iter(batches)
    while scheduler is None:
        ahead, worth_a_pool = _look_ahead(batches, jobs, SMALL_INPUT_BATCHES * batch_size)
        if worth_a_pool and (jobs := jobs or usable_cores()) > 1:
            batches = chain(ahead, batches)
            break
        if not ahead:
            return
        for batch in ahead:
            if batch:
                yield batch, function(batch)
            if batch.error:
                raise batch.error
    with local_pool(function, jobs or 1) if scheduler is None else dask_pool(function, scheduler) as pool:
        yield from _Window(pool, on_death).run(batches)


def _look_ahead[T](
    batches: Iterator[WorkBatch[T]], jobs: int | None, small_input: int
) -> tuple[list[WorkBatch[T]], bool]:
    """The next batches, up to a pause, and whether they are enough to start a pool for."""
    if jobs == 1:
        return list(islice(batches, 1)), False
    ahead: list[WorkBatch[T]] = []
    size = 0
    for batch in batches:
        ahead.append(batch)
        size += batch.size
        if not batch:
            break
        if len(ahead) > 1 and (jobs is not None or size > small_input):
            return ahead, True
    return ahead, False


class _Window[T, R]:
    """The batches that a pool has been given and whose results have not been handed on."""

    def __init__(self, pool: WorkerPool, on_death: Callable[[T], R] | None) -> None:
        self._pool = pool
        self._on_death = on_death
        self._pending: deque[tuple[list[T], Future[R]]] = deque()

    def run(self, batches: Iterator[WorkBatch[T]]) -> Iterator[tuple[list[T], R]]:
        limit, recount_at = 0, 0.0
        for batch in batches:
            if time.monotonic() >= recount_at:  # a cluster's workers come and go
                limit, recount_at = BATCHES_PER_WORKER * self._pool.width(), time.monotonic() + 2
            if batch:
                self._pending.append((batch, self._pool.submit(list(batch))))
            keep = limit if batch and not batch.error else 0
            while len(self._pending) > keep or (self._pending and self._pending[0][1].done()):
                yield from self._oldest()
            if batch.error:
                raise batch.error
        while self._pending:
            yield from self._oldest()

    def _oldest(self) -> Iterator[tuple[list[T], R]]:
        batch, future = self._pending.popleft()
        if not self._lost(future):
            yield batch, future.result()
            return
        wait([other for _, other in self._pending])  # another batch may be the one that used up the memory
        for item in batch:
            yield [item], self._alone(item)

    def _lost(self, future: Future[R]) -> bool:
        return isinstance(future.exception(), self._pool.death)

    def _alone(self, item: T) -> R:
        for _ in range(2):
            if not self._lost(future := self._pool.submit([item])):
                return future.result()
        if self._lost(self._pool.submit([])):
            raise RhetoraError("the workers die before they start on any document")
        if self._on_death is None:
            raise RhetoraError("a worker died twice on the same document, perhaps for lack of memory")
        return self._on_death(item)


@dataclass
class _Each[T, R]:
    """Maps a function over a batch as far as its first exception, which is returned beside the results."""

    function: Callable[[T], R]

    def __call__(self, batch: list[T]) -> tuple[list[R], Exception | None]:
        results: list[R] = []
        try:
            for item in batch:
                results.append(self.function(item))
        except Exception as error:
            return results, error
        return results, None


def _flatten[R](done: Generator[tuple[Any, tuple[list[R], Exception | None]]]) -> Iterator[R]:
    with closing(done):
        for _, (results, error) in done:
            yield from results
            if error:
                raise error


def _length(item: object) -> int:
    """The length of a text, a record or a document. Anything else fills a sixteenth of a batch."""
    text = item.get("text") if isinstance(item, dict) else getattr(item, "text", item)
    return len(text) if isinstance(text, str | bytes) else BATCH_SIZE // 16
