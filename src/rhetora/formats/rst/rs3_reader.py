"""Reading the XML of RSTTool (.rs3) and of rstWeb's eRST (.rs4)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from rhetora.core.dependencies import link_edus
from rhetora.core.document import Document
from rhetora.core.spans import Span
from rhetora.core.tree import SecondaryEdge, Signal, Tree
from rhetora.formats.rst import markup
from rhetora.formats.rst.branches import Branch, flatten, joined, tree_document
from rhetora.formats.source import Source
from rhetora.formats.tokens import TokenIndex, parse_ranges

_by_position = attrgetter("first")


@dataclass(slots=True, eq=False)
class _Unit:
    """A segment or group. `core` is what the element itself stands for, and `whole` adds its satellites."""

    id: str
    kind: str  # segment, or the group's type
    parent: str | None
    relation: str
    element: markup.XmlElement
    children: list[_Unit]
    core: Branch | None = None
    whole: Branch | None = None

    def __str__(self) -> str:
        return f"{self.element.tag} {self.id}"


def read(source: Source) -> Iterator[Document]:
    root = markup.parse(source)
    if (body := root.find("body")) is None:
        raise source.error("has no <body> element, so it is not an RST file")
    declared = [
        (rel.get("name", "").strip(), rel.get("type")) for rel in root.iterfind("header/relations/rel")
    ]
    builder = _Rs3Reader(source, declared)
    document = builder.document(body)
    if tree := document.tree:
        tree.relation_types = [pair for pair in dict.fromkeys(declared) if pair[1] in ("rst", "multinuc")]
        tree.signal_types = {
            sig.get("type", ""): [name for name in sig.get("subtypes", "").split(";") if name]
            for sig in root.iterfind("header/sigtypes/sig")
        }
        edges = _add_secondary_edges(tree, root, builder.units, source)
        _add_signals(tree, root, builder.units, edges, source)
    yield document


class _Rs3Reader:
    def __init__(self, source: Source, declared: list[tuple[str, str | None]]) -> None:
        self.source = source
        self.mononuclear = {name for name, kind in declared if kind == "rst"}
        self.multinuclear = {name for name, kind in declared if kind == "multinuc"} - {"span"}
        self.schemas = {name for name, kind in declared if kind is None} - {"span"}
        self.units: dict[str, _Unit] = {}
        self.texts: list[str] = []
        self.adjacent = True

    def document(self, body: markup.XmlElement) -> Document:
        self.collect(body)
        roots = self.link()
        order = list(roots)
        for unit in order:
            order += unit.children
        if len(order) < len(self.units):
            from rhetora.formats.rst.from_dependencies import cycle_fault, find_cycle

            cycle = find_cycle({unit.id: unit.parent for unit in self.units.values()})
            raise self.source.error(cycle_fault(cycle), self.units[cycle[0]].element.sourceline)
        for unit in reversed(order):
            if unit.children:
                self.assemble(unit)
            elif unit.core is None:
                self.repair(unit, "is empty", "it is left out")
            else:
                unit.whole = unit.core
        branches = sorted((unit.whole for unit in roots if unit.whole), key=_by_position)
        return tree_document(self.source, self.texts, branches if self.adjacent else self.untangle(branches))

    def repair(self, unit: _Unit, fault: str, remedy: str) -> None:
        self.source.repair(f"{unit} {fault}", remedy, unit.element.sourceline)

    def collect(self, body: markup.XmlElement) -> None:
        for element in body.iter("segment", "group"):
            get, tag = element.get, element.tag
            kind = "segment" if tag == "segment" else get("type", "span")
            unit = _Unit(get("id"), kind, get("parent") or None, get("relname", "").strip(), element, [])
            earlier = self.units.get(unit.id)
            if earlier and tag == "group" == earlier.element.tag and earlier.element.attrib == element.attrib:
                self.repair(unit, "is written twice", "it is read once")
                continue
            if unit.id is None or earlier:
                fault = f"a {tag} has no id" if unit.id is None else f"the id {unit.id} is used twice"
                raise self.source.error(fault, element.sourceline)
            self.units[unit.id] = unit
            if tag == "segment":
                text = "".join(element.itertext()) if len(element) else element.text or ""
                if text := " ".join(text.split()):
                    unit.core = Branch(len(self.texts), len(self.texts) + 1)
                    self.texts.append(text)

    def link(self) -> list[_Unit]:
        """List each unit's children, and return the roots. Some tools write a root's parent as 0."""
        roots = []
        for unit in self.units.values():
            parent = self.units.get(unit.parent) if unit.parent else None
            if parent and unit.relation:
                parent.children.append(unit)
            elif not parent and unit.parent in (None, "0"):
                unit.parent = None
                roots.append(unit)
            else:
                fault = "but no relname" if parent else "which does not exist"
                raise self.source.error(
                    f"{unit} names parent {unit.parent}, {fault}", unit.element.sourceline
                )
        return roots

    def assemble(self, unit: _Unit) -> None:
        """Build a unit's branches from those of its children."""
        members = [] if unit.kind == "segment" else self.members(unit)
        nuclei = []
        for member in members:
            if branch := member.whole:
                branch.role, branch.relation = "nucleus", member.relation
                nuclei.append(branch)
        if nuclei:
            unit.core = nuclei[0] if len(nuclei) == 1 else self.join(nuclei)
        unit.whole = core = unit.core
        if len(members) == len(unit.children):
            return
        family, inside = [], set(members)
        for child in unit.children:
            if child not in inside and (branch := child.whole):
                branch.role, branch.relation = "satellite", child.relation
                family.append(branch)
                if child.relation not in self.mononuclear:
                    self.check_satellite(child)
        if family and core is None:
            raise self.source.error(f"{unit} has a satellite but no text", unit.element.sourceline)
        if family and core:
            core.role, core.relation = "nucleus", "span"
            unit.whole = self.join([core, *family])

    def check_satellite(self, unit: _Unit) -> None:
        if unit.relation == "span" or unit.relation in self.multinuclear:
            fault = f"has the nuclear relation {unit.relation}, but {unit.parent} is no group for it"
            self.repair(unit, fault, "it is read as a satellite")

    def join(self, family: list[Branch]) -> Branch:
        family.sort(key=_by_position)
        reached = family[0].first
        for branch in family:
            if branch.first != reached:
                self.adjacent = False
            reached = branch.stop
        return joined(family)

    def members(self, group: _Unit) -> list[_Unit]:
        """The children that make up a group; the others are its satellites."""
        spans = [child for child in group.children if child.relation == "span"]
        if len(spans) == 1 and group.kind != "multinuc":
            return spans
        members = self.multinuclear_members(group)
        if group.kind == "multinuc" and len(members) > 1 and not spans:
            return members
        if parts := [child for child in group.children if child.relation in self.schemas]:
            return parts + spans
        if spans:
            members = members + spans if group.kind == "multinuc" else spans
        elif not members:
            commonest = Counter(child.relation for child in group.children).most_common(1)[0][0]
            members = [child for child in group.children if child.relation == commonest]
        names = ", ".join(dict.fromkeys(member.relation for member in members))
        if len(members) == 1:
            self.repair(group, f"has one member ({names})", "it is read as a span")
        else:
            fault = f"is typed as {group.kind}, but has {len(members)} children with the relation {names}"
            header = "" if names in self.multinuclear else ", which is not declared as multinuclear"
            self.repair(group, fault + header, "they are read as its nuclei")
        return members

    def multinuclear_members(self, group: _Unit) -> list[_Unit]:
        """A name declared with both types marks satellites where another name marks several members."""
        members = [child for child in group.children if child.relation in self.multinuclear]
        if len({member.relation for member in members}) > 1:
            counts = Counter(member.relation for member in members)
            main = max(
                counts, key=lambda name: (counts[name] > 1, name not in self.mononuclear, counts[name])
            )
            if counts[main] > 1:
                return [m for m in members if m.relation == main or m.relation not in self.mononuclear]
        return members

    def untangle(self, roots: list[Branch]) -> list[Branch]:
        """Rebuild, from its dependencies, a tree in which some node joins units that are not adjacent."""
        from rhetora.formats.rst.from_dependencies import build

        edus = [Span(0, 0, "")] * len(self.texts)
        tangled = Tree(flatten(roots), edus)
        links = link_edus(tangled)
        self.source.repair("a node joins units that are not adjacent", "the tree is rebuilt from its heads")
        rebuilt, spines = build(links, self.source)
        by_range = {(branch.first, branch.stop): branch for spine in spines for branch in spine}
        for unit in self.units.values():
            unit.core, unit.whole = (b and by_range.get((b.first, b.stop)) for b in (unit.core, unit.whole))
        return rebuilt


