import io

import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas

from rhetora import RhetoraWarning
from rhetora.formats import loads
from rhetora.formats.documents.pdf.lines import Font
from rhetora.formats.documents.pdf.scripts import Shaped

FULL = "The ferry stayed in the harbour for the whole of that day, because the wind had risen and"


def drawn(*pages, turn=False, **options):
    """Each page is a list of (x, y from the top, words, size, font), and the last two may be left out."""
    data = io.BytesIO()
    canvas = Canvas(data, **options)
    for lines in pages:
        if turn:
            canvas.transform(0, 1, -1, 0, 842, 0)
        if lines is None:
            canvas.rect(50, 50, 400, 700, fill=1)
        for x, y, words, *style in lines or ():
            size, font = [*style, *(10, "Times-Roman")[len(style) :]]
            canvas.setFont(font, size)
            canvas.drawString(x, 842 - y, words)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def column(top, *lines, x=60):
    return [(x, top + 12 * index, line) for index, line in enumerate(lines)]


def test_a_paragraph_runs_over_a_footnote_and_a_page_and_knows_its_pages():
    first = [*column(700, FULL, FULL.lower()), (60, 760, "1 So the log says.", 8)]
    (document,) = loads(drawn(first, column(100, "nobody could leave.")))
    (paragraph,), (note,) = document.paragraphs, document.non_prose
    assert paragraph.text == f"{FULL} {FULL.lower()} nobody could leave."
    assert (note.kind, note.text) == ("footnote", "1 So the log says.")
    assert str(document.place(paragraph.start, paragraph.end)) == "pp. 1-2"
    assert str(document.place(note.start, note.end)) == "p. 1"
    assert str(document.place(paragraph.end - 6, note.end)) == "pp. 1-2"


def test_a_wrap_s_hyphen_goes_and_a_compound_s_stays(blocks):
    lines = column(100, f"{FULL} passen-", f"gers said that {FULL.lower()} a well-", "known man left.")
    [(_, text)] = blocks(drawn(lines), "a.pdf")
    assert "passengers said" in text and "a well-known man" in text


def test_tables_code_captions_and_items_are_told_from_the_running_text(blocks):
    rows = [("Day", "Wind"), ("Monday", "12"), ("Tuesday", "40")]
    page = [
        (60, 100, "Sailings", 16, "Helvetica-Bold"),
        *column(130, FULL, "nobody could leave."),
        (60, 170, "Table 1: Wind by day"),
        *(
            (x, 190 + 14 * n, cell)
            for n, row in enumerate(rows)
            for x, cell in zip((60, 200), row, strict=True)
        ),
        (80, 250, "if wind < 30:", 10, "Courier"),
        (102, 262, "sail()", 10, "Courier"),
        (60, 290, "- Check the lines."),
        (80, 302, "- Both of them."),
        *column(330, FULL, "we stayed too."),
    ]
    assert blocks(drawn(page), "a.pdf") == [
        ("heading1", "Sailings"),
        ("text", f"{FULL} nobody could leave."),
        ("caption", "Table 1: Wind by day"),
        ("table", "Day\tWind\nMonday\t12\nTuesday\t40"),
        ("code", "if wind < 30:\n    sail()"),
        ("item1", "- Check the lines."),
        ("item2", "- Both of them."),
        ("text", f"{FULL} we stayed too."),
    ]


def test_columns_are_read_in_turn_though_their_lines_are_not_level_or_in_order(blocks):
    left, right = (
        [f"{word} was the word on line number {n} of it" for n in range(5)] for word in ("one", "two")
    )
    lines = [(300, 110 + 20 * n, line) for n, line in enumerate(right)]
    lines += [(60, 100 + 20 * n, line) for n, line in enumerate(left)]
    assert " ".join(text for _, text in blocks(drawn(lines), "a.pdf")) == " ".join(left + right)


