"""The labels that a model predicts, gathered from its training documents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rhetora.core.document import Document, Relation
from rhetora.core.relation_sets import is_usable
from rhetora.core.senses import connective_key
from rhetora.core.tree import Split
from rhetora.neural.config import Config
from rhetora.training.targets.causes import teaches_causes

_MOST_INSERTED = 100
_USUAL_SHARE = 0.03  # of a sense's implicit relations; rarer pairings of word and sense are mostly slips


def labels_of(split: Split) -> list[str]:
    """A node's label with its nuclearity. A relation such as `causal-cause|causal-result` allows either."""
    return [f"{split.nuclearity}:{relation}" for relation in split.relation.split("|")]


def is_learnable(relation: Relation) -> bool:
    """Whether a relation is explicit or implicit, and whole."""
    marked = relation.type == ("explicit" if relation.connective else "implicit")
    return marked and bool(relation.sense) and is_usable(relation)


def word_of(relation: Relation) -> str:
    """The connective, present or inserted, in lower case."""
    return connective_key(relation.connective.text or relation.inserted_connective or "")


def with_inventory(config: Config, documents: Sequence[Document]) -> Config:
    """The configuration with the documents' labels.

    It keeps its own too, for a layer that the documents lack or mostly label as it does: a few corrected
    documents do not use every label, but a corpus with another scheme must not get a mixture of two.
    """
    splits = [split for document in documents if document.tree for split in document.tree.splits()]
    labels = [own[0] for own in map(labels_of, splits) if len(own) == 1]
    kept = config.labels if _is_same_scheme(labels, config.labels) else []
    causes = config.causes or any(map(teaches_causes, documents))
    config = replace(config, labels=sorted({*labels, *kept}), causes=causes)
    relations = [each for document in documents for each in document.relations if is_learnable(each)]
    senses = [str(relation.sense) for relation in relations]
    explicit = [(word_of(r), str(r.sense)) for r in relations if r.type == "explicit"]
    openers = {r.connective[0].text.lower() for r in relations if len(r.connective) > 1}
    if _is_same_scheme(senses, config.senses):
        return replace(
            config,
            senses=sorted({*senses, *config.senses}),
            sense_counts=_table(explicit) | config.sense_counts,
            openers=sorted({*openers, *config.openers}),
        )
    words = Counter(word for relation in relations if (word := word_of(relation)).replace(" ", "").isalpha())
    inserted = sorted(word for word, _ in words.most_common(_MOST_INSERTED))
    implicit = _table((str(r.sense), word_of(r)) for r in relations if r.type == "implicit")
    return replace(
        config,
        senses=sorted(set(senses)),
        inserted=inserted,
        inserted_by_sense={sense: _usual(counts, inserted) for sense, counts in implicit.items()},
        sense_counts=_table(explicit),
        openers=sorted(openers),
    )


def _is_same_scheme(used: list[str], known: list[str]) -> bool:
    return 2 * sum(map(set(known).__contains__, used)) >= len(used)


def _table(pairs: Iterable[tuple[str, str]]) -> dict[str, dict[str, int]]:
    table: dict[str, dict[str, int]] = {}
    for (row, column), count in sorted(Counter(pairs).items()):
        table.setdefault(row, {})[column] = count
    return table


def _usual(counts: dict[str, int], known: list[str]) -> list[str]:
    least = _USUAL_SHARE * sum(counts.values())
    return [word for word, count in counts.items() if count >= least and word in known]
