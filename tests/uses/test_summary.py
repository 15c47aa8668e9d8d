import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents

from rhetora import Document, InputError
from rhetora.uses.words import count_words


def test_nuclei_come_first_and_stay_in_source_order(ferry):
    assert ferry.summary(words=4) == "The ferry was late"
    summary = ferry.summary(words=12)
    assert summary == "The ferry was late because the river was high.\nNobody complained."
    assert (summary.edus, summary.words) == ([0, 1, 2], 11)


def test_between_equals_the_unit_with_the_topic_words_wins(build):
    doc = build(
        "[The harbour closed.] [It was a pity.] [The harbour is old.]",
        (0, 1, 2, "NS", "evaluation-comment"),
        (0, 2, 3, "NS", "context-background"),
    )
    assert doc.summary(words=7).edus == [0, 2]


def test_salience_falls_with_each_satellite_and_later_nucleus(ferry):
    assert ferry.summary(words=0).salience == pytest.approx([1, 1 / 2, 1 / 2, 1 / 2.5, 1 / 1.5])


def test_without_a_budget_it_is_the_promotion_set(ferry):
    assert ferry.summary() == "The ferry was late\nIf it rains again, we will take the bridge."


def test_ratio(ferry):
    assert ferry.summary(ratio=0.2).edus == [0]
    assert ferry.summary(ratio=1).split() == ferry.text.split()


def test_a_unit_never_comes_without_its_condition(ferry):
    for words in range(21):
        edus = ferry.summary(words=words).edus
        assert (3 in edus) == (4 in edus)


def test_both_halves_of_an_interrupted_unit(build):
    doc = build(
        "[The mayor,] {who was tired,} {resigned.}",
        (0, 1, 2, "NS", "elaboration-attribute"),
        (0, 2, 3, "NN", "same-unit"),
    )
    assert doc.summary(words=2) == ""
    assert doc.summary(words=5) == "The mayor, resigned."


def test_an_attribution_reaches_every_unit_under_it(build):
    doc = build(
        "[She denied] {that the dam had been left unrepaired for years.} [It leaked.]",
        (0, 1, 3, "SN", "attribution-negative"),
        (1, 2, 3, "NN", "joint-list"),
    )
    assert doc.summary(words=4) == ""
    assert doc.summary(words=11).edus == [0, 1]


def test_a_restrictive_clause_stays_with_its_noun(build):
    doc = build("[We thank those] {who stayed.}", (0, 1, 2, "NS", "elaboration-attribute"))
    assert doc.summary(words=4) == ""
    assert doc.summary() == doc.text


def test_thai_budgets_count_thai_words(thai):
    first = count_words(thai.edus[0].text)
    assert first > 3
    assert thai.summary(words=first - 1) == ""
    assert thai.summary(words=first) == thai.edus[0].text
    assert thai.summary(ratio=1) == "ชาวสวนรดน้ำต้นลำไยทุกเช้าเพราะอากาศร้อนมาก\nแต่ถ้าฝนตกหนัก เขาจะทำงานอยู่ในบ้าน"


def test_a_ratio_is_of_the_prose_alone(build):
    doc = build("[We left early.] [It was dark.]\n\n```\na b c d e f g h\n```\n", (0, 1, 2, "NS", "cause"))
    assert doc.summary(ratio=0.5) == "We left early."


def test_empty_and_one_unit(build):
    assert (Document("").summary(words=5), Document("").summary(ratio=0.5).salience) == ("", [])
    assert build("[It rained.]").summary(words=50) == build("[It rained.]").summary() == "It rained."


def test_deep_trees(deep):
    assert len(deep.summary(words=300).salience) == 5001
    assert deep.summary(words=15_003).words == 15_003


def test_it_can_be_sent_between_processes(ferry):
    assert pickle.loads(pickle.dumps(ferry.summary(words=4))).edus == [0]


@pytest.mark.parametrize(
    "budget", [{"words": -1}, {"ratio": 20}, {"ratio": float("nan")}, {"words": 5, "ratio": 0.1}]
)
def test_bad_budgets(ferry, budget):
    with pytest.raises(InputError):
        ferry.summary(**budget)


@given(documents(forests=True), st.integers(0, 30), st.floats(0, 1))
def test_never_over_budget_and_never_without_what_is_needed(doc, words, ratio):
    assert doc.summary(ratio=ratio).words <= ratio * count_words(doc.text) + 1e-6
    summary = doc.summary(words=words)
    assert summary.words <= words
    assert summary.edus == sorted(set(summary.edus))
    assert len(summary.salience) == len(doc.edus)
    assert "".join(summary.split()) == "".join("".join(doc.edus[i].text for i in summary.edus).split())
    for link in doc.dependencies():
        if link.relation in ("same-unit", "attribution-positive"):
            assert (link.edu in summary.edus) == (link.head in summary.edus)
