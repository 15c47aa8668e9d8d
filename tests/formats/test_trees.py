"""The tree formats: round trips of generated trees, and files as corpora have them."""

import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents

from rhetora import Document, InputError, Node, RhetoraWarning, Span, Tree, formats
from rhetora.core.record import from_record
from rhetora.core.spans import NonProse, Spans
from rhetora.core.tree import Signal, Split

pytestmark = pytest.mark.filterwarnings("error", "ignore::rhetora.formats.LayerWarning")

TREE_FORMATS = ["rs3", "rs4", "dis", "rsd"]
HEADER = (
    '<header><relations><rel name="why" type="rst"/><rel name="list" type="multinuc"/></relations></header>'
)


def reread(document, format):
    return next(formats.loads(formats.dumps(document, format), format, strict=True))


def texts(document):
    return [edu.text for edu in document.edus]


def rs3(*elements, before="", after=""):
    """Each element is `id text-or-type [parent relname]`."""
    body = ""
    for element in elements:
        id, content, *link = element.split(" ")
        attributes = f'id="{id}"' + (' parent="{}" relname="{}"'.format(*link) if link else "")
        is_group = content in ("span", "multinuc")
        body += (
            f'<group {attributes} type="{content}"/>'
            if is_group
            else f"<segment {attributes}>{content}</segment>"
        )
    return f"{before}<rst>{HEADER}<body>{body}</body></rst>{after}"


def load(content, format="rs3"):
    return next(formats.loads(content, format))


def splits(document):
    return sorted(split[:5] for split in document.tree.splits())


def joined(*units):
    nodes = [[at, at + 1, len(units), "NS", "why"] for at in range(len(units) - 1)]
    return from_record({"text": "".join(units), "edus": list(units), "nodes": nodes}, "sample")


@pytest.mark.parametrize("format", TREE_FORMATS)
@given(document=documents(forests=True))
def test_round_trip(format, document):
    copy = reread(document, format)
    assert (texts(copy), copy.tree.nodes) == (texts(document), document.tree.nodes)


@given(documents(forests=True))
def test_binary_dis_has_the_trees_splits(document):
    copy = reread(document, "dis-binary")
    assert splits(copy) == splits(document)
    assert all(len(node.children) in (0, 2) for node in copy.tree)


@pytest.mark.parametrize("format", ["rs4", "rsd"])
@given(document=documents(erst=True))
def test_secondary_edges_and_signals_survive(format, document):
    def relation(tree, signal):
        return tree[signal.node].relation if signal.edge is None else tree.secondary_edges[signal.edge]

    def signals(tree):
        return sorted(
            repr((s.type, s.subtype, s.spans.text, s.status, relation(tree, s))) for s in tree.signals
        )

    copy = reread(document, format).tree
    assert sorted(copy.secondary_edges) == sorted(document.tree.secondary_edges)
    assert signals(copy) == signals(document.tree)


@pytest.mark.parametrize("format", [*TREE_FORMATS, "dis-binary", "json"])
def test_a_tree_5000_deep(format):
    document = joined(*["word "] * 5001)
    assert reread(document, format).tree == document.tree


@pytest.mark.parametrize("format", TREE_FORMATS)
@given(text=st.text("_!\\<P>() a", min_size=1).map(lambda text: f"{text}x{text}".split()))
def test_any_mix_of_the_fence_and_its_escape_survives(format, text):
    assert texts(reread(joined(unit := " ".join(text), unit), format)) == [unit, unit]


@pytest.mark.parametrize("format", TREE_FORMATS)
def test_empty_documents_and_documents_without_a_tree(format):
    assert reread(Document(" \n"), format).edus == []
    segmented = from_record({"edus": ["One,", "two."]}, "sample")
    assert [root.edus for root in reread(segmented, format).tree.roots] == [(0, 1), (1, 2)]
    with pytest.raises(InputError, match="parse it first"):
        formats.dumps(Document("Plain text."), format)


@pytest.mark.parametrize("format", TREE_FORMATS)
def test_a_line_break_inside_thai_is_no_space(format):
    assert texts(reread(joined("ฝนตก\nหนัก", "it\r\n rained"), format)) == ["ฝนตกหนัก", "it rained"]


@pytest.mark.parametrize("format", ["rs4", "rsd"])
def test_a_signal_inside_unspaced_text_gets_spaces_around_it(format):
    document = joined("เขาอยู่บ้าน", "เพราะฝนตก")
    document.tree.signals.append(Signal("dm", "dm", Spans([Span(11, 16, document.text)]), node=2))
    assert reread(document, format).tree.signals[0].spans.text == "เพราะ"


def test_several_nuclei_with_a_satellite_keep_their_splits():
    document = joined("a ", "b ", "c")
    children = [
        Node((0, 1), 0, "satellite", "list"),
        *(Node((n, n + 1), 0, "nucleus", "list") for n in (1, 2)),
    ]
    document.tree = Tree([Node((0, 3), None, "root", None), *children], document.edus)
    assert all(splits(reread(document, format)) == splits(document) for format in TREE_FORMATS)


def test_what_cannot_be_written_is_reported():
    document = joined("bell\x07 ", "two")
    with pytest.warns(RhetoraWarning, match="XML cannot hold 1 control"):
        assert texts(reread(document, "rs3"))[0] == "bell\ufffd"
    document.tree = Tree.from_splits([Split(0, 1, 2, "NS", "why (not)")], document.edus)
    with pytest.warns(RhetoraWarning, match="cannot hold the label"):
        assert splits(reread(document, "dis"))[0][4] == "why _not_"
    code = Document("a\n\n    x", edus=[Span(0, 1, "a")], non_prose=[NonProse(7, 8, "", "code")])
    with pytest.warns(RhetoraWarning, match="leaves out code"):
        formats.dumps(code, "rsd")


