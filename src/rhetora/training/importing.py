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
from rhetora.neural.skeleton import QuantisedMatrix
from rhetora.training.embeddings import unpack

Named = Iterator[tuple[str, np.ndarray]]

_ONNX_GATES = (0, 3, 1, 2)  # an LSTM's input, output, forget and cell gates, by their places in torch
_LSTM_KINDS = ("ih", "hh")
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


def quantised_matrices(path: Path) -> Iterator[QuantisedMatrix]:
    """The matrices that a graph holds with a byte for each number."""
    graph = _Graph(onnx.load(path).graph)
    yield from graph.byte_tables()
    yield from graph.products()


class _Graph:
    """The exporter keeps most parameters' names. The rest are known by the nodes that use them."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self.nodes = graph.node
        self.arrays = {each.name: numpy_helper.to_array(each) for each in graph.initializer}

    def parameters(self) -> Named:
        yield from self.arrays.items()
        if (table := self.arrays.get(f"{_TABLE}.table")) is not None:
            yield f"{_TABLE}.weight", unpack(torch.tensor(table)).numpy() * self.arrays[f"{_TABLE}.scales"]
        for matrix in self.products():
            weight = _in_torch_order(matrix.levels.T * matrix.scales[:, None], matrix.blocks)
            yield matrix.parameter, weight if matrix.factors is None else weight * matrix.factors
        for name, node, direction in self._lstm_directions():
            biases = np.split(self.arrays[node.input[3]][direction], 2)
            for kind, bias in zip(_LSTM_KINDS, biases, strict=True):
                yield f"lstm.bias_{kind}_{name}", _in_torch_order(bias, _ONNX_GATES)
        for node in self.nodes:
            if node.op_type == "Gather" and node.input[0].startswith("onnx::Gather"):
                yield from self._sizes(_module_of(node), self.arrays[node.input[0]])

    def products(self) -> Iterator[QuantisedMatrix]:
        """The weights of linear layers and LSTMs. They are quantised symmetrically: zero points are 0."""
        for name, node, direction in self._lstm_directions():
            for kind, weights in zip(_LSTM_KINDS, node.input[1:3], strict=True):
                levels, scales = (both[direction] for both in self._with_scales(weights))
                yield QuantisedMatrix(f"lstm.weight_{kind}_{name}", levels, scales, blocks=_ONNX_GATES)
        for node in self.nodes:
            if node.op_type == "MatMulInteger" and node.input[1] in self.arrays:
                module = _module_of(node)
                factors = self.arrays.get(f"{module}.factors")  # of a `Balanced` layer
                yield QuantisedMatrix(f"{module}.weight", *self._with_scales(node.input[1]), factors)

    def byte_tables(self) -> Iterator[QuantisedMatrix]:
        for name, table in self.arrays.items():
            if name.endswith(".table") and table.dtype == np.int8:
                module = name.removesuffix(".table")
                scales = self.arrays[f"{module}.scales"][:, 0]
                yield QuantisedMatrix(f"{module}.weight", table, scales, transposed=False)

    def _with_scales(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.arrays[name], self.arrays[name.replace("_quantized", "_scale")]

    def _lstm_directions(self) -> Iterator[tuple[str, onnx.NodeProto, int]]:
        """The end of each one's parameters' names, its layer's node, and its place in that node's arrays."""
        layers = (node for node in self.nodes if node.op_type == "DynamicQuantizeLSTM")
        for layer, node in enumerate(layers):
            yield f"l{layer}", node, 0
            yield f"l{layer}_reverse", node, 1

    def _sizes(self, module: str, sums: np.ndarray) -> Named:
        """A `Sizes` layer is exported as the table of its sums. Any three tables with those sums do."""
        table = sums.reshape(*BUCKETS, -1)
        yield f"{module}.edus", table[:, 0, 0]
        yield f"{module}.sentences", table[0, :, 0] - table[0, 0, 0]
        yield f"{module}.paragraphs", table[0, 0] - table[0, 0, 0]


def _in_torch_order(rows: np.ndarray, blocks: tuple[int, ...]) -> np.ndarray:
    parts = np.split(rows, len(blocks))
    return np.concatenate([parts[place] for place in np.argsort(blocks)])


def _module_of(node: onnx.NodeProto) -> str:
    """`tag.1` for the node `/tag/tag.1/MatMul`: a numbered layer repeats its container's name."""
    scopes = [*node.name.split("/")[1:-1], ""]
    return ".".join(scope for scope, inner in pairwise(scopes) if not inner.startswith(f"{scope}."))
