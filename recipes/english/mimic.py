"""A pruned encoder learns to give the states, boundaries and connectives of the model that it was cut from.

    python -m recipes.english.mimic TEACHER PRUNED OUTPUT TEXT...

Every subword is a target, so this wins back far more for each word than training on labels does.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional as F

import rhetora
from rhetora.neural.network import OnnxNetwork
from rhetora.neural.subwords import split_subwords
from rhetora.neural.windows import cut_windows
from rhetora.store.catalogue import find_model
from rhetora.text.view import View
from rhetora.training.model import Model

STEPS, BATCH, RATE = 2_300, 16, 4e-4
_LONGEST_TEXT = 6_000  # characters


def windows(model: Model, texts: list[str]) -> Iterator[np.ndarray]:
    """Whole windows, each as its rows of ids and of shapes."""
    for text in filter(None, (View(each[:_LONGEST_TEXT]).text for each in texts)):
        subwords = split_subwords(model.tokenizer, text)
        if len(subwords) >= model.config.window:
            cut = cut_windows([subwords], model.config, size=model.config.window)
            yield from np.stack([cut.ids, cut.shapes], 1)


def main(teacher: OnnxNetwork, model: Model, texts: list[str], output: Path) -> None:
    random = np.random.default_rng(0)
    random.shuffle(texts)
    samples = random.permutation(list(islice(windows(model, texts), STEPS * BATCH)))
    model.set_dropout(0)
    model.encoder.table.requires_grad_(False)
    trained = [each for each in model.encoder.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(trained, betas=(0.9, 0.98), weight_decay=0, fused=True)
    steps = len(samples) // BATCH
    for step, batch in enumerate(np.array_split(samples, steps)):
        taught = zip(*(teacher.run("encoder", own[:1], own[1:]) for own in batch), strict=True)
        wanted_states, *wanted = (model.tensor(np.concatenate(parts)) for parts in taught)
        states, *logits = model.run("encoder", batch[:, 0], batch[:, 1])
        loss = F.mse_loss(states.float(), wanted_states) / wanted_states.var(0).mean()
        for own, theirs in zip(logits, wanted, strict=True):
            loss += 3 * F.kl_div(own.log_softmax(1), theirs.softmax(1), reduction="batchmean")
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.param_groups[0]["lr"] = RATE * min((step + 1) / 50, 1.02 - step / steps)
        optimizer.step()
        optimizer.zero_grad()
    model.save(output)


if __name__ == "__main__":
    whole, pruned, folder, *paths = sys.argv[1:]
    raw = [document.text for path in paths for document in rhetora.read_many(path)]
    main(OnnxNetwork(find_model(whole)), Model.load(Path(pruned)).place(None), raw, Path(folder))
