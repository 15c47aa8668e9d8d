"""Write the later stages' documents, RUNS/train.jsonl and last.jsonl, and dev.jsonl to calibrate on.

python -m recipes.multilingual.corpus DATA RUNS
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

import rhetora
from recipes.multilingual import german, projection
from recipes.multilingual.labels import in_gum_labels
from recipes.multilingual.lexicons import read_lexicons
from recipes.multilingual.parallel import is_held_out
from rhetora import Document, Parser, Relations
from rhetora.core.senses import canonical_sense, sense_at
from rhetora.formats import write_many
from rhetora.formats.corpus import read_annotated
from rhetora.neural.config import Config


class Mixture(NamedTuple):
    """How often, on average, an epoch has each document. The key `*` stands for the other languages."""

    seed: int
    treebanks: dict[str, float]
    translations: dict[str, float]
    switched: dict[str, float]
    english: float
    thai_sentences: float
    thai_passages: dict[str, int]  # how many to draw from each file


MIXTURES = {
    "train": Mixture(
        seed=0,
        treebanks={"ru.rrg": 2.5, "zh.gcdt": 4, "de.pcc": 4, "fa.prstc": 3.5, "es.rststb": 2}
        | {"pt.cstn": 2, "nl.nldt": 3, "eu.ert": 2, "fr.annodis": 2.5},
        translations={"th": 1.5, "tr": 1, "it": 1, "fa": 0.5, "*": 0.3},
        switched={
            "th": 0.35,
            "tr": 0.25,
            "cs": 0.25,
            "it": 0.12,
            "zh": 0.1,
            "ru": 0.1,
            "fa": 0.08,
            "*": 0.05,
        },
        english=0.3,
        thai_sentences=0.3,
        thai_passages={f"raw_more/th/{name}.jsonl.gz": 450 for name in ("hancoref", "nner", "wikipedia")},
    ),
    "last": Mixture(
        seed=1,
        treebanks={"ru.rrg": 1.2, "zh.gcdt": 4, "de.pcc": 2, "fa.prstc": 1, "es.rststb": 1}
        | {"pt.cstn": 1, "nl.nldt": 1.5, "eu.ert": 1, "fr.annodis": 2},
        translations={"th": 1.3, "tr": 0.6, "it": 0.6, "fa": 0.5, "*": 0.25},
        switched={"th": 0.25, "tr": 0.15, "cs": 0.15, "zh": 0.1, "*": 0.04},
        english=0.2,
        thai_sentences=1,
        thai_passages={f"raw_more/th/{name}.jsonl.gz": 1_200 for name in ("hancoref", "nner")}
        | {"raw_th/thaigov/thaigov-2021.jsonl.gz": 500},
    ),
}
DEV_TALKS = ("1927", "1971", "1976")


def training_documents(data: Path, runs: Path, config: Config, mixture: Mixture) -> Iterator[Document]:
    random = np.random.default_rng(mixture.seed)

    def repeated(items: Iterable, times: float) -> list:
        return [item for item in items for _ in range(int(times + random.random()))]

    for name, times in mixture.treebanks.items():
        documents = treebank(data, name, "train")
        yield from repeated([in_gum_labels(each, config.labels) for each in documents], times)
    gum = list(read_annotated(data / "gum", "train"))
    yield from repeated(gum, mixture.english)
    for language, lexicon in read_lexicons(runs / "lexicons.json").items():
        for gold in repeated(gum, mixture.switched.get(language, mixture.switched["*"])):
            yield projection.switched(gold, language, lexicon, random)
    mimic, engine = Parser(runs / "mimic", lang="en"), Parser("th", lang="th")
    for record in map(json.loads, (runs / "parallel.jsonl").read_bytes().splitlines()):
        language = record["language"]
        times = mixture.translations.get(language, mixture.translations["*"])
        if not is_held_out(record) and (copies := repeated([record], times)):
            yield from [projection.translated(record, engine if language == "th" else mimic)] * len(copies)
    yield from repeated(projection.thai_sentences(data), mixture.thai_sentences)
    for name, count in mixture.thai_passages.items():
        yield from projection.thai_connectives(data / name, count, random)


def treebank(data: Path, name: str, split: str) -> list[Document]:
    documents = list(rhetora.read_many(data / f"treebanks/{name}.{split}.jsonl"))
    return german.with_relations(documents, data) if name == "de.pcc" else documents


def talks(data: Path, language: str, *, dev: bool) -> list[Document]:
    """Half of TED-MDB's talks in a language, named in English. One talk comes in parts, and is left out."""
    files = [file for file in sorted(data.glob(f"tedmdb/{language}/ann/01/*")) if "2150" not in file.name]
    chosen = [file for file in files if (file.name.split("_")[1] in DEV_TALKS) == dev]
    return list(read_annotated(chosen, format="pdtb"))


def dev_documents(data: Path) -> Iterator[Document]:
    """Only what is gold, in GUM's labels or PDTB-3's. GUM alone marks every implicit relation."""
    yield from read_annotated(data / "gum", "dev")
    yield from treebank(data, "ru.rrg", "dev") + treebank(data, "zh.gcdt", "dev")
    yield from (replace(each, tree=None) for each in treebank(data, "de.pcc", "dev"))
    for language in ("Portuguese", "Russian", "Turkish"):
        yield from talks(data, language, dev=True)


def in_known_senses(document: Document, senses: list[str]) -> Document:
    """A sense that GUM lacks becomes one of the same second level, or else its relation is left out."""
    nearest = {sense_at(sense, 2): sense for sense in senses} | {sense: sense for sense in senses}
    relations = Relations()
    for relation in document.relations:
        sense = canonical_sense(relation.sense or "").replace("excpt", "except")
        sense = sense.replace("+Belief", "").replace("+SpeechAct", "")
        if known := nearest.get(sense) or nearest.get(sense_at(sense, 2)):
            relations.append(replace(relation, sense=known))
    return replace(document, relations=relations)


def main(data: Path, runs: Path) -> None:
    config = Config.load(runs / "mimic")
    corpora = {name: training_documents(data, runs, config, mixture) for name, mixture in MIXTURES.items()}
    for name, documents in (corpora | {"dev": dev_documents(data)}).items():
        ready = [replace(in_known_senses(each, config.senses), id=at) for at, each in enumerate(documents)]
        write_many(ready, runs / f"{name}.jsonl")
        print(name, Counter(document.language for document in ready))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
