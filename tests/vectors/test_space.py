from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhetora import InputError, ModelError
from rhetora.vectors import ConnectiveVectors, Example, count, hellinger_pca
from rhetora.vectors.space.counting import count_samples
from rhetora.vectors.space.counts import RunningCounts, count_batch
from rhetora.vectors.space.weighting import weigh

# reality, not, week and the unprinted rest of the vocabulary; but, while, before
TABLE_1 = np.array([[12, 13, 10], [142, 201, 0], [0, 110, 90], [0, 129, 200]])

bags = st.lists(st.sampled_from([",", "a", "b", "ก"]), min_size=1, max_size=4)
examples = st.lists(st.builds(Example, st.sampled_from(["but", "so", "if..then"]), bags, bags), max_size=12)


def counted(examples, tokeniser="en"):
    total = RunningCounts(tokeniser)
    total.add(count_batch(examples, tokeniser))
    return total.counts()


def cells(counts, *places):
    found = counts.frequencies(*places).tocoo()
    return {
        (counts.words[i], counts.connectives[j]): n for i, j, n in zip(*found.coords, found.data, strict=True)
    }


@pytest.mark.parametrize(
    ("weighting", "printed"),
    [
        ("tf-idf", [[0, 0, 0], [0.37, 0.18, 0], [0, 0.10, 0.12]]),
        ("ppmi-idf", [[0, 0, 0], [0.36, 0.06, 0], [0, 0.04, 0.12]]),
    ],
)
def test_table_1(weighting, printed):
    np.testing.assert_allclose(weigh(TABLE_1, weighting)[:3], printed, atol=0.005)


def test_smoothing_shrinks_rare_words_and_spares_common_ones_from_the_idf():
    assert weigh(TABLE_1, smooth_idf=True)[0, 0] > 0
    kept = weigh(TABLE_1, "ppmi", smoothing=100)[:2, 0] / weigh(TABLE_1, "ppmi")[:2, 0]
    assert 0 < kept[0] < kept[1] < 1
    assert weigh(TABLE_1, "pmi", smoothing=1)[1, 2] < 0


@given(examples, examples)
def test_counts_are_right_and_add_up_in_any_order(first, second):
    whole = counted(first + second)
    assert cells(whole) == Counter((word, c) for c, a, b in first + second for word in a + b)
    firsts = Counter((word, c) for c, _, b in first + second for word in [w for w in b if w != ","][:1])
    assert cells(whole, "first2") == firsts
    added = counted(second) + counted(first)
    assert (added.words, added.connectives) == (whole.words, whole.connectives)
    assert (added.matrix != whole.matrix).nnz == 0
    assert added.examples.tolist() == whole.examples.tolist()


def test_counts_of_two_tokenisers_do_not_add_up():
    with pytest.raises(InputError, match="'en' and 'th'"):
        counted([]) + counted([], tokeniser="th")


def test_samples_grow_to_the_whole_corpus(texts, space):
    samples = count_samples(texts, halvings=2)
    assert samples[0].corpus_words < samples[1].corpus_words < samples[2].corpus_words
    assert cells(samples[2]) == cells(space.counts)


def test_what_the_vectors_show(space):
    assert space.connectives_of("Refused")[0].name == "but"
    assert {found.name for found in space.words_of("Because", 3)} == {"needed", "wanted", "feared"}
    assert {word for word, _ in space.neighbours("refused", 2)} == {"denied", "failed"}
    np.testing.assert_allclose(
        space.transform(["refused denied zebra"])[0], space["refused"] + space["denied"]
    )
    with pytest.raises(InputError, match="zebra"):
        space["zebra"]


def test_associations_are_counts_over_expected_counts():
    words, connectives = ["reality", "not", "week", "rest"], ["but", "while", "before"]
    seen = [Example(connectives[j], [words[i]] * n, []) for (i, j), n in np.ndenumerate(TABLE_1)]
    vectors = ConnectiveVectors().fit(counted(seen))
    ratio = pytest.approx(142 / (343 * 154 / 907))
    assert [found.name for found in vectors.connectives_of("not")] == ["but", "while"]
    assert vectors.connectives_of("not")[0] == ("but", 142, ratio)
    assert vectors.words_of("but")[0] == ("not", 142, ratio)


def test_settings(space):
    assert not ConnectiveVectors.paper().fit(space.counts)["the"].any()
    assert [vectors.table.width for vectors in space.with_dimensions()] == [4, 2]
    assert "refused" not in space.refit(min_count=100)
    with pytest.raises(InputError, match="cannot give 9 dimensions"):
        space.refit(dimensions=9)


def test_saved_vectors_come_back_and_never_overwrite(space, tmp_path):
    space.refit(weighting="tf-idf").save(tmp_path / "v")
    loaded = ConnectiveVectors.load(tmp_path / "v")
    np.testing.assert_array_equal(loaded.table.matrix, space.refit(weighting="tf-idf").table.matrix)
    with pytest.raises(InputError, match="already exists"):
        space.save(tmp_path / "v")
    (tmp_path / "v" / "counts.npz").write_text("nonsense")
    with pytest.raises(ModelError, match="damaged"):
        ConnectiveVectors.load(tmp_path / "v")


@pytest.mark.parametrize("name", ["v.txt", "v.txt.gz"])
def test_spacy_loads_the_export(space, tmp_path, name):
    reader = pytest.importorskip("spacy.training.initialize")
    space.export(tmp_path / name)
    vectors, words, _ = reader.read_vectors(tmp_path / name, truncate_vectors=0)
    assert words == space.table.words
    np.testing.assert_allclose(vectors, space.table.matrix, atol=1e-4)


@pytest.mark.parametrize(
    ("corpus", "message"),
    [([], "is empty"), ([" "], "is empty"), (["Dogs bark."], "no connective"), ("Dogs bark.", "in a list")],
)
def test_a_corpus_without_examples(corpus, message):
    with pytest.raises(InputError, match=message):
        ConnectiveVectors().fit(corpus)


def test_hellinger_pca_puts_words_with_the_same_followers_together(texts):
    table = hellinger_pca(texts, count(texts).words, dimensions=3)
    assert table.width == 3
    np.testing.assert_allclose(table["refused"], table["added"], atol=1e-5)
    assert np.linalg.norm(table["refused"] - table["boat"]) > 0.5


def test_the_shipped_vectors():
    shipped = ConnectiveVectors.load()
    assert shipped.table.width == 100
    assert "but" in [found.name for found in shipped.connectives_of("not", 3)]
