import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rhetora.core.spans import Paragraph
from rhetora.neural.chart import best_trees
from rhetora.neural.config import Config
from rhetora.neural.outline import PARAGRAPH, Outline


class Scripted:
    """A network whose split probabilities come from a function of the range and the place."""

    batch = 1
    config = Config("scripted", "none", labels=["NN:joint-list", "NS:elaboration-additional"])

    def __init__(self, chance):
        self.chance = chance

    def run(self, head, *inputs):
        first, middle, stop = inputs[-1][:3].tolist()
        if head == "splits":
            return [np.log([self.chance(*split) for split in zip(first, middle, stop, strict=True)])]
        return [np.tile(np.float32([0, 5]), (len(first), 1))]

    def join(self, arrays):
        return np.concatenate(arrays)

    def numpy(self, array):
        return array


def decode(chance, outline):
    return best_trees(Scripted(chance), [None] * 3, outline, [(0, len(outline.kinds))])[0]


def test_the_likeliest_ranges_win_over_the_likeliest_first_split():
    # Greedy splitting cuts at 2, but the other two splits both lead to the range 1 to 3.
    chances = {(0, 1, 4): 0.33, (0, 2, 4): 0.36, (0, 3, 4): 0.31, (1, 3, 4): 0.99, (0, 1, 3): 0.99}
    splits = decode(lambda *split: chances.get(split, 0.01), Outline.unconstrained(np.zeros(4, int)))
    assert [split[:3] for split in splits] == [(0, 1, 4), (1, 3, 4), (1, 2, 3)]
    assert 0.6 < splits[2].confidence < 0.66


@given(
    st.lists(
        st.tuples(st.sampled_from(["text", "heading", "item"]), st.integers(1, 3), st.integers(1, 3)),
        min_size=1,
        max_size=9,
    ),
    st.randoms(use_true_random=False),
)
def test_any_scores_give_one_tree_that_keeps_lists_and_sections_whole(blocks, random):
    edges = np.cumsum([0, *(size for *_, size in blocks)]).tolist()
    kinds = np.zeros(edges[-1], int)
    kinds[edges[:-1]] = PARAGRAPH
    paragraphs = [Paragraph(0, 0, "", kind, level) for kind, level, _ in blocks]
    chance = np.random.default_rng(random.randrange(99)).random
    splits = decode(lambda *_: chance() + 0.01, Outline.of(kinds, paragraphs, np.array(edges[:-1])))
    spans = {(split.first, split.stop) for split in splits} | {(edu, edu + 1) for edu in range(edges[-1])}
    assert len(splits) == edges[-1] - 1
    assert all({(a, b), (b, c)} <= spans for a, b, c, *_ in splits)
    for index, (kind, level, _) in enumerate(blocks):
        if kind == "heading":
            later = [
                n
                for n in range(index + 1, len(blocks))
                if blocks[n][0] == "heading" and blocks[n][1] <= level
            ]
            assert (edges[index], edges[min(later, default=len(blocks))]) in spans
        if kind == "item" and index and blocks[index - 1][:2] == (kind, level):
            assert next(split for split in splits if split.middle == edges[index]).nuclearity == "NN"
