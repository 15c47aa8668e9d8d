import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rhetora.core.files import read_text
from rhetora.text.characters import is_blank
from rhetora.text.layout import find_layout
from rhetora.text.view import View


def view(text):
    return View(text, find_layout(text))


def pieces(text):
    """The source, cut wherever a unit may start."""
    seen = view(text)
    return [unit.text for unit in seen.units(np.flatnonzero(seen.can_start))]


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        *((name, "en_plain") for name in ("en_hard_wrapped", "en_crlf", "en_bom", "en_utf16")),
        *((name, "th_plain") for name in ("th_hard_wrapped", "th_decomposed_sara_am", "th_tis620")),
    ],
)
def test_variants_have_the_view_of_the_plain_text(cases, name, reference):
    assert view(read_text(cases / f"{name}.txt")).text == view(read_text(cases / f"{reference}.txt")).text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The ﬁrst oﬃce", "The first office"),
        ("pas\u00adsen\u00ad\ngers", "passengers"),
        ("the passen-\ngers of a well-\nknown line", "the passengers of a well-known line"),
        ("a light-\nemitting, non-\nzero Anglo-\nSaxon", "a light-emitting, non-zero Anglo-Saxon"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("so—\nthen --\nnow", "so—then -- now"),
        ("a\u200bb\u2060c\xa0 \t d\0e\ud800", "abc de\ufffd"),
        ("“It’s so…”", '"It\'s so..."'),
        (unicodedata.normalize("NFD", "Café Việt"), "Café Việt"),
        ("ท\u0e48\u0e35นี\u0e48\u0e48 เเละ น\u0e33\u0e49 น\u0e49\u0e4d\u0e32", "ที่นี่ และ น้ำ น้ำ"),
        ("ฝน\u200bตก\r\nหนัก and\nso", "ฝนตกหนัก and so"),
        ("ฝน \nตก\nหนัก", "ฝน ตกหนัก"),
        ("ฝน \nตก \nหนัก \nมาก", "ฝนตกหนักมาก"),
        ("#\xa0One\n\ntwo", "One\ntwo"),
        ("• one\n• two\n\n* three", "- one\n- two\n- three"),
        (
            "It is ***so*** _very_ ~~old~~ [new](a.html 'x') ![p](p.png) `a *b*`",
            "It is so very old new a *b*",
        ),
        ("# One #\n\n> - [x] two <b>and</b>\n>   three<!-- no -->", "One\n- two and three"),
        ("a snake_case_name, 2*3*4, `old' and `new' <P>", "a snake_case_name, 2*3*4, `old' and `new' <P>"),
    ],
)
def test_normalisation(source, expected):
    assert view(source).text == expected


@pytest.mark.parametrize(
    "whole",
    [
        *(
            "8.30 a.m.",
            "i.e.",
            "Fig. ??",
            "$1,204.50",
            "0.5%",
            "v2.1",
            "3–4",
        ),
        *("U.S.A.", "Ph.D.", "U.S", "ASP.NET", "scan.PDF", "www.Example.org", "`a.Then`"),
        *("1/2", "8:30", "can’t", "well-known", "R&D", "friend(s)", "(re)build", "“Yes,”", "'so'"),
        *("https://example.org/a,b(c)", "a@example.org", "`a, b (c)`", "oﬃce", "e\u0301e\u0301"),
        *(
            "👨\u200d👩\u200d👧",
            "👍🏽",
            "🇹🇭",
            "1\ufe0f\u20e3",
            "น\u0e4d\u0e49า",
            "เก้า",
            "๐๘.๓๐",
            "ม.ค.",
            "ก ๆ",
            "กกกกก",
        ),
    ],
)
def test_no_unit_starts_inside(whole):
    assert pieces(f"it {whole} is") == ["it", whole, "is"]


