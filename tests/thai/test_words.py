import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhetora.text.layout import find_layout
from rhetora.text.view import View
from rhetora.text.words import split_thai
from rhetora.thai.markers import MARKERS
from rhetora.thai.tags import TAGS


def test_words_have_tags_and_offsets(model):
    view = View("เพื่อนจะยืมหนังสือ 2 เล่ม", find_layout("เพื่อนจะยืมหนังสือ 2 เล่ม"))
    words = model.tokenizer(view)
    assert [view.text[a:b] for a, b in zip(words.starts, words.ends, strict=True)] == words.forms
    assert words.forms == ["เพื่อน", "จะ", "ยืม", "หนังสือ", "2", "เล่ม"]
    assert [TAGS[tag] for tag in words.tags[:5]] == ["NCMN", "XVBM", "VACT", "NCMN", "DCNM"]


@pytest.mark.parametrize("word", ["แต่งงาน", "เพื่อน", "ยากจน", "ที่ดิน", "ว่าง", "หลังคา", "เมื่อย", "โดยสาร", "หากิน"])
def test_a_markers_letters_inside_another_word_are_no_marker(word):
    assert not MARKERS.keys() & set(split_thai(word))


def test_no_rare_word_steals_a_letter_and_derived_nouns_are_whole():
    assert split_thai("ผู้เช่าได้คำตอบแล้วจะไป") == ["ผู้เช่า", "ได้", "คำตอบ", "แล้ว", "จะ", "ไป"]


def test_a_stretched_letter_stays_in_its_word():
    assert split_thai("อร่อยมากกกกกกแต่แพง") == ["อร่อย", "มากกกกกก", "แต่", "แพง"]


def test_an_unknown_abbreviation_is_one_word():
    assert split_thai("สาย ปน.3057") == ["สาย", "ปน.", "3057"]


@pytest.mark.parametrize("piece", ["ก", "กา", "ด้านหน้า", "ตากลม", "เ", "่", "ฃฅ", "ก."])
def test_a_long_ambiguous_run_is_split_whole(piece):
    assert "".join(split_thai(piece * 5000)) == piece * 5000


def test_a_long_run_has_the_words_of_its_parts():
    assert split_thai("แมวนอนบนเก้าอี้" * 100) == ["แมว", "นอน", "บน", "เก้าอี้"] * 100


@given(st.text("กขนมรอาเไ่้ิำๆฯ. 1๑a-\n", max_size=60))
def test_words_rejoin_to_the_text(text):
    assert "".join(split_thai(text)) == "".join(text.split())
