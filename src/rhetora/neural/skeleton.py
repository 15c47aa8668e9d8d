"""The export of a model with adapters, less the large arrays that numpy can make again from its weights.

A skeleton is a zip file of the tokenizer, the ONNX graphs with zeros in place of those arrays, and a plan.
The graphs keep their scales, so filling them in takes neither torch nor a quantiser.
Run as a module, this is the child process of `store.cache`.
"""

import hashlib
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open

from rhetora.core.errors import ModelError
from rhetora.core.files import atomic
from rhetora.neural.config import TOKENIZER, Config
from rhetora.neural.weights import read_weights
from rhetora.store.cache import fill_as_child
from rhetora.store.manifest import MANIFEST, SKELETON, WEIGHTS, reading

_PLAN = "plan.json"
_CHECKPOINT = "model.safetensors"
_FEWEST_BYTES = 1024  # a shorter array saves nothing, and its bytes might also stand elsewhere in its graph


@dataclass
class QuantisedMatrix:
    """A parameter `[outputs, inputs]` as a graph holds it: `levels ≈ parameter / factors / scales`."""

    parameter: str  # its name within the head
    levels: np.ndarray  # int8, and `[inputs, outputs]` if `transposed`
    scales: np.ndarray  # `[outputs]`
    factors: np.ndarray | None = None  # `[inputs]`
    transposed: bool = True
    blocks: tuple[int, ...] = (0,)  # the graph's order of equal blocks of outputs, such as an LSTM's gates


class _Gap(msgspec.Struct):
    """A `QuantisedMatrix` that was taken out. Its arrays are given by the bytes at which they start."""

    parameter: str
    pretrained: str | None  # its name in the encoder's checkpoint, unless the model's weights hold it
    levels: int
    scales: int
    factors: int | None
    transposed: bool
    blocks: tuple[int, ...]


class _Plan(msgspec.Struct):
    """The SHA-256 digests of the two files that fill the gaps, and the gaps of each head."""

    weights: str
    checkpoint: str
    gaps: dict[str, list[_Gap]]


class _Sources:
    """A model's own weights and its pretrained encoder's."""

    def __init__(self, folder: Path, checkpoint: Path) -> None:
        self._own = read_weights(folder)
        self._pretrained = safe_open(checkpoint, "numpy")

    def pretrained_name(self, parameter: str) -> str | None:
        """A checkpoint's names may have a prefix, such as `bert.`. Raises `KeyError` if none fits."""
        if parameter in self._own:
            return None
        wanted = parameter.removeprefix("encoder.transformer.")
        for name in self._pretrained.keys():  # noqa: SIM118 (it is no dict)
            if wanted in (name, name.partition(".")[2]):
                return name
        raise KeyError(parameter)

    def levels(self, gap: _Gap, graph: bytearray) -> np.ndarray:
        matrix = self._merged(gap)
        outputs, inputs = matrix.shape
        if gap.factors is not None:
            matrix /= np.frombuffer(graph, "<f4", inputs, gap.factors)
        matrix = matrix.reshape(len(gap.blocks), -1, inputs)[list(gap.blocks)].reshape(outputs, inputs)
        matrix /= np.frombuffer(graph, "<f4", outputs, gap.scales)[:, None]
        levels = matrix.round(out=matrix).astype(np.int8)
        return levels.T if gap.transposed else levels

    def _merged(self, gap: _Gap) -> np.ndarray:
        if gap.pretrained is None:
            return self._own[gap.parameter].copy()
        matrix = self._pretrained.get_tensor(gap.pretrained).astype(np.float32)
        adapter = gap.parameter.removesuffix("weight") + "parametrizations.weight.0"
        if f"{adapter}.up" in self._own:
            matrix += self._own[f"{adapter}.up"] @ self._own[f"{adapter}.down"]
        return matrix


