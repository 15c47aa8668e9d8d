"""What today's default English weights predict. New weights may change these; read each that fails."""

import pytest

import rhetora
from rhetora.core.files import read_text


@pytest.fixture(scope="module")
def parsed(cases):
    return lambda name: rhetora.parse(read_text(cases / f"{name}.txt"))


def connectives(document):
    return {r.connective.text.lower(): r for r in document.relations.filter(type="explicit")}


def first_words(document):
    return [edu.text.split()[0].lower() for edu in document.edus]


def test_plain_text(parsed):
    document = parsed("en_plain")
    assert first_words(document) == ["the", "because", "most", "but", "the", "the", "as"]
    assert len(document.sentences) == 4
    assert document.tree.leaves[1].coarse_relation == "causal"
    assert {(0, 4), (4, 7)} <= {(split.first, split.stop) for split in document.tree.splits()}
    found = connectives(document)
    assert found["because"].has_sense("Contingency")
    assert found["but"].has_sense("Comparison")
    assert found["as soon as"].has_sense("Temporal")


def test_capitals(parsed):
    capitals, plain = parsed("en_all_caps"), parsed("en_plain")
    assert [edu.text for edu in capitals.edus] == [edu.text.upper() for edu in plain.edus]
    assert {"because", "but", "as soon as"} <= connectives(capitals).keys()


def test_no_punctuation(parsed):
    assert {"because", "but", "so", "and"} <= set(first_words(parsed("en_lower_no_punct")))


def test_a_list_marker_is_not_left_as_a_piece_of_an_argument():
    (relation,) = rhetora.parse("1. Stop.\n2. If the chain is wet, dry it.").relations.filter(type="explicit")
    assert relation.arg2.text == "the chain is wet,"


def test_connectives_are_told_from_their_other_uses(parsed):
    document = parsed("en_connective_senses")
    explicit = document.relations.filter(type="explicit")
    assert not any(word in r.arg2.text for r in explicit for word in ("March", "pepper", "snow"))
    found = connectives(document)
    assert found["since"].arg2.text == "the roof leaks,"
    assert found["if … then"].has_sense("Condition")
    assert found["however"].has_sense("Comparison")
    assert found["however"].arg1.text == "The beans failed."


def test_markdown_and_quotations(parsed):
    assert {"when", "so", "if"} <= connectives(parsed("en_markdown")).keys()
    quoted = parsed("en_curly_quotes")
    assert "the baker said," in [edu.text for edu in quoted.edus]
    assert {"because", "although"} <= connectives(quoted).keys()


def test_a_900_word_sentence(parsed):
    assert 100 <= len(parsed("en_900_word_sentence").edus) <= 125


def test_senses():
    chances = rhetora.classify("He opened the door.", "He walked in and sat down.")
    assert next(iter(chances)) == "Temporal.Asynchronous.Precedence"
    (relation,) = rhetora.parse("The road was flooded, so we turned back.").relations
    assert relation.sense == "Contingency.Cause.Result"
