import os
import pickle
import sys
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhetora import InputError, RhetoraError
from rhetora.corpus.workers import ITEM_SIZE, batched, map_batches, ordered_map
from rhetora.formats.items import Pause


@given(st.lists(st.text(max_size=300) | st.builds(Pause)))
def test_batches_keep_every_item_and_stop_at_the_limit(items):
    batches = list(batched(items, len, 500))
    assert [item for batch in batches for item in batch] == [i for i in items if isinstance(i, str)]
    assert all(sum(len(item) + ITEM_SIZE for item in batch[:-1]) < 500 for batch in batches)
    assert sum(not batch for batch in batches) == sum(isinstance(item, Pause) for item in items)


def test_an_endless_input_is_mapped_lazily_in_order_and_closing_ends_the_workers():
    numbers = count()
    results = ordered_map(lambda n: (n * n, os.getpid()), numbers, jobs=2)
    assert next(numbers) == 0
    squares, workers = zip(*islice(results, 300), strict=True)
    assert squares == tuple(n * n for n in range(1, 301))
    assert next(numbers) < 600
    assert os.getpid() not in workers
    results.close()
    assert not any(map(psutil.pid_exists, set(workers)))


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_exception_comes_after_the_results_before_it(jobs):
    results = ordered_map(lambda n: 60 // (n - 5), range(20), jobs=jobs)
    assert list(islice(results, 5)) == [-12, -15, -20, -30, -60]
    with pytest.raises(ZeroDivisionError):
        next(results)


@pytest.mark.parametrize("jobs", [None, 2])
def test_an_exception_from_the_input_loses_no_result(jobs):
    results = ordered_map(abs, (60 // (n - 5) for n in range(20)), jobs=jobs)
    assert list(islice(results, 5)) == [12, 15, 20, 30, 60]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_small_input_starts_no_pool_by_default():
    assert set(ordered_map(lambda _: os.getpid(), ["A sentence."] * 100, jobs=None)) == {os.getpid()}


def test_the_work_of_a_dead_worker_is_redone():
    def die_once(n):
        if n == 30 and not Path("died").exists():
            Path("died").touch()
            os._exit(1)
        return n

    assert list(ordered_map(die_once, range(100), jobs=2)) == list(range(100))
    assert Path("died").exists()


def test_a_worker_that_dies_halfway_through_a_reply_causes_no_hang():
    def cut_reply(n):
        def send_half(pipe, message):
            pipe.write(pickle.dumps(message)[:100_000])
            pipe.flush()
            os._exit(1)

        if n == 3 and not Path("died").exists():
            Path("died").touch()
            sys.modules["rhetora.corpus.process"]._send = send_half
        return "x" * 200_000 + str(n)

    assert [result[-1] for result in ordered_map(cut_reply, range(8), jobs=2)] == list("01234567")
    assert Path("died").exists()


def test_only_the_item_that_kills_its_worker_is_blamed():
    def work(batch):
        return [os._exit(1) if item == "e" else item for item in batch]

    done = map_batches(work, batched("abcdefghij", len), jobs=2, on_death=lambda item: [item.upper()])
    assert "".join(item for _, results in done for item in results) == "abcdEfghij"


def test_workers_that_always_die_are_an_error_rather_than_the_fault_of_each_item():
    with pytest.raises(RhetoraError, match="before they start"):
        list(map_batches(lambda batch: os._exit(1), batched("ab", len), jobs=2, on_death=list))


def test_a_script_needs_no_main_guard(start):
    Path("script.py").write_text(
        "import sys\n"
        "from rhetora.corpus.workers import ordered_map\n"
        "def shout(text): return text.upper()\n"
        "print(*ordered_map(shout, 'abc', jobs=2), file=sys.stderr)\n"
    )
    assert start("script.py").communicate()[1] == "A B C\n"


def test_jobs_must_be_positive():
    with pytest.raises(InputError, match="at least 1"):
        ordered_map(str, [], jobs=0)


def test_a_worker_leaves_standard_input_free():
    assert list(ordered_map(lambda n: sys.stdin.read(), range(4), jobs=2)) == [""] * 4
