import pytest

from rhetora import Parser
from rhetora.core.files import read_text
from rhetora.core.record import from_record, to_record

THAI, ENGLISH = "ถนนลื่นมาก เพราะฝนตกหนักทั้งคืนจนถึงเช้าวันนี้เลยทีเดียว", "We stayed at home because it rained."


@pytest.fixture(scope="module")
def parser():
    return Parser()


def test_the_mixed_case(parser, cases):
    document = parser.parse(read_text(cases / "th_mixed_english.txt"))
    assert [edu.text.split()[0][:3] for edu in document.edus] == ["ทีม", "เพร", "แต่", "The", "but"]
    assert {(0, 5), (0, 3), (3, 5)} <= {node.edus for node in document.tree}
    assert [each.connective.text for each in document.relations] == ["เพราะ", "แต่", "but"]
    assert document.language == "th" and len(document.model.split()) == 2
    assert from_record(to_record(document), "parse") == document


def test_each_run_is_parsed_as_it_would_be_alone(parser):
    document = parser.parse("\n\n".join([ENGLISH, THAI] * 3))
    alone = [edu.text for text in (ENGLISH, THAI) for edu in parser.parse(text).edus]
    assert [edu.text for edu in document.edus] == alone * 3
    assert len(document.tree.root.children) == 6
    assert parser.segment(document.text).edus == document.edus


def test_a_heading_in_the_other_language_heads_its_section(parser):
    document = parser.parse(f"# Weather report\n\n{THAI}\n\n```\ncode\n```\n")
    assert (document.tree[1].text, document.tree[1].relation) == ("# Weather report", "organization-heading")
    assert [block.kind for block in document.non_prose] == ["code"]


def test_given_edus_and_relations_may_cross_languages(parser):
    text = f"{THAI}\n\n{ENGLISH}\n\n{THAI}"
    second, third = text.index("We"), text.rindex(THAI)
    edus = [[0, second + 2], [second + 3, third - 2], [third, len(text)]]
    relation = {"type": "implicit", "connective": [], "arg1": edus[1:2], "arg2": edus[2:]}
    document = parser.parse({"text": text, "edus": edus, "relations": [relation]})
    assert [[edu.start, edu.end] for edu in document.edus] == edus
    (found,) = document.relations
    assert found.sense and found.arg2.text == THAI
