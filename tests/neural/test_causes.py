from itertools import combinations_with_replacement

import numpy as np
import pytest

from rhetora import Relation, Relations, Span, Spans
from rhetora.neural.altlex import stated_relations, without_repeats
from rhetora.neural.causes import REACH, StatedCause, _best_in_order, surroundings
from rhetora.neural.config import Config
from rhetora.text.view import View

CONFIG = Config("toy", "none")


def cause_in(text, signal, cause, effect, kind=0, probability=0.9):
    return StatedCause(
        kind,
        probability,
        *((text.index(part), text.index(part) + len(part)) for part in (signal, cause, effect)),
    )


def parts(relation):
    return relation.sense, relation.connective.text, relation.arg1.text, relation.arg2.text


@pytest.mark.parametrize("seed", range(20))
def test_the_sides_are_the_best_that_do_not_overlap(seed):
    random = np.random.default_rng(seed)
    scores = random.normal(size=(4, 1, random.integers(2, 8)))
    options = [each for each in combinations_with_replacement(range(scores.shape[2]), 4) if each[1] < each[2]]
    best = max(options, key=lambda places: scores[range(4), 0, places].sum())
    assert tuple(_best_in_order(scores)[0][0]) == best


def test_an_anchor_sees_only_its_own_sentence_within_reach():
    around, places = surroundings(np.array([1, 200]), np.array([0, 4, 400]))
    assert around[0][places[0] > 0].tolist() == [0, 1, 2, 3]
    assert around[1].tolist() == list(range(200 - REACH, 201 + REACH))
    assert places[0, 1] == places[1, REACH]


def test_parts_are_whole_words_at_their_place_in_the_source():
    source = "The well-known  ferry sank,\nowing to 1,200 tonnes of cargo."
    view = View(source)
    (relation,) = stated_relations(
        [cause_in(view.text, "owing t", "200 tonnes of car", "own ferry sank,")], view, CONFIG
    )
    assert parts(relation) == (
        "Contingency.Cause.Reason",
        "owing to",
        "well-known  ferry sank",
        "1,200 tonnes of cargo",
    )


@pytest.mark.parametrize(
    ("kind", "sense"), [(0, "Cause.Result"), (1, "Purpose.Arg1-as-goal"), (4, "Cause.NegResult")]
)
def test_the_second_argument_is_the_one_that_the_signal_leads_to(kind, sense):
    view = View("Frost brought about a poor harvest.")
    (relation,) = stated_relations(
        [cause_in(view.text, "brought about", "Frost", "a poor harvest", kind)], view, CONFIG
    )
    assert parts(relation) == (f"Contingency.{sense}", "brought about", "Frost", "a poor harvest")


def test_of_two_anchors_for_one_cause_the_surer_is_kept():
    view = View("Trains stopped as a result of floods.")
    found = [
        cause_in(view.text, signal, "floods", "Trains stopped", 0, chance)
        for signal, chance in [("as a result of", 0.7), ("result of", 0.3)]
    ]
    assert [each.connective.text for each in stated_relations(found, view, CONFIG)] == ["as a result of"]


@pytest.mark.parametrize(("confidence", "kept"), [(0.9, 0), (0.1, 1)])
def test_a_likely_explicit_relation_is_not_said_again(confidence, kept):
    text = "We left because it rained."
    stated = stated_relations([cause_in(text, "because", "it rained", "We left")], View(text), CONFIG)
    spans = (Spans([Span(start, end, text)]) for start, end in [(8, 15), (0, 7), (16, 26)])
    explicit = Relation("explicit", "Contingency.Cause.Reason", *spans, confidence)
    assert len(without_repeats(stated, Relations([explicit]))) == kept
