"""The bracketed trees of the RST Discourse Treebank."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.tree import Node, Role, Tree
from rhetora.formats.rst.branches import ADDED, Branch, tree_document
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
class _DisReader:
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
    yield _DisReader(source).read()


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
    tree = _under_one_root(tree)
    return "".join(_lines(_binary(tree) if binary else tree, texts))


def dumps_binary(document: Document) -> str:
    return dumps(document, binary=True)


def _lines(tree: Tree, texts: list[str]) -> Iterator[str]:
    stops: list[int] = []  # of the nodes that are open
    for node in tree:
        first, stop = node.edus
        opening = f"{_indent(len(stops))}( {node.role.title()}"
        relation = f" (rel2par {node.relation})" if stops else ""
        if node.children:
            yield f"{opening} (span {first + 1} {stop}){relation}\n"
            stops.append(stop)
            continue
        yield f"{opening} (leaf {stop}){relation} (text _!{texts[first]}_!) )\n"
        while stops and stops[-1] == stop:
            stops.pop()
            yield f"{_indent(len(stops))})\n"


def _indent(depth: int) -> str:
    return "  " * min(depth, _DEEPEST_INDENT)


def _under_one_root(tree: Tree) -> Tree:
    """A copy with the labels to write, in which added links count like any other."""
    names = {name: label(name, "()", "dis") for name in {node.relation for node in tree} if name}
    nodes = [Node((0, len(tree.edus)), None, "root", None)] if len(tree.roots) > 1 else []
    shift = len(nodes)
    for node in tree:
        if node.parent is not None:
            relation = ADDED if node.added else names[node.relation or ""]
            nodes.append(Node(node.edus, node.parent + shift, node.role, relation))
        elif shift:
            nodes.append(Node(node.edus, 0, "nucleus", ADDED))
        else:
            nodes.append(Node(node.edus, None, "root", None))
    return Tree(nodes, tree.edus)


def _binary(tree: Tree) -> Tree:
    binary = Tree.from_splits(tree.splits(), tree.edus, binary=True)
    own = {node.edus: node.relation for node in tree}  # the nuclei of one node may differ in relation
    for node in binary:
        node.relation = own.get(node.edus, node.relation)
    return binary
