"""Align translations with their English originals, sentence by sentence.

    python -m recipes.multilingual.parallel DATA OUTPUT.jsonl

A record has the `english`, its translation's `text` and `language`, and `pairs`: a start and an end in each.
"""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from nltk.translate.gale_church import align_blocks

import rhetora
from recipes.multilingual.vocabulary import ENCODER

Pair = tuple[str, str]

SENTENCE_END = re.compile(r"(?:(?<=[.?!؟])|(?<=[.?!؟][\"”»)])) +(?![a-zа-я])|(?<=[。！？])(?![”」）])")
_ALIGNING_LAYERS = 9
_HINT = 0.8  # for a cut where the Thai engine starts a clause, and again for a sentence
_LEAST_CORRELATION = 0.9  # of paragraphs' lengths; below it, two versions of a guide have drifted apart


def main(data: Path, output: Path) -> None:
    with output.open("w", encoding="utf-8") as file:
        for record in [*_articles(data), *_thai_treebank(data)]:
            file.write(json.dumps(record, ensure_ascii=False) + "\n")


def _articles(data: Path) -> Iterator[dict[str, Any]]:
    for file in sorted([*data.glob("parallel_xquad/*.gz"), *data.glob("raw_more/*/osguide.jsonl.gz")]):
        is_guide = file.name.startswith("osguide")
        language = file.parent.name if is_guide else file.name[:2]
        if language == "en":
            continue
        originals = _paragraphs(
            data / ("raw_more/en/osguide.jsonl.gz" if is_guide else "parallel_xquad/en.jsonl.gz")
        )
        for id, translated in _paragraphs(file).items():
            english = originals.get(id, [])
            lengths = [list(map(len, side)) for side in (english, translated)]
            if len(english) != len(translated) or english == translated:
                continue
            if is_guide and np.corrcoef(*lengths)[0, 1] < _LEAST_CORRELATION:
                continue
            align = _align_thai if language == "th" else _align_by_length
            pairs = [align(_sentences(one), other) for one, other in zip(english, translated, strict=True)]
            yield _record(id, language, pairs)


def _thai_treebank(data: Path) -> Iterator[dict[str, Any]]:
    """PUD's sentences are excerpts, so its documents are only fit to learn sentences from."""
    source = next(data.glob("ud_thai_pud/*.conllu")).read_text(encoding="utf-8")
    english, thai = (re.findall(f"(?m)^# {name} = (.*)", source) for name in ("text_en", "text"))
    pairs = list(zip(english, thai, strict=True))
    for first in range(0, len(pairs), 20):
        yield _record(f"pud/{first}", "th", [pairs[at : at + 5] for at in range(first, first + 20, 5)])


def _paragraphs(file: Path) -> dict[str, list[str]]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        texts = {record["id"]: record["text"].replace("\ufeff", "") for record in map(json.loads, lines)}
    return {id: [" ".join(p.split()) for p in text.split("\n\n") if p.strip()] for id, text in texts.items()}


@cache
def _sentences(paragraph: str) -> list[str]:
    return [sentence.text for sentence in rhetora.segment(paragraph, lang="en").sentences] or [paragraph]


def _align_by_length(english: list[str], paragraph: str) -> list[Pair]:
    """Gale and Church's method. Where one sentence became two, or two one, they make a single pair."""
    translated = [sentence for sentence in SENTENCE_END.split(paragraph) if sentence]
    scale = sum(map(len, english)) / len(paragraph)
    links = align_blocks(list(map(len, english)), [round(scale * len(each)) for each in translated])
    cuts = [(0, 0)] + [b for a, b in pairwise(links) if b[0] > a[0] and b[1] > a[1]]
    gap = "" if re.search("[。，]", paragraph) else " "
    edges = pairwise([*cuts, (len(english), len(translated))])
    return [(" ".join(english[a:c]), gap.join(translated[b:d])) for (a, b), (c, d) in edges]


def _align_thai(english: list[str], paragraph: str) -> list[Pair]:
    """Thai marks no sentences: cut at the spaces that leave its subwords with their nearest English ones."""
    phrases = paragraph.split(" ")
    if len(phrases) < len(english) or len(english) == 1:
        return [(" ".join(english), paragraph)]
    originals = _subword_states(english)
    affinities = [
        [float((phrase @ original.T).amax(1).sum()) for original in originals]
        for phrase in _subword_states(phrases)
    ]
    sums = np.vstack([np.zeros(len(english)), affinities]).cumsum(0)
    sizes = np.cumsum([0, *map(len, phrases)])
    shares = (sizes[None] - sizes[:, None]) / sizes[-1]  # of the stretch from one space to another
    engine = rhetora.segment(paragraph, model="th", lang="th")
    starts = sizes + np.arange(len(sizes))
    hints = sum(np.isin(starts, [unit.start for unit in units]) for units in (engine.edus, engine.sentences))
    totals, choices = np.where(sizes == 0, 0.0, -np.inf), []
    for sentence, own in zip(english, sums.T, strict=True):
        mismatch = np.log(shares.clip(1e-9) * sum(map(len, english)) / len(sentence))
        merits = np.where(shares > 0, own[None] - own[:, None] - mismatch**2, -np.inf) + totals[:, None]
        totals = merits.max(0) + _HINT * hints
        choices.append(merits.argmax(0))
    edges = [len(phrases)]
    for choice in reversed(choices):
        edges.insert(0, int(choice[edges[0]]))
    return list(zip(english, (" ".join(phrases[a:b]) for a, b in pairwise(edges)), strict=True))


@torch.inference_mode()
def _subword_states(texts: list[str]) -> list[torch.Tensor]:
    """Unit vectors from a middle layer, which still tells words apart, less the mean of their language."""
    tokenizer, model = _encoder()
    inputs = tokenizer(texts, padding=True, truncation=True, max_length=64, return_tensors="pt")
    states = model(**inputs).last_hidden_state
    rows = [own[1 : length - 1] for own, length in zip(states, inputs["attention_mask"].sum(1), strict=True)]
    mean = torch.cat(rows).mean(0)
    return [torch.nn.functional.normalize(own - mean, dim=1) for own in rows]


@cache
def _encoder() -> tuple[Any, Any]:
    model = transformers.AutoModel.from_pretrained(ENCODER, num_hidden_layers=_ALIGNING_LAYERS)
    return transformers.AutoTokenizer.from_pretrained(ENCODER), model.eval()


def _record(id: str, language: str, paragraphs: list[list[Pair]]) -> dict[str, Any]:
    texts, pairs = ["", ""], []
    for paragraph in paragraphs:
        for index, pair in enumerate(paragraph):
            row = []
            for side, sentence in enumerate(pair):
                within = "" if side and language == "zh" else " "
                texts[side] += within if index else "\n\n" if texts[side] else ""
                row += [len(texts[side]), len(texts[side]) + len(sentence)]
                texts[side] += sentence
            pairs.append(row)
    return {"id": id, "language": language, "english": texts[0], "text": texts[1], "pairs": pairs}


def is_held_out(record: dict[str, Any]) -> bool:
    """A tenth of the encyclopedia articles, the same in every language, are for choosing among models."""
    return "/" not in record["id"] and record["id"][0] >= "V"


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
