"""The annotated trees in tests/cases."""

import pytest

from rhetora import InputError, RhetoraWarning, formats

pytestmark = pytest.mark.filterwarnings("error", "ignore::rhetora.formats.LayerWarning")

CLEAN = [
    "multiple_satellites.rs3",
    "unattached_title.rs3",
    "ids_out_of_order.rs3",
    "nary_multinuclear.rs3",
    "same_name_rst_and_multinuc.rs3",
    "latin1_declaration.rs3",
    "one_segment.rs3",
    "parentheses_in_text.dis",
]


def reread(document, format):
    return next(formats.loads(formats.dumps(document, format), format, strict=True))


def links(document):
    return {link.edu + 1: (link.head + 1, link.relation) for link in document.dependencies() if link.relation}


def family(node):
    return [(child.edus, child.role, child.relation) for child in node.children]


@pytest.mark.parametrize("format", ["json", "rs3", "rs4", "dis", "rsd"])
@pytest.mark.parametrize("name", CLEAN)
def test_round_trip(cases, name, format):
    document = formats.read(cases / name, strict=True)
    copy = reread(document, format)
    assert copy.tree == document.tree
    assert [edu.text for edu in copy.edus] == [edu.text for edu in document.edus]


@pytest.mark.parametrize(
    "format", [format for format in formats.FORMATS.values() if format.writer], ids=lambda f: f.name
)
def test_one_segment_converts_to_every_format(cases, tmp_path, format):
    document = formats.read(cases / "one_segment.rs3")
    assert (len(document.edus), len(document.tree)) == (1, 1)
    formats.write(document, path := tmp_path / f"one{format.extensions[0]}", format.name)
    assert path.is_file()


def test_written_rs3_declares_a_relation_of_each_type(cases):
    content = formats.dumps(formats.read(cases / "one_segment.rs3"), "rs3")
    assert 'type="rst"' in content and 'type="multinuc"' in content


def test_multiple_satellites_keep_their_head_when_binarised(cases):
    document = formats.read(cases / "multiple_satellites.rs3")
    expected = {1: (2, "circumstance"), 3: (2, "cause"), 4: (2, "elaboration")}
    binary = reread(document, "dis-binary")
    assert links(document) == links(binary) == expected
    assert sorted(split[:3] for split in binary.tree.splits()) == [(0, 1, 4), (1, 2, 3), (1, 3, 4)]


def test_an_unattached_title_is_kept_and_its_added_link_is_marked(cases):
    document = formats.read(cases / "unattached_title.rs3")
    assert [root.edus for root in document.tree.roots] == [(0, 1), (1, 3)]
    assert links(document) == {3: (2, "cause")}
    assert "(rel2par added-link)" in formats.dumps(document, "dis")
    assert reread(document, "dis-binary").tree == document.tree


def test_text_order_is_file_order(cases):
    document = formats.read(cases / "ids_out_of_order.rs3")
    assert [edu.text for edu in document.edus] == [
        "Although the hill was steep,",
        "we climbed it",
        "to see the lake.",
    ]
    assert [child.edus for child in document.tree.root.children] == [(0, 1), (1, 3)]
    assert {head for head, _ in links(document).values()} == {2}


def test_a_satellite_of_a_multinuclear_node_is_no_member(cases):
    tree = formats.read(cases / "nary_multinuclear.rs3").tree
    assert family(tree.root) == [((0, 1), "satellite", "preparation"), ((1, 5), "nucleus", "span")]
    assert family(tree.root.children[1]) == [((n, n + 1), "nucleus", "sequence") for n in range(1, 5)]
    assert [split.relation for split in tree.splits()].count("sequence") == 3


def test_a_name_of_both_types_is_resolved_by_the_parent(cases):
    document = formats.read(cases / "same_name_rst_and_multinuc.rs3")
    root = document.tree.root
    assert family(root) == [((0, 1), "nucleus", "comparison"), ((1, 3), "nucleus", "comparison")]
    assert family(root.children[1])[1] == ((2, 3), "satellite", "comparison")
    assert {("comparison", "rst"), ("comparison", "multinuc")} <= set(
        reread(document, "rs3").tree.relation_types
    )


def test_the_declared_encoding_is_honoured(cases):
    text = formats.read(cases / "latin1_declaration.rs3").text
    assert all(word in text for word in ("café", "crème brûlée", "£9"))


def test_a_multinuclear_group_typed_as_a_span_is_repaired(cases):
    with pytest.warns(RhetoraWarning, match="group 3"):
        tree = formats.read(cases / "multinuc_typed_as_span.rs3").tree
    assert family(tree.root) == [((0, 1), "nucleus", "list"), ((1, 2), "nucleus", "list")]


def test_a_bare_ampersand_is_kept(cases):
    with pytest.warns(RhetoraWarning, match="line 8"):
        assert " & " in formats.read(cases / "bare_ampersand.rs3").text


@pytest.mark.parametrize("name", ["multinuc_typed_as_span.rs3", "bare_ampersand.rs3"])
def test_strict_mode_refuses_repairs(cases, name):
    with pytest.raises(InputError, match="strict mode"):
        formats.read(cases / name, strict=True)


def test_brackets_in_dis_text_are_text(cases):
    document = formats.read(cases / "parentheses_in_text.dis")
    assert [edu.text for edu in document.edus] == [
        "The kit has two parts: a) a frame and b) a net",
        "(which folds (almost) flat).",
        'Sadly, it is "heavy" :-(',
    ]
    assert [paragraph.end for paragraph in document.paragraphs] == [edu.end for edu in document.edus[1:]]
    assert links(document) == {2: (1, "elaboration-additional-e"), 3: (1, "evaluation-s")}
    assert reread(document, "dis").paragraphs == document.paragraphs


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cycle.rs3", "cycle between ids 1 and 2"),
        ("dangling_parent.rs3", "segment 2 names parent 99, which does not exist"),
        ("truncated.dis", "ends before the root closes, with 2 of 3 leaves"),
    ],
)
def test_refusals_name_the_place(cases, name, message):
    with pytest.raises(InputError, match=rf"{name}, line \d+: .*{message}"):
        formats.read(cases / name)
