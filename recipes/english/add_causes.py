"""Give a model the heads for stated causes, trained over its frozen encoder.

python -m recipes.english.add_causes START CAUSES.jsonl OUTPUT
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

import rhetora
from rhetora.neural.config import Config
from rhetora.neural.windows import cut_windows
from rhetora.store.catalogue import find_model
from rhetora.training.model import Model
from rhetora.training.objective import cause_loss, predict_causes
from rhetora.training.targets.batches import Batch, as_written
from rhetora.training.targets.corpus import examples_of

EPOCHS, BATCH, RATE, DROPOUT = 12, 2, 2e-3, 0.2


def main(start: Path, causes: Path, output: Path) -> None:
    torch.manual_seed(0)
    model = Model(replace(Config.load(start), causes=True), start).place(None).eval()
    model.start_from([start])
    examples = [
        each for document in rhetora.read_many(causes) for each in examples_of(document, model.config)
    ]
    items = [as_written(example, model.tokenizer) for example in examples]
    with torch.no_grad():
        states = [model.encode(cut_windows([item.subwords], model.config))[0] for item in items]
    heads = torch.nn.ModuleList([model.signals, model.causes]).train()
    model.set_dropout(DROPOUT)
    steps = EPOCHS * len(items) // BATCH
    optimizer = torch.optim.AdamW(heads.parameters(), RATE, weight_decay=0.05)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, RATE, steps, pct_start=0.05, anneal_strategy="linear"
    )
    for chosen in np.random.default_rng(0).integers(len(items), size=(steps, BATCH)):
        batch = Batch.of([items[at] for at in chosen])
        cause_loss(
            model, batch, predict_causes(model, batch, model.join([states[at] for at in chosen]))
        ).backward()
        optimizer.step()
        optimizer.zero_grad()
        rates.step()
    model.save(output)


if __name__ == "__main__":
    main(find_model(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]))
