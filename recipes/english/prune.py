"""Cut a BERT model down to the attention heads and feed-forward units that its loss depends on most.

    python -m recipes.english.prune GUM START OUTPUT --heads 6 --units 576

The result must be trained again. It is told of line starts from then on.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from rhetora.formats.gum import read_gum
from rhetora.neural.subwords import AFTER_SPACE, CAPITALISED, STARTS_LINE
from rhetora.store.catalogue import find_model
from rhetora.training.model import Model
from rhetora.training.objective import loss, predict
from rhetora.training.targets.batches import Batch, as_written
from rhetora.training.targets.corpus import examples_of

_ROUNDS = 4  # what is cut changes what the rest is worth
_DOCUMENTS_A_ROUND = 12


def kept_inputs(model: Model, batches: list[Batch], wanted: dict[nn.Linear, tuple[int, int]]) -> list[Tensor]:
    """A mask of the inputs to keep of each layer, given how many groups of them, and of what size.

    Each group is scaled by a gate, and the size of the gate's gradient is what the group is worth.
    """
    gates = []
    for linear, (_, size) in wanted.items():
        gates.append(gate := torch.ones(linear.in_features // size, requires_grad=True))
        linear.register_forward_pre_hook(lambda _, x, g=gate, n=size: x[0] * g.repeat_interleave(n))
    for done in range(_ROUNDS):
        worth: dict[int, Tensor | float] = defaultdict(float)
        for batch in batches[done::_ROUNDS]:
            for at, gradient in enumerate(
                torch.autograd.grad(loss(model, batch, predict(model, batch)), gates)
            ):
                worth[at] += gradient.abs()
        for at, (gate, (count, _)) in enumerate(zip(gates, wanted.values(), strict=True)):
            left = round(len(gate) + (count - len(gate)) * (done + 1) / _ROUNDS)
            gate.data[(worth[at] * gate).argsort(descending=True)[left:]] = 0
    return [gate.repeat_interleave(size) > 0 for gate, (_, size) in zip(gates, wanted.values(), strict=True)]


def prune(model: Model, batches: list[Batch], heads: int, units: int, folder: Path) -> Model:
    settings = model.encoder.transformer.config
    head_size = settings.hidden_size // settings.num_attention_heads
    wanted = {}
    for layer in model.encoder.transformer.encoder.layer:
        wanted |= {layer.attention.output.dense: (heads, head_size), layer.output.dense: (units, 1)}
    masks, weights = kept_inputs(model, batches, wanted), model.state_dict()
    for number, (attended, fed) in enumerate(zip(masks[::2], masks[1::2], strict=True)):
        prefix = f"encoder.transformer.encoder.layer.{number}."
        producers = {f"attention.self.{name}": attended for name in ("query", "key", "value")}
        for name, kept in (producers | {"intermediate.dense": fed}).items():
            for part in ("weight", "bias"):
                weights[f"{prefix}{name}.{part}"] = weights[f"{prefix}{name}.{part}"][kept]
        for name, kept in ("attention.output.dense", attended), ("output.dense", fed):
            weights[f"{prefix}{name}.weight"] = weights[f"{prefix}{name}.weight"][:, kept]
    shapes = weights["encoder.shapes.weight"]
    shapes[[STARTS_LINE, STARTS_LINE + CAPITALISED]] = shapes[[AFTER_SPACE, AFTER_SPACE + CAPITALISED]]
    config = replace(model.config, attention_width=heads * head_size, line_breaks=True)
    pruned = Model(replace(config, architecture=config.architecture | {"intermediate_size": units}), folder)
    pruned.load_state_dict(weights)
    return pruned


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    for argument in ("gum", "start", "output"):
        options.add_argument(argument)
    for option in ("--heads", "--units"):
        options.add_argument(option, type=int, required=True, help="to keep in each layer")
    chosen = options.parse_args()
    folder = find_model(chosen.start)
    start = Model.load(folder).place("cpu")
    documents = read_gum(chosen.gum, "train")
    documents = documents[:: len(documents) // (_ROUNDS * _DOCUMENTS_A_ROUND)]
    examples = [example for document in documents for example in examples_of(document, start.config)]
    samples = [Batch.of([as_written(example, start.tokenizer)]) for example in examples]
    prune(start, samples, chosen.heads, chosen.units, folder).save(Path(chosen.output))
