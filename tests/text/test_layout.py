import subprocess
import sys
import textwrap

import pytest

from rhetora.core.files import read_text
from rhetora.text.layout import find_layout

MILL = (
    "The mill was built in 1850 because the river ran fast there, and Anna Smith sold it in 1920. "
    "It burned down - or so they say - a year later, on day 12. Mr. A. Smith gave two causes: (1) a lamp "
    "and (2) the wind. The Times wrote nothing about it, and the town soon forgot the whole affair."
)


def blocks(text):
    return [(paragraph.kind, paragraph.text) for paragraph in find_layout(text).paragraphs]


def texts(text):
    return [paragraph.text for paragraph in find_layout(text).paragraphs]


def non_prose(text):
    return [(block.kind, block.text) for block in find_layout(text).non_prose]


@pytest.mark.parametrize("text", ["", " \t\r\n\xa0", "\ufeff", "\u200b\n\n\u200d"])
def test_blank_text_has_no_blocks(text):
    assert (texts(text), non_prose(text)) == ([], [])


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\r\r", "\n \t\n\n", "\u2029", "\n\n\f", "\n\u200b\n"])
def test_paragraph_breaks(gap):
    assert texts(f"\ufeffIt rained.{gap}We left.\n") == ["It rained.", "We left."]


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "\u2028", "\f", "\n\f", "\n\n\f", "\n\n\f\n"])
def test_a_wrap_or_page_break_in_a_sentence_ends_nothing(gap):
    assert len(texts(f"It rained all night, so that we{gap}left early.")) == 1


def test_a_single_break_between_sentences_is_a_wrap():
    assert len(texts("It rained.\nWe left.")) == 1


def test_wrapping_at_any_width_makes_no_headings_or_items():
    for width in range(20, 141):
        assert [kind for kind, _ in blocks(textwrap.fill(MILL, width))] == ["text"], width


def test_one_paragraph_per_line():
    assert blocks(f"The Mill\n{MILL}\nIt was a pity.\n{MILL}") == [
        ("heading", "The Mill"),
        ("text", MILL),
        ("text", "It was a pity."),
        ("text", MILL),
    ]


def test_a_short_last_line_ends_a_paragraph_in_wrapped_text():
    paragraph = textwrap.fill(MILL, 66)
    assert texts(f"{paragraph}\n{paragraph}") == [paragraph, paragraph]


def test_a_book_indents_its_paragraphs():
    book = "    It was dark, and rain fell on the roofs of\nthe town.\n    He came in and sat by\nthe fire."
    assert [text[:6] for text in texts(book)] == ["It was", "He cam"]
    assert texts(f"# One\n\n    It was late.\n\n{book}") == ["# One", "It was late.", *texts(book)]


def test_headings_and_items(cases):
    found = find_layout(read_text(cases / "en_headings_bullets.txt")).paragraphs
    assert "".join(paragraph.kind[0] for paragraph in found) == "hhtiiihiii"
    assert {paragraph.level for paragraph in found if paragraph.kind == "heading"} == {0}


