"""The first stage: a multilingual encoder learns to read as the default English model does.

    python -m recipes.multilingual.mimic DATA RUNS

RUNS holds `encoder`, `lexicons.json` and `parallel.jsonl`, and gets `mimic`. Run it again to resume.
The English model's heads go on top unchanged. Each step reads one of three things: an English passage with
its model-labelled tree; such a passage with words of another language put in; or a translation, whose
sentences must get the vectors of their originals.
"""

import gzip
import json
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from recipes.multilingual.lexicons import read_lexicons
from recipes.multilingual.parallel import SENTENCE_END, is_held_out
from recipes.multilingual.switching import switch
from recipes.multilingual.vocabulary import LANGUAGES
from rhetora.core.files import atomic
from rhetora.core.record import from_record
from rhetora.neural.arrays import group_softmax, softmax
from rhetora.neural.chart import candidates
from rhetora.neural.connectives import INSIDE, OUTSIDE
from rhetora.neural.network import OnnxNetwork
from rhetora.neural.outline import SENTENCE
from rhetora.neural.subwords import Subwords, split_subwords
from rhetora.neural.windows import cut_windows
from rhetora.store.catalogue import find_model
from rhetora.text.given import layout_of
from rhetora.text.view import View
from rhetora.training.encoder import with_special_subwords
from rhetora.training.importing import import_graphs
from rhetora.training.model import Model
from rhetora.training.objective import group_log_softmax
from rhetora.training.targets.batches import Batch, as_written
from rhetora.training.targets.examples import make_example
from rhetora.training.targets.variants import variant

STEPS, ENGLISH_STEPS = 6_000, 2_000  # the first read only English
TRANSLATED_SHARE, SWITCHED_SHARE = 0.27, 0.4
WEIGHTS = {
    "th": 7,
    "tr": 3,
    "cs": 2,
    "zh": 2,
    "fa": 1.5,
    "it": 1.5,
}  # of a language, against 1 for the others
_MOST_EDUS, _MOST_CHARACTERS = 110, 3_000