def test_satellites_chained_without_span_groups():
    document = load(rs3("1 a", "2 b 1 why", "3 c 2 why", after="\n<!-- saved by a tool -->\n"))
    assert splits(document) == [(0, 1, 3, "NS", "why"), (1, 2, 3, "NS", "why")]


def test_span_declared_as_multinuclear_counts_each_child_once():
    content = rs3("1 a 3 span", "2 b 3 span", "3 multinuc").replace('name="list"', 'name="span"')
    with pytest.warns(RhetoraWarning, match="group 3"):
        assert splits(load(content)) == [(0, 1, 2, "NN", "span")]


def test_one_child_groups_collapse():
    assert len(load(rs3("1 a 3 span", "2 b 4 why", "3 span 4 span", "4 span 5 span", "5 span")).tree) == 3


@pytest.mark.parametrize(
    ("elements", "message", "expected"),
    [
        (["1 a", "2 title", "3 c 1 why"], "not adjacent|EDU 2 is unattached", [(0, 1, 3, "NS", "why")]),
        (["1 a", "2  1 why", "3 c 1 why"], "segment 2 is empty", [(0, 1, 2, "NS", "why")]),
        (["1 a 3 odd", "2 b 3 odd", "3 multinuc"], "not declared", [(0, 1, 2, "NN", "odd")]),
        (["1 a 3 list", "2 b 3 why", "3 multinuc"], "group 3 has one member", [(0, 1, 2, "NS", "why")]),
        (["1 a", "2 b 1 list"], "read as a satellite", [(0, 1, 2, "NS", "list")]),
        (
            ["1 a 4 list", "2 b 4 why", "3 c 4 list", "4 multinuc"],
            "not adjacent",
            [(0, 1, 2, "NS", "why"), (0, 2, 3, "NN", "list")],
        ),
    ],
)
def test_repairs_are_reported_and_refused_in_strict_mode(elements, message, expected):
    with pytest.warns(RhetoraWarning, match=message):
        assert splits(load(rs3(*elements))) == expected
    with pytest.raises(InputError, match="strict"):
        next(formats.loads(rs3(*elements), "rs3", strict=True))


@given(st.data())
def test_any_links_without_a_cycle_give_a_tree_over_every_edu(data):
    order = data.draw(st.permutations(range(1, 9)))
    heads = {edu: data.draw(st.sampled_from([0, *order[:at]])) for at, edu in enumerate(order)}
    kinds = st.tuples(st.sampled_from("_012"), st.sampled_from(["why_r", "list_m"]))
    rows = [(edu, *data.draw(kinds)) for edu in sorted(heads)]
    rsd = "".join(
        f"{edu}\tw{edu}\t{height}\t_\t_\t_\t{heads[edu]}\t{name}\t_\t_\n" for edu, height, name in rows
    )
    xml = rs3(*(f"{edu} w{edu} {heads[edu]} why" for edu in sorted(heads)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RhetoraWarning)
        for document in (load(rsd, "rsd"), load(xml)):
            assert [leaf.text for leaf in document.tree.leaves] == [f"w{edu}" for edu in range(1, 9)]


@pytest.mark.parametrize(
    "content",
    [
        rs3("1 café").encode("cp1252"),
        rs3("1 café", before='<?xml version="1.0" encoding="ISO-8859-1"?>').encode(),
        rs3("1 café", before='\n<?xml version="1.0"?>').encode(),
    ],
)
def test_a_wrong_or_misplaced_declaration_is_repaired(content):
    with pytest.warns(RhetoraWarning):
        assert load(content).text == "café"


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1251", "gb2312"])
def test_declared_encodings(encoding):
    content = rs3("1 дождь", before=f'<?xml version="1.0" encoding="{encoding}"?>')
    assert load(content.encode(encoding)).text == "дождь"


def test_entities_are_never_expanded(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (
        f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">',
        '<!ENTITY e9 "a">',
        f'<!ENTITY e0 "a">{growing}',
    ):
        with pytest.raises(InputError, match="never expanded"):
            load(rs3("1 &e9;", before=f"<!DOCTYPE rst [{entities}]>"))


@pytest.mark.parametrize(
    ("format", "content", "message"),
    [
        ("rs3", rs3("1 a", "2 b")[:-20], "line 1: not well-formed XML"),
        ("rs3", rs3("1 a", "1 b"), "id 1 is used twice"),
        ("rs3", "<html/>", "not an RST file"),
        (
            "dis",
            "( Root (span 1 2)\n( Nucleus (leaf 2) (rel2par a) (text _!x_!) )\n)",
            "line 2: .*leaf 2, not 1",
        ),
        ("dis", "( Root (leaf 1) (text _!x_!) ) )", "no node is open"),
        ("dis", "( Root (leaf 1) )", "closes after leaf 0"),
        (
            "rsd",
            "1\ta\t0\t_\t_\t_\t2\tx_r\t_\t_\n2\tb\t0\t_\t_\t_\t1\tx_r\t_\t_\n",
            "cycle between ids 1 and 2",
        ),
        ("rsd", "1\ta\t0\t_\t_\t_\t9\tx_r\t_\t_\n", "names head 9"),
        ("rsd", "1\ta\t0\t_\t_\t_\t0\tROOT\t_\t_\n2\tb\t0", "line 2: needs an EDU in 10 columns"),
    ],
)
def test_broken_files_are_refused(format, content, message):
    with pytest.raises(InputError, match=message):
        load(content, format)


def test_comments_in_dis_are_skipped():
    assert load("; a note\n( Root (leaf 1) (text _!x_!) )//TT_ERR\n", "dis").text == "x"
