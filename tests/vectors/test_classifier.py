import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from rhetora import InputError, ModelError, RhetoraWarning
from rhetora.vectors import AdditionalFeatures, PairEncoder, SenseClassifier, WordVectors
from rhetora.vectors.senses.logistic import regularisation_path
from rhetora.vectors.senses.matrices import Kronecker, SideBySide, sparse_kronecker

QUICK = {"penalties": ["l2"], "strengths": [0.1, 10], "cutoffs": [1, 2]}
TINY = WordVectors(["a", "b"], np.array([[1, 0], [1, 2]]))


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_solver_agrees_with_scikit_learn(penalty):
    rng = np.random.default_rng(0)
    labels = rng.choice(3, 150, p=[0.6, 0.3, 0.1])
    design = (rng.normal(size=(150, 8)) + np.eye(8)[labels] + 0.5).astype(np.float32)
    for fit in regularisation_path(design, labels, penalty, [0.1, 1]):
        options = {"l1_ratio": float(penalty == "l1"), "solver": "saga", "tol": 1e-7, "max_iter": 5000}
        reference = LogisticRegression(C=fit.strength, class_weight="balanced", random_state=0, **options)
        reference.fit(design.astype(float), labels)
        np.testing.assert_allclose(fit.weights, reference.coef_.T, atol=0.03)
        assert np.abs(np.count_nonzero(fit.weights) - np.count_nonzero(reference.coef_)) <= 1


def test_unwritten_products_equal_written_ones():
    rng = np.random.default_rng(0)
    left, right = (rng.normal(size=(6, width)) * (rng.random((6, width)) < 0.5) for width in (3, 4))
    expected = np.array([np.kron(a, b) for a, b in zip(left, right, strict=True)])
    np.testing.assert_allclose(sparse_kronecker(*map(sparse.csr_array, (left, right))).toarray(), expected)
    design, whole = SideBySide([Kronecker(left, right), sparse.csr_array(left)]), np.hstack([expected, left])
    weights, errors = rng.normal(size=(15, 2)), rng.normal(size=(6, 2))
    np.testing.assert_allclose(design @ weights, whole @ weights)
    np.testing.assert_allclose(design.T @ errors, whole.T @ errors)


@pytest.mark.parametrize(
    ("combination", "expected"), [("concatenation", [2, 2, 1, 2]), ("kronecker", [2, 4, 2, 4])]
)
def test_pairs_are_summed_combined_and_normalised(combination, expected):
    encoder = PairEncoder(TINY, combination=combination, first_words=0)
    rows = encoder.fit_transform([("A b c", "b"), ("c", "")])
    np.testing.assert_allclose(rows, [expected / np.linalg.norm(expected), [0, 0, 0, 0]], atol=1e-6)


def test_the_cut_off_drops_rare_word_pairs():
    pairs = [("a b", "c"), ("a", "c d")]
    widths = [
        PairEncoder(combination="kronecker", cutoff=cutoff, first_words=0).fit_transform(pairs).shape[1]
        for cutoff in (1, 2, 3)
    ]
    assert widths == [3, 1, 0]


@pytest.mark.parametrize("combination", ["concatenation", "kronecker"])
@pytest.mark.parametrize("kind", ["connective", "one-hot", "additional"])
def test_it_learns_and_comes_back_from_disk(space, labelled, tmp_path, kind, combination):
    classifier = SenseClassifier(
        "one-hot" if kind == "one-hot" else space.with_dimensions(),
        combination=combination,
        additional=AdditionalFeatures(polarity={"fail": ["negative"]}) if kind == "additional" else None,
        **QUICK,
    ).fit(*labelled(20), dev=labelled(5, 1))
    pairs, senses = labelled(10, 2)
    assert classifier.score(pairs, senses) >= 0.8
    assert classifier.best_.macro_f1 == max(trial.macro_f1 for trial in classifier.trials_)
    classifier.save(tmp_path / "senses")
    loaded = SenseClassifier.load(tmp_path / "senses")
    np.testing.assert_allclose(loaded.predict_proba(pairs), classifier.predict_proba(pairs), atol=1e-6)
    probabilities = list(loaded.classify(*pairs[0]).values())
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)
    assert loaded.predict([]).shape == (0,)


def test_a_tie_goes_to_the_model_that_fits_best():
    classifier = SenseClassifier(TINY).fit([("a", "a"), ("b", "b")] * 5, ["x", "y"] * 5)
    assert classifier.classify("a", "a")["x"] > 0.9


def test_the_whole_grid_is_searched(labelled):
    assert len(SenseClassifier("one-hot").fit(*labelled(5)).trials_) == 2 * 9 * 6


def test_scikit_learn_can_cross_validate_it(space, labelled):
    assert cross_val_score(SenseClassifier(space, **QUICK), *labelled(60), cv=2).mean() > 0.8


def test_calibration_restores_how_common_each_sense_is():
    pairs, senses = [("a", "b")] * 50, ["common"] * 40 + ["rare"] * 10
    for calibrate, expected in ((True, 0.8), (False, 0.5)):
        classifier = SenseClassifier(TINY, calibrate=calibrate, **QUICK).fit(pairs, senses)
        assert classifier.classify("a", "b")["common"] == pytest.approx(expected, abs=0.01)
    with pytest.warns(RhetoraWarning, match="no evidence"):
        classifier.classify("zebra", "")


def test_unusable_examples(space, labelled):
    pairs, senses = labelled(5)
    for arguments, options, message in [
        ((pairs, senses), {"classes": ["Temporal", "Purpose"]}, "no training example of Purpose"),
        ((pairs, ["Temporal"] * 20), {}, "two senses"),
        ((pairs, senses[1:]), {}, "20 pairs but 19 senses"),
        ((pairs[:4], senses[:4]), {}, "no examples to choose"),
        ((["ab"], ["x"]), {}, "a pair of texts"),
        (([("ก", "ข")] * 20, senses), {}, "no word of the training pairs"),
    ]:
        with pytest.raises(InputError, match=message):
            SenseClassifier(space, **options).fit(*arguments)
    with pytest.raises(ModelError, match="not been trained"):
        SenseClassifier().predict(pairs)
