import re
from dataclasses import replace

import pytest
from hypothesis import given
from strategies import documents

from rhetora import Document, InputError, Relation, RhetoraWarning, Span, Tree, read
from rhetora.core.document import Relations
from rhetora.core.spans import Spans
from rhetora.core.tree import Split
from rhetora.evaluation import (
    Counts,
    calibration,
    compare,
    count_matches,
    evaluate,
    outcomes,
    without_answers,
)

TEXT = "It rained,| so we left.| Nobody minded.| We slept."
GOLD = [(0, 1, 2, "SN", "causal-cause"), (2, 3, 4, "NN", "joint-list"), (0, 2, 4, "NS", "evaluation-comment")]
BECAUSE = ("explicit", "Contingency.Cause.Result", "so", "It rained,", "we left.")
THEN = ("implicit", "Temporal.Asynchronous.Precedence", "", "Nobody minded.", "We slept.")


def build(marked=TEXT, splits=(), relations=(), id="a"):
    text = marked.replace("|", "")

    def find(piece):
        return Spans([Span(text.index(piece), text.index(piece) + len(piece), text)] if piece else [])

    edus = [find(piece.strip())[0] for piece in marked.split("|")]
    return Document(
        text,
        id=id,
        edus=edus,
        tree=Tree.from_splits([Split(*split) for split in splits], edus) if splits else None,
        relations=Relations(Relation(*row[:2], *map(find, row[2:5]), *row[5:]) for row in relations),
    )


def test_each_tree_measure_needs_more():
    predicted = [
        (0, 1, 2, "SN", "causal-result"),
        (2, 3, 4, "NS", "joint-list"),
        (0, 2, 4, "NS", "causal-cause"),
    ]
    report = evaluate(build(splits=GOLD), build(splits=predicted))
    assert report.scores == {
        **{"segmentation": 100, "edus": 100, "span": 100},
        **{"nuclearity": 66.7, "relation": 66.7, "full": 33.3, "full_fine": 0},
    }
    assert report.confusions["relation"].per_class()["causal"] == Counts(1, 1, 2)
    assert report.confusions["relation"]["evaluation", "causal"] == 1


def test_differing_segmentations_and_tokenised_text():
    gold = build(re.sub(r"([,.])", r" \1", TEXT), GOLD)
    predicted = build(TEXT.replace("|", "", 1), [(1, 2, 3, *GOLD[1][3:]), (0, 1, 3, *GOLD[2][3:])])
    counts = evaluate(gold, predicted).counts
    assert [counts[name] for name in ("segmentation", "edus", "full")] == [
        *(Counts(3, 4, 3), Counts(2, 4, 3), Counts(2, 3, 2))
    ]


def test_marcu_counts_leaves_and_not_the_root():
    chain = build(splits=[(0, 1, 4, "SN", "causal-cause"), (1, 2, 4, "NS", "x"), GOLD[1]])
    report = evaluate(build(splits=GOLD), chain, parseval="marcu")
    assert (report.counts["span"], report.counts["full"]) == (Counts(5, 6, 6), Counts(4, 6, 6))
    assert "Marcu" in str(report)
    with pytest.raises(InputError, match="original or marcu"):
        evaluate(chain, chain, parseval="other")


def test_how_a_forest_is_joined_is_not_scored(cases):
    gold = read(cases / "unattached_title.rs3")
    joined = Tree.from_splits([*gold.tree.splits(), Split(0, 1, 3, "SN", "organization-heading")], gold.edus)
    assert evaluate(gold, replace(gold, tree=joined)).counts["full"] == Counts(1, 1, 1)


def test_a_single_edu_has_no_tree_measures(cases):
    gold = read(cases / "one_segment.rs3")
    assert evaluate(gold, gold).scores == {"segmentation": 100, "edus": 100}


@given(documents(forests=True))
def test_any_document_is_perfect_against_itself(document):
    for parseval in ("original", "marcu"):
        scores = evaluate(document, document, parseval=parseval).scores
        scores.pop("arguments_joined", None)
        assert set(scores.values()) == {100}


@pytest.mark.parametrize(
    ("predicted", "expected"),
    [
        (("explicit", "Contingency.Cause.Result", "so", "rained,", "so we left."), [100, 100, 100, 100]),
        (("explicit", "Contingency.Cause.Reason", "so", "It rained,", "we left."), [100, 100, 0, 100]),
        (("explicit", "Contingency.Cause.Result", "so", "It", "we left."), [100, 100, 100, 0]),
        (("explicit", "Contingency.Purpose", "so", "It rained,", "we left."), [100, 0, 0, 0]),
        (("explicit", "Contingency.Cause.Result", "so we", "It rained,", "left."), [0, 0, 0, 0]),
    ],
)
def test_explicit_measures(predicted, expected):
    scores = evaluate(build(relations=[BECAUSE]), build(relations=[predicted])).scores
    assert [
        scores[name] for name in ("connective", "connective_sense", "connective_direction", "explicit")
    ] == expected
    assert "implicit" not in scores


def test_connectives_alone_are_scored_as_such():
    full, bare = build(relations=[BECAUSE, THEN]), build(relations=[("explicit", None, "so", "", "")])
    for sides in ((full, bare), (bare, full)):
        assert evaluate(*sides).scores == {"segmentation": 100, "edus": 100, "connective": 100}