def test_a_turned_page_and_numbered_lines_read_like_any_other(blocks):
    lines = column(400, *[FULL.lower()] * 9, "nobody left.")
    numbers = [(30, 400 + 12 * n, str(n + 1)) for n in range(10)]
    expected = blocks(drawn(lines), "a.pdf")
    assert len(expected) == 1
    assert blocks(drawn(lines, turn=True, pagesize=(842, 842)), "a.pdf") == expected
    assert blocks(drawn(numbers + lines), "a.pdf") == expected


def test_a_note_s_number_goes_and_an_exponent_stays(blocks):
    lines = [
        (60, 100, "It rose."),
        (88, 96, "1", 6),
        (95, 100, "It was 10"),
        (132.3, 96, "3", 6),
        (138, 100, "then."),
    ]
    assert blocks(drawn(lines), "a.pdf") == [("text", "It rose. It was 10³ then.")]


def test_a_head_that_does_not_repeat_is_set_apart_but_not_lost(blocks):
    page = [(60, 40, "Annual report", 8), *column(100, FULL, "nobody left.")]
    assert blocks(drawn(page), "a.pdf") == [("text", f"{FULL} nobody left."), ("margin", "Annual report")]


def test_letters_that_spill_over_from_the_page_before_do_not_part_a_paragraph(blocks):
    data = drawn(column(700, FULL, FULL.lower()), [(90, 88, "y"), (200, 88, "g"), *column(100, "we stayed.")])
    assert blocks(data, "a.pdf")[0] == ("text", f"{FULL} {FULL.lower()} we stayed.")


def test_pages_without_text_are_named():
    with pytest.warns(RhetoraWarning, match=r"a\.pdf: no text on pages 2 \(a picture or scan\), 3 \(blank\)"):
        (document,) = loads(drawn(column(100, "We left."), None, []), name="a.pdf")
    assert document.text == "We left.\n"


def test_a_page_with_only_its_number_is_named_too():
    with pytest.warns(RhetoraWarning, match=r"no text on page 2 \(only a head or foot\)"):
        list(loads(drawn([*column(100, "We left."), (290, 800, "1")], [(290, 800, "2")])))


def test_scanned_locked_and_damaged_files_are_refused_with_their_cause(refusal):
    assert "scan" in refusal(drawn(None), "a.pdf")
    assert "password" in refusal(drawn(column(100, "We left."), encrypt="secret"), "a.pdf")
    assert "damaged" in refusal(drawn(column(100, "We left."))[:300], "a.pdf")


class Glyphs:
    """Characters with their left and right edges, as PDFium reports a browser's PDF."""

    width = height = 600

    def __init__(self, text, edges):
        self.text, self.edges = text, edges

    def boxes(self, indices):
        return np.array([[self.edges[at][0], 0, self.edges[at][1], 10] for at in indices], np.float32)

    def font(self, index):
        return Font("noto", 10, False, False, False, (0, 0, 0))

    def is_added(self, index):
        return True


def test_repeated_thai_clusters_and_reversed_persian_words_are_put_right():
    edges = [(0, 2), (2, 4), (4, 9), (1, 2), (2, 4), (5, 5), (9, 14)]
    assert Shaped(Glyphs("ร้อร้ น", edges)).text == "ร้อน"
    assert Shaped(Glyphs("ดีดี", [(0, 2), (2, 5), (5, 7), (7, 10)])).text == "ดีดี"
    assert Shaped(Glyphs("چیه", [(0, 5), (5, 10), (10, 15)])).text == "هیچ"
    assert Shaped(Glyphs("هیچ", [(10, 15), (5, 10), (0, 5)])).text == "هیچ"


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("کشتی) بزرگ(، رفت", "کشتی (بزرگ)، رفت"),
        ("کشتی) MS )رفت و ماند", "کشتی (MS) رفت و ماند"),
        ("کشتی (بزرگ) و قایق (کوچک) رفت", "کشتی (بزرگ) و قایق (کوچک) رفت"),
        ("الف) کشتی (بزرگ) رفت", "الف) کشتی (بزرگ) رفت"),
    ],
)
def test_brackets_that_are_turned_round_in_persian_are_put_right(drawn, read):
    edges = [(200 - 5 * place, 205 - 5 * place) for place in range(len(drawn))]
    assert Shaped(Glyphs(drawn, edges)).text == read
