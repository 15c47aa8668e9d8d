"""Making an encoder fit for eight-bit arithmetic.

onnxruntime quantises a layer's input with one scale. Encoders have a few channels, and a few subwords, with
values far above the rest, which leaves the rest only a handful of levels: ModernBERT's output is then mostly
noise. The layers that suffer are rewritten so that they compute the same thing from a more even input.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from rhetora.neural.subwords import split_subwords
from rhetora.neural.windows import cut_windows
from rhetora.training.embeddings import ByteEmbedding, PackedEmbedding
from rhetora.training.model import Model

TOLERANCE = 0.04  # the error in a layer's output, relative to that output, that is not worth extra work


class Balanced(nn.Module):
    """A linear layer with its input channels rescaled and, if `by_row`, each subword's input normalised."""

    def __init__(self, layer: nn.Linear, inputs: Tensor, *, by_row: bool) -> None:
        super().__init__()
        typical = _normalised(inputs)[0].pow(4).mean(0).pow(0.25).clamp(min=1e-4)
        self.factors = nn.Parameter((layer.weight.square().mean(0).sqrt().clamp(min=1e-6) / typical).sqrt())
        self.weight = nn.Parameter((layer.weight / self.factors).t().contiguous())
        self.bias, self.by_row = layer.bias, by_row

    def forward(self, inputs: Tensor, *, simulate: bool = False) -> Tensor:
        multiply = _quantised_product if simulate else torch.matmul
        if self.by_row:
            inputs, peaks = _normalised(inputs * self.factors)
            outputs = multiply(inputs, self.weight) * peaks
        else:
            outputs = multiply(inputs * self.factors, self.weight)
        return outputs if self.bias is None else outputs + self.bias


@torch.no_grad()
def prepare_encoder(model: Model) -> None:
    transformer = model.encoder.transformer
    for name, inputs in _sample_inputs(model).items():
        layer = transformer.get_submodule(name)
        assert isinstance(layer, nn.Linear)
        transformer.set_submodule(name, _cheapest_accurate(layer, inputs))
    embedding = PackedEmbedding if model.config.packed_embeddings else ByteEmbedding
    transformer.set_input_embeddings(embedding(model.encoder.table))


def _sample_inputs(model: Model) -> dict[str, Tensor]:
    """What each of the encoder's linear layers receives on an ordinary text, as `[subwords, channels]`."""
    seen: dict[nn.Module, Tensor] = {}
    layers = {
        name: layer for name, layer in model.encoder.transformer.named_modules() if type(layer) is nn.Linear
    }
    hooks = [
        layer.register_forward_pre_hook(lambda own, inputs: seen.__setitem__(own, inputs[0].flatten(0, -2)))
        for layer in layers.values()
    ]
    text = Path(__file__).with_name("sample.txt").read_text(encoding="utf-8").strip()
    windows = cut_windows([split_subwords(model.tokenizer, text)], model.config)
    model.encoder(torch.as_tensor(windows.ids), torch.as_tensor(windows.shapes))
    for hook in hooks:
        hook.remove()
    return {name: seen[layer] for name, layer in layers.items() if layer in seen}


def _cheapest_accurate(layer: nn.Linear, inputs: Tensor) -> nn.Module:
    exact = layer(inputs)
    spread = (exact - exact.median(0).values).norm(dim=1).median()

    def is_accurate(outputs: Tensor) -> bool:
        return bool((outputs - exact).norm(dim=1).median() <= TOLERANCE * spread)

    if is_accurate(_quantised_product(inputs, layer.weight.t()) + (0 if layer.bias is None else layer.bias)):
        return layer
    balanced = Balanced(layer, inputs, by_row=False)
    return balanced if is_accurate(balanced(inputs, simulate=True)) else Balanced(layer, inputs, by_row=True)


def _normalised(rows: Tensor) -> tuple[Tensor, Tensor]:
    peaks = rows.abs().amax(-1, keepdim=True) + 1e-6
    return rows * peaks.reciprocal(), peaks


def _quantised_product(inputs: Tensor, weight: Tensor) -> Tensor:
    """`inputs @ weight` as onnxruntime computes it, with seven-bit weights."""
    step = (inputs.max().clamp(min=0) - inputs.min().clamp(max=0)).clamp(min=1e-8) / 255
    steps = weight.abs().amax(0).clamp(min=1e-8) / 64
    return ((inputs / step).round() * step) @ ((weight / steps).round() * steps)
