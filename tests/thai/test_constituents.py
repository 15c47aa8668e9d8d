import pytest

from rhetora.thai.constituents import indirect_probability
from rhetora.thai.explain import explain
from rhetora.thai.vocabulary import Vocabulary


def constituents(text):
    (edu,) = explain({"text": text, "edus": [[0, len(text)]]}).edus
    return edu.pattern, [span.text for _, span in edu.constituents]


@pytest.mark.parametrize(
    ("text", "pattern", "parts"),
    [
        ("เหนื่อยไหมเธอ", "Vi-S", ["เหนื่อยไหม", "เธอ"]),
        ("กินข้าว", "Vt-O", ["กิน", "ข้าว"]),
        ("หนังสือเล่มนี้ฉันซื้อแล้ว", "O-S-Vt", ["หนังสือเล่มนี้", "ฉัน", "ซื้อแล้ว"]),
        ("แม่จะแจกขนมเขา", "S-Vtt-O-I", ["แม่", "จะแจก", "ขนม", "เขา"]),
        ("เรื่องนี้ฉันจะถามเขา", "O-S-Vtt-I", ["เรื่องนี้", "ฉัน", "จะถาม", "เขา"]),
        ("จะจ่ายเงินชาวนา", "Vtt-O-I", ["จะจ่าย", "เงิน", "ชาวนา"]),
        ("ครูมอบรางวัลแก่นักเรียน", "S-Vtt-O-I", ["ครู", "มอบ", "รางวัล", "แก่นักเรียน"]),
        ("เธอแม่จะมอบแหวนนี้", "I-S-Vtt-O", ["เธอ", "แม่", "จะมอบ", "แหวนนี้"]),
        ("นั่นรถใคร", "N-N", ["นั่นรถ", "ใคร"]),
        # These only look like the patterns above.
        ("แม่จะขายรถของเขา", "S-Vt-O", ["แม่", "จะขาย", "รถของเขา"]),
        ("คุณยายจะขายบ้านนี้", "S-Vt-O", ["คุณยาย", "จะขาย", "บ้านนี้"]),
        ("วันนี้ฉันจะถามเขา", "N-S-Vt-O", ["วันนี้", "ฉัน", "จะถาม", "เขา"]),
        ("พ่อและแม่จะซื้อรถ", "S-Vt-O", ["พ่อและแม่", "จะซื้อ", "รถ"]),
    ],
)
def test_the_patterns_hold_beyond_the_papers_sentences(text, pattern, parts):
    assert constituents(text) == (pattern, parts)


def test_the_table_of_objects_backs_off_from_the_verb_to_the_noun():
    vocabulary = Vocabulary([], {}, [], {"เด็ก": [1, 8], "ขอ เด็ก": [5, 0], "เงิน": [9, 0]})
    assert (
        indirect_probability(vocabulary, "แจก", "เด็ก") > 0.5 > indirect_probability(vocabulary, "ขอ", "เด็ก")
    )
    assert (
        indirect_probability(vocabulary, "แจก", "เงิน") < indirect_probability(vocabulary, "แจก", "ปลา") < 0.5
    )


def test_the_table_tells_a_fronted_recipient_from_a_fronted_object():
    assert constituents("เด็กคนนี้ฉันจะแจกเงิน")[0] == "I-S-Vtt-O"
