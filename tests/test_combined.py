"""Thai's default, which joins the paper's engine and the multilingual network."""

import pytest

from rhetora import Parser

TEXT = "ถนนลื่นมาก เพราะฝนตกหนักทั้งคืน แต่ถ้าพรุ่งนี้แดดออก เราจะไปตลาด\n\nร้านค้าเปิดตั้งแต่เช้า ผู้คนมาซื้อของกันมาก"


@pytest.fixture(scope="module")
def both():
    return Parser()


def test_the_engine_s_clauses_and_connectives_are_kept(both):
    combined, own = both.parse(TEXT), Parser("th").parse(TEXT)
    assert {edu.start for edu in own.edus} <= {edu.start for edu in combined.edus}
    assert combined.relations.filter(type="explicit") == own.relations.filter(type="explicit")
    assert both.segment(TEXT).edus == combined.edus


def test_a_given_relation_gets_its_sense_from_the_engine_that_knows_it(both):
    because = TEXT.index("เพราะ")
    sides = {"arg1": [[0, because - 1]], "arg2": [[because + 5, TEXT.index(" แต่")]]}
    given = [{**sides, "connective": [[because, because + 5]]}, sides]
    explicit, implicit = both.parse({"text": TEXT, "relations": given}).relations
    assert explicit.sense == "Contingency.Cause.Reason"
    assert implicit.type == "implicit" and implicit.sense in both.classify("ถนนลื่นมาก", "ฝนตกหนัก")


def test_the_parts_of_a_law_are_subtrees(both):
    parts = [f"มาตรา {number} ถ้าผู้เช่าผิดนัด ผู้ให้เช่าบอกเลิกสัญญาได้\n\nการบอกเลิกต้องทำเป็นหนังสือ" for number in "123"]
    document = both.parse("\n\n".join(parts))
    extents = (
        (document.edus[each.first].start, document.edus[each.stop - 1].end) for each in document.tree.splits()
    )
    assert set(parts) <= {document.text[start:end] for start, end in extents}