def test_either_gold_sense_is_right_but_the_first_gives_the_class():
    other = ("implicit", "Contingency.Cause.Result", *THEN[2:])
    report = evaluate(build(relations=[THEN, other]), build(relations=[other]))
    assert [report.scores[f"implicit{name}"] for name in ("", "_accuracy", "_macro_f1")] == [100, 100, 0]
    assert report.confusions["implicit_class"] == {("temporal", "contingency"): 1}


def test_sense_confusions_include_missed_and_invented_relations():
    found = [("implicit", "Expansion.Conjunction", *THEN[2:]), (*THEN[:3], "we left.", "Nobody minded.")]
    report = evaluate(build(relations=[BECAUSE, THEN]), build(relations=found))
    assert report.confusions["explicit"] == {("contingency.cause", "(none)"): 1}
    assert report.confusions["implicit"] == {
        ("temporal.asynchronous", "expansion.conjunction"): 1,
        ("(none)", "temporal.asynchronous"): 1,
    }
    assert "implicit_accuracy" not in report.scores


def test_thai_connectives_and_arguments_joined():
    text = "ฉันอยู่บ้าน|เพราะว่าฝนตกหนัก|น้องไปโรงเรียนแต่เช้า"
    gold = build(text, relations=[("explicit", "Expansion.GenExpansion", "เพราะ", "ฉันอยู่บ้าน", "ฝนตกหนัก")])
    found = [("explicit", "Expansion.Manner", "เพราะว่า", "ฉันอยู่บ้าน", "ฝนตกหนัก")]
    left = evaluate(gold, build(text, [(0, 1, 2, "NS", "x"), (0, 2, 3, "NS", "x")], found)).scores
    right = evaluate(gold, build(text, [(1, 2, 3, "NS", "x"), (0, 1, 3, "NS", "x")], found)).scores
    assert (left["explicit"], left["arguments_joined"], right["arguments_joined"]) == (100, 100, 0)


def test_outcomes_and_calibration():
    gold = build(splits=GOLD, relations=[BECAUSE, THEN])
    splits = [(*GOLD[0], 0.95), (*GOLD[1], 0.95), (0, 2, 4, "NS", "other", 0.25)]
    predicted = build(splits=splits, relations=[(*THEN[:3], "It", "rained", 0.5), (*THEN, 0.5), BECAUSE])
    assert outcomes(gold, predicted) == {
        "nodes": [False, True, True],
        "explicit": [True],
        "implicit": [False, True],
    }
    figures = evaluate(gold, predicted).calibration
    assert (figures["nodes"].error, figures["implicit"].error) == pytest.approx((35 / 3, 0))
    assert calibration([1.0, 0.0], [False, False]) == (50, 50, 0, 2)


def test_the_parser_gets_no_answers():
    gold = build(splits=GOLD, relations=[BECAUSE, ("entrel", None, *THEN[2:])])
    assert without_answers(gold) == Document(gold.text, id="a")
    question = without_answers(gold, given=True)
    assert (question.edus, question.tree, [r.sense for r in question.relations]) == (gold.edus, None, [None])


def test_count_matches():
    counts = count_matches([(0, 2, "NP"), (2, 5, "VP")], [(0, 2, "NP")]) + Counts(0, 2, 1)
    assert (counts.precision, counts.recall, Counts().f1) == (50, 25, 0)


def test_documents_pair_by_id():
    first, second = build(id=1), build("We left.", id="b")
    assert evaluate([first, second], [second, replace(first, id="1")]).ids == [1, "b"]
    with pytest.warns(RhetoraWarning, match="'b'"):
        assert evaluate([first], [second, first]).scores["segmentation"] == 100


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ([build(), build(id="b")], [build(), build(id="c")], "gold 'b'.*left over are 'c'"),
        ([build(), build()], [build()], "same id: 'a'"),
        ([build(id=None)] * 2, [build()], "2 gold and 1 predicted"),
        ([], [build()], "no gold documents"),
        ("gold.rs3", [build()], "read_many"),
        (build(), build("It snowed."), r"a: the texts differ.*'rained, so.*'snowed.' \(offset 3\)"),
        (build(), Document(build().text), "nothing to score"),
    ],
)
def test_clear_errors(gold, predicted, message):
    with pytest.raises(InputError, match=message):
        evaluate(gold, predicted)


def test_significance():
    def corpus(right):
        wrong = [(*split[:4], "other") for split in GOLD]
        return [build(splits=GOLD if index < right else wrong, id=index) for index in range(12)]

    perfect = evaluate(corpus(12), corpus(12))
    near, far = (compare(perfect, evaluate(corpus(12), corpus(right))) for right in (9, 0))
    assert near["full"].difference == pytest.approx(25)
    assert near["full"].p_value == pytest.approx(2 / 2**3, abs=0.02)
    assert near["full"].low < 25 < near["full"].high
    assert (near["span"].p_value, far["full"].p_value < 0.005) == (1, True)
    with pytest.raises(InputError, match="same gold documents"):
        compare(perfect, evaluate(build(), build()))
