"""What a search asks for, and the walk that finds it."""

from collections.abc import Iterable, Iterator

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.senses import check_confidence, is_likely
from rhetora.core.tree import Node
from rhetora.uses.search.matches import Match
from rhetora.uses.search.names import NameCheck, names_of
from rhetora.uses.search.phrases import Occurrences, phrase_pattern
from rhetora.uses.structure import nodes_of

Names = str | Iterable[str] | None

NUCLEARITIES = ("NS", "SN", "NN", "satellite", "nucleus")
_SPELLINGS = {name.lower(): name for name in NUCLEARITIES} | {"s": "satellite", "n": "nucleus"}


def search(
    documents: Document | Iterable[Document],
    relation: Names = None,
    *,
    nuclearity: str | None = None,
    words: Names = None,
    within: Names = None,
    min_confidence: float = 0.0,
) -> Iterator[Match]:
    """Lazily, the nodes of parsed or annotated documents that meet every condition given.

    `relation`: any of these labels (`causal-result`), classes (`causal`) or kinds (`result`).
    `nuclearity`: `NS`, `SN`, `NN`, `satellite`, or `nucleus` for the nuclei in place of their satellites.
    `words`: all of these words or phrases are in the node; `*` stands for any letters.
    `within`: some node above has one of these relations.

    Raises `InputError` for a document without a tree, and for a relation that neither GUM nor any of the
    documents has.
    """
    query = TreeQuery(relation, nuclearity, words, within, min_confidence)
    return _each_match(query, [documents] if isinstance(documents, Document) else documents)


def _each_match(query: TreeQuery, documents: Iterable[Document]) -> Iterator[Match]:
    check = query.name_check()
    for doc in documents:
        if not isinstance(doc, Document):
            raise InputError(
                f"search takes documents, as parse_many or read_many give, not {type(doc).__name__}"
            )
        check.see(doc)
        yield from query.find(doc)
    check.refuse()


class TreeQuery:
    """The conditions of `search`. Raises `InputError` for a nuclearity, phrase or confidence that is none."""

    def __init__(
        self, relation: Names, nuclearity: str | None, words: Names, within: Names, min_confidence: float
    ) -> None:
        if nuclearity is not None and nuclearity.lower() not in _SPELLINGS:
            raise InputError(f"unknown nuclearity {nuclearity!r}: choose from {', '.join(NUCLEARITIES)}")
        check_confidence(min_confidence)
        self._relations = [name.lower() for name in _listed(relation)]
        self._within = [name.lower() for name in _listed(within)]
        self._nuclearity = nuclearity and _SPELLINGS[nuclearity.lower()]
        self._patterns = [phrase_pattern(phrase) for phrase in _listed(words)]
        self._min_confidence = min_confidence

    def name_check(self) -> NameCheck:
        return NameCheck([*self._relations, *self._within])

    def find(self, doc: Document) -> list[Match]:
        """The matches in the order of the text, and of those that start together the largest first."""
        nodes = nodes_of(doc)
        phrases = [Occurrences(pattern, doc.text) for pattern in self._patterns]
        above: list[Node | None] = [None] * len(nodes)
        matches = []
        for parent in nodes:
            enclosing = parent if _has_relation(parent, self._within) else above[parent.index]
            for child in parent.children:
                above[child.index] = enclosing
            if self._within and enclosing is None:
                continue
            for link, partner, order in _links(parent):
                flipped = self._nuclearity == "nucleus" and order != "NN"
                node, other = (partner, link) if flipped else (link, partner)
                if (
                    _has_relation(link, self._relations)
                    and self._nuclearity in (None, order, node.role)
                    and is_likely(link.confidence, self._min_confidence)
                    and all(phrase.any_in(node.start, node.end) for phrase in phrases)
                ):
                    matches.append(
                        Match(node, other, str(link.relation), order, link.confidence, enclosing, doc)
                    )
        return sorted(matches, key=lambda match: match.node.index)


def _links(parent: Node) -> Iterator[tuple[Node, Node, str]]:
    """Each satellite with its nucleus, and each member of a list with a neighbour: the next, if any."""
    nuclei = [child for child in parent.children if child.role == "nucleus"]
    if len(nuclei) > 1:
        for nucleus, partner in zip(nuclei, [*nuclei[1:], nuclei[-2]], strict=True):
            yield nucleus, partner, "NN"
    for child in parent.children:
        if child.role == "satellite" and nuclei:
            yield (child, nuclei[0], "SN") if child.edus < nuclei[0].edus else (child, nuclei[-1], "NS")


def _has_relation(node: Node, names: list[str]) -> bool:
    """Whether a node has one of these relations or, if there are none, any at all."""
    if node.relation is None or node.relation == "span" or node.added:
        return False
    return not names or not names_of(node.relation).isdisjoint(names)


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())
