"""Every example and worked figure of Sinthupoun and Sornil, from its words and tags and from raw text.

The paper prints tags only in section 4.1, and its CONJ is ORCHID's JSBR. The other tags follow ORCHID.
Two misprints are mended: ใหม่ for the question word ไหม in section 5.1, and หวงแหวน for หวงแหน in 5.2.1.
"""

from dataclasses import replace

import numpy as np
import pytest

from rhetora import Document, Parser, evaluate
from rhetora.core.tree import Split, Tree
from rhetora.evaluation import count_matches
from rhetora.thai.explain import explain
from rhetora.thai.grammar import EDU_PATTERNS
from rhetora.thai.pipeline import ThaiPipeline
from rhetora.thai.rules import FEATURES, comb_sum
from rhetora.thai.tags import TAG_INDEX
from rhetora.thai.words import ThaiWords

# Each constituent, as Table 1 parts them with hyphens.
TABLE_1 = {
    "Vi": ["หิว/VSTA"],
    "S-Vi": ["ฝน/NCMN", "ตก/VACT"],
    "Vi-S": ["เจ็บ/VSTA ไหม/EITT", "คุณ/PPRS"],
    "Vt-O": ["หิว/VSTA", "น้ำ/NCMN"],
    "S-Vt-O": ["รถ/NCMN", "ชน/VACT", "เด็ก/NCMN"],
    "O-S-Vt": ["รูป/NCMN นี้/DDAC", "ฉัน/PPRS", "ดู/VACT แล้ว/XVAE จะ/EAFF"],
    "Vtt-O-I": ["ยัง/XVBM ไม่/NEG ได้/XVAM ให้/VACT", "ยา/NCMN", "คนไข้/NCMN"],
    "S-Vtt-O-I": ["ใคร/PNTR", "ให้/VACT", "ลูกกวาด/NCMN", "หนู/PPRS"],
    "O-S-Vtt-I": ["ความลับ/NCMN", "ใคร/PNTR", "จะ/XVBM กล้า/VSTA ถาม/VACT", "คุณ/PPRS"],
    "I-S-Vtt-O": ["หนู/PPRS", "ป้า/NCMN", "จะ/XVBM ให้/VACT", "บ้าน/NCMN นี้/DDAC"],
    "N": ["ป้า/NCMN"],
    "N-N": ["นี่/PDMN ปากกา/NCMN", "ใคร/PNTR"],
}
ORDERED = "ศาล/NCMN ได้/XVAM มี/VSTA คำสั่ง/NCMN ให้/JSBR แยก/VACT สินสมรส/NCMN"
CONTESTS = "ภริยา/NCMN หรือ/JCRG สามี/NCMN คัดค้าน/VACT"
CANCELS = "จะ/XVBM สั่ง/VACT ยกเลิก/VACT การ/FIXN แยก/VACT ได้/XVAE"
CANNOT_BUY = "เพราะ/JSBR หา/VACT ซื้อ/VACT ไม่/NEG ได้/XVAE"
BORROWS = "เพื่อน/NCMN จะขอ/XVMM ยืม/VACT หนังสือ/NCMN"
INDUSTRY = "อุตสาหกรรม/NCMN ใน/RPRE ครอบครัว/NCMN"
PROPERTY = "สมบัติ/NCMN ของ/RPRE ชาติ/NCMN"
# The EDUs of each example.
EXAMPLES = {
    "2.2 borrow": [BORROWS, CANNOT_BUY],
    "2.2 court": [ORDERED, CANCELS],
    "2.3": [ORDERED, CONTESTS],
    "2.4": [ORDERED, f"แต่/JCRG ถ้า/JSBR {CONTESTS}", f"ศาล/NCMN {CANCELS}"],
    "4.1": [
        f"{BORROWS} เล่ม/CNIT นี้/DDAC",
        "เพราะ/JSBR ซื้อ/VACT ไม่/NEG ได้/XVAE",
        "ดังนั้น/JSBR จึงต้อง/XVMM ยืม/VACT หนังสือ/NCMN ฉัน/PPRS",
    ],
    "5.1 absence": ["อยาก/XVAM จะ/XVBM ทำ/VACT ขนม/NCMN ไหม/EITT", "อยาก/XVAM จะ/XVBM ทำ/VACT"],
    "5.1 repetition": [
        "ผม/PPRS กำลัง/XVBM จะ/XVBM ขาย/VACT บ้าน/NCMN ให้/RPRE เขา/PPRS",
        "จะ/XVBM ขาย/VACT บ้าน/NCMN หลัง/CNIT ไหน/DIAC",
    ],
    "5.1 addition": ["ฉัน/PPRS อยาก/XVAM ยืม/VACT หนัง/NCMN", CANNOT_BUY],
    "5.2.1": [
        f"ชาวบ้าน/NCMN ประกอบ/VACT {INDUSTRY}",
        f"และ/JCRG หวงแหน/VSTA {PROPERTY}",
        f"{INDUSTRY} จึง/XVBM เป็น/VSTA {PROPERTY}",
    ],
    "7.3": [
        "บุรุษไปรษณีย์/NCMN จะ/XVBM คัดเลือก/VACT จดหมาย/NCMN",
        "และ/JCRG รับผิดชอบ/VACT จดหมาย/NCMN",
    ],
}


