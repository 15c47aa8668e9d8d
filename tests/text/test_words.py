from rhetora import formats
from rhetora.core.document import Document
from rhetora.core.spans import Span
from rhetora.text.typeset import wrap
from rhetora.text.words import word_ranges
from rhetora.uses.words import count_words
from rhetora.vectors.words import words


def test_every_output_cuts_thai_alike():
    text = "ชาวสวนรดน้ำต้นลำไยทุกเช้า"
    expected = [text[start:end] for start, end in word_ranges(text, 0, len(text))]
    assert expected[:2] == ["ชาว", "สวน"]
    rows = formats.dumps(Document(text, edus=[Span(0, len(text), text)]), "conllu").splitlines()
    assert [row.split("\t")[1] for row in rows if "\t" in row] == expected
    assert wrap(text, 1, lambda line: 1 if line in expected else 2) == expected
    assert words(text, "th") == expected
    assert count_words(text) == len(expected)
