"""The English cases: what must hold with any weights."""

import re
import textwrap
from itertools import pairwise

import pytest

import rhetora
from rhetora.core.files import read_text


@pytest.fixture(scope="module")
def parsed(cases):
    return lambda name: rhetora.parse(read_text(cases / f"{name}.txt"))


def analysis(document):
    """Everything but offsets and white space."""
    relations = [
        (r.type, r.sense, r.confidence, *(part.text.split() for part in (r.connective, r.arg1, r.arg2)))
        for r in document.relations
    ]
    return [edu.text.split() for edu in document.edus], document.tree, relations


def connectives(document):
    return {r.connective.text.lower(): r for r in document.relations.filter(type="explicit")}


@pytest.mark.parametrize("name", ["empty", "whitespace_only"])
def test_no_text_gives_no_analysis(parsed, name):
    document = parsed(name)
    assert (document.edus, document.tree, document.relations) == ([], None, [])


@pytest.mark.parametrize(("name", "end"), [("en_one_word", 8), ("en_one_edu", 18)])
def test_one_unit_is_one_leaf(parsed, name, end):
    document = parsed(name)
    assert [(edu.start, edu.end) for edu in document.edus] == [(0, end)]
    assert document.tree.root.is_leaf
    assert not document.relations


@pytest.mark.parametrize("name", ["en_hard_wrapped", "en_crlf", "en_bom", "en_utf16"])
def test_how_a_file_is_saved_changes_nothing(parsed, name):
    assert analysis(parsed(name)) == analysis(parsed("en_plain"))


def test_a_byte_order_mark_in_a_string_is_one_position(parsed):
    plain = parsed("en_plain")
    marked = rhetora.parse("\ufeff" + plain.text)
    assert [(edu.start - 1, edu.text) for edu in marked.edus] == [(edu.start, edu.text) for edu in plain.edus]


def test_text_out_of_a_pdf(parsed):
    plain = parsed("en_plain")
    text = plain.text.replace("office", "o\ufb03ce").replace("passengers", "passen\u00adgers")
    document = rhetora.parse(
        "\n\n".join(map(textwrap.fill, text.split("\n\n"))).replace("the hall", "the\fhall")
    )
    assert document.tree == plain.tree


def test_headings_and_items_start_units_and_lists_are_multinuclear(parsed):
    document = parsed("en_headings_bullets")
    assert {line.start() for line in re.finditer(r"(?m)^.", document.text)} <= {
        edu.start for edu in document.edus
    }
    assert all(any(map(str.isalpha, edu.text)) for edu in document.edus)
    families = [
        [child.text[:2] for child in node.children if child.role == "nucleus"] for node in document.tree
    ]
    assert ["1.", "2.", "3."] in [family[-3:] for family in families]
    assert ["• "] * 3 in [family[-3:] for family in families]


def test_markdown(parsed):
    document = parsed("en_markdown")
    assert [block.kind for block in document.non_prose] == ["code", "table", "rule"]
    for whole in "(https://example.org/guide.html)", "`timer.reset()`":
        assert any(whole in edu.text for edu in document.edus)
    pieces = [piece for r in document.relations for piece in (*r.connective, *r.arg1, *r.arg2)]
    assert not any(
        p.start < block.end and block.start < p.end for p in pieces for block in document.non_prose
    )


def test_nothing_in_code_or_an_address_is_a_connective():
    document = rhetora.parse(
        "We ran `stop because it failed`. See https://example.org/but/because/so for more."
    )
    assert not connectives(document)


def test_abbreviations(parsed):
    document = parsed("en_abbreviations")
    for whole in [
        "8.30",
        "a.m.",
        "i.e.",
        "No. 4",
        "approx. 2.75",
        "Fig. 3",
        "p. 12",
        "$1,204.50",
        "0.5%",
        "v2.1",
        "??",
    ]:
        assert any(whole in edu.text for edu in document.edus)


def test_quotes_stay_with_what_they_enclose(parsed):
    document = parsed("en_curly_quotes")
    assert not any(edu.text[0] in "”’" or edu.text[-1] in "“‘" for edu in document.edus)


def test_repeated_sentences_keep_their_own_offsets(parsed):
    sentences = parsed("en_repeated_sentences").sentences
    assert len(sentences) == 5
    assert all(before.end < after.start for before, after in pairwise(sentences))


def test_a_900_word_sentence_is_not_cut_off(parsed):
    document = parsed("en_900_word_sentence")
    assert document.edus[-1].text.endswith("home.")


def test_another_language_is_refused_unless_forced():
    text = "Prom został w porcie, ponieważ wiatr był zbyt silny."
    with pytest.raises(rhetora.LanguageError, match=r"Polish.*--lang"):
        rhetora.parse(text)
    assert "".join(edu.text for edu in rhetora.parse(text, lang="en").edus).replace(" ", "") == "".join(
        text.split()
    )