def untagged(tagged):
    return "".join(word.split("/")[0] for word in tagged.split())


def from_raw_text(edus, *, given=False):
    """The EDUs run together with a space between, as the paper writes them, unless they are `given`."""
    texts = [untagged(edu) for edu in edus]
    return explain({"edus": texts} if given else " ".join(texts), pipeline=ThaiPipeline("th-paper"))


def from_tags(edus, *, given=False):
    """The same, with the example's words and tags in place of the tokeniser's."""
    forms, tags = zip(*(word.split("/") for edu in edus for word in edu.split()), strict=True)
    spaced = np.array([place == 0 for edu in edus for place in range(len(edu.split()))])
    lengths = np.array([len(form) for form in forms])
    ends = np.cumsum(lengths + spaced) - 1
    opens = np.arange(len(forms)) == 0
    indices = np.array([TAG_INDEX[tag] for tag in tags])
    words = ThaiWords(
        list(forms), list(forms), indices, ends - lengths, ends, spaced, opens, np.ones_like(opens)
    )
    pipeline = ThaiPipeline("th-paper")
    pipeline.model = replace(pipeline.model)
    pipeline.model.tokenizer = lambda view, cuts: words
    texts = [untagged(edu) for edu in edus]
    return explain({"text": " ".join(texts), "edus": texts if given else []}, pipeline=pipeline)


@pytest.fixture(params=[from_tags, from_raw_text])
def analyse(request):
    return request.param


def constituents(edu):
    return [(label, span.text) for label, span in edu.constituents]


def rules(explanation):
    """Each rule that holds, by its name and its EDUs' numbers."""
    matches = [match for join in explanation.joins for match in join.rules]
    return {(match.rule.name, match.earlier + 1, match.later + 1): match for match in matches}


def filled(match):
    assert all(tuple(vector) == FEATURES for vector in match.vectors())
    return [{name: pytest.approx(value) for name, value in each.items() if value} for each in match.vectors()]


@pytest.mark.parametrize("pattern", EDU_PATTERNS)
def test_table_1(analyse, pattern):
    (edu,) = analyse([" ".join(TABLE_1[pattern])]).edus
    assert edu.pattern == pattern
    assert constituents(edu) == list(zip(pattern.split("-"), map(untagged, TABLE_1[pattern]), strict=True))


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "2.3"])
def test_the_edus_are_as_printed(analyse, name):
    assert [edu.span.text for edu in analyse(EXAMPLES[name]).edus] == list(map(untagged, EXAMPLES[name]))


def test_section_2_2_takes_the_book_as_the_first_edus_object(analyse):
    first, second = analyse(EXAMPLES["2.2 borrow"]).edus
    assert constituents(first) == [("S", "เพื่อน"), ("Vt", "จะขอยืม"), ("O", "หนังสือ")]
    assert constituents(second) == [("Marker", "เพราะ"), ("Vt", "หาซื้อไม่ได้")]


def test_section_2_2_links_edus_that_share_no_noun(analyse):
    assert ("Absence(S, S)", 1, 2) in rules(analyse(EXAMPLES["2.2 court"]))


def test_section_2_3_has_a_relation_without_a_marker(analyse):
    explanation = analyse(EXAMPLES["2.3"], given=True)
    (join,) = explanation.joins
    assert join.marker is None and ("Absence(O, O)", 1, 2) in rules(explanation)


def test_section_2_4_applies_if_before_but(analyse):
    joins = analyse(EXAMPLES["2.4"]).joins
    assert [(join.marker.text, join.split[:3]) for join in joins] == [("ถ้า", (1, 2, 3)), ("แต่", (0, 1, 3))]