@pytest.mark.parametrize(
    "parts",
    [
        ["so", "—", "then"],
        ["so", "--", "then"],
        ["stop/", "go"],
        ["stop", "(when)"],
        ["stop.", "Then"],
        *(["week.", "I"], ["2019.", "It"], ["USA.", "Our"], ["so!", "A"], ["так.", "Это"], ["so.³", "It"]),
        ["so.", "[a]", "It"],
        ["stop…", "then"],
        ["said:", '"Go"'],
        ["**so**", "—", "*then*"],
        ["ฝ", "น", "ต", "ก"],
    ],
)
def test_units_may_start_without_a_space(parts):
    assert pieces("".join(parts)) == parts


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("1.) Sand it 2.) Oil it", ["1.)", "2.)"]),
        ("a. Sand it b. Oil it", ["a.", "b."]),
        ("⁃9. Sand it ⁃10. Oil it", ["⁃9.", "⁃10."]),
        ("• Sand it • Oil it", ["• S", "• O"]),
        ('He said "go."Then left."Why?"', ["Then", '"Why']),
        ("It ended. . . . Then more", ["Then"]),
        ("เขากลับบ้าน.ฝนตก", ["ฝน"]),
    ],
)
def test_the_model_decides_at_markers_and_stops(text, starts):
    seen = view(text)
    assert seen.can_start[seen.locate([text.index(start) for start in starts])].all()


def test_no_unit_starts_inside_a_thai_abbreviation_after_a_word():
    assert not view("เกิดเมื่อพ.ศ. 2500").can_start[len("เกิดเมื่อพ.")]


def test_markers_and_markup_stay_with_their_words():
    assert pieces("# Top\n\n1. Go **when** [it](a) ends\n\n> so\n> on") == [
        *("# Top", "1. Go", "**when**", "[it](a)", "ends", "> so", "> on")
    ]


def test_spans_are_tight_and_cover_respelt_characters():
    text = "Go **when** the cafe\u0301 is ﬁne"
    seen = view(text)
    assert [seen.span(*edges).text for edges in ((2, 8), (12, 16), (20, 24))] == ["when", "cafe\u0301", "ﬁne"]
    assert seen.locate([0, 3, len(text)]).tolist() == [0, 3, len(seen.text)]


def test_literals():
    seen = view("Run `if x` at example.org/so now")
    assert "".join(np.array(list(seen.text))[seen.literal]) == "if xexample.org/so"


FRAGMENTS = [
    *"\n\n\r\f\t   \u2029\ufeff\u200b\u200d\u00ad\0\ud800ﬁ…\u0301-—*_`[]|\"'().\\กเ\u0e48\u0e35\u0e4dา",
    *("\n\n", "\r\n", "word", "The end.", "# ", "> ", "- ", "1. ", "• ", "**", "```", "~~~", "](x)", "!["),
    *("<!--", "-->", "<div>", "|-|-|", "---", "===", "    ", "http://a.b/c", "[a]: b", "👩\u200d👧"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(), st.booleans())
def test_units_and_non_prose_tile_any_text(text, is_markdown):
    text = "# Title\n\n" * is_markdown + text
    layout = find_layout(text)
    seen = View(text, layout)
    lines = seen.text.encode().decode().splitlines()
    assert len(lines) == len(layout.paragraphs)
    assert all(line and line == " ".join(line.split()) for line in lines)
    assert seen.paragraph_starts.tolist() == np.cumsum([0, *(len(line) + 1 for line in lines)])[:-1].tolist()
    done = 0
    for span in sorted(
        [*seen.units(np.flatnonzero(seen.can_start)), *layout.non_prose], key=lambda s: s.start
    ):
        assert done <= span.start < span.end
        assert is_blank(text[done : span.start])
        assert span.text == span.text.strip()
        done = span.end
    assert is_blank(text[done:])


def test_colour_codes_are_hidden_unless_they_are_all_there_is():
    text = "\x1b[1;32mIt passed\x1b[0m, so we left.\n\n\x1b[0m"
    assert View(text, find_layout(text)).text == "It passed, so we left.\n[0m"


@pytest.mark.parametrize(
    "source",
    [
        "ถ\uf70bาฝนตก เขาป\uf705วย ทำงานไม\uf70aได\uf70b น้ำ",
        "ถ \u0e49าฝนตก เขาป \u0e48วย ท างานไม \u0e48ได \u0e49 น \u0e49 า",
    ],
)
def test_thai_out_of_a_pdf_has_the_view_of_the_clean_text(source):
    assert view(source).text == "ถ้าฝนตก เขาป่วย ทำงานไม่ได้ น้ำ"


def test_escaped_brackets_are_brackets_and_lead_back_to_their_source():
    view = View("It rained -LRB- again -RRB- .")
    assert view.text == "It rained ( again ) ."
    assert view.span(10, 19).text == "-LRB- again -RRB-"
