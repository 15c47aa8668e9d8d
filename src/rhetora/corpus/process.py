"""A worker process with a pair of pipes to itself.

The pools of multiprocessing and loky share one result pipe among their workers, and wait for ever when a
worker is killed while writing to it. Here a death is the end of a pipe, in either direction: the parent
learns which batch was lost, and a worker whose parent is gone exits at once.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn, cast

import cloudpickle

from rhetora.corpus.garbage import collect_less_often

# The caller's main module is never imported, so a script needs no guard and a notebook works.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class WorkerDied(Exception):
    pass


class Worker:
    """Runs the pickled `function` on one argument at a time."""

    def __init__(self, function: bytes) -> None:
        self._unsent = [function]
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )

    def call(self, argument: Any) -> Any:
        messages, self._unsent = [*self._unsent, cloudpickle.dumps(argument)], []
        try:
            for message in messages:
                _send(cast(IO[bytes], self._process.stdin), message)
            reply = pickle.load(cast(IO[bytes], self._process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise WorkerDied from error
        result, raised = pickle.loads(reply)
        if raised:
            raise raised
        return result

    def kill(self) -> None:
        """May be called during a `call`, which then raises WorkerDied."""
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


def serve() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_less_often()
    # On Windows, a library that loads while a thread waits on standard input hangs (NumPy's issue 24290).
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever the function prints stays out of the replies
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    try:
        pickled, function = requests.get(), None
        while True:
            argument = requests.get()
            try:
                function = pickle.loads(pickled) if function is None else function
                reply = cloudpickle.dumps((function(pickle.loads(argument)), None))
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                reply = cloudpickle.dumps((None, error))
            _send(replies, reply)
    finally:
        os._exit(1)


def _listen(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _send(pipe: IO[bytes], message: bytes) -> None:
    """Pickled once more, as bytes, so that a message that cannot be unpickled leaves the pipe in step."""
    pickle.dump(message, pipe)
    pipe.flush()
