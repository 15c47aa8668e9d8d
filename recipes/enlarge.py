"""Start a teacher: a trained model's labels and heads over a larger pretrained encoder.

    python -m recipes.enlarge MODEL ENCODER OUTPUT [--adapter-rank N] [--same-subwords]

The layers that read the encoder's states start afresh.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch
import transformers

from rhetora.store.catalogue import find_model
from rhetora.training.encoder import with_special_subwords
from rhetora.training.model import Model

WINDOW, MARGIN = 384, 24
_FRESH = ("encoder.", "pool.", "signals.")


def enlarged(small: Model, encoder: str, adapter_rank: int) -> Model:
    pretrained = {"encoder": encoder, "architecture": None, "layers": None}
    config = replace(small.config, **pretrained, adapter_rank=adapter_rank, window=WINDOW, margin=MARGIN)
    config = replace(config, packed_embeddings=False, line_breaks=True, temperatures={}, calibration={})
    large = Model(with_special_subwords(config))
    heads = {name: own for name, own in small.state_dict().items() if not name.startswith(_FRESH)}
    large.load_state_dict(heads, strict=False)
    return large


def take_subwords(large: Model, small: Model) -> None:
    """Keep only the small model's subwords, all of which the large one must have."""
    pieces = map(small.tokenizer.id_to_token, range(small.tokenizer.get_vocab_size()))
    rows = list(map(large.tokenizer.token_to_id, pieces))
    transformer: transformers.PreTrainedModel = large.encoder.transformer
    transformer.set_input_embeddings(torch.nn.Embedding.from_pretrained(large.encoder.table[rows].detach()))
    transformer.config.vocab_size, large.tokenizer = len(rows), small.tokenizer


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    for argument in ("model", "encoder", "output"):
        options.add_argument(argument)
    options.add_argument("--adapter-rank", type=int, default=0)
    options.add_argument("--same-subwords", action="store_true", help="trim the vocabulary to the model's")
    chosen = options.parse_args()
    torch.manual_seed(0)
    start = Model.load(find_model(chosen.model))
    teacher = enlarged(start, chosen.encoder, chosen.adapter_rank)
    if chosen.same_subwords:
        take_subwords(teacher, start)
    teacher.save(Path(chosen.output))
