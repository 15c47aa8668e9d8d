from hypothesis import given
from hypothesis import strategies as st

from rhetora.text.words import word_ranges
from rhetora.uses.words import count_words


def test_english_words_are_the_runs_between_spaces():
    assert count_words(" It's 8.30 a.m.—\u00a0well-known,\nisn’t it? ") == 6


def test_thai_is_cut_into_words_that_keep_their_punctuation():
    text = "“ฉันกินข้าว” at ร้าน!"
    assert [text[a:b] for a, b in word_ranges(text, 0, len(text))][-2:] == ["at", "ร้าน!"]
    assert count_words("แมวนอนบนโต๊ะ") == count_words("(แมวนอนบนโต๊ะ)") == 4


@given(st.text("กนมาำเ้ํๆฯ.๑a1 \n\u200b“", max_size=30))
def test_ranges_hold_the_counted_words_and_every_visible_character(text):
    ranges = list(word_ranges(text, 0, len(text)))
    assert len(ranges) == count_words(text)
    assert "".join(text[a:b] for a, b in ranges) == "".join(text.split())
    assert not any(text[a] in "ำ้ํ" and text[a - 1] in "กนม" for a, _ in ranges if a)
