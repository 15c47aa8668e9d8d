"""The network as decoding sees it, and its onnxruntime form. Training supplies a torch form."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from rhetora.core.errors import ModelError
from rhetora.neural.config import TOKENIZER, Config, unreadable
from rhetora.neural.subwords import plain
from rhetora.neural.windows import Windows

onnxruntime.disable_telemetry_events()  # on Windows, older versions do not read ORT_DISABLE_TELEMETRY

Array = Any  # the backend's own array, which decoding only indexes and hands back

TREE_HEADS = ("encoder", "pool", "context", "splits", "labels")
RELATION_HEADS = ("links", "arguments", "senses")
CAUSE_HEADS = ("signals", "causes")

_CHUNK = 256
_SLOWER = ["SkipLayerNormFusion"]  # its fused operator takes six times as long as the two that it replaces


def head_names(config: Config) -> tuple[str, ...]:
    return TREE_HEADS + (RELATION_HEADS if config.senses else ()) + (CAUSE_HEADS if config.causes else ())


class Network(Protocol):
    """The heads' inputs and outputs are described in `rhetora.training.heads`."""

    config: Config
    tokenizer: Tokenizer

    @property
    def batch(self) -> int:
        """How many passages, or blocks of EDUs, it takes at once."""

    def encode(self, windows: Windows) -> list[Array]:
        """Each subword's state, boundary logits and connective logits."""

    def run(self, head: str, *inputs: Array) -> list[Array]: ...

    def join(self, arrays: Sequence[Array]) -> Array: ...

    def numpy(self, array: Array) -> np.ndarray: ...


def chunks(network: Network, count: int) -> Iterator[slice]:
    """Slices of a head's rows, few enough at a time that its workings stay in the processor's cache."""
    size = _CHUNK * network.batch
    return (slice(start, start + size) for start in range(0, count, size))


class OnnxNetwork:
    """An exported model folder. Each head is opened on first use, which may raise `ModelError`.

    Activations are quantised over whatever one call holds, so a call never holds more than one window,
    or parts of more than one document. Results then depend on neither the batch nor the threads.
    """

    batch = 1

    def __init__(self, folder: Path, *, threads: int = 1) -> None:
        self.config = Config.load(folder)
        self._threads = threads
        self._folder = folder
        self._sessions: dict[str, tuple[onnxruntime.InferenceSession, list[str]]] = {}
        self._opening = threading.Lock()
        try:
            self.tokenizer = plain(Tokenizer.from_file(str(folder / TOKENIZER)))
        except Exception as error:  # tokenizers raises Exception itself
            raise unreadable(folder / TOKENIZER, error) from error

    def load(self) -> None:
        """Open every head now, so that a fault in one shows before any text is read."""
        for head in head_names(self.config):
            self._session(head)

    def _session(self, head: str) -> tuple[onnxruntime.InferenceSession, list[str]]:
        """A head's graph and the names of its inputs."""
        if head not in self._sessions:
            with self._opening:
                if head not in self._sessions:
                    session = self._open(head)
                    self._sessions[head] = session, [item.name for item in session.get_inputs()]
        return self._sessions[head]

    def _open(self, head: str) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        path = self._folder / f"{head}.onnx"
        try:
            session = onnxruntime.InferenceSession(
                path, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER
            )
        except Exception as error:  # onnxruntime raises direct subclasses of Exception
            raise unreadable(path, error) from error
        names = {"labels": self.config.labels, "senses": self.config.senses}.get(head)
        if names and session.get_outputs()[0].shape[1] != len(names):
            raise ModelError(
                f"{self._folder / 'config.json'}: it does not describe the {head} of {path.name}"
            )
        return session

    def encode(self, windows: Windows) -> list[Array]:
        def encode_one(row: int) -> list[Array]:
            return self.run("encoder", windows.ids[row : row + 1], windows.shapes[row : row + 1])

        rows = range(len(windows.ids))
        if self._threads > 1 and len(rows) > 1:
            with ThreadPoolExecutor(self._threads) as pool:
                outputs = list(pool.map(encode_one, rows))
        else:
            outputs = list(map(encode_one, rows))
        return [self.join(parts)[windows.keep] for parts in zip(*outputs, strict=True)]

    def run(self, head: str, *inputs: Array) -> list[Array]:
        session, names = self._session(head)
        # An input's name ends in its position; the exporter leaves out those that a head does not read.
        return session.run(None, {name: inputs[int(name[5:])] for name in names})

    def join(self, arrays: Sequence[Array]) -> Array:
        return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)

    def numpy(self, array: Array) -> np.ndarray:
        return array
