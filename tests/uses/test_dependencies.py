import networkx
import pytest
from hypothesis import given
from strategies import documents

import rhetora
from rhetora import Document, InputError
from rhetora.core.dependencies import RULES
from rhetora.uses.dependencies import dependencies


@pytest.fixture
def listed(build):
    """A preparation, then a list of three whose second member has a cause."""
    return build(
        "[a] [b] [c] [d] [e]",
        (0, 1, 5, "SN", "preparation"),
        (1, 2, 5, "NN", "list"),
        (2, 4, 5, "NN", "list"),
        (2, 3, 4, "NS", "cause"),
    )


@pytest.mark.parametrize(
    ("rule", "heads", "relations", "heights"),
    [
        ("li", [1, None, 1, 2, 1], ["preparation", None, "list", "cause", "list"], [1, 0, 0, 0, 0]),
        ("chain", [1, None, 1, 2, 2], ["preparation", None, "list", "cause", "list"], [1, 0, 0, 0, 1]),
        ("hirao", [1, None, None, 2, None], ["preparation", None, None, "cause", None], [1, 0, 0, 0, 0]),
    ],
)
def test_rules(listed, rule, heads, relations, heights):
    links = listed.dependencies(rule)
    assert [link.head for link in links] == heads
    assert [link.relation for link in links] == relations
    assert [link.height for link in links] == heights


def test_same_unit_can_be_kept_on_its_first_part(build):
    doc = build("[a] {b} {c}", (0, 1, 3, "NN", "same-unit"), (1, 2, 3, "NN", "same-unit"))
    assert [link.head for link in dependencies(doc, "chain")] == [None, 0, 1]
    for rule in RULES:
        assert [link.head for link in dependencies(doc, rule, keep_same_unit=True)] == [None, 0, 0]


def test_several_satellites_share_a_head(cases):
    links = rhetora.read(cases / "multiple_satellites.rs3").dependencies()
    assert [link.head for link in links] == [1, None, 1, 1]


def test_networkx_takes_the_lists_and_can_save_them(ferry, tmp_path):
    links = ferry.dependencies()
    graph = networkx.DiGraph()
    graph.add_nodes_from(links.nodes)
    graph.add_edges_from(links.edges)
    assert networkx.is_arborescence(graph)
    networkx.write_graphml(graph, tmp_path / "ferry.graphml")
    saved = networkx.read_graphml(tmp_path / "ferry.graphml", node_type=int)
    assert saved.nodes[2]["text"] == "Nobody complained."
    assert saved.edges[0, 1] == {
        "relation": "causal-cause",
        "multinuclear": False,
        "height": 0,
        "confidence": 0.9,
    }


@given(documents(forests=True))
def test_every_rule_gives_a_forest(doc):
    for rule in RULES:
        links = doc.dependencies(rule)
        assert [link.edu for link in links] == list(range(len(doc.edus)))
        graph = networkx.DiGraph(links.edges)
        graph.add_nodes_from(links.nodes)
        assert networkx.is_branching(graph)
        assert rule == "hirao" or sum(link.head is None for link in links) == len(doc.tree.roots)


def test_deep_trees(deep):
    assert len(deep.dependencies("hirao").edges) == 5000


def test_empty_unparsed_and_unknown_rule(ferry):
    assert Document(" \n").dependencies() == []
    with pytest.raises(InputError, match="parse it first"):
        Document("It rained.").dependencies()
    with pytest.raises(InputError, match="li, chain, hirao"):
        ferry.dependencies("lee")
