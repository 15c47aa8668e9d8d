"""The paper's miner (section 4): match connectives, judge each by logistic regression, cut arguments."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from rhetora.core.files import StrPath
from rhetora.store.catalogue import SHIPPED_MODELS
from rhetora.store.manifest import Manifest, read_manifest, reading, writing
from rhetora.vectors import storage
from rhetora.vectors.mining.arguments import (
    CLAUSE_BREAKS,
    VERB_TAGS,
    Sentences,
    across_sentences,
    within_sentence,
)
from rhetora.vectors.mining.connectives import PDTB_CONNECTIVES, ConnectiveMatcher, Mention, canonical
from rhetora.vectors.mining.miner import Example
from rhetora.vectors.mining.tagger import Tagger
from rhetora.vectors.words import english_words, prose

SHIPPED = SHIPPED_MODELS / "miner-en"

_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_CLAUSE_OPENERS = frozenset({"WDT", "WP", "WRB", "TO"})


def paper_features(text: Sentences, mention: Mention) -> list[str]:
    """The eight features, of the connective C, the previous word P and the following word F."""
    name, start, stop = mention[:3]
    tag = text.tags[start]
    before = before_tag = after = after_tag = "|"
    if start > text.starts[start]:
        before, before_tag = text.words[start - 1], text.tags[start - 1]
    if stop < text.stops[start]:
        after, after_tag = text.words[stop], text.tags[stop]
    return [
        f"C {name}",
        f"P+C {before} {name}",
        f"C+F {name} {after}",
        f"c {tag}",
        f"p {before_tag}",
        f"f {after_tag}",
        f"p+c {before_tag} {tag}",
        f"c+f {tag} {after_tag}",
    ]


def wide_features(text: Sentences, mention: Mention) -> list[str]:
    """The eight features, and where the nearest verbs stand."""
    name, tag = mention.connective, text.tags[mention.start]
    start, stop = text.around(mention)
    before = text.tags[max(start, mention.start - 1) : mention.start]
    after = text.tags[mention.stop : min(stop, mention.stop + 3)]
    verb_before = text.has_verb(start, mention.start)
    ahead = _way_to_verb(text, range(mention.stop, stop))
    return [
        *paper_features(text, mention),
        f"C+f {name} {after[:1]}",
        f"p+C {before} {name}",
        f"C+c {name} {tag}",
        f"c+f2 {tag} {after[:2]}",
        f"c+f3 {tag} {after}",
        f"p+c+f {before} {tag} {after[:1]}",
        f"c+v {tag} {verb_before} {ahead}",
        f"C+v {name} {verb_before}",
        f"C+a {name} {ahead}",
        f"p+C+a {before} {name} {ahead}",
        f"C+b {name} {_way_to_verb(text, range(mention.start - 1, start - 1, -1))}",
        f"c+b+a {tag} {_last_verb(text, start, mention.start)} {ahead}",
    ]


def _way_to_verb(text: Sentences, way: range) -> str:
    """The kind and distance of the first verb along `way`, or the tag of a clause boundary before it."""
    for distance, index in enumerate(way[:12]):
        tag = text.tags[index]
        if tag in VERB_TAGS:
            return f"{'finite' if tag in _FINITE else tag} {min(distance, 4)}"
        if distance and (tag in _CLAUSE_OPENERS or text.words[index] in CLAUSE_BREAKS):
            return tag
    return "none"


def _last_verb(text: Sentences, start: int, stop: int) -> str:
    return next((tag for tag in reversed(text.tags[start:stop]) if tag in VERB_TAGS), "none")


FEATURE_SETS = {"paper": paper_features, "wide": wide_features}


@dataclass
class LinearJudge:
    """A binary logistic regression over named features."""

    weights: dict[str, float]
    bias: float

    def accepts(self, features: list[str]) -> bool:
        return self.bias + sum(filter(None, map(self.weights.get, features))) > 0


@dataclass
class MinerModel:
    """The tagger, and the judges of discourse use and of Arg1 being in the same sentence.

    `judged` lists the connectives that occurred in training.
    """

    tagger: Tagger
    discourse_use: LinearJudge
    same_sentence: LinearJudge
    judged: list[str]
    features: str

    def save(self, folder: StrPath) -> None:
        judges = {"discourse_use": asdict(self.discourse_use), "same_sentence": asdict(self.same_sentence)}
        settings = {"features": self.features, "judged": self.judged}
        with writing(folder, Manifest("miner", "vectors", ["en"], settings)) as scratch:
            arrays: dict[str, Any] = self.tagger.arrays()
            np.savez_compressed(scratch / "weights.npz", judges=storage.pack(judges), **arrays)

    @classmethod
    def load(cls, folder: StrPath = SHIPPED) -> MinerModel:
        config = read_manifest(folder, "miner").settings
        with reading(folder), np.load(Path(folder) / "weights.npz") as arrays:
            judges = {name: LinearJudge(**judge) for name, judge in storage.unpack(arrays["judges"]).items()}
            return cls(
                Tagger.from_arrays(arrays), **judges, judged=config["judged"], features=config["features"]
            )


@lru_cache(maxsize=1)
def shipped_model() -> MinerModel:
    return MinerModel.load()


class LogisticMiner:
    """Mines English. `model` is a folder from `train_miner`; the default was trained on GUM.

    A connective that never occurred in the model's training data is taken at every match.
    """

    tokeniser = "en"

    def __init__(
        self, model: StrPath | None = None, *, connectives: Sequence[str] = PDTB_CONNECTIVES
    ) -> None:
        self.folder = None if model is None else Path(model).absolute()
        self.connectives = tuple(map(canonical, connectives))

    def __getstate__(self) -> dict[str, object]:
        return {"folder": self.folder, "connectives": self.connectives}

    @cached_property
    def model(self) -> MinerModel:
        return shipped_model() if self.folder is None else MinerModel.load(self.folder)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.model.tagger.bias.tobytes())
        judges = (self.model.discourse_use.weights, self.model.same_sentence.weights)
        digest.update(json.dumps([*judges, sorted(self.connectives)]).encode())
        return f"logistic-{digest.hexdigest()[:12]}"

    @cached_property
    def _matcher(self) -> ConnectiveMatcher:
        return ConnectiveMatcher(self.connectives)

    def mine(self, texts: Sequence[str]) -> Iterator[Example]:
        model = self.model
        describe, judged = FEATURE_SETS[model.features], set(model.judged)
        for tagged in model.tagger.tag([english_words(prose(text)) for text in texts]):
            text = Sentences(tagged)
            for mention in self._matcher.find(text.words, text.stops):
                features = describe(text, mention)
                if mention.connective in judged and not model.discourse_use.accepts(features):
                    continue
                cut = within_sentence if model.same_sentence.accepts(features) else across_sentences
                if example := cut(text, mention):
                    yield example
