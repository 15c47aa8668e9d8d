import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhetora.thai.clustering import CLUSTERINGS, cluster


@st.composite
def similarities(draw):
    count = draw(st.integers(1, 12))
    chance = np.random.default_rng(draw(st.integers(0, 1000)))
    return count, {(a, b): chance.random() for b in range(count) for a in range(max(0, b - 3), b)}


def by_full_matrix(count, similar, method):
    """The textbook Lance-Williams updates over every pair, with merges limited to neighbours."""
    distance = 1 - np.eye(count)
    for (a, b), value in similar.items():
        distance[a, b] = distance[b, a] = 1 - value / max(similar.values())
    spans, merges = [(index, index + 1) for index in range(count)], []
    while len(spans) > 1:
        at = min(
            range(len(spans) - 1),
            key=lambda i: (round(distance[spans[i][0], spans[i][1]], 9), spans[i + 1][1] - spans[i][0], -i),
        )
        (a, b), (_, stop) = spans[at : at + 2]
        left, right = b - a, stop - b
        for other, end in spans[:at] + spans[at + 2 :]:
            x, y, size = distance[a, other], distance[b, other], end - other
            distance[a, other] = distance[other, a] = {
                "single": min(x, y),
                "average": (left * x + right * y) / (left + right),
                "weighted": (x + y) / 2,
                "ward": ((left + size) * x + (right + size) * y - size * distance[a, b])
                / (left + right + size),
            }[method]
        spans[at : at + 2] = [(a, stop)]
        merges.append((a, b, stop))
    return merges


@pytest.mark.parametrize("method", ["single", "average", "weighted", "ward"])
@given(similarities())
def test_sparse_updates_agree_with_the_full_matrix(method, drawn):
    count, similar = drawn
    assert cluster(similar, [0] * count, method) == by_full_matrix(count, similar, method)


@pytest.mark.parametrize("method", CLUSTERINGS)
def test_only_neighbours_merge(method):
    assert cluster({(0, 2): 1.0}, [0] * 3, method)[0] in [(0, 1, 2), (1, 2, 3)]


def test_neighbor_joining_prefers_a_pair_that_is_far_from_the_rest():
    similar = {(0, 1): 0.9, (2, 3): 1.0, (2, 4): 0.9, (3, 4): 0.9}
    assert cluster(similar, [0] * 5, "average")[0] == (2, 3, 4)
    assert cluster(similar, [0] * 5, "neighbor")[0] == (0, 1, 2)


def test_a_barrier_outweighs_similarity():
    assert cluster({(0, 1): 1.0}, [0, 2, 0]) == [(1, 2, 3), (0, 1, 3)]


def test_ties_give_a_balanced_tree():
    assert cluster({}, [0] * 4096)[-1] == (0, 2048, 4096)
