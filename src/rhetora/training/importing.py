"""From an exported model's quantised graphs back to torch, so that training can continue from it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from google.protobuf.message import DecodeError
from onnx import numpy_helper
from torch import nn

from rhetora.core.errors import ModelError
from rhetora.neural.config import unreadable
from rhetora.neural.outline import BUCKETS
from rhetora.training.embeddings import unpack

Named = Iterator[tuple[str, np.ndarray]]

_TORCH_GATES = (0, 2, 3, 1)  # ONNX orders an LSTM's gates input, output, forget, cell
_TABLE = "transformer.embeddings.word_embeddings"


@torch.no_grad()
def import_graphs(model: nn.Module, folder: Path, heads: Iterable[str]) -> None:
    """Set every parameter of the named heads from their graphs. Raises `ModelError` if one does not fit."""
    for head in heads:
        path = folder / f"{head}.onnx"
        try:
            found = dict(_Graph(onnx.load(path).graph).parameters())
        except (OSError, DecodeError) as error:
            raise unreadable(path, error) from error
        for name, parameter in model.get_submodule(head).named_parameters():
            if name not in found or found[name].shape != parameter.shape:
                raise ModelError(f"{path}: {name} cannot be read back from it")
            parameter.copy_(torch.tensor(found[name]))


class _Graph:
    """The exporter keeps most parameters' names. The rest are known by the nodes that use them."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self.nodes = graph.node
        self.arrays = {each.name: numpy_helper.to_array(each) for each in graph.initializer}

    def parameters(self) -> Named:
        yield from self.arrays.items()
        if (table := self.arrays.get(f"{_TABLE}.table")) is not None:
            yield f"{_TABLE}.weight", unpack(torch.tensor(table)).numpy() * self.arrays[f"{_TABLE}.scales"]
        lstm_layers = (node for node in self.nodes if node.op_type == "DynamicQuantizeLSTM")
        for layer, node in enumerate(lstm_layers):
            yield from self._lstm(node, layer)
        for node in self.nodes:
            module = _module_of(node)
            if node.op_type == "MatMulInteger" and node.input[1] in self.arrays:
                factors = self.arrays.get(f"{module}.factors", 1)  # of a `Balanced` layer
                yield f"{module}.weight", self._real(node.input[1]).T * factors
            elif node.op_type == "Gather" and node.input[0].startswith("onnx::Gather"):
                yield from self._sizes(module, self.arrays[node.input[0]])

    def _real(self, name: str) -> np.ndarray:
        scale, zero = (self.arrays[name.replace("_quantized", end)] for end in ("_scale", "_zero_point"))
        return (self.arrays[name].astype(np.float32) - zero[..., None, :]) * scale[..., None, :]

    def _lstm(self, node: onnx.NodeProto, layer: int) -> Named:
        def reordered(gates: np.ndarray) -> np.ndarray:
            return np.concatenate([np.split(gates, 4)[gate] for gate in _TORCH_GATES])

        for direction, suffix in enumerate(("", "_reverse")):
            biases = np.split(self.arrays[node.input[3]][direction], 2)
            for kind, weights, bias in zip(("ih", "hh"), node.input[1:3], biases, strict=True):
                yield f"lstm.weight_{kind}_l{layer}{suffix}", reordered(self._real(weights)[direction].T)
                yield f"lstm.bias_{kind}_l{layer}{suffix}", reordered(bias)

    def _sizes(self, module: str, sums: np.ndarray) -> Named:
        """A `Sizes` layer is exported as the table of its sums. Any three tables with those sums do."""
        table = sums.reshape(*BUCKETS, -1)
        yield f"{module}.edus", table[:, 0, 0]
        yield f"{module}.sentences", table[0, :, 0] - table[0, 0, 0]
        yield f"{module}.paragraphs", table[0, 0] - table[0, 0, 0]


def _module_of(node: onnx.NodeProto) -> str:
    """`tag.1` for the node `/tag/tag.1/MatMul`: a numbered layer repeats its container's name."""
    scopes = [*node.name.split("/")[1:-1], ""]
    return ".".join(scope for scope, inner in pairwise(scopes) if not inner.startswith(f"{scope}."))
