"""Write the sets of documents that the stages mix, as RUNS/sets/NAME.jsonl.

python -m recipes.multilingual.corpus DATA RUNS MODEL

MODEL, a multilingual one, cuts the translations into EDUs.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, cycle, islice
from pathlib import Path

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
from rhetora.store.catalogue import find_model

TREEBANKS = (
    "ru.rrg",
    "zh.gcdt",
    "de.pcc",
    "fa.prstc",
    "es.rststb",
    "pt.cstn",
    "nl.nldt",
    "eu.ert",
    "fr.annodis",
)
DEV_TALKS = ("1927", "1971", "1976")

# How often a language is drawn to have its words put into English, against 1 for the others.
_SWITCHED = {"th": 7, "tr": 5, "zh": 4, "fa": 4, "cs": 2, "it": 2, "ru": 2}
_SWITCHED_GUM, _SWITCHED_SILVER = 500, 2_200  # documents
_THAI_PASSAGES = {f"raw_more/th/{name}.jsonl.gz": 1_500 for name in ("hancoref", "nner", "wikipedia")}
_THAI_PASSAGES |= {f"raw_th/thaigov/thaigov-{year}.jsonl.gz": 1_200 for year in (2020, 2021, 2023, 2025)}


def sets(data: Path, runs: Path, model: Path, config: Config) -> Iterator[tuple[str, Iterable[Document]]]:
    random = np.random.default_rng(0)
    yield "gum", read_annotated(data / "gum", "train")
    for name in TREEBANKS:
        yield name, (in_gum_labels(each, config.labels) for each in treebank(data, name, "train"))
    records = map(json.loads, (runs / "parallel.jsonl").read_bytes().splitlines())
    records = [record for record in records if not is_held_out(record)]
    for language in sorted({record["language"] for record in records}):
        segmenter = Parser("th" if language == "th" else model, lang=language)
        own = (record for record in records if record["language"] == language)
        yield f"translated.{language}", (projection.translated(record, segmenter) for record in own)
    yield "thai.sentences", projection.thai_sentences(data)
    passages = (
        projection.thai_connectives(data / name, count, random) for name, count in _THAI_PASSAGES.items()
    )
    yield "thai.connectives", chain.from_iterable(passages)
    yield "dev", dev_documents(data)
    lexicons = read_lexicons(runs / "lexicons.json")
    weights = np.array([_SWITCHED.get(language, 1) for language in lexicons])

    def switched(documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            language = str(random.choice(list(lexicons), p=weights / weights.sum()))
            yield projection.switched(document, language, lexicons[language], random)

    yield "switched.gum", switched(islice(cycle(read_annotated(data / "gum", "train")), _SWITCHED_GUM))
    silver = rhetora.read_many(data / "silver_en/silver-00.jsonl.gz")
    yield "switched.silver", switched(islice(silver, _SWITCHED_SILVER))


def treebank(data: Path, name: str, split: str) -> list[Document]:
    documents = list(rhetora.read_many(data / f"treebanks/{name}.{split}.jsonl"))
    return german.with_relations(documents, data) if name == "de.pcc" else documents


def talks(data: Path, language: str, *, dev: bool) -> list[Document]:
    """Half of TED-MDB's talks in a language, named in English. One talk comes in parts, and is left out.

    Each is made one paragraph, since the corpus puts each sentence on a line and relates them all.
    """
    files = [file for file in sorted(data.glob(f"tedmdb/{language}/ann/01/*")) if "2150" not in file.name]
    chosen = [file for file in files if (file.name.split("_")[1] in DEV_TALKS) == dev]
    records = (each.to_dict() for each in read_annotated(chosen, format="pdtb"))
    return [Document.from_dict(each | {"text": re.sub(r"\s", " ", each["text"])}) for each in records]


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


def main(data: Path, runs: Path, model: Path) -> None:
    config = Config.load(model)
    for name, documents in sets(data, runs, model, config):
        ready = [replace(in_known_senses(each, config.senses), id=at) for at, each in enumerate(documents)]
        write_many(ready, runs / f"sets/{name}.jsonl")
        print(name, len(ready), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), find_model(sys.argv[3]))