class Lessons:
    """Each method gives the loss of one step."""

    def __init__(self, data: Path, runs: Path, teacher: OnnxNetwork, model: Model) -> None:
        self.teacher, self.model = teacher, model
        self.lexicons = read_lexicons(runs / "lexicons.json")
        files = sorted(data.glob("silver_en/*.jsonl.gz"))
        lines = [line for file in files for line in gzip.decompress(file.read_bytes()).splitlines()]
        self.passages = [lines[index] for index in np.random.default_rng(0).permutation(len(lines))]
        self.translations: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for record in map(json.loads, (runs / "parallel.jsonl").read_bytes().splitlines()):
            if not is_held_out(record):
                self.translations[record["language"]] += [record] * (1 + len(record["pairs"]) // 60)

    def loss(self, step: int) -> Tensor:
        random = np.random.default_rng([0, step])
        draw = random.random() if step >= ENGLISH_STEPS else 1.0
        if draw < TRANSLATED_SHARE:
            records = self.translations[_language(self.translations, random)]
            return self.translation(records[random.integers(len(records))], random)
        language = _language(self.lexicons, random) if draw < TRANSLATED_SHARE + SWITCHED_SHARE else None
        return self.passage(json.loads(self.passages[step]), language, random)

    def passage(self, record: dict[str, Any], language: str | None, random: np.random.Generator) -> Tensor:
        teacher, model = self.teacher, self.model
        document = from_record(record, record["id"])
        example = make_example(document, View(document.text, layout_of(document)), model.config)
        example = example.part(0, min(len(example.edus), _MOST_EDUS))
        theirs = split_subwords(teacher.tokenizer, example.text)
        states, boundaries, tags = teacher.encode(cut_windows([theirs], teacher.config))
        boundaries, tags = softmax(boundaries), softmax(tags)
        connectives = np.stack([theirs.starts, theirs.ends], 1)[tags[:, OUTSIDE] < 0.5]
        spans = np.concatenate([example.edus, connectives])
        (wanted,) = teacher.run("pool", states, theirs.covering(spans))

        places = np.arange(len(example.text) + 1)
        if language:
            spaced = example.edus[(example.kinds >= SENTENCE) | (random.random(len(example.edus)) < 0.6), 0]
            text, places = switch(example.text, language, self.lexicons[language], set(spaced), random)
            example = replace(example, text=text, edus=places[example.edus])
        varied = not language and random.random() < 0.15
        item = variant(example, model.tokenizer, random) if varied else as_written(example, model.tokenizer)
        batch, own = Batch.of([item]), item.subwords
        boundaries, tags = _carried_over(own, places[theirs.starts], boundaries, tags)
        states, boundary_logits, tag_logits = model.encode(cut_windows([own], model.config))
        (vectors,) = model.run("pool", states, own.covering(places[spans]))
        boundaries = (boundaries + batch.boundaries) / 2
        return (
            2 * _distance(vectors, wanted)
            + 3 * F.cross_entropy(boundary_logits, _tensor(boundaries))
            + 3 * F.cross_entropy(tag_logits, _tensor(tags))
            + 0.3 * self._tree_loss(batch, vectors, wanted)
        )

    def _tree_loss(self, batch: Batch, vectors: Tensor, wanted: np.ndarray) -> Tensor | float:
        """Each target is half the teacher's probabilities, and half the passage's own tree."""
        if not len(batch.nodes):
            return 0.0
        first, middle, stop = batch.nodes.T
        places, owners = candidates(first, stop)
        options = batch.outline.halves(first[owners], places, stop[owners])
        halves = batch.outline.halves(first, middle, stop)

        def logits(network: Any, pooled: Any) -> tuple[Any, Any]:
            count = len(batch.edus)
            states, sums, tables = network.run(
                "context", pooled[:count], batch.outline.kinds, np.array([count])
            )
            return network.run("splits", tables, options)[0], network.run("labels", states, sums, halves)[0]

        (taught_splits, taught_labels), (splits, labels) = (
            logits(self.teacher, wanted),
            logits(self.model, vectors),
        )
        split_targets = _tensor(group_softmax(taught_splits, owners) + batch.splits) / 2
        splits = group_log_softmax(splits, torch.as_tensor(owners), len(first))
        label_error = F.cross_entropy(labels, _tensor(softmax(taught_labels) + batch.labels) / 2)
        return label_error - (splits * split_targets).sum() / len(first)

    def translation(self, record: dict[str, Any], random: np.random.Generator) -> Tensor:
        teacher, model = self.teacher, self.model
        pairs = np.array(record["pairs"])
        pairs = pairs[random.integers((pairs[:, 0] <= max(pairs[-1, 1] - _MOST_CHARACTERS, 0)).sum()) :]
        pairs = pairs[: max(pairs[:, 1].searchsorted(pairs[0, 0] + _MOST_CHARACTERS), 1)]
        english, english_spans = _excerpt(record["english"], pairs[:, :2])
        text, spans = _excerpt(record["text"], pairs[:, 2:])
        theirs, own = split_subwords(teacher.tokenizer, english), split_subwords(model.tokenizer, text)
        states = teacher.encode(cut_windows([theirs], teacher.config))[0]
        (wanted,) = teacher.run("pool", states, theirs.covering(english_spans))
        states, boundary_logits, _ = model.encode(cut_windows([own], model.config))
        (vectors,) = model.run("pool", states, own.covering(spans))

        # A pair starts a sentence. Nothing else does, but for other sentence ends, which are left open.
        allowed = np.tile([True, True, False], (len(own), 1))
        allowed[np.isin(own.starts, [end.end() for end in SENTENCE_END.finditer(text)])] = True
        allowed[own.covering(spans)[:, 0]] = False, False, True
        chances = boundary_logits.log_softmax(1).masked_fill(torch.as_tensor(~allowed), -torch.inf)
        return 2 * _distance(vectors, wanted) - 5 * chances.logsumexp(1).mean()


def _language(available: dict[str, Any], random: np.random.Generator) -> str:
    weights = np.array([WEIGHTS.get(language, 1) for language in available])
    return str(random.choice(list(available), p=weights / weights.sum()))


def _excerpt(text: str, spans: np.ndarray) -> tuple[str, np.ndarray]:
    """The text of the spans with one line feed between paragraphs, as in a view, and their places in it."""
    excerpt = text[spans[0, 0] : spans[-1, 1]]
    spans = spans - spans[0, 0]
    doubled = [place for place in range(len(excerpt)) if excerpt.startswith("\n\n", place)]
    return excerpt.replace("\n\n", "\n"), spans - np.searchsorted(doubled, spans)


def _carried_over(
    own: Subwords, starts: np.ndarray, boundaries: np.ndarray, tags: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The teacher's probabilities for the student's subwords. One inside a word only continues that word."""
    at = np.maximum(starts.searchsorted(own.starts, "right") - 1, 0)
    is_empty = own.ends <= own.starts
    same = ((starts[at] == own.starts) & ~is_empty)[:, None]
    continued = np.zeros_like(tags[at])
    continued[:, OUTSIDE] = np.where(is_empty, 1, tags[at, OUTSIDE])
    continued[:, INSIDE] = 1 - continued[:, OUTSIDE]
    return np.where(same, boundaries[at], np.eye(3)[0]), np.where(same, tags[at], continued)


def _distance(vectors: Tensor, wanted: np.ndarray) -> Tensor:
    """The squared error, as a share of the variance. A few vectors tell their variance poorly."""
    return F.mse_loss(vectors, _tensor(wanted)) / max(float(wanted.var(0).mean()), 0.3 * float(wanted.var()))


def _tensor(array: np.ndarray) -> Tensor:
    return torch.as_tensor(array, dtype=torch.float32)


def main(data: Path, runs: Path) -> None:
    torch.manual_seed(0)
    teacher = OnnxNetwork(find_model(None))
    config = replace(teacher.config, name="mimic", encoder=str(runs / "encoder"), layers=None)
    config = replace(config, architecture=None, packed_embeddings=True, languages=list(LANGUAGES))
    config = replace(config, causes=False)
    model = Model(with_special_subwords(replace(config, temperatures={}, calibration={}))).place("cpu")
    model.set_dropout(0.0)
    model.encoder.transformer.config.hidden_dropout_prob = (
        0.0  # for the later stages too: it is slow on a CPU
    )
    import_graphs(model, find_model(None), ("context", "splits", "labels", "links", "arguments", "senses"))
    model.encoder.table.requires_grad_(False)
    fixed = torch.nn.ModuleList([model.context, model.splits, model.labels]).requires_grad_(False)
    for layer in model.encoder.transformer.encoder.layer:
        layer.compile(dynamic=True)
    body = [each for each in model.encoder.transformer.parameters() if each.requires_grad]
    new = [*model.encoder.tag.parameters(), *model.encoder.shapes.parameters(), *model.pool.parameters()]
    groups = [{"params": body, "peak": 1.5e-4}, {"params": new, "peak": 1.2e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    first, checkpoint = 0, runs / "mimic.pt"
    if checkpoint.exists():
        stored = torch.load(checkpoint)
        model.load_state_dict(stored["weights"], strict=False)
        optimizer.load_state_dict(stored["optimizer"])
        first = stored["step"]
    lessons, losses = Lessons(data, runs, teacher, model), []
    for step in range(first, STEPS):
        loss = lessons.loss(step)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(body + new, 1.0)
        progress = (step + 0.5) / STEPS
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / 0.02, 1.1 - progress, 1)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if (step + 1) % 250 == 0:
            print(f"step {step + 1}: loss {np.mean(losses[-250:]):.3f}", flush=True)
            with atomic(checkpoint) as path:
                torch.save(
                    {"weights": model.trained(), "optimizer": optimizer.state_dict(), "step": step + 1}, path
                )
    fixed.requires_grad_(True)
    model.save(runs / "mimic")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
