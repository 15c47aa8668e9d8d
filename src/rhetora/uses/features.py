"""A parse as a row of numbers, for a document or for each sentence."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from rhetora.core.dependencies import Dependency
from rhetora.core.document import Document, Relation
from rhetora.core.errors import InputError
from rhetora.core.labels import MONONUCLEAR, MULTINUCLEAR, coarse, is_same_unit
from rhetora.core.senses import SENSES, connective_key, sense_at
from rhetora.core.spans import Place
from rhetora.core.tree import Node
from rhetora.uses.dependencies import dependencies
from rhetora.uses.entries import as_row
from rhetora.uses.salience import salience
from rhetora.uses.structure import anchor, holders, nodes_of
from rhetora.uses.words import count_words, prose_of

Row = dict[str, Any]
Level = Literal["document", "sentence"]


def _column(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")


_RST_CLASSES = (*sorted({_column(coarse(label)) for label in (*MONONUCLEAR, *MULTINUCLEAR)}), "other")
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

_OF_TREE = (
    *("max_depth", "mean_depth", "mean_salience", "mean_head_distance", "nucleus_share"),
    *("nucleus_first", "satellite_first", "multinuclear"),
    *(name for name in _ZEROS if name.startswith("rst_")),
)
_OF_CONNECTIVES = ("connective_density", "distinct_connectives", "pdtb_explicit", "pdtb_explicit_rate")
_OF_IMPLICIT = ("pdtb_implicit", "pdtb_implicit_rate")
_OF_SENSES = tuple(f"pdtb_{_column(level)}{ending}" for level in _LEVELS for ending in ("", "_rate"))
_OF_EDUS = ("edus", "words_per_edu", "connective_density")
_OF_SOURCE = ("id", "file", "place", "language", "model")

COLUMNS = {
    "document": (*_OF_SOURCE, "paragraphs", "sentences", *_MEASURES),
    "sentence": (*_OF_SOURCE, "sentence", "start", "end", "text", *_MEASURES),
}


class FeatureRow(dict[str, Any]):
    """A dict with the keys in `COLUMNS`, which knows its `document` and its `place` in the file."""

    def __init__(self, document: Document, place: Place, measures: Row) -> None:
        source = (document.id, document.source, str(place) or None, document.language, document.model)
        super().__init__(zip(_OF_SOURCE, source, strict=True), **measures)
        self.document, self.place = document, place

    def to_dict(self) -> dict[str, Any]:
        """What `rhetora features --to json` writes: also the place as numbers, and the record's `meta`."""
        return as_row(self.document, self | self.place.to_dict())


def features(doc: Document, *, per: Level = "document") -> list[FeatureRow]:
    """One row for the document, or one for each sentence, with the keys in `COLUMNS[per]`.

    A relation is counted in the sentence of its dependent EDU, or of its connective or Arg2, so the counts of
    the sentences add up to the document's. Rates are per 1,000 words, and an average of nothing is 0. What
    rests on a layer that the document lacks is None. Raises `InputError` for a text with no layer at all.
    """
    if per not in COLUMNS:
        raise InputError(f"features are per document or per sentence, not per {per!r}")
    measurer = _Measurer(doc)
    if per == "document":
        sizes = {
            "paragraphs": _known_count(doc.paragraphs, doc),
            "sentences": _known_count(doc.sentences, doc),
        }
        words = count_words(prose_of(doc)) if _is_analysed(doc) else 0
        measures = measurer.measure(words, range(len(doc.edus)), doc.relations)
        return [FeatureRow(doc, doc.place(0, len(doc.text)), sizes | measures)]
    if _is_analysed(doc) and not doc.sentences:
        raise InputError("the document's sentences are not marked, so it has no features per sentence")
    edus = _by_sentence(doc, range(len(doc.edus)), [edu.start for edu in doc.edus])
    relations = _by_sentence(doc, doc.relations, [anchor(relation) for relation in doc.relations])
    rows = []
    for index, sentence in enumerate(doc.sentences):
        own = {"sentence": index, "start": sentence.start, "end": sentence.end, "text": sentence.text}
        measures = measurer.measure(count_words(sentence.text), edus[index], relations[index])
        rows.append(FeatureRow(doc, doc.place(sentence.start, sentence.end), own | measures))
    return rows


def _is_analysed(doc: Document) -> bool:
    return bool(doc.edus or doc.relations)


def _unknown_columns(doc: Document) -> list[str]:
    """Those of the layers that the document lacks. In a parse, no relations means that there are none."""
    if not _is_analysed(doc):
        return []
    unknown = [*(() if doc.tree else _OF_TREE), *(() if doc.edus else _OF_EDUS)]
    if doc.model and doc.tree:
        return unknown
    if not doc.relations:
        unknown += _OF_CONNECTIVES
    if not any(relation.arg1 for relation in doc.relations):  # the file marks connectives, if anything
        unknown += _OF_IMPLICIT
    if not any(relation.sense for relation in doc.relations):
        unknown += _OF_SENSES
    return unknown


class _Measurer:
    """What is known of each EDU, to be summed over any set of them."""

    def __init__(self, doc: Document) -> None:
        self.unknown = dict.fromkeys(_unknown_columns(doc))
        if doc.tree is None and _is_analysed(doc):
            doc = Document("")  # it has the measures of no tree
        nodes = nodes_of(doc)
        leaves = [node for node in nodes if node.is_leaf]
        depths = _depths(nodes)
        self.depths = [depths[leaf.index] for leaf in leaves]
        self.nuclear = [leaf.role != "satellite" for leaf in leaves]
        self.salience = salience(doc)
        self.links = dependencies(doc)

    def measure(self, words: int, edus: Sequence[int], relations: Sequence[Relation]) -> Row:
        in_tree = edus if self.links else ()
        links = [link for edu in in_tree if (link := self.links[edu]).head is not None and not link.added]
        depths = [self.depths[edu] for edu in in_tree]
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
            "mean_salience": _ratio(sum(self.salience[edu] for edu in in_tree), len(edus)),
            "mean_head_distance": _ratio(sum(abs(_distance(link)) for link in links), len(links)),
            "nucleus_share": _ratio(sum(self.nuclear[edu] for edu in in_tree), len(edus)),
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
        return row | self.unknown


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
    return len(layer) if layer or not _is_analysed(doc) else None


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
    """`Cause+Belief` and `Cause+SpeechAct` count as `Cause`. A type such as AltLex counts by sense only."""
    levels = [level.partition("+")[0] for level in (sense or "").split(".")]
    names = dict.fromkeys(f"pdtb_{_column(name)}" for name in (type, levels[0], ".".join(levels[:2])))
    return tuple(name for name in names if name in _ZEROS)
