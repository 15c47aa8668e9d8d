import random
from xml.etree import ElementTree

import pytest

from rhetora import Document, InputError, Span, Split, Tree
from rhetora.views.canvas import ems
from rhetora.views.clipping import clip
from rhetora.views.figure import MOST_UNITS, render


def document(units, seed=0):
    """A random tree over the units."""
    chance, text, edus = random.Random(seed), " ".join(units), []
    for unit in units:
        start = edus[-1].end + 1 if edus else 0
        edus.append(Span(start, start + len(unit), text))
    labels = [("NS", "causal-cause"), ("SN", "adversative-concession"), ("NN", "joint-list")]
    splits, pending = [], [(0, len(units))]
    for first, stop in pending:
        if stop - first > 1:
            middle = chance.randrange(first + 1, stop)
            splits.append(Split(first, middle, stop, *chance.choice(labels)))
            pending += [(first, middle), (middle, stop)]
    return Document(text, edus=edus, tree=Tree.from_splits(splits, edus))


def texts(svg):
    return ElementTree.fromstring(svg).findall(".//{*}text")


@pytest.mark.parametrize("seed", range(5))
def test_a_clipping_has_each_edu_once_and_invents_no_satellite(seed):
    tree = document(list("abcdefghij"), seed).tree
    satellites = [node for node in tree if node.role == "satellite"]
    assert clip(tree, 0, 10).tree == tree
    for first in range(10):
        for stop in range(first + 1, 11):
            own, units = clip(tree, first, stop)
            assert units == [(edu, edu + 1) for edu in range(first, stop)]
            for node in own:
                edus = node.edus[0] + first, node.edus[1] + first
                assert node.role != "satellite" or any(
                    each.relation == node.relation and each.edus[0] <= edus[0] and edus[1] <= each.edus[1]
                    for each in satellites
                )
                assert node.is_leaf or any(child.role == "nucleus" for child in node.children)


@pytest.mark.parametrize(
    "unit", ["a clause of some seven words <b>&", "ฝนตกหนักมาก" * 6, "因为下大雨" * 9, "باران می‌بارید"]
)
@pytest.mark.parametrize("count", [1, 2, 3, 40])
def test_everything_fits_the_column(unit, count):
    svg = render(document([unit] * count))
    root = ElementTree.fromstring(svg)
    assert root.get("width") == "77mm"
    for text in texts(svg):
        width = ems(text.text) * float(text.get("font-size"))
        share = {"start": 0, None: 0.5, "end": 1}[text.get("text-anchor")]
        left = float(text.get("x")) - width * (1 - share if text.get("direction") else share)
        assert 0 <= left + 1 < left + width < float(root.get("viewBox").split()[2])


def test_a_range_keeps_its_numbers_and_a_large_node_is_folded():
    doc = document([f"unit{number}" for number in range(1, 61)])
    shown = [text.text for text in texts(render(doc, edus=(20, 40)))]
    assert [text for text in shown if text.startswith("unit")] == [f"unit{n}" for n in range(21, 41)]
    assert {"21", "40"} <= set(shown)
    units = clip(doc.tree, 0, 60, most_units=MOST_UNITS).units
    assert 1 < len(units) <= MOST_UNITS
    assert [edu for unit in units for edu in range(*unit)] == list(range(60))
    assert len(render(doc.tree.root)) < len(render(doc))


def test_bad_requests():
    with pytest.raises(InputError, match="has 1 to 2"):
        render(document(["a", "b"]), edus=(1, 3))
    with pytest.raises(InputError, match="millimetres"):
        render(document(["a", "b"]), width=3.3)
    with pytest.raises(InputError, match="no tree"):
        render(Document("a"))
