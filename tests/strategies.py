"""Hypothesis strategies for documents that are well formed but otherwise as odd as real ones get."""

from itertools import pairwise

from hypothesis import strategies as st

from rhetora import Document, Node, Relation, Span, Tree
from rhetora.core.document import Relations
from rhetora.core.spans import Paragraph, Spans
from rhetora.core.tree import SecondaryEdge, Signal

WORDS = ["we", "left", "because", "It", "rained", "café", "so,", "home.", "ฝนตก", "น้ำ", "雨", "😀"]
WORDS += ["<P>", "&amp;", "a<b", "]]>", "</script>", "_!", "_", "(", ")", "|", '"', "\\", "#", "<*>"]
SATELLITES = ["elaboration-additional", "causal-cause", "attribution-positive", "comparison"]
MULTINUCLEAR = ["joint-list", "adversative-contrast", "same-unit", "comparison"]
SENSES = ["Contingency.Cause.Result", "Comparison.Concession.Arg2-as-denier", "Expansion.Conjunction"]


@st.composite
def trees(draw, edus, *, forests=False):
    """A tree over `edus`, with n-ary nodes and several satellites on a nucleus."""

    def parts(first, stop, least):
        cuts = draw(st.sets(st.integers(first + 1, stop - 1), min_size=least, max_size=3))
        return list(pairwise([first, *sorted(cuts), stop]))

    roots = parts(0, len(edus), 0) if forests and len(edus) > 1 else [(0, len(edus))]
    nodes, pending = [], [Node(root, None, "root", None) for root in reversed(roots)]
    while pending:
        nodes.append(node := pending.pop())
        if node.edus[1] - node.edus[0] == 1:
            continue
        ranges, parent = parts(*node.edus, 1), len(nodes) - 1
        if draw(st.booleans()):
            relation = draw(st.sampled_from(MULTINUCLEAR))
            children = [Node(part, parent, "nucleus", relation) for part in ranges]
        else:
            children = [Node(part, parent, "satellite", draw(st.sampled_from(SATELLITES))) for part in ranges]
            nucleus = draw(st.sampled_from(children))
            nucleus.role, nucleus.relation = "nucleus", "span"
        pending += reversed(children)
    return Tree(nodes, edus)


@st.composite
def documents(draw, *, min_edus=1, max_edus=12, forests=False, erst=False, words=WORDS):
    """A document with paragraphs, sentences, EDUs, a tree and relations.

    `forests` allows several roots, and `erst` adds secondary edges and signals.
    """
    units = st.lists(st.sampled_from(words), min_size=1, max_size=4)
    texts = draw(st.lists(units, min_size=min_edus, max_size=max_edus))
    text, ranges, sentence_starts, paragraph_starts = "", [], [], []
    for index, unit in enumerate(texts):
        boundary = draw(st.sampled_from(["clause", "sentence", "paragraph"])) if index else "paragraph"
        sentence_starts += [index] * (boundary != "clause")
        paragraph_starts += [index] * (boundary == "paragraph")
        text += "" if not index else "\n\n" if boundary == "paragraph" else " "
        ranges.append((len(text), len(text := text + " ".join(unit))))
    edus = [Span(start, end, text) for start, end in ranges]

    def groups(starts, kind):
        return [kind(edus[a].start, edus[b - 1].end, text) for a, b in pairwise([*starts, len(edus)])]

    def first_word(index):
        return Spans([Span(edus[index].start, edus[index].start + len(texts[index][0]), text)])

    document = Document(text, id="sample", language="en", edus=edus)
    document.sentences, document.paragraphs = (
        groups(sentence_starts, Span),
        groups(paragraph_starts, Paragraph),
    )
    document.tree = tree = draw(trees(edus, forests=forests)) if edus else None
    document.relations = Relations()
    for index in sorted(draw(st.sets(st.integers(1, len(edus) - 1), max_size=4))) if len(edus) > 1 else ():
        connective, arg2 = Spans(), edus[index]
        if len(texts[index]) > 1 and draw(st.booleans()):
            connective = first_word(index)
            arg2 = Span(connective.end + 1, arg2.end, text)
        kind, sense = "explicit" if connective else "implicit", draw(st.sampled_from(SENSES))
        document.relations.append(Relation(kind, sense, connective, Spans([edus[index - 1]]), Spans([arg2])))
    related = [node.index for node in tree or () if node.relation not in (None, "span")]
    if erst and related:
        ends = st.lists(st.integers(0, len(tree) - 1), min_size=2, max_size=2, unique=True).map(tuple)
        for source, target in draw(st.lists(ends, max_size=2, unique=True)):
            tree.secondary_edges.append(SecondaryEdge(source, target, draw(st.sampled_from(SATELLITES))))
        spans = st.integers(0, len(edus) - 1).map(first_word) | st.just(Spans())
        for node in draw(st.lists(st.sampled_from(related), max_size=3)):
            tree.signals.append(Signal("lexical", "indicative_word", draw(spans), node=node))
        for edge in range(len(tree.secondary_edges)):
            tree.signals.append(Signal("dm", "dm", draw(spans), edge=edge, status="gold"))
    return document
