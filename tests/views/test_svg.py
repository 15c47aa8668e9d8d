import re
from itertools import combinations

from hypothesis import given
from lxml import etree
from strategies import documents

from rhetora.views.svg import render


def parsed(doc):
    return etree.fromstring(render(doc).encode())


def places(doc):
    return {text.text: float(text.get("x")) for text in parsed(doc).iterfind(".//{*}text")}


def test_arrows_run_from_satellites_to_nuclei(story):
    xs, svg = places(story), parsed(story)
    starts = [float(re.match(r"M(\S+)", arc.get("d"))[1]) for arc in svg.iterfind(".//{*}path[@fill='none']")]
    tips = [float(arrow.get("points").split(",")[0]) for arrow in svg.iterfind(".//{*}polygon")]
    assert starts == [xs["2"], xs["3"]]
    assert [round(tip - xs[nucleus]) for tip, nucleus in zip(tips, "14", strict=True)] == [5, -5]
    assert xs["1"] < xs["causal-cause"] < xs["2"] < xs["joint-sequence"] < xs["3"]


def test_every_kind_of_document_is_well_formed_and_only_a_drawing(each_odd):
    tags = {etree.QName(element).localname for element in parsed(each_odd).iter()}
    assert {"text"} < tags <= {"svg", "title", "rect", "g", "path", "polygon", "text"}


def test_what_stands_in_for_a_tree(odd):
    assert {"so", "Arg1", "It rained"} < set(places(odd["relations only"]))
    assert {"5", "and five."} < set(places(odd["EDUs only"]))
    assert "secondary edge: 3 → 4 contrast" in places(odd["forest"])


def test_right_to_left_text_starts_at_the_right(odd):
    xs = places(odd["right to left"])
    assert xs["1"] > xs["2"]


@given(documents(forests=True))
def test_all_text_is_drawn(doc):
    remaining = iter("".join(parsed(doc).itertext()))
    assert all(char in remaining for char in "".join(doc.text.split()))


def test_a_deep_tree_takes_linear_space(chain):
    assert len(render(chain(5000))) < 11 * len(render(chain(500)))


def test_in_a_browser_no_text_overlaps_or_is_cut_off(show, story, thai, odd):
    for doc in (story, thai, odd["forest"], odd["right to left"], odd["relations only"], odd["hostile"]):
        page = show(render(doc), "svg")
        frame, *boxes = page.evaluate(
            "[...document.querySelectorAll('svg, text')].map(each => each.getBoundingClientRect().toJSON())"
        )
        assert all(0 <= box["left"] <= box["right"] <= frame["right"] for box in boxes)
        assert all(box["bottom"] <= frame["bottom"] for box in boxes)
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert across <= 0 or down <= 3
