"""The bracketed trees of the RST Discourse Treebank."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.tree import Node, Role
from rhetora.formats.rst.branches import ADDED, Branch, joined, tree_document
from rhetora.formats.rst.writing import edu_texts, label, written_tree
from rhetora.formats.source import Source

_PIECE = re.compile(
    r"""\s*+(?:
      (?P<close>\))
    | \(\s*(?P<role>Root|Nucleus|Satellite)
      \s*\(\s*(?:leaf\s+(?P<leaf>[0-9]{1,9})|span\s+(?P<first>[0-9]{1,9})\s+(?P<last>[0-9]{1,9}))\s*\)
      (?:\s*\(\s*rel2par\s([^()]*+)\))?
      (?:\s*\(\s*prom\b[^()]*+\))?
      (?:\s*\(\s*text\s*_!(?P<text>.*?)_!\s*\))?
    | (?P<comment>(?://|;|\#)[^\n]*+)
    )""",
    re.VERBOSE | re.DOTALL,
)
_ROLES: dict[str, Role] = {"Root": "root", "Nucleus": "nucleus", "Satellite": "satellite"}
_TO_ESCAPE = re.compile(r"_(?=\\*!)|<(?=\\*P>)")
_ESCAPE = re.compile(r"(?<=_)\\(?=\\*!)|(?<=<)\\(?=\\*P>)")
_DEEPEST_INDENT = 40


@dataclass
class _Reader:
    source: Source
    texts: list[str] = field(default_factory=list)
    paragraph_ends: set[int] = field(default_factory=set)
    roots: list[Branch] = field(default_factory=list)
    open: list[tuple[Branch, list[Branch], int]] = field(default_factory=list)  # with children and offset

    def error(self, fault: str, offset: int) -> InputError:
        return self.source.error(fault, self.line(offset))

    def line(self, offset: int) -> int:
        return self.source.text.count("\n", 0, offset) + 1

    def read(self) -> Document:
        content, position = self.source.text, 0
        while piece := _PIECE.match(content, position):
            position = piece.end()
            if piece["role"]:
                self.start(piece)
            elif piece["close"]:
                self.close(position)
        rest = content[position:].lstrip()
        if rest and (not self.open or "\n" in rest.rstrip()):
            raise self.error(f"expected a node, but found {rest[:30]!r}", len(content) - len(rest))
        if self.open:
            root = self.open[0][0]
            fault = (
                f"the file ends before the root closes, with {len(self.texts)} of {root.stop} leaves present"
            )
            raise self.error(fault, len(content.rstrip()))
        return tree_document(self.source, self.texts, self.roots, self.paragraph_ends)

    def start(self, piece: re.Match[str]) -> None:
        _, role, leaf, first, last, relation, text, _ = piece.groups()
        offset = piece.start("role")
        branch = Branch(
            int(leaf or first) - 1, int(leaf or last), (), _ROLES[role], relation and relation.strip()
        )
        if branch.first != len(self.texts):
            raise self.error(f"a node starts at leaf {branch.first + 1}, not {len(self.texts) + 1}", offset)
        self.open.append((branch, [], offset))
        if text is not None:
            self.add_leaf(text, offset)

    def add_leaf(self, text: str, offset: int) -> None:
        if "<P>" in text:
            if text.rstrip().endswith("<P>"):
                self.paragraph_ends.add(len(self.texts))
            text = text.replace("<P>", " ")
        if "(text _!" in text:
            raise self.error("the text of a leaf has no closing _!", offset)
        if not (text := " ".join(text.split())):
            raise self.error(f"leaf {len(self.texts) + 1} has no text", offset)
        self.texts.append(_ESCAPE.sub("", text) if "\\" in text else text)

    def close(self, position: int) -> None:
        if not self.open:
            raise self.error("a bracket closes, but no node is open", position)
        branch, children, offset = self.open.pop()
        if branch.stop != len(self.texts) or branch.first >= branch.stop:
            fault = f"the span {branch.first + 1} to {branch.stop} closes after leaf {len(self.texts)}"
            raise self.error(fault, offset)
        branch.children = children[0].children if len(children) == 1 else children
        (self.open[-1][1] if self.open else self.roots).append(branch)


def read(source: Source) -> Iterator[Document]:
    yield _Reader(source).read()


def dumps(document: Document, *, binary: bool = False) -> str:
    """A forest gets one root, whose children have the relation `added-link`."""
    if (tree := written_tree(document, "dis")) is None:
        return ""
    texts = [_TO_ESCAPE.sub(r"\g<0>\\", text) for text in edu_texts(document)]
    starts = [edu.start for edu in document.edus]
    for paragraph in document.paragraphs:
        last = bisect_left(starts, paragraph.end) - 1
        if 0 <= last < len(texts) - 1 and not texts[last].endswith("<P>"):
            texts[last] += "<P>"
    lines: list[str] = []
    pending: list[tuple[Branch | None, int]] = [(_nested(tree.nodes, binary=binary), 0)]
    while pending:
        branch, depth = pending.pop()
        indent = "  " * min(depth, _DEEPEST_INDENT)
        if branch is None:
            lines.append(f"{indent})\n")
            continue
        opening, relation = (
            f"{indent}( {branch.role.title()}",
            f" (rel2par {branch.relation})" if depth else "",
        )
        if branch.children:
            lines.append(f"{opening} (span {branch.first + 1} {branch.stop}){relation}\n")
            pending.append((None, depth))
            pending += [(child, depth + 1) for child in reversed(branch.children)]
        else:
            lines.append(f"{opening} (leaf {branch.stop}){relation} (text _!{texts[branch.first]}_!) )\n")
    return "".join(lines)


def dumps_binary(document: Document) -> str:
    return dumps(document, binary=True)


def _nested(nodes: list[Node], *, binary: bool) -> Branch:
    families: dict[int | None, list[Branch]] = {}
    names = {name: label(name, "()", "dis") for name in {node.relation for node in nodes} if name}
    for node in reversed(nodes):
        children = families.pop(node.index, [])[::-1]
        relation = ADDED if node.added or node.parent is None else names[node.relation or ""]
        role: Role = "nucleus" if node.parent is None else node.role
        branch = Branch(
            *node.edus, _in_two(children) if binary and len(children) > 2 else children, role, relation
        )
        families.setdefault(node.parent, []).append(branch)
    roots = families[None][::-1]
    root = joined(_in_two(roots) if binary else roots) if len(roots) > 1 else roots[0]
    root.role = "root"
    return root


def _in_two(children: list[Branch]) -> list[Branch]:
    """Two children in place of many, in the order of `Tree.splits`."""
    *nuclei, core = [child for child in children if child.role == "nucleus"]
    for nucleus in reversed(nuclei):
        core = Branch(nucleus.first, core.stop, [nucleus, core], "nucleus", nucleus.relation)
    after = [child for child in children if child.first >= core.stop]
    before = [child for child in reversed(children) if child.stop <= core.first]
    for satellite in after + before:
        core.role, core.relation = "nucleus", "span"
        core = joined([core, satellite] if satellite.first > core.first else [satellite, core])
    return list(core.children)
