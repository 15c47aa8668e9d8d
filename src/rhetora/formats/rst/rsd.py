"""RST dependencies as GUM writes them: Li's conversion, with the heights that make it reversible."""

import re
from collections.abc import Iterator

from rhetora.core.dependencies import Dependency, link_edus
from rhetora.core.document import Document
from rhetora.core.errors import warn
from rhetora.core.senses import connective_key
from rhetora.core.spans import Spans
from rhetora.core.tree import SecondaryEdge, Signal, Tree
from rhetora.formats.ids import document_name
from rhetora.formats.rst.branches import ADDED, Branch, tree_document
from rhetora.formats.rst.from_dependencies import UNKNOWN_HEIGHT, build, cycle_fault, find_cycle
from rhetora.formats.rst.writing import label, signal_words, written_tree
from rhetora.formats.source import Source
from rhetora.formats.tokens import TokenIndex, format_ranges, parse_ranges

_NUMBER = re.compile("[0-9]{1,9}")
_SIGNAL = re.compile(r"([^-]+)-(.+?)-(_|[0-9][0-9,-]*?)(?:-([^-0-9][^-]*))?")
_EDGE = re.compile(r"([0-9]{1,9}):([^:]+):([0-9]{1,9}):([0-9]{1,9}):(.*)")
_NAMED_BY_WORDS = ("dm", "orphan")  # GUM writes the marker itself in place of these signals' subtype


def read(source: Source) -> Iterator[Document]:
    rows = [
        (line, content.rstrip().split("\t"))
        for line, content in enumerate(source.lines(), 1)
        if content.strip() and not content.startswith("#")
    ]
    links = [_link(edu, cells, len(rows), source, line) for edu, (line, cells) in enumerate(rows)]
    if cycle := find_cycle({link.edu: link.head for link in links}):
        raise source.error(cycle_fault([edu + 1 for edu in cycle]), rows[cycle[0]][0])
    roots, spines = build(links, source)
    document = tree_document(source, [" ".join(cells[1].split()) for _, cells in rows], roots)
    if document.tree:
        layers = _Layers(document.tree, spines, source)
        for edu, (line, cells) in enumerate(rows):
            layers.add(edu, cells[8], cells[9], line)
    yield document


def _link(edu: int, cells: list[str], count: int, source: Source, line: int) -> Dependency:
    if len(cells) != 10 or not cells[1].strip():
        raise source.error(f"needs an EDU in 10 columns separated by tabs, but has {len(cells)}", line)
    number, _, height, _, _, _, head, relation, _, _ = (cell.strip() for cell in cells)
    if number != str(edu + 1):
        raise source.error(f"the EDU is numbered {number!r:.20}, not {edu + 1}", line)
    if not _NUMBER.fullmatch(head) or int(head) > count:
        raise source.error(f"EDU {number} names head {head:.20}, which does not exist", line)
    if int(head) == 0:
        return Dependency(edu, None, None)
    name = relation[:-2] if relation.endswith(("_r", "_m")) else relation
    if name in ("", "_", "ROOT"):
        raise source.error(f"EDU {number} has a head but no relation", line)
    level = int(height) if _NUMBER.fullmatch(height) else UNKNOWN_HEIGHT
    return Dependency(edu, int(head) - 1, name, relation.endswith("_m"), level)


def _parts(cell: str, separator: str) -> list[str]:
    return [] if cell in ("_", "") else cell.split(separator)