@pytest.mark.parametrize(
    "markers",
    [
        ("- ", "- "),
        ("* ", "* "),
        ("•", "•"),
        ("\uf0b7\t", "o\t"),
        ("1. ", "2. "),
        ("1.", "2."),
        ("-", "-"),
        ("a) ", "b) "),
        ("A. ", "B. "),
        ("(iv) ", "(v) "),
        ("2.1 ", "2.2 "),
        ("(๑) ", "(๒) "),
        ("ก. ", "ข. "),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_list_markers(markers, gap):
    items = [f"{marker}take the road" for marker in markers]
    assert blocks(gap.join(["Do this:", *items])) == [
        ("text", "Do this:"),
        *(("item", item) for item in items),
    ]


@pytest.mark.parametrize(
    "text", ["A. Smith wrote it.", "2.5 million came.", "1984. It was cold.", "-5 is cold."]
)
def test_what_only_looks_like_a_marker(text):
    assert blocks(text) == [("text", text)]


def test_items_nest_and_wrap():
    found = find_layout(
        "- eggs\n- milk\n  - whole\n  - a kind that goes on\n    to a second line\n- tea"
    ).paragraphs
    assert [paragraph.level for paragraph in found] == [1, 1, 2, 2, 1]


def test_thai_statute_with_a_paragraph_per_line():
    long = "ผู้เช่าต้องดูแลบ้านให้อยู่ในสภาพดี " * 6
    found = blocks(f"มาตรา ๑\n{long}\nผู้เช่าต้องทำดังต่อไปนี้\n(๑) จ่ายค่าเช่า\n(๒) จ่ายค่าน้ำ")
    assert [kind for kind, _ in found] == ["heading", "text", "text", "item", "item"]


def test_markdown_case(cases):
    text = read_text(cases / "en_markdown.txt")
    layout = find_layout(text)
    assert [(p.kind, p.level) for p in layout.paragraphs] == [("heading", 1), ("text", 0), ("text", 0)]
    assert [block.kind for block in layout.non_prose] == ["code", "table", "rule"]
    assert [text[a:b] for a, b in layout.literals] == ["https://example.org/guide.html", "timer.reset()"]


@pytest.mark.parametrize(
    ("kind", "block"),
    [
        ("front matter", "---\ntitle: Mill\n---"),
        ("code", "```\nIt runs.\n\nIt stops.\n```"),
        ("code", "~~~sh\nls\n~~~"),
        ("table", "a | b\n--|--\n1 | 2"),
        ("rule", "* * *"),
        ("comment", "<!-- to do -->"),
        ("image", "![A mill](mill.png)"),
        ("link", "[mill]: https://example.org"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_blocks_that_are_not_prose(kind, block, newline):
    text = f"\ufeff{block}\n\nIt rained.\n".replace("\n", newline)
    assert (non_prose(text), texts(text)) == ([(kind, block.replace("\n", newline))], ["It rained."])


@pytest.mark.parametrize(("heading", "level"), [("### Mill ###", 3), ("Mill\n====", 1), ("Mill\n----", 2)])
def test_heading_ranks(heading, level):
    first = find_layout(f"{heading}\nIt rained.").paragraphs[0]
    assert (first.kind, first.level) == ("heading", level)


def test_tildes_between_scenes_swallow_no_prose():
    assert texts("It rained.\n\n~~~\n\nWe left.\n\n~~~\n\nIt cleared.") == [
        "It rained.",
        "We left.",
        "It cleared.",
    ]


@pytest.mark.parametrize(
    "address",
    ["https://example.org/a_(b)?q=1&r=2", "www.example.de/because-of", "a.b+c@example.co.uk", "example.com"],
)
@pytest.mark.parametrize("frame", ["See {}.", "({}), then", "“{}”", "at {}—then", "ดูที่{} นะ"])
def test_addresses_leave_the_punctuation_around_them(address, frame):
    text = frame.format(address)
    assert [text[a:b] for a, b in find_layout(text).literals] == [address]


def test_plain_prose_never_imports_markdown():
    program = (
        "import sys; from rhetora.text.layout import find_layout;"
        "find_layout('Mill\\n\\n- a_b is 2 * 3\\n- c > d | e'); sys.exit('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


SECTION = [
    "มาตรา 12",
    "ผู้เช่าต้องรักษาทรัพย์สินที่เช่า",
    "ถ้าผู้เช่าไม่ชำระค่าเช่าตามกำหนด ผู้ให้เช่าจะบอกเลิกสัญญาเสียก็ได้เมื่อได้เตือนแล้ว",
]


@pytest.mark.parametrize("label", ["มาตรา 12", "มาตรา ๑๒/๑", "มาตรา 12 ทวิ", "ข้อ ๓"])
def test_a_section_label_is_a_heading_and_short_sentences_under_it_are_not(label):
    lines = [label, *SECTION[1:]]
    assert blocks("\n".join(lines * 2)) == list(zip(["heading", "text", "text"], lines, strict=True)) * 2
    assert [kind for kind, _ in blocks("\n\n".join(lines))] == ["heading", "text", "text"]


def test_one_line_as_long_as_the_next_is_no_sign_of_a_wrapped_section():
    lines = [SECTION[0], SECTION[2], SECTION[2][3:]]
    assert texts("\n".join(lines)) == lines


def test_a_chapter_keeps_its_title_and_a_wrapped_section_its_paragraph():
    body = "\n".join(textwrap.wrap(SECTION[2].replace(" ", ""), 30))
    assert blocks(f"หมวด 2\nการเช่า\nมาตรา 12\n{body}") == [
        *(("heading", line) for line in ("หมวด 2", "การเช่า", "มาตรา 12")),
        ("text", body),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann: Are you coming", "Bob Lee: Not without a car", "Ann: take the bus"],
        ["[9:01] ann: are you there", "[9:02] bob: yes"],
        ["From: Ann", "Subject: The mill"],
        ["ก้อง: ไปไหนมา", "มาลี: ไปตลาดมา เพราะของหมด"],
    ],
)
def test_each_turn_of_a_chat_is_a_paragraph(lines):
    assert blocks("\n".join(lines)) == [("text", line) for line in lines]


def test_a_colon_in_wrapped_prose_opens_no_turn():
    assert len(texts("We left the town for one good\nreason: the river was rising and\nnobody came.")) == 1


@pytest.mark.parametrize("lead", ["To pack:\n\n", "To pack:\n", "• Pack\n"])
def test_a_list_may_repeat_its_first_number(lead):
    items = ["1. fold the tent", "1. Roll the mat", "1. Fill the bottles"]
    assert blocks(lead + "\n".join(items))[1:] == [("item", item) for item in items]


def test_numbered_steps_with_notes_under_them_stay_items():
    text = "Do this:\n\n1. Fold the tent\n   It must be dry.\n2. Roll the mat\n   It must be tight."
    assert [kind for kind, _ in blocks(text)] == ["text", "item", "item"]
