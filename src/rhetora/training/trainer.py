"""The training loop, with checkpoints that a later run resumes from."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from rhetora.core.errors import InputError
from rhetora.core.files import atomic
from rhetora.neural.config import unreadable
from rhetora.training.model import Model
from rhetora.training.objective import loss, predict
from rhetora.training.settings import Schedule, Settings
from rhetora.training.targets.batches import Batch, EncodedExample, as_written
from rhetora.training.targets.examples import TrainingExample
from rhetora.training.targets.variants import variant

_WARM_UP = 0.06
_DIVERGED = 1e4  # a loss; an untrained model's is under 100
_CHECKPOINT_SECONDS = 120
_EXCERPT_SHARE = 0.5  # of documents that bring a short excerpt into their step


class Trainer:
    """A step depends only on the seed, its number and the weights, so resuming changes nothing."""

    def __init__(
        self,
        model: Model,
        examples: Sequence[TrainingExample],
        settings: Settings,
        schedule: Schedule,
        checkpoint: Path,
    ) -> None:
        self.model, self.examples, self.settings, self.checkpoint = model, examples, settings, checkpoint
        self.steps_per_epoch = math.ceil(len(examples) / schedule.batch)
        self.steps = schedule.epochs * self.steps_per_epoch
        self.step = 0
        self._items: dict[int, EncodedExample] = {}
        if settings.freeze_embeddings:
            model.encoder.freeze_table(packed=model.config.packed_embeddings)
        self._parameters = model.trained()
        model.set_dropout(schedule.dropout)
        groups: dict[tuple[float, float], list[torch.Tensor]] = {}
        for name, parameter in self._parameters.items():
            rate = schedule.encoder_rate if name.startswith("encoder.transformer.") else schedule.head_rate
            groups.setdefault((rate, 0.01 if parameter.dim() > 1 else 0.0), []).append(parameter)
        self._optimizer = torch.optim.AdamW(
            [{"params": own, "peak": rate, "weight_decay": decay} for (rate, decay), own in groups.items()],
            betas=(0.9, 0.98),
            fused=True,
        )
        if checkpoint.exists():
            self._resume()

    def run(self, progress: Progress, after_epoch: Callable[[int, float], None]) -> None:
        """Train to the end. `after_epoch` gets the epoch's number and its mean loss."""
        task = progress.add_task("Training", total=self.steps, completed=self.step)
        saved = time.monotonic()
        while self.step < self.steps:
            epoch, done = divmod(self.step, self.steps_per_epoch)
            order = np.random.default_rng([self.settings.seed, epoch]).permutation(len(self.examples))
            self.model.train()
            losses = []
            for chosen in np.array_split(order, self.steps_per_epoch)[done:]:
                losses.append(self._take_step(chosen.tolist()))
                progress.advance(task)
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self.save()
                    saved = time.monotonic()
            self.model.eval()
            after_epoch(epoch + 1, torch.stack(losses).mean().item())

    def save(self) -> None:
        tensors = {"step": torch.tensor(self.step)}
        for name, parameter in self._parameters.items():
            tensors[name] = parameter.detach()
            tensors |= {f"{name}:{key}": value for key, value in self._optimizer.state[parameter].items()}
        with atomic(self.checkpoint) as path:
            save_file(tensors, path)

    @torch.no_grad()
    def _resume(self) -> None:
        try:
            tensors = load_file(self.checkpoint)
        except (OSError, SafetensorError) as error:
            raise unreadable(self.checkpoint, error) from error
        self.step = int(tensors.pop("step"))
        for entry, tensor in tensors.items():
            name, _, key = entry.partition(":")
            if key:
                self._optimizer.state[self._parameters[name]][key] = tensor.to(self.model.device)
            else:
                self._parameters[name].copy_(tensor)

    def _take_step(self, chosen: list[int]) -> torch.Tensor:
        random = np.random.default_rng([self.settings.seed, self.step, 1])
        torch.manual_seed(int(random.integers(2**31)))
        batch = Batch.of([item for index in chosen for item in self._draw(index, random)])
        window = self.model.config.window
        # Windows of varying length put their edges in new places.
        prediction = predict(self.model, batch, window=window - 8 * int(random.integers(window // 32)))
        error = loss(self.model, batch, prediction, self.settings.tagging_weight)
        if not error < _DIVERGED:
            raise InputError(
                f"training diverged at step {self.step + 1}; lower --encoder-rate and --head-rate"
            )
        error.backward()
        torch.nn.utils.clip_grad_norm_(self._parameters.values(), 1.0)
        progress = (self.step + 0.5) / self.steps
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        self._optimizer.step()
        self._optimizer.zero_grad()
        self.step += 1
        return error.detach()

    def _draw(self, index: int, random: np.random.Generator) -> list[EncodedExample]:
        example, tokenizer, settings = self.examples[index], self.model.tokenizer, self.settings
        if random.random() < settings.variants:
            items = [variant(example, tokenizer, random)]
        else:
            items = [self._items.get(index) or self._items.setdefault(index, as_written(example, tokenizer))]
        if len(example.excerpts) and random.random() < _EXCERPT_SHARE:
            excerpt = example.part(*example.excerpts[random.integers(len(example.excerpts))])
            varied = random.random() < 2 * settings.variants
            items.append(variant(excerpt, tokenizer, random) if varied else as_written(excerpt, tokenizer))
        return items
