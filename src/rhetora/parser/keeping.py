"""Keeping a person's corrections: in the EDUs that an engine is given, in its search and in its result."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from rhetora.core.corrections import META_KEY, Corrections, FixedNode
from rhetora.core.document import Document, Relation, Relations
from rhetora.core.errors import InputError
from rhetora.core.spans import Range, Span
from rhetora.core.tree import Split, Tree
from rhetora.text.characters import trim

_MOVED_CONFIDENCE = 0.3  # the most for a label that was chosen for other halves


class Keeper:
    """The corrections to one document, as the steps of its parse need them.

    `segment` finds the EDUs if the document has none. `given` is then what the engine must be given, with
    the layout's `bonds`. Raises `InputError` if no analysis could keep them all.
    """

    def __init__(
        self, given: Document, corrections: Corrections, segment: Callable[[Document], Document]
    ) -> None:
        self._text = given.text
        self._own = own = _checked(corrections, given)
        self._starts = {self._visible(offset) for offset in own.starts}
        self._joins = {self._visible(offset) for offset in own.joins}
        edus = given.edus
        if own.starts or own.joins or own.nodes:
            edus = self._cut(self._joined(edus or segment(given).edus))
        self._splits = self._as_splits(edus)
        self.bonds = _bonds(self._splits, len(edus))
        decided = {_extent(relation) for relation in (*own.relations, *own.removed)}
        relations = Relations(each for each in given.relations if _extent(each) not in decided)
        self.given = replace(given, edus=edus, relations=relations)

    def finish(self, parsed: Document) -> Document:
        """The parse with the fixed labels and relations, and a record of the corrections in its `meta`."""
        tree, edus, own = parsed.tree, parsed.edus, self._own
        if tree and self._splits:
            fixed = {split.middle: split for split in self._splits}
            splits = [fixed.get(split.middle, split) for split in _refitted(tree.splits(), self.bonds)]
            tree = Tree.from_splits(splits, edus)
        relations = self._relations(parsed.relations)
        nodes = [
            FixedNode(edus[first].start, edus[middle].start, edus[stop - 1].end, *label)  # type: ignore[arg-type]
            for first, middle, stop, *label in (split[:5] for split in self._splits)
        ]
        kept = replace(own, starts=sorted(self._starts), joins=sorted(self._joins), nodes=nodes, relations=())
        made = {id(relation) for relation in own.relations}
        indices = [index for index, relation in enumerate(relations) if id(relation) in made]
        meta = parsed.meta | {META_KEY: kept.to_dict() | {"relations": indices}}
        return replace(parsed, tree=tree, relations=relations, meta=meta)

    def _visible(self, offset: int) -> int:
        return trim(self._text, offset, len(self._text))[0]

    def _at(self, offset: int) -> str:
        return f"offset {offset} ({self._text[offset : offset + 20]!r})"

    def _joined(self, edus: Sequence[Span]) -> list[Span]:
        joined: list[Span] = []
        for edu in edus:
            if self._visible(edu.start) not in self._joins:
                joined.append(edu)
            elif joined:
                joined[-1] = Span(joined[-1].start, edu.end, self._text)
            else:
                raise InputError(f"corrections: the first EDU starts at {self._at(edu.start)}, a join")
        return joined

    def _cut(self, edus: Sequence[Span]) -> list[Span]:
        """After a node's end an EDU starts only if the prose goes on."""
        starts = self._starts | {self._visible(offset) for node in self._own.nodes for offset in node[:2]}
        cuts = sorted(starts | {self._visible(node[2]) for node in self._own.nodes})
        pieces = []
        for edu in edus:
            inside = cuts[bisect_right(cuts, edu.start) : bisect_left(cuts, edu.end)]
            ranges = [trim(self._text, *edges) for edges in pairwise([edu.start, *inside, edu.end])]
            pieces += [Span(start, end, self._text) for start, end in ranges if start < end]
        found = {piece.start for piece in pieces}
        if both := found & self._joins:
            fault = "is a join, but also a start or the edge of a node"
            raise InputError(f"corrections: {self._at(min(both))} {fault}")
        if missing := starts - found:
            raise InputError(f"corrections: no EDU can start at {self._at(min(missing))}, outside the prose")
        return pieces

    def _as_splits(self, edus: Sequence[Span]) -> list[Split]:
        """The nodes over the EDUs, each once."""
        starts = [edu.start for edu in edus]
        nodes: dict[Split, Sequence[object]] = {}
        for node in self._own.nodes:
            first, middle, stop = (bisect_left(starts, offset) for offset in node[:3])
            if not first < middle < stop:
                raise InputError(f"corrections: the node {list(node)} needs text on each side of its middle")
            nodes[Split(first, middle, stop, node[3], node[4])] = node
        if clash := _clash(list(nodes)):
            one, other = (list(nodes[split]) for split in clash)
            raise InputError(f"corrections: no tree can have both the nodes {one} and {other}")
        return list(nodes)

    def _relations(self, parsed: Relations) -> Relations:
        """A corpus may have several relations at one place, so only those that the parser found give way."""
        own = self._own
        taken = set() if self.given.relations else {_site(each) for each in (*own.relations, *own.removed)}
        relations = Relations(each for each in parsed if _site(each) not in taken)
        for relation in own.relations:
            relations.insert(bisect_right(relations, _site(relation), key=_site), relation)
        return relations


