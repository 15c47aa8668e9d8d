"""Documents that teach stated causes: two public corpora, and model-written sentences of other genres.

    python -m recipes.english.causes DATA SETS

It writes SETS/causes.jsonl, to which the accurate model adds the other layers, and SETS/causes-dev.jsonl: the
news dev split, to calibrate on. One hearing is left out, to score another genre.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rhetora import Document, Parser, Relations
from rhetora.core.spans import Range
from rhetora.formats import write_many
from rhetora.neural.altlex import as_relation
from rhetora.neural.causes import StatedCause
from rhetora.training.targets.causes import STATED_CAUSES

DEV_HEARING = "CHRG-110hhrg44900-2"
KINDS = ("", "purpose", "condition", "unless", "prevents")  # in the order of `neural.causes.SENSES`

# The corpora name no kinds, so their signals tell.
_SIGNALS = {
    "prevents": r"prevent|avoid|discourag|inhibit|imped|eliminat|too$",
    "unless": r"unless|till|until",
    "condition": r"(even |only )?if\b|provided|as long as|in case",
    "purpose": r"to$|(so|in order|in an?|with|as|trying|aim\w*) .*\b(to|that)$|.*(purpose|objective|aim)\b"
    r"|demanding|seeking|calling for",
}
_CONCESSION = re.compile(r"despite|in spite|(even )?(al)?though|even (as|after)|notwithstanding")
_UNMARKED_SIGNAL = re.compile(r"(?i)(against|over|for|to|when|after|as|on|in|by|with|following|demanding)\b")
# A signal such as `killing` says what the effect is, and stays in it.
_LEAVES_ITS_SIDE = re.compile(
    r".*\b(to|for|as|by|over|with|if|of|that|in|on|against|because|since|after|when|following|unless|till"
    r"|(caus|forc|prompt|trigger|spark|demand|seek)(ing|ed))"
)
_TAG = re.compile(r"<(/?)([cse])(\d?)(?: (\w+))?>")
_PASSAGES_TO_A_DOCUMENT = 14
_HEARING_PASSAGE = 600  # characters, at least


class Passage(NamedTuple):
    text: str
    causes: list[StatedCause]


def main(data: Path, sets: Path) -> None:
    write_many(dev_documents(data), sets / "causes-dev.jsonl")
    random, parser = np.random.default_rng(0), Parser("accurate", lang="en")
    hearings = [each for each in records(data / "causes/hearings.jsonl") if each["id"] != DEV_HEARING]
    sources = {
        "news": list(map(annotated, records(data / "causes/news.train.jsonl"))),
        "hearings": [part for each in hearings for part in _paragraphs(annotated(each))],
        "written": list(written()),
    }
    documents = []
    for name, passages in sources.items():
        order = np.arange(len(passages)) if name == "hearings" else random.permutation(len(passages))
        size = _PASSAGES_TO_A_DOCUMENT // (3 if name == "hearings" else 1)
        for first in range(0, len(order), size):
            joined = _joined([passages[at] for at in order[first : first + size]])
            documents.append(replace(as_document(joined, parser), id=f"{name}/{first}"))
    write_many(documents, sets / "causes.jsonl")


def dev_documents(data: Path) -> Iterator[Document]:
    for record in records(data / "causes/news.dev.jsonl"):
        text, causes = annotated(record)
        relations = Relations(as_relation(cause, text) for cause in causes)
        yield Document(text, record["id"], "en", relations=relations, meta={STATED_CAUSES: True})


def records(file: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, file.read_bytes().splitlines()))


def written() -> Iterator[Passage]:
    """Lines with tags such as `<c>…</c> <s purpose>…</s> <e>…</e>`. A second cause has `<c2>`, and so on."""
    for file in sorted(Path(__file__).with_name("text").glob("causes_*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            edges: dict[str, dict[str, list[int]]] = {}
            kinds = {}
            for tag in _TAG.finditer(line):
                place = len(_TAG.sub("", line[: tag.start()]))
                edges.setdefault(tag[3], {}).setdefault(tag[2], []).append(place)
                if tag[4]:
                    kinds[tag[3]] = KINDS.index(tag[4])
            causes = [
                StatedCause(kinds.get(number, 0), 1.0, *(tuple(parts[name]) for name in "sce"))
                for number, parts in edges.items()
            ]
            yield Passage(_TAG.sub("", line), causes)


def annotated(record: dict[str, Any]) -> Passage:
    """The news corpus counts concessions as causes, and often leaves a signal in a side, or unmarked."""
    text, causes = record["text"], []
    for gold in record["causes"]:
        sides = [tuple(gold["cause"]), tuple(gold["effect"])]
        later = max(sides)[0]
        unmarked = _UNMARKED_SIGNAL.match(text, later)
        signal = tuple(min(gold["signal"] or [unmarked.span() if unmarked else (later, later)]))
        words = text[slice(*signal)].lower()
        if not _CONCESSION.match(words):
            kind = next((name for name, pattern in _SIGNALS.items() if re.match(pattern, words)), "")
            if _LEAVES_ITS_SIDE.fullmatch(words):
                sides = [_after(signal, side, text) for side in sides]
            causes.append(StatedCause(KINDS.index(kind), 1.0, signal, *sides))
    return Passage(text, causes)


def as_document(passage: Passage, parser: Parser) -> Document:
    parsed = parser.parse(passage.text)
    others = [relation for relation in parsed.relations if relation.type != "altlex"]
    stated = [as_relation(cause, passage.text) for cause in passage.causes]
    return replace(parsed, relations=Relations(others + stated), model=None, meta={STATED_CAUSES: True})


def _after(signal: Range, side: Range, text: str) -> Range:
    opens = side[0] <= signal[0] and signal[1] + 1 < side[1] and text.count(" ", side[0], signal[0]) <= 1
    return (signal[1] + 1, side[1]) if opens else side


def _paragraphs(hearing: Passage) -> Iterator[Passage]:
    start = 0
    for gap in re.finditer(r"\n\s{2,}|\n\n|\Z", hearing.text):
        end = gap.start()
        if end - start > (_HEARING_PASSAGE if gap[0] else 0):
            inside = [each for each in hearing.causes if start <= np.min(each[2:]) <= np.max(each[2:]) <= end]
            yield Passage(hearing.text[start:end], [_moved(each, -start) for each in inside])
            start = gap.end()


def _joined(passages: list[Passage]) -> Passage:
    text, causes = "", []
    for passage in passages:
        causes += [_moved(each, len(text)) for each in passage.causes]
        text += f"{passage.text}\n\n"
    return Passage(text, causes)


def _moved(cause: StatedCause, by: int) -> StatedCause:
    return StatedCause(*cause[:2], *((start + by, end + by) for start, end in cause[2:]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
