"""Writing the XML of RSTTool (.rs3) and of rstWeb's eRST (.rs4)."""

from collections import Counter
from html import escape
from itertools import count

from rhetora.core.document import Document
from rhetora.core.errors import warn
from rhetora.core.labels import MONONUCLEAR, MULTINUCLEAR
from rhetora.core.tree import Node, Tree
from rhetora.formats.ids import document_name
from rhetora.formats.rst.branches import ADDED
from rhetora.formats.rst.markup import legal, quoted
from rhetora.formats.rst.writing import edu_texts, signal_words, written_tree
from rhetora.formats.tokens import TokenIndex

# rstWeb and RSTTool cannot open a file that lacks a relation of either type.
_FALLBACK_RELATIONS = {"rst": "elaboration", "multinuc": "joint"}


def dumps_rs3(document: Document) -> str:
    return _dumps(document, erst=False)


def dumps_rs4(document: Document) -> str:
    return _dumps(document, erst=True)


def _dumps(document: Document, *, erst: bool) -> str:
    tree = written_tree(document, "rs4" if erst else "rs3") or Tree([], [])
    texts, words = signal_words(document) if erst else (edu_texts(document), TokenIndex([]))
    declared = _relation_types(tree, erst=erst, parsed=bool(document.model))
    groups = count(len(texts) + 1)
    ids = [node.edus[1] if node.is_leaf else next(groups) for node in tree]
    header = _section("relations", [f'<rel name={quoted(name)} type="{kind}"/>' for name, kind in declared])
    body = _body(tree, ids, texts, {name for name, kind in declared if kind == "multinuc"})
    if erst:
        header += _signal_types(tree)
        body += _erst_layers(tree, ids, words)
    lines = _section("rst", _section("header", header) + _section("body", body))
    return legal("\n".join(lines) + "\n", document_name(document))


def _section(tag: str, lines: list[str]) -> list[str]:
    return [f"<{tag}>", *("\t" + line for line in lines), f"</{tag}>"]


def _relname(node: Node) -> str:
    """`span` on a satellite would make it a nucleus."""
    if node.role == "satellite" and node.relation == "span":
        warn("rs3 cannot hold a satellite with the label 'span'; it is written as 'span_'")
        return "span_"
    return ADDED if node.added else node.relation or "span"


def _nuclei(node: Node) -> list[Node]:
    return [child for child in node.children if child.role == "nucleus"]


def _relation_types(tree: Tree, *, erst: bool, parsed: bool) -> list[tuple[str, str]]:
    used = {(_relname(node), "rst") for node in tree if node.role == "satellite"}
    for nuclei in map(_nuclei, tree):
        used.update((_relname(nucleus), "multinuc") for nucleus in nuclei if len(nuclei) > 1)
    if parsed and not tree.relation_types and all(name in (*MONONUCLEAR, *MULTINUCLEAR) for name, _ in used):
        # Editors take their menu from the header.
        used |= {(name, "rst") for name in MONONUCLEAR} | {(name, "multinuc") for name in MULTINUCLEAR}
    declared = list(dict.fromkeys([*tree.relation_types, *sorted(used)]))
    if erst:
        names = {edge.relation for edge in tree.secondary_edges} - {name for name, _ in declared}
        declared += [(name, "rst") for name in sorted(names)]
    kinds = {kind for _, kind in declared}
    return declared + [(name, kind) for kind, name in _FALLBACK_RELATIONS.items() if kind not in kinds]


def _body(tree: Tree, ids: list[int], texts: list[str], multinuclear: set[str]) -> list[str]:
    """A satellite points at its nucleus, and a nucleus at its group."""
    spare = count(len(tree) + 1)
    kinds: dict[int, str] = {}
    links: dict[int, tuple[int, str]] = {}
    for node in tree:
        if node.is_leaf:
            continue
        group, nuclei = ids[node.index], _nuclei(node)
        satellites = [child for child in node.children if child.role == "satellite"]
        kinds[group] = "span" if satellites else "multinuc"
        if len(nuclei) == 1:
            core = ids[nuclei[0].index]
            core_is_multinuc = {child.role for child in nuclei[0].children} == {"nucleus"}
        else:
            core = next(spare) if satellites else group
            core_is_multinuc = True
            kinds[core] = "multinuc"
            links |= {ids[nucleus.index]: (core, _relname(nucleus)) for nucleus in nuclei}
        if core_is_multinuc and any(_relname(satellite) in multinuclear for satellite in satellites):
            wrapper = next(spare)  # or readers would take the satellite for one more nucleus
            kinds[wrapper], links[core], core = "span", (wrapper, "span"), wrapper
        if satellites:
            links[core] = (group, "span")
            links |= {ids[satellite.index]: (core, _relname(satellite)) for satellite in satellites}

    def link(id: int) -> str:
        return f' parent="{links[id][0]}" relname={quoted(links[id][1])}' if id in links else ""

    segments = [
        f'<segment id="{id}"{link(id)}>{escape(text, quote=False)}</segment>'
        for id, text in enumerate(texts, 1)
    ]
    return segments + [f'<group id="{id}" type="{kinds[id]}"{link(id)}/>' for id in sorted(kinds)]


def _signal_types(tree: Tree) -> list[str]:
    subtypes = {name: dict.fromkeys(own) for name, own in tree.signal_types.items()}
    for signal in tree.signals:
        subtypes.setdefault(signal.type, {})[signal.subtype] = None
    lines = [f"<sig type={quoted(name)} subtypes={quoted(';'.join(own))}/>" for name, own in subtypes.items()]
    return _section("sigtypes", lines) if lines else []


def _erst_layers(tree: Tree, ids: list[int], words: TokenIndex) -> list[str]:
    edge_ids, edges, signals = [], [], []
    seen: Counter[str] = Counter()
    for source, target, relation in tree.secondary_edges:
        seen[pair := f"{ids[source]}-{ids[target]}"] += 1
        edge_ids.append(pair if seen[pair] == 1 else f"{pair}-{seen[pair]}")
        ends = f'source="{ids[source]}" target="{ids[target]}"'
        edges.append(f'<secedge id="{edge_ids[-1]}" {ends} relname={quoted(relation)}/>')
    for signal in tree.signals:
        owner = ids[signal.node or 0] if signal.edge is None else edge_ids[signal.edge]
        tokens = ",".join(str(index + 1) for index in words.of_spans(signal.spans))
        status = f" status={quoted(signal.status)}" if signal.status else ""
        kind = f"type={quoted(signal.type)} subtype={quoted(signal.subtype)}"
        signals.append(f'<signal source="{owner}" {kind} tokens="{tokens}"{status}/>')
    return (_section("secedges", edges) if edges else []) + (_section("signals", signals) if signals else [])
