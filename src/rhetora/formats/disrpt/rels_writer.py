"""Writing DISRPT's .rels, from PDTB-style relations or from a tree."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from rhetora.core.dependencies import link_edus
from rhetora.core.document import Document, Relation
from rhetora.core.labels import is_same_unit
from rhetora.core.relation_sets import all_senses
from rhetora.core.spans import Span
from rhetora.core.tree import Tree
from rhetora.formats.disrpt import is_row
from rhetora.formats.disrpt.rels import COLUMNS, FRAMEWORK_KEY, GAP, OLD_LABELS_KEY
from rhetora.formats.disrpt.rels_labels import old_label, shared_label
from rhetora.formats.ids import document_name
from rhetora.formats.tokens import TokenIndex, format_ranges, runs, sentence_starts, tokens_of
from rhetora.text.typeset import single_spaced

Cells = dict[str, str]

LONGEST_SENTENCE = 250  # tokens. Every row quotes its sentences, and Thai without spaces is one sentence.


def dumps(document: Document) -> str:
    """The PDTB-style relations or, of an annotated tree that has none, its dependencies."""
    only_tree = document.tree and not document.relations and not document.model
    return _file(document, _tree_rows(document) if only_tree else _relation_rows(document))


def dumps_tree(document: Document) -> str:
    return _file(document, _tree_rows(document))


def row_labels(document: Document) -> list[tuple[str, str, str]]:
    """The token ranges of both units, and the label, of each row of a document from a .rels file."""
    return [(row["unit1_toks"], row["unit2_toks"], _label(row, document)) for row in _relation_rows(document)]


def _label(row: Cells, document: Document) -> str:
    if "label" in row:
        return row["label"]
    name = row.get("orig_label", "").split(";")[0]
    return old_label(name) if document.meta.get(OLD_LABELS_KEY) else shared_label(name)


def _file(document: Document, rows: Iterator[Cells]) -> str:
    lines = ["\t".join(COLUMNS)]
    for row in rows:
        row["doc"] = document_name(document)
        row["label"] = _label(row, document)
        for side in "12":
            row.setdefault(f"u{side}_raw", row.get(f"unit{side}_txt", ""))
        lines.append("\t".join(single_spaced(row.get(column, "")) or "_" for column in COLUMNS))
    return "\n".join(lines) + "\n"


class _UnitColumns:
    """Gives the columns that describe two units."""

    def __init__(self, document: Document) -> None:
        self.text, self.tokens = document.text, tokens_of(document)
        self.index = TokenIndex(self.tokens)
        edu_starts = [self.index.of_span(edu).start for edu in document.edus]
        self.sentences = [0]
        for stop in [*sentence_starts(document, self.index)[1:], len(self.tokens)]:
            while (limit := self.sentences[-1] + LONGEST_SENTENCE) < stop:
                fitting = edu_starts[
                    bisect_right(edu_starts, self.sentences[-1]) : bisect_right(edu_starts, limit)
                ]
                self.sentences.append(fitting[-1] if fitting else limit)
            self.sentences.append(stop)

    def row(self, head: list[Span], dependent: list[Span], kind: str, names: list[str]) -> Cells:
        first, second = self.index.of_spans(head), self.index.of_spans(dependent)
        row = {"dir": "1<2" if first <= second else "1>2", "rel_type": kind, "orig_label": ";".join(names)}
        for side, unit in enumerate(sorted((first, second)), 1):
            sentences = sorted({bisect_right(self.sentences, at) for at in unit})
            context = [at for number in sentences for at in range(*self.sentences[number - 1 : number + 1])]
            raw = (self.text[self.tokens[run[0]].start : self.tokens[run[-1]].end] for run in runs(unit))
            row |= {
                f"unit{side}_toks": format_ranges(unit),
                f"unit{side}_txt": self.words(unit),
                f"u{side}_raw": f" {GAP} ".join(raw),
                f"s{side}_toks": format_ranges(context),
                f"unit{side}_sent": self.words(context),
            }
        return row

    def words(self, indices: list[int]) -> str:
        return f" {GAP} ".join(" ".join(self.tokens[at].text for at in run) for run in runs(indices))


def _relation_rows(document: Document) -> Iterator[Cells]:
    """A row that was read keeps its columns."""
    related = [relation for relation in document.relations if relation.arg1 or is_row(relation)]
    units = _UnitColumns(document) if any(not is_row(relation) for relation in related) else None
    from_tree = document.meta.get(FRAMEWORK_KEY) == "rst" and document.tree
    starts = [edu.start for edu in document.edus]
    for relation in related:
        senses = [sense.lower() for sense in all_senses(relation)]
        if units and not is_row(relation):
            yield units.row(*_units_of(relation), relation.type, senses)
            continue
        row = {key: str(value) for key, value in relation.details.items()}
        if "label" not in row:
            row["orig_label"] = (from_tree and _joining(from_tree, starts, relation)) or ";".join(senses)
            if not row["orig_label"] and relation.type == "hypophora":  # the type is its own label
                row["orig_label"] = relation.type
        yield row


def _units_of(relation: Relation) -> tuple[list[Span], list[Span]]:
    """The arguments with the connective, each piece of which counts with Arg2 unless it stands in Arg1."""
    first, second = list(relation.arg1), list(relation.arg2)
    for piece in relation.connective:
        unit = first if _stands_in_arg1(piece, relation) else second
        unit.append(piece)
    return first, second


def _stands_in_arg1(piece: Span, relation: Relation) -> bool:
    """Whether Arg1 overlaps a piece, or lies on both sides of it with nothing of Arg2 in the gap."""
    if any(own.start < piece.end and piece.start < own.end for own in relation.arg1):
        return True
    for before, after in pairwise(relation.arg1):
        if before.end <= piece.start < after.start:
            return not any(before.end <= other.start < after.start for other in relation.arg2)
    return False


def _joining(tree: Tree, starts: list[int], relation: Relation) -> str | None:
    """The relation of the lowest node over the starts of both units."""
    if not (relation.arg1 and relation.arg2):
        return None
    edus = [bisect_right(starts, unit[0].start) - 1 for unit in (relation.arg1, relation.arg2)]
    family = tree.roots
    while holders := [node for node in family if any(node.edus[0] <= edu < node.edus[1] for edu in edus)]:
        if len(holders) == 2:
            name = min(holders, key=lambda node: node.role != "satellite").relation
            return None if is_same_unit(name) else name
        family = holders[0].children
    return None


def _tree_rows(document: Document) -> Iterator[Cells]:
    """Chain dependencies, in which the parts of an interrupted unit are one unit."""
    if not (tree := document.tree):
        return
    links, units = link_edus(tree, "chain", keep_same_unit=True), _UnitColumns(document)
    owners: list[int] = []
    parts: dict[int, list[Span]] = {}
    for link in links:
        continues = link.multinuclear and is_same_unit(link.relation)
        owners.append(owners[link.head] if continues and link.head is not None else link.edu)
        parts.setdefault(owners[-1], []).append(document.edus[link.edu])
    marked = {tree.heads[s.node] for s in tree.signals if s.type == "dm" and s.node is not None}
    for link in links:
        if link.head is not None and owners[link.edu] == link.edu and not link.added:
            kind = "explicit" if link.edu in marked else "implicit"
            yield units.row(parts[owners[link.head]], parts[link.edu], kind, [link.relation or ""])
