"""Text in every language for a teacher to label, as RUNS/raw.jsonl: passages, and the translations.

python -m recipes.multilingual.raw DATA RUNS
"""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np
from opencc import OpenCC

import rhetora
from rhetora import Document
from rhetora.formats import write_many
from rhetora.neural.encoding import passage_edges
from rhetora.training.targets.corpus import view_of

_MOST_CHARACTERS = {"th": 1_300_000}  # from one file
_USUAL_MOST = 3_000_000
_LONGEST = {"th": 3_500, "zh": 2_000}  # characters in a passage
_USUAL_LONGEST = 5_500
_SHORTEST = 120
_SCARCE = ("eu", "fa", "zh")  # their texts are given twice
_UNBROKEN_SHARE = 0.4  # of texts, which lose their paragraphs as the treebanks have


def main(data: Path, runs: Path) -> None:
    translations = (
        Document(each.text, language=each.language, sentences=each.sentences)
        for file in sorted(runs.glob("sets/translated.*.jsonl"))
        for each in rhetora.read_many(file)
    )
    documents = chain(_sampled(data, np.random.default_rng(0)), translations)
    write_many((replace(each, id=at) for at, each in enumerate(documents)), runs / "raw.jsonl")


def _sampled(data: Path, random: np.random.Generator) -> Iterator[Document]:
    for language, texts in _sources(data):
        room = _MOST_CHARACTERS.get(language, _USUAL_MOST)
        for text in (texts[at] for at in random.permutation(len(texts))):
            if (room := room - len(text)) < 0:
                break
            unbroken = re.sub(r"\s*\n\s*", "" if language == "zh" else " ", text)
            chosen = unbroken if random.random() < _UNBROKEN_SHARE else text
            for own in dict.fromkeys([text, unbroken] if language in _SCARCE else [chosen]):
                yield from (Document(each, language=language) for each in _passages(own, language))


def _sources(data: Path) -> Iterator[tuple[str, list[str]]]:
    files = [*data.glob("raw_more/*/*.gz"), *data.glob("raw_manuals/*/*.gz"), *data.glob("raw_th/*/*.gz")]
    for file in sorted(files):
        language = "th" if file.parent.name == "thaigov" else file.parent.name
        texts = [json.loads(line)["text"] for line in gzip.decompress(file.read_bytes()).splitlines()]
        if language != "en":
            yield language, texts
        if file.name.startswith("wikipedia_hant"):
            yield language, list(map(OpenCC("t2s").convert, texts))
    yield "ru", list(_russian_treebank(data / "rst_ru_rrt/rurstb_rs3"))


def _russian_treebank(folder: Path) -> Iterator[str]:
    """It cuts EDUs otherwise than RRG, so only its text is used. Each text comes in numbered parts."""
    parts = (file.stem.split("_part_") for file in folder.glob("train.*_part_*.rs3"))
    for name, own in groupby(sorted((name, int(number)) for name, number in parts), itemgetter(0)):
        text = " ".join(rhetora.read(folder / f"{name}_part_{number}.rs3").text for _, number in own)
        yield re.sub(r"<P>|\bIMG\b|#{3,}", "\n\n", text)


def _passages(text: str, language: str) -> list[str]:
    view = view_of(Document(text, language=language))
    edges = passage_edges(view, _LONGEST.get(language, _USUAL_LONGEST)) if view.text else []
    return [view.text[a:b].replace("\n", "\n\n") for a, b in pairwise(edges) if b - a >= _SHORTEST]


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