def _add_secondary_edges(
    tree: Tree, root: markup.XmlElement, units: dict[str, _Unit], source: Source
) -> dict[str, int]:
    """Returns the index of each edge by its id."""
    indices = {}
    for element in root.iter("secedge"):
        ids = element.get("source"), element.get("target")
        ends = [
            unit.core.index for id in ids if (unit := units.get(id)) and unit.core and unit.core.index >= 0
        ]
        if len(ends) == 2 and element.get("relname"):
            indices[element.get("id") or "-".join(ids)] = len(tree.secondary_edges)
            tree.secondary_edges.append(SecondaryEdge(ends[0], ends[1], element.get("relname")))
        else:
            fault = f"the secondary edge from {ids[0]} to {ids[1]} lacks a node or a relname"
            source.repair(fault, "it is left out", element.sourceline)
    return indices


def _add_signals(
    tree: Tree, root: markup.XmlElement, units: dict[str, _Unit], edges: dict[str, int], source: Source
) -> None:
    if not (elements := list(root.iter("signal"))):
        return
    text = tree.edus[0].source
    words = TokenIndex.of_words(text)
    bearers = ((id, unit.core if unit.relation == "span" else unit.whole) for id, unit in units.items())
    nodes = {id: branch.index for id, branch in bearers if branch and branch.index >= 0}
    for element in elements:
        get = element.get
        owner, tokens = get("source"), get("tokens", "").strip(",")
        ranges = parse_ranges(tokens, len(words.starts)) if tokens else []
        node, edge = nodes.get(owner), edges.get(owner)
        if ranges is None or (node is None) == (edge is None):
            fault = f"a signal of {owner} names a node, edge or token that does not exist"
            source.repair(fault, "it is left out", element.sourceline)
        else:
            spans = words.spans(sorted({index for run in ranges for index in run}), text)
            tree.signals.append(
                Signal(get("type", ""), get("subtype", ""), spans, node, edge, get("status") or None)
            )
