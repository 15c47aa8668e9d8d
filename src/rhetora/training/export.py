"""From torch to one quantised ONNX graph for each head."""

import logging
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor

from rhetora.core.errors import ModelError
from rhetora.core.files import atomic
from rhetora.neural.anchors import members, neighbourhoods
from rhetora.neural.causes import surroundings
from rhetora.neural.config import Config
from rhetora.neural.network import head_names
from rhetora.neural.outline import Outline
from rhetora.neural.skeleton import find_checkpoint, write_skeleton
from rhetora.training.cause_heads import CAUSE_WIDTH
from rhetora.training.importing import quantised_matrices
from rhetora.training.model import Model
from rhetora.training.quantising import prepare_encoder

_OPSET = 20

Traced = tuple[tuple[np.ndarray | Tensor, ...], tuple[tuple[int, ...], ...]]  # inputs, and their free axes


@torch.no_grad()
def export_graphs(model: Model, folder: Path) -> None:
    """Write what `OnnxNetwork` loads. The model is spent: its encoder is rewritten."""
    model.eval().encoder.merge_adapters()
    samples = _samples(model)
    model.encoder.transformer.set_attn_implementation("eager")
    prepare_encoder(model)
    with tempfile.TemporaryDirectory() as scratch, _quiet():
        for head in head_names(model.config):
            inputs, axes = samples[head]
            names = [f"input{position}" for position in range(len(inputs))]
            traced = Path(scratch, f"{head}.onnx")
            torch.onnx.export(
                model.get_submodule(head),
                tuple(map(torch.as_tensor, inputs)),
                traced,
                input_names=names,
                dynamic_axes={name: list(own) for name, own in zip(names, axes, strict=True)},
                opset_version=_OPSET,
                dynamo=False,
            )
            with atomic(folder / f"{head}.onnx") as path:
                if head == "splits":  # look-ups and one dot product: nothing to gain
                    shutil.copyfile(traced, path)
                else:
                    _quantise(traced, path)
    model.save_settings(folder)


def export_skeleton(folder: Path) -> None:
    """Let an exported model with adapters do without its graphs, and pin its encoder's revision.

    Any other model is left as it is, and so is one whose encoder is not a single safetensors file.
    """
    config = Config.load(folder)
    if not config.adapter_rank:
        return
    try:
        checkpoint = find_checkpoint(config)
    except ModelError:
        return
    matrices = {head: quantised_matrices(folder / f"{head}.onnx") for head in head_names(config)}
    write_skeleton(folder, checkpoint, matrices)
    if checkpoint.parent != Path(config.encoder):
        config.encoder_revision = checkpoint.parent.name  # the hub's cache names a snapshot by its commit
        config.save(folder)


def _samples(model: Model) -> dict[str, Traced]:
    """An input for each head, to trace it with."""
    ids = np.ones((1, model.config.window), np.int64)
    subwords, ranges = torch.randn(30, model.encoder.hidden), np.arange(18).reshape(9, 2)
    (vectors,) = model.pool(subwords, torch.as_tensor(ranges))
    outline, lengths = Outline.unconstrained(np.arange(9) % 3), np.array([9])
    states, sums, tables = model.context(vectors, torch.as_tensor(outline.kinds), torch.as_tensor(lengths))
    edus = np.array([2, 3, 4, 6])
    halves = outline.halves(edus - 2, edus, edus + 1)
    around = neighbourhoods(edus, np.array([0, 9]), outline)
    arguments = members([([1, 2, 3], [4])] * len(edus))
    rows, relation = (0,), (vectors, states, vectors[:7].clone(), edus)
    anchors, features = np.array([4, 12, 20]), torch.randn(30, CAUSE_WIDTH)
    return {
        "signals": ((subwords,), (rows,)),
        "causes": (
            (features, anchors, *surroundings(anchors, np.array([0, 8, 30]))),
            (rows, rows, (0, 1), (0, 1)),
        ),
        "encoder": ((ids, ids.copy()), ((1,), (1,))),
        "pool": ((subwords, ranges), (rows, rows)),
        "context": ((vectors, outline.kinds, lengths), (rows, rows, ())),
        "splits": ((tables, halves), (rows, (1,))),
        "labels": ((states, sums, halves), (rows, rows, (1,))),
        "links": ((vectors, states, edus), (rows,) * 3),
        "arguments": ((*relation, *around), (rows,) * 6),
        "senses": ((*relation, *arguments), (rows,) * 4 + ((0, 2),) * 2),
    }


def _quantise(source: Path, target: Path) -> None:
    """Weights get seven bits, since with eight the sums saturate on processors without VNNI."""
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul", "LSTM"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser both warn of things that do not apply to these graphs."""
    level = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(level)
