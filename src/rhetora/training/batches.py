"""Turning examples into training steps: varied copies of the text, subword targets, and one set of arrays."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from tokenizers import Tokenizer

from rhetora.neural.connectives import BEGINS, INSIDE, OUTSIDE, RESUMES
from rhetora.neural.outline import SENTENCE, Outline
from rhetora.neural.subwords import Subwords, split_subwords
from rhetora.training.examples import IGNORED, Example, RelationTargets

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_UPPER = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_PUNCTUATION = re.compile(r'[.,;:!?](?![^ \n".,;:!?)])|"')


@dataclass
class Item:
    """An example with its subwords."""

    example: Example
    subwords: Subwords
    edus: np.ndarray  # [EDUs, 2]: first and last subword
    connectives: np.ndarray  # [explicit relations, 2]: likewise, for the first half
    boundaries: np.ndarray
    tags: np.ndarray
    masked: np.ndarray  # for each relation, whether its connective is hidden

    @classmethod
    def of(cls, example: Example, subwords: Subwords) -> "Item":
        edus, relations = subwords.covering(example.edus), example.relations
        boundaries = np.zeros(len(subwords), np.int8)
        boundaries[edus[:, 0]] = 1 + (example.kinds >= SENTENCE)
        tags = np.full(len(subwords), IGNORED if example.links is None else OUTSIDE, np.int8)
        for half, tag in (1, RESUMES), (0, BEGINS):
            spans = relations.connectives[:, half]
            connectives = subwords.covering(spans[spans[:, 1] > spans[:, 0]])
            for first, last in connectives.tolist():
                tags[first], tags[first + 1 : last + 1] = tag, INSIDE
        return cls(
            example, subwords, edus, connectives, boundaries, tags, np.zeros(len(relations.anchors), bool)
        )

    def masking(self, share: float, mask_id: int, random: np.random.Generator) -> "Item":
        """A copy with some connectives hidden: the sense head must guess them from the arguments alone."""
        hidden = random.random(len(self.connectives)) < share
        ids, tags, masked = self.subwords.ids.copy(), self.tags.copy(), self.masked.copy()
        for first, last in self.connectives[hidden].tolist():
            ids[first : last + 1], tags[first : last + 1] = mask_id, IGNORED
        masked[self.example.relations.explicit] = hidden
        return replace(self, subwords=replace(self.subwords, ids=ids), tags=tags, masked=masked)


def as_written(example: Example, tokenizer: Tokenizer) -> Item:
    return Item.of(example, split_subwords(tokenizer, example.text))


def variant(example: Example, tokenizer: Tokenizer, random: np.random.Generator) -> Item:
    """The example as it might be typed or transcribed: in one case, unpunctuated, or as one paragraph."""
    kind = random.choice(["lower", "upper", "unpunctuated", "unbroken"], p=[0.15, 0.2, 0.3, 0.35])
    if kind == "unbroken":
        kinds = np.append(example.kinds[0], np.minimum(example.kinds[1:], SENTENCE))
        return as_written(replace(example, text=example.text.replace("\n", " "), kinds=kinds), tokenizer)
    text = example.text.translate(_UPPER if kind == "upper" else _LOWER)
    if kind == "unpunctuated":
        return Item.of(example, split_subwords(tokenizer, text, hidden=_PUNCTUATION))
    return Item.of(example, split_subwords(tokenizer, text))


@dataclass
class Batch:
    """Items end to end, with subwords and EDUs numbered straight through."""

    subwords: list[Subwords]
    boundaries: np.ndarray
    tags: np.ndarray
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
    masked: np.ndarray

    @classmethod
    def of(cls, items: Sequence[Item]) -> "Batch":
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
            masked=join(items, "masked"),
        )
