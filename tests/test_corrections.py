"""Whatever a person fixes survives the parse, in every engine."""

import random
from dataclasses import replace

import pytest

from rhetora import Corrections, Document, InputError, Parser
from rhetora.neural import trees
from rhetora.parser import keeping

ENGLISH = "We stayed at home because it rained. Although the road was open, nobody came. So we ate early 😀."
THAI = "ถนนลื่นมาก เพราะฝนตกหนักทั้งคืนจนถึงเช้า แต่เราก็ออกเดินทาง เพื่อไปให้ทันงานแต่งงานของเพื่อน"
MARKDOWN = f"# Rain\n\n{ENGLISH}\n\n- It **was** wet.\n- It was cold, and we left.\n\n## Sun\n\n{ENGLISH}"
TEXTS = {
    "english": ENGLISH,
    "markdown": MARKDOWN,
    "thai": THAI,
    "thai paragraphs": f"# ฝนตก\n\n{THAI}\n\n{THAI}",
    "mixed": "\n\n".join([ENGLISH, THAI] * 2),
}


@pytest.fixture(scope="module")
def parser():
    return Parser()


def random_corrections(document, chance):
    """Some boundaries moved, and some nodes of a random tree over the units that result."""
    text, found = document.text, [edu.start for edu in document.edus]
    inside = [at for edu in document.edus for at in range(edu.start + 1, edu.end) if not text[at].isspace()]
    starts = chance.sample(inside, chance.randrange(4))
    joins = chance.sample(found[1:], chance.randrange(3))
    edges = sorted({*found, *starts} - set(joins))
    ends = [len(text[:edge].rstrip()) for edge in (*edges[1:], len(text))]
    share, nodes, pending = chance.choice([0.1, 0.4, 1]), [], [(0, len(edges))]
    while pending:
        first, stop = pending.pop()
        if stop - first > 1:
            middle = chance.choice([first + 1, stop - 1, chance.randrange(first + 1, stop)])
            pending += [(first, middle), (middle, stop)]
            label = chance.choice([("NS", "mine"), ("SN", "causal-cause"), ("NN", "joint-list")])
            if chance.random() < share:
                nodes.append((edges[first], edges[middle], ends[stop - 1], *label))
    return Corrections(starts=starts, joins=joins, nodes=nodes)


def nodes_of(document):
    edus = document.edus
    splits = document.tree.splits()
    return {(edus[s.first].start, edus[s.middle].start, edus[s.stop - 1].end, *s[3:5]) for s in splits}


def check_survival(parser, text, rounds):
    chance, free = random.Random(0), parser.parse(text)
    for _ in range(rounds):
        fixed = random_corrections(free, chance)
        document = parser.parse(text, corrections=fixed)
        starts = {edu.start for edu in document.edus}
        assert starts == {*(edu.start for edu in free.edus), *fixed.starts} - set(fixed.joins)
        assert nodes_of(document) >= set(fixed.nodes)
        assert Document.from_dict(document.to_dict()) == document
    assert nodes_of(parser.reparse(document)) >= set(fixed.nodes)


@pytest.fixture
def no_refitting(monkeypatch):
    """Only the engine's own search can then make the subtrees."""
    monkeypatch.setattr(keeping, "_refitted", lambda splits, bonds: splits)


@pytest.mark.parametrize("name", ["thai paragraphs", "mixed"])
def test_corrections_survive_across_paragraphs_and_languages(parser, name):
    check_survival(parser, TEXTS[name], 12)


@pytest.mark.parametrize("name", ["english", "markdown", "thai"])
def test_the_search_itself_keeps_them(parser, name, no_refitting):
    check_survival(parser, TEXTS[name], 12)


def test_the_search_keeps_them_in_blocks_and_in_blocks_of_blocks(parser, monkeypatch, no_refitting):
    monkeypatch.setattr(trees, "LONGEST_BLOCK", 8)
    check_survival(parser, "\n\n".join([MARKDOWN] * 5), 8)


def test_each_language_of_a_mixed_text_searches_within_them(parser, no_refitting):
    text = f"{THAI}\n\n{ENGLISH}"
    edus = parser.parse(text).edus
    for first in 1, len(edus) - 4, len(edus) - 2:
        node = (edus[first].start, edus[first + 1].start, edus[first + 1].end, "NS", "mine")
        assert node in nodes_of(parser.parse(text, corrections=Corrections(nodes=[node])))


@pytest.mark.parametrize("name", TEXTS)
def test_confirming_the_parsers_own_nodes_changes_none(parser, name):
    free = parser.parse(TEXTS[name])
    fixed = Corrections(nodes=sorted(nodes_of(free))[::2])
    assert nodes_of(parser.parse(TEXTS[name], corrections=fixed)) == nodes_of(free)


def test_relations_are_replaced_and_stay_removed(parser):
    free = parser.parse(ENGLISH)
    because, although, *rest = free.relations
    mine = replace(although, sense="Temporal.Synchronous", confidence=None)
    document = parser.parse(ENGLISH, corrections=Corrections(relations=[mine], removed=[because]))
    assert document.relations == [mine, *rest]
    assert document.meta["fixed"]["relations"] == [0]
    assert parser.reparse(Document.from_dict(document.to_dict())) == document
    afresh = parser.parse(document)
    assert afresh.relations == free.relations and "fixed" not in afresh.meta


def test_reparse_keeps_the_edus_unless_another_model_can_replace_a_models(parser):
    document = parser.parse(edus=["We stayed at home because", "it rained."])
    assert parser.reparse(document).edus == document.edus
    chosen = Parser(document.model)
    assert chosen.reparse(document).edus == parser.parse(document.text).edus != document.edus
    assert chosen.reparse(replace(document, model=None)).edus == document.edus


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"starts": [18], "joins": [17]}, r"offset 18 \('because.*is a join, but also a start"),
        ({"joins": [37], "nodes": [(0, 18, 36, "NS", "a")]}, "offset 37 .* the edge of a node"),
        ({"joins": [0]}, "the first EDU"),
        (
            {"nodes": [(0, 18, 36, "NS", "a"), (18, 37, 77, "NS", "a")]},
            r"no tree .* \[0, 18, 36.*\[18, 37, 77",
        ),
        ({"nodes": [(0, 18, 36, "NS", "a"), (0, 18, 36, "SN", "a")]}, "no tree can have both"),
        ({"nodes": [(0, 18, 77, "NS", "a"), (0, 37, 77, "NS", "a")]}, "no tree can have both"),
        ({"nodes": [(17, 18, 36, "NS", "a")]}, "needs text on each side"),
        ({"nodes": [(0, 18, 36, "XX", "a")]}, r"nodes\[0\]\[3\]: unknown value"),
        ({"starts": [999]}, "999 is outside the text"),
        ({"starts": [len(ENGLISH) + 7]}, "outside the prose"),
        ({"starts": 5}, "must be a Corrections, with lists"),
    ],
)
def test_contradictions_are_named(parser, fields, message):
    with pytest.raises(InputError, match=message):
        parser.parse(f"{ENGLISH}\n\n```\nx = 1\n```", corrections=Corrections(**fields))


def test_faults_in_stored_corrections_are_named(parser):
    document = parser.parse(ENGLISH)
    for fixed, message in ({"relations": [9]}, r"relations\[0\] is 9"), ({"start": []}, "unknown field"):
        with pytest.raises(InputError, match=message):
            parser.reparse(replace(document, meta={"fixed": fixed}))
    both = Corrections(relations=document.relations, removed=document.relations)
    with pytest.raises(InputError, match="among the removed"):
        parser.parse(ENGLISH, corrections=both)
