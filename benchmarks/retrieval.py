"""Measure how well chunks serve a keyword search, and print the table of docs/uses.md.

    python benchmarks/retrieval.py DATA [--parses FILE.jsonl]

DATA/retrieval holds `documents.jsonl`, with `id` and `text`, and `questions.jsonl`, with `question`,
`document` and `evidence` as ranges of characters. `--parses` keeps the parses between runs. It needs
scikit-learn and the extra `langchain`.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from langchain_text_splitters import RecursiveCharacterTextSplitter
from measuring import print_table
from sklearn.feature_extraction.text import CountVectorizer

import rhetora
from rhetora import Document
from rhetora.uses.chunks import chunk_any

CAPS = (400, 800, 1600)  # characters
READ = 4000  # characters of the best chunks, their context included
K1, B = 1.2, 0.75


class Passage(NamedTuple):
    document: object
    start: int
    end: int
    indexed: str


def recursive(doc: Document, cap: int) -> list[Passage]:
    splitter = RecursiveCharacterTextSplitter(
        ["\n\n", "\n", ". ", "? ", "! ", " ", ""], "end", chunk_size=cap, chunk_overlap=0
    )
    passages, reached = [], 0
    for text in splitter.split_text(doc.text):
        reached = doc.text.index(text, reached) + len(text)
        passages.append(Passage(doc.id, reached - len(text), reached, text))
    return passages


def ours(doc: Document, cap: int, *, tree: bool = True, context: bool = False) -> list[Passage]:
    given = doc if tree else replace(doc, tree=None)
    chunks = chunk_any(given, cap, length="chars", context=context, overlap=0, max_overlap=None)
    return [Passage(doc.id, chunk.start, chunk.end, chunk.text_with_context) for chunk in chunks]


def bm25(passages: list[Passage], questions: list[str]) -> np.ndarray:
    """A score for each question and passage."""
    vectorizer = CountVectorizer(stop_words="english", dtype=float)
    weights = vectorizer.fit_transform(passage.indexed for passage in passages).tocoo()
    sizes, holding = np.asarray(weights.sum(axis=1)).ravel(), weights.getnnz(axis=0)
    idf = np.log1p((len(passages) - holding + 0.5) / (holding + 0.5))
    damping = K1 * (1 - B + B * sizes / sizes.mean())
    weights.data *= idf[weights.col] / (weights.data + damping[weights.row])
    return (vectorizer.transform(questions).sign() @ weights.T).toarray()


def evidence_read(passages: list[Passage], scores: np.ndarray, question: dict) -> float:
    """The percentage of a question's evidence that is reached by reading down the ranking."""
    unread = {offset for start, end in question["evidence"] for offset in range(start, end)}
    total, used = len(unread), 0
    for index in np.argsort(-scores, kind="stable"):
        passage = passages[index]
        used += len(passage.indexed)
        if passage.document == question["document"]:
            unread.difference_update(range(passage.start, passage.end - max(0, used - READ)))
        if used >= READ:
            break
    return 100 * (1 - len(unread) / total)


def measure(
    cut: Callable[[Document, int], list[Passage]], docs: list[Document], questions: list[dict]
) -> np.ndarray:
    """The evidence read, for each cap and question."""
    results = []
    for cap in CAPS:
        passages = [passage for doc in docs for passage in cut(doc, cap)]
        scores = bm25(passages, [question["question"] for question in questions])
        results.append([evidence_read(passages, *pair) for pair in zip(scores, questions, strict=True)])
    return np.array(results)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--parses", type=Path)
    options = arguments.parse_args()
    folder = options.data / "retrieval"
    questions = [json.loads(line) for line in (folder / "questions.jsonl").read_bytes().splitlines()]
    if options.parses and options.parses.exists():
        docs = list(rhetora.read_many(options.parses))
    else:
        docs = list(rhetora.parse_many(rhetora.read_many(folder / "documents.jsonl")))
        if options.parses:
            rhetora.formats.write_many(docs, options.parses)
    ways = {
        "LangChain's recursive splitter": recursive,
        "Rhetora without the tree": partial(ours, tree=False),
        "Rhetora": ours,
        "Rhetora with context": partial(ours, context=True),
    }
    results = {name: measure(cut, docs, questions) for name, cut in ways.items()}
    baseline = next(iter(results.values()))
    rows = []
    for name, result in results.items():
        gains = (result - baseline).mean(axis=0)
        margin = 1.96 * gains.std(ddof=1) / np.sqrt(len(gains))
        gain = f"{gains.mean():+.1f} ± {margin:.1f}" if gains.any() else ""
        rows.append([name, *result.mean(axis=1).tolist(), float(result.mean()), gain])
    print_table(["chunks", *map(str, CAPS), "mean", "gain (95% interval)"], rows)


if __name__ == "__main__":
    main()
