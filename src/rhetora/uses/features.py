"""A parse as a row of numbers, for a document or for each sentence."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from rhetora.core.dependencies import Dependency
from rhetora.core.document import Document, Relation
from rhetora.core.errors import InputError
from rhetora.core.labels import coarse, is_same_unit
from rhetora.core.senses import SENSES, connective_key, sense_at
from rhetora.core.tree import Node
from rhetora.uses.dependencies import dependencies
from rhetora.uses.structure import anchor, holders, nodes_of
from rhetora.uses.summary import salience
from rhetora.uses.words import count_words, prose_of

Row = dict[str, Any]
Level = Literal["document", "sentence"]


def _column(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")


_RST_CLASSES = (
    *("adversative", "attribution", "causal", "context", "contingency", "elaboration", "evaluation"),
    *(
        "explanation",
        "joint",
        "mode",
        "organization",
        "purpose",
        "restatement",
        "same_unit",
        "topic",
        "other",
    ),
)
_LEVELS = sorted({sense_at(sense, level) for sense in SENSES if "+" not in sense for level in (1, 2)})
_COUNTS = (
    *(f"rst_{name}" for name in _RST_CLASSES),
    "pdtb_explicit",
    "pdtb_implicit",
    *(f"pdtb_{_column(level)}" for level in _LEVELS),
)
_ZEROS = {**dict.fromkeys(_COUNTS, 0), **{f"{name}_rate": 0.0 for name in _COUNTS}}
_MEASURES = (
    *("words", "edus", "words_per_edu", "max_depth", "mean_depth", "mean_salience", "mean_head_distance"),
    *("nucleus_share", "nucleus_first", "satellite_first", "multinuclear"),
    *("connective_density", "distinct_connectives", *_ZEROS),
)

COLUMNS = {
    "document": ("id", "language", "model", "paragraphs", "sentences", *_MEASURES),
    "sentence": ("id", "language", "model", "sentence", "start", "end", "text", *_MEASURES),
}


def features(doc: Document, *, per: Level = "document") -> list[Row]:
    """One row for the document, or one for each sentence, with the keys in `COLUMNS[per]`.

    A relation is counted in the sentence of its dependent EDU, or of its connective or Arg2, so the counts of
    the sentences add up to the document's. Rates are per 1,000 words, and an average of nothing is 0.
    """
    if per not in COLUMNS:
        raise InputError(f"features are per document or per sentence, not per {per!r}")
    measurer = _Measurer(doc)
    source = {"id": doc.id, "language": doc.language, "model": doc.model}
    if per == "document":
        sizes = {
            "paragraphs": _known_count(doc.paragraphs, doc),
            "sentences": _known_count(doc.sentences, doc),
        }
        words = count_words(prose_of(doc)) if doc.edus else 0
        return [source | sizes | measurer.measure(words, range(len(doc.edus)), doc.relations)]
    if doc.edus and not doc.sentences:
        raise InputError("the document's sentences are not marked, so it has no features per sentence")
    edus = _by_sentence(doc, range(len(doc.edus)), [edu.start for edu in doc.edus])
    relations = _by_sentence(doc, doc.relations, [anchor(relation) for relation in doc.relations])
    return [
        source
        | {"sentence": index, "start": sentence.start, "end": sentence.end, "text": sentence.text}
        | measurer.measure(count_words(sentence.text), edus[index], relations[index])
        for index, sentence in enumerate(doc.sentences)
    ]


class _Measurer:
    """What is known of each EDU, to be summed over any set of them."""

    def __init__(self, doc: Document) -> None:
        nodes = nodes_of(doc)
        leaves = [node for node in nodes if node.is_leaf]
        depths = _depths(nodes)
        self.depths = [depths[leaf.index] for leaf in leaves]
        self.nuclear = [leaf.role != "satellite" for leaf in leaves]
        self.salience = salience(doc)
        self.links = dependencies(doc)

    def measure(self, words: int, edus: Sequence[int], relations: Sequence[Relation]) -> Row:
        links = [link for edu in edus if (link := self.links[edu]).head is not None and not link.added]
        depths = [self.depths[edu] for edu in edus]
        connectives = [
            connective_key(relation.connective.text) for relation in relations if relation.type == "explicit"
        ]
        multinuclear = sum(link.multinuclear for link in links)
        satellite_first = sum(_distance(link) < 0 for link in links)
        row = {
            "words": words,
            "edus": len(edus),
            "words_per_edu": _ratio(words, len(edus)),
            "max_depth": max(depths, default=0),
            "mean_depth": _ratio(sum(depths), len(edus)),
            "mean_salience": _ratio(sum(self.salience[edu] for edu in edus), len(edus)),
            "mean_head_distance": _ratio(sum(abs(_distance(link)) for link in links), len(links)),
            "nucleus_share": _ratio(sum(self.nuclear[edu] for edu in edus), len(edus)),
            "nucleus_first": len(links) - multinuclear - satellite_first,
            "satellite_first": satellite_first,
            "multinuclear": multinuclear,
            "connective_density": _ratio(len(connectives), len(edus)),
            "distinct_connectives": len(set(connectives) - {""}),
            **_ZEROS,
        }
        names = [_rst_column(link.relation) for link in links]
        for relation in relations:
            names += _pdtb_columns(relation.type, relation.sense)
        for name, count in Counter(names).items():
            row[name], row[f"{name}_rate"] = count, _ratio(1000 * count, words)
        return row


def _depths(nodes: list[Node]) -> list[int]:
    depths: list[int] = []
    for node in nodes:
        depths.append(0 if node.parent is None else depths[node.parent] + 1)
    return depths


def _distance(link: Dependency) -> int:
    """How many EDUs after its head an EDU comes."""
    return 0 if link.head is None else link.edu - link.head


def _ratio(amount: float, total: int) -> float:
    return round(amount / total, 4) if total else 0.0


def _known_count(layer: Sequence[object], doc: Document) -> int | None:
    """Prose without any sentences or paragraphs comes from a file that does not mark them."""
    return len(layer) if layer or not doc.edus else None


def _by_sentence(doc: Document, items: Sequence[Any], offsets: list[int]) -> list[list[Any]]:
    groups: list[list[Any]] = [[] for _ in range(max(1, len(doc.sentences)))]
    for item, sentence in zip(items, holders(doc.sentences, offsets), strict=True):
        groups[sentence].append(item)
    return groups


@lru_cache(maxsize=256)
def _rst_column(relation: str | None) -> str:
    name = "same_unit" if is_same_unit(relation) else coarse(relation or "").lower()
    return f"rst_{name if name in _RST_CLASSES else 'other'}"


@lru_cache(maxsize=256)
def _pdtb_columns(type: str, sense: str | None) -> tuple[str, ...]:
    """`Cause+Belief` and `Cause+SpeechAct` count as `Cause`."""
    levels = [level.partition("+")[0] for level in (sense or "").split(".")]
    names = dict.fromkeys(f"pdtb_{_column(name)}" for name in (type, levels[0], ".".join(levels[:2])))
    return tuple(name for name in names if name in _ZEROS)