def test_figure_4_with_the_shipped_model():
    """`test_hmm.py` has the figure's whole path, from the paper's own counts. Here a classifier is a Q."""
    words = from_tags(EXAMPLES["4.1"]).edus[0].words
    assert [word.part for word in words] == ["H", "Aux1", "Nuc", "H", "Q", "D"]


def test_figure_6_and_the_grouping_of_section_4_3(analyse):
    edu = analyse(EXAMPLES["4.1"]).edus[0]
    assert constituents(edu) == [("S", "เพื่อน"), ("Vt", "จะขอยืม"), ("O", "หนังสือเล่มนี้")]
    phrases = [(label, span.text) for label, span in edu.phrases]
    assert phrases == [("NP", "เพื่อน"), ("VP", "จะขอยืม"), ("NP", "หนังสือเล่มนี้")]


@pytest.mark.parametrize(
    ("name", "patterns", "wanted"),
    [
        ("5.1 absence", ["Vt-O", "Vt"], ["Absence(O, O)"]),
        # The paper leaves the subject out of the first label, and repeats both labels in the next example.
        ("5.1 repetition", ["S-Vtt-O-I", "Vt-O"], ["Repetition(O, O)"]),
        ("5.1 addition", ["S-Vt-O", "Vt"], ["Addition(Marker, Before)"]),
        ("7.3", ["S-Vt-O", "Vt-O"], ["Addition(Marker, Before)", "Absence(S, S)", "Repetition(O, O)"]),
    ],
)
def test_the_examples_of_the_rules(analyse, name, patterns, wanted):
    explanation = analyse(EXAMPLES[name])
    assert [edu.pattern for edu in explanation.edus] == patterns
    assert {(rule, 1, 2) for rule in wanted} <= rules(explanation).keys()


def test_the_constituents_of_section_5_2_1(analyse):
    industry, wealth = untagged(INDUSTRY), untagged(PROPERTY)
    assert [constituents(edu) for edu in analyse(EXAMPLES["5.2.1"]).edus] == [
        [("S", "ชาวบ้าน"), ("Vt", "ประกอบ"), ("O", industry)],
        [("Marker", "และ"), ("Vt", "หวงแหน"), ("O", wealth)],
        [("S", industry), ("Marker", "จึง"), ("Vt", "เป็น"), ("O", wealth)],
    ]


def test_equations_9_and_14(analyse):
    match = rules(analyse(EXAMPLES["5.2.1"]))["Absence(S, S)", 1, 2]
    assert filled(match) == [{"Subject": 2 / 3}, {"Absence of Subject": 2 / 3}]
    assert match.score == pytest.approx(4 / 9)


def test_equation_11(analyse):
    match = rules(analyse(EXAMPLES["5.2.1"]))["Repetition(O, S)", 1, 3]
    assert filled(match) == [{"Object": 1 / 27}, {"Subject": 1 / 27}]


def test_equations_13_and_15(analyse):
    match = rules(analyse(EXAMPLES["5.2.1"]))["Addition(Marker, Before)", 1, 2]
    assert filled(match) == [{"Marker After": 1}, {"Marker Before": 1}]
    assert match.score == 2


def test_comb_sum_of_section_5_2_1(analyse):
    # 1-2: Absence(S, S), Absence(O, S) and a marker. 1-3: Repetition(O, S). 2-3: Repetition(O, O) and จึง.
    assert comb_sum(rules(analyse(EXAMPLES["5.2.1"])).values()) == {(0, 1): 3, (0, 2): 1, (1, 2): 2}


def test_table_6():
    correct = list("349125678")
    minimum_variance = count_matches(correct, correct)
    average = count_matches(correct, [*correct[:6], "7'", "8'", "9'", "10'"])
    assert (minimum_variance.precision, minimum_variance.recall) == (100, 100)
    assert (average.precision, average.recall) == pytest.approx((100 * 6 / 10, 100 * 6 / 9), abs=0.05)


def test_equations_18_and_19_on_the_two_trees_of_figure_1():
    found = Parser("th-paper").parse(" ".join(map(untagged, EXAMPLES["2.4"])))
    but_first = [Split(0, 1, 2, "NN", "adversative-contrast"), Split(0, 2, 3, "SN", "contingency-condition")]
    other = Document(found.text, edus=found.edus, tree=Tree.from_splits(but_first, found.edus))
    counts = evaluate(other, found).counts["span"]
    assert (counts.precision, counts.recall) == (50, 50)