def fill_skeleton(folder: Path, target: Path) -> None:
    """Write the export of the model in `folder` into `target`, downloading its encoder if need be.

    Raises `ModelError` if the download fails, or if any weights are not those that the skeleton was made of.
    """
    config = Config.load(folder)
    with reading(folder / SKELETON), ZipFile(folder / SKELETON) as archive:
        plan = msgspec.json.decode(archive.read(_PLAN), type=_Plan)
        graphs = {head: bytearray(archive.read(f"{head}.onnx")) for head in plan.gaps}
        tokenizer = archive.read(TOKENIZER)
    if _sha256(folder / WEIGHTS) != plan.weights:
        raise ModelError(f"{folder / WEIGHTS}: these are not the weights that {SKELETON} was made of")
    checkpoint = find_checkpoint(config)
    if _sha256(checkpoint) != plan.checkpoint:
        raise ModelError(f"{checkpoint}: these are not the weights that {config.name} was trained on")
    sources = _Sources(folder, checkpoint)
    target.mkdir()
    for head, graph in graphs.items():
        for gap in plan.gaps[head]:
            levels = sources.levels(gap, graph).tobytes()
            graph[gap.levels : gap.levels + len(levels)] = levels
        (target / f"{head}.onnx").write_bytes(graph)
    (target / TOKENIZER).write_bytes(tokenizer)
    shutil.copyfile(folder / MANIFEST, target / MANIFEST)


def write_skeleton(folder: Path, checkpoint: Path, matrices: Mapping[str, Iterable[QuantisedMatrix]]) -> None:
    """Add its skeleton to an exported model's folder, given the matrices in each head's graph.

    None is written unless numpy makes every matrix again, which it cannot from a checkpoint in bfloat16.
    """
    graphs = {head: bytearray((folder / f"{head}.onnx").read_bytes()) for head in matrices}
    try:
        sources = _Sources(folder, checkpoint)
        gaps = {
            head: [
                _take_out(matrix, head, graph, sources)
                for matrix in matrices[head]
                if matrix.levels.nbytes >= _FEWEST_BYTES
            ]
            for head, graph in graphs.items()
        }
    except KeyError, TypeError, ValueError, SafetensorError:
        return
    members: dict[str, bytes | bytearray] = {
        _PLAN: msgspec.json.encode(_Plan(_sha256(folder / WEIGHTS), _sha256(checkpoint), gaps)),
        TOKENIZER: (folder / TOKENIZER).read_bytes(),
        **{f"{head}.onnx": graph for head, graph in graphs.items()},
    }
    with atomic(folder / SKELETON) as path, ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so that it can be reproduced


def find_checkpoint(config: Config) -> Path:
    """The pretrained encoder's weights, in its folder or downloaded. Else raises `ModelError`."""
    path = Path(config.encoder, _CHECKPOINT)
    if path.is_file():
        return path
    if path.is_absolute():
        raise ModelError(f"{path}: missing, and {config.name} needs it as its encoder")
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(config.encoder, _CHECKPOINT, revision=config.encoder_revision))
    except Exception as error:  # the hub's two clients have errors of their own, which vary by version
        cause = str(error.__cause__ or error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(f"cannot download {config.encoder}, which {config.name} needs: {cause}") from error


def _take_out(matrix: QuantisedMatrix, head: str, graph: bytearray, sources: _Sources) -> _Gap:
    """Put zeros in a matrix's place. Raises `ValueError` unless it can be made again, up to rounding."""
    parameter = f"{head}.{matrix.parameter}"
    gap = _Gap(
        parameter,
        pretrained=sources.pretrained_name(parameter),
        levels=graph.index(matrix.levels.tobytes()),
        scales=graph.index(matrix.scales.tobytes()),
        factors=None if matrix.factors is None else graph.index(matrix.factors.tobytes()),
        transposed=matrix.transposed,
        blocks=matrix.blocks,
    )
    if np.abs(sources.levels(gap, graph).astype(np.int16) - matrix.levels).max() > 1:
        raise ValueError(f"{parameter} differs")
    graph[gap.levels : gap.levels + matrix.levels.nbytes] = bytes(matrix.levels.nbytes)
    return gap


def _sha256(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


if __name__ == "__main__":
    fill_as_child(fill_skeleton)