class _Layers:
    """Reads the last two columns: secondary edges and signals."""

    def __init__(self, tree: Tree, spines: list[list[Branch]], source: Source) -> None:
        self.tree, self.source = tree, source
        self.spines = [[branch.index for branch in spine if branch.index >= 0] for spine in spines]
        self.words = TokenIndex.of_words(tree.edus[0].source)

    def add(self, edu: int, edges: str, signals: str, line: int) -> None:
        for field in _parts(edges, "|"):
            edge = _EDGE.fullmatch(field)
            if not edge or not 1 <= int(edge[1]) <= len(self.spines):
                self.source.repair(f"{field!r:.60} is no secondary edge of this tree", "it is left out", line)
                continue
            ends = self.node(edu, int(edge[3])), self.node(int(edge[1]) - 1, int(edge[4]))
            self.add_signals(edge[5], line, None, len(self.tree.secondary_edges))
            self.tree.secondary_edges.append(SecondaryEdge(*ends, edge[2]))
        self.add_signals(signals, line, self.spines[edu][-1], None)

    def node(self, head: int, height: int) -> int:
        return self.spines[head][min(height, len(self.spines[head]) - 1)]

    def add_signals(self, fields: str, line: int, node: int | None, edge: int | None) -> None:
        for field in _parts(fields, ";"):
            match = _SIGNAL.fullmatch(field)
            ranges = match and ([] if match[3] == "_" else parse_ranges(match[3], len(self.words.starts)))
            if match is None or ranges is None:
                self.source.repair(f"{field!r:.60} is no signal in this text", "it is left out", line)
                continue
            kind, subtype, _, status = match.groups()
            spans = self.words.spans(
                sorted({index for run in ranges for index in run}), self.tree.edus[0].source
            )
            subtype = kind if kind in _NAMED_BY_WORDS else subtype
            self.tree.signals.append(
                Signal(kind, subtype, spans, node, edge, None if status == "_" else status)
            )


def dumps(document: Document) -> str:
    if (tree := written_tree(document, "rsd")) is None:
        return ""
    texts, words = signal_words(document)
    edges, signals = _erst_columns(tree, words)
    if any(
        len({child.relation for child in family if child.role == "nucleus"}) > 1 for family in tree.families
    ):
        fault = "rsd gives the first nucleus of a node the relation of the second, but here they differ"
        warn(f"{document_name(document)}: {fault}")
    lines = []
    for link, text in zip(link_edus(tree), texts, strict=True):
        name = ADDED if link.added else label(link.relation or "_", "", "rsd")
        suffix = "_m" if link.multinuclear else "_r"
        attachment = "0\tROOT" if link.head is None else f"{link.head + 1}\t{name}{suffix}"
        layers = "|".join(edges.get(link.edu, ["_"])) + "\t" + ";".join(signals.get(link.edu, ["_"]))
        lines.append(f"{link.edu + 1}\t{text}\t{link.height}\t_\t_\t_\t{attachment}\t{layers}\n")
    return "".join(lines)


def _erst_columns(tree: Tree, words: TokenIndex) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """The secondary edges and the signals of each EDU. A node is named by its head and its height."""
    heads, heights = tree.heads, [0] * len(tree)
    rows = list(range(len(tree)))  # the node in whose head's row each node's relation stands
    for node in reversed(tree.nodes):
        if nuclei := [child.index for child in node.children if child.role == "nucleus"]:
            layers = 2 if 1 < len(nuclei) < len(node.children) else 1
            heights[node.index] = heights[nuclei[0]] + layers
            if len(nuclei) > 1:
                rows[nuclei[0]] = nuclei[1]
    signals: dict[int, list[str]] = {}
    edge_signals: dict[int, list[str]] = {}
    for signal in tree.signals:
        if signal.edge is None:
            signals.setdefault(heads[rows[signal.node or 0]], []).append(_signal(signal, words))
        else:
            edge_signals.setdefault(signal.edge, []).append(_signal(signal, words))
    edges: dict[int, list[str]] = {}
    for index, (source, target, relation) in enumerate(tree.secondary_edges):
        link = f"{heads[target] + 1}:{label(relation, ':|', 'rsd')}:{heights[source]}:{heights[target]}"
        edges.setdefault(heads[source], []).append(
            f"{link}:{';'.join(sorted(edge_signals.get(index, ['_'])))}"
        )
    return edges, signals


def _signal(signal: Signal, words: TokenIndex) -> str:
    kind, subtype, status = (
        label(name or "_", "-;|", "rsd") for name in (signal.type, signal.subtype, signal.status)
    )
    if signal.type in _NAMED_BY_WORDS:
        subtype = _marker(signal.spans) or subtype
    return f"{kind}-{subtype}-{format_ranges(words.of_spans(signal.spans)) or '_'}-{status}"


def _marker(spans: Spans) -> str:
    return connective_key(re.sub("[-;|:]", " ", " ".join(span.text for span in spans)))