def _checked(corrections: Corrections, given: Document) -> Corrections:
    """A copy that is well formed, and whose relations lie on the document's text."""
    try:
        record = corrections.to_dict()
    except TypeError, AttributeError:
        fault = "must be a Corrections, with lists of offsets, of nodes and of Relations"
        raise InputError(f"corrections {fault}") from None
    own = Corrections.from_dict(record, given)
    removed = {(relation.type, _extent(relation)) for relation in own.removed}
    for index, relation in enumerate(own.relations):
        if (relation.type, _extent(relation)) in removed:
            raise InputError(f"corrections: relations[{index}] is among the removed ones too")
    return own


def _clash(splits: list[Split]) -> tuple[Split, Split] | None:
    """Two splits that no tree has together. One must lie beside the other, or in one half of it."""
    around: list[Split] = []
    for split in sorted(splits, key=lambda split: (split.first, -split.stop)):
        while around and around[-1].stop <= split.first:
            around.pop()
        if around:
            outer = around[-1]
            if split.stop > (outer.middle if split.first < outer.middle else outer.stop):
                return outer, split
        around.append(split)
    return None


def _bonds(splits: list[Split], count: int) -> list[int]:
    if not splits:
        return []
    steps = [0] * (count + 1)
    for first, middle, stop, *_ in splits:
        for start, end in (first, stop), (first, middle), (middle, stop):
            steps[start + 1] += 1
            steps[end] -= 1
    return list(accumulate(steps[:-1]))


def _refitted(splits: list[Split], bonds: Sequence[int]) -> list[Split]:
    """The nearest tree that has the fixed subtrees. One that has them already stays as it is.

    An engine searches within a run of one language, and the Thai engine within a paragraph or section. Where
    a subtree reaches across such an edge, the nodes that it crosses move, and keep their order and labels.
    """

    def height(split: Split) -> Range:
        return -bonds[split.middle], split.stop - split.first

    refitted = []
    unclosed: list[tuple[Split, int]] = []  # each with the first EDU of its left half

    def close(stop: int) -> int:
        split, first = unclosed.pop()
        if (first, stop) != (split.first, split.stop):
            confidence = min(split.confidence or 0, _MOVED_CONFIDENCE)
            split = split._replace(first=first, stop=stop, confidence=confidence)
        refitted.append(split)
        return first

    for split in sorted(splits, key=lambda split: split.middle):
        first = split.middle - 1
        while unclosed and height(unclosed[-1][0]) < height(split):
            first = close(split.middle)
        unclosed.append((split, first))
    while unclosed:
        close(len(bonds))
    return refitted


def _extent(relation: Relation) -> Hashable:
    return relation.connective, relation.arg1, relation.arg2


def _site(relation: Relation) -> tuple[int, str]:
    """Where its connective starts, or else its later argument. Two relations at one site are rivals.

    An AltLex without a signal is found apart from the implicit relations, so it is no rival of theirs.
    """
    if relation.connective:
        return relation.connective[0].start, "connective"
    start = max(relation.arg1.start or 0, relation.arg2.start or 0)
    return start, "stated" if relation.type == "altlex" else "implied"
