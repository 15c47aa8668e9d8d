"""Turning examples into training steps: subword targets, and one set of arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from tokenizers import Tokenizer

from rhetora.neural.causes import POINTERS, SENSES
from rhetora.neural.connectives import BEGINS, INSIDE, OUTSIDE, RESUMES
from rhetora.neural.outline import SENTENCE, Outline
from rhetora.neural.subwords import Subwords, split_subwords
from rhetora.training.targets.examples import IGNORED, RelationTargets, TrainingExample


@dataclass
class EncodedExample:
    """An example with its subwords."""

    example: TrainingExample
    subwords: Subwords
    edus: np.ndarray  # [EDUs, 2]: first and last subword
    connectives: np.ndarray  # [explicit relations, 2]: likewise, for the first half
    boundaries: np.ndarray  # [subwords, 3]: ones for what each may start: nothing, an EDU or a sentence
    tags: np.ndarray
    signals: np.ndarray  # [subwords, 1 + kinds]: chances of no anchor and of each kind; zeros if unknown
    causes: np.ndarray  # [causes, 1 + POINTERS]

    @classmethod
    def of(cls, example: TrainingExample, subwords: Subwords) -> EncodedExample:
        edus, relations = subwords.covering(example.edus), example.relations
        boundaries = np.zeros((len(subwords), 3), np.float32)
        boundaries[:, :2] = 1, not example.teaches_edus
        opens = example.kinds >= SENTENCE
        boundaries[edus[:, 0], 0] = ~opens & (not example.teaches_edus)
        boundaries[edus[:, 0], 1] = ~opens | example.unsure
        boundaries[edus[:, 0], 2] = opens | example.unsure
        tags = np.full(len(subwords), OUTSIDE if example.teaches_connectives else IGNORED, np.int8)
        for half, tag in (1, RESUMES), (0, BEGINS):
            spans = relations.connectives[:, half]
            connectives = subwords.covering(spans[spans[:, 1] > spans[:, 0]])
            for first, last in connectives.tolist():
                tags[first], tags[first + 1 : last + 1] = tag, INSIDE
        signals = np.zeros((len(subwords), 1 + len(SENSES)), np.float32)
        causes = np.zeros((0, 1 + POINTERS), np.int64)
        if stated := example.causes:
            rows, causes = stated.in_subwords(subwords, edus[opens, 0])
            signals[causes[:, 0], 1 + stated.kinds[rows]] = stated.chances[rows]
            signals[:, 0] = np.maximum(1 - signals.sum(axis=1), 0)
        return cls(example, subwords, edus, connectives, boundaries, tags, signals, causes)


def as_written(example: TrainingExample, tokenizer: Tokenizer) -> EncodedExample:
    return EncodedExample.of(example, split_subwords(tokenizer, example.text, example.lines))


@dataclass
class Batch:
    """Items end to end, with subwords and EDUs numbered straight through."""

    subwords: list[Subwords]
    boundaries: np.ndarray
    tags: np.ndarray
    signals: np.ndarray
    causes: np.ndarray
    edus: np.ndarray
    connectives: np.ndarray
    documents: np.ndarray  # each item's first EDU, and then the number of EDUs
    outline: Outline
    nodes: np.ndarray
    splits: np.ndarray
    labels: np.ndarray
    linkable: np.ndarray  # EDUs for which `links` is known
    links: np.ndarray
    relations: RelationTargets

    @classmethod
    def of(cls, items: Sequence[EncodedExample]) -> Batch:
        examples = [item.example for item in items]
        subwords = np.cumsum([0, *(len(item.subwords) for item in items)])
        documents = np.cumsum([0, *(len(item.edus) for item in items)])

        def join(owners: Sequence[object], name: str, offsets: np.ndarray | None = None) -> np.ndarray:
            parts = [getattr(owner, name) for owner in owners]
            if offsets is not None:
                parts = [part + offset for part, offset in zip(parts, offsets, strict=False)]
            return np.concatenate(parts)

        relations = [example.relations for example in examples]
        numbered = {"anchors": documents, "members": documents}
        links = np.concatenate(
            [np.full(len(e.edus), -1, np.float32) if e.links is None else e.links for e in examples]
        )
        links[documents[:-1]] = -1
        return cls(
            subwords=[item.subwords for item in items],
            boundaries=join(items, "boundaries"),
            tags=join(items, "tags"),
            signals=join(items, "signals"),
            causes=join(items, "causes", subwords),
            edus=join(items, "edus", subwords),
            connectives=join(items, "connectives", subwords),
            documents=documents,
            outline=Outline.unconstrained(join(examples, "kinds")),
            nodes=join(examples, "nodes", documents),
            splits=join(examples, "splits"),
            labels=join(examples, "labels"),
            linkable=np.flatnonzero(links >= 0),
            links=links[links >= 0],
            relations=RelationTargets(
                *(join(relations, f.name, numbered.get(f.name)) for f in fields(RelationTargets))
            ),
        )
