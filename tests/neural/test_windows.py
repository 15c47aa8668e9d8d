from dataclasses import replace
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rhetora.neural.arrays import even_cuts
from rhetora.neural.config import Config
from rhetora.neural.subwords import Subwords
from rhetora.neural.windows import cut_windows

CONFIG = Config("test", "none", prefix=[-1], suffix=[-2])


@given(st.lists(st.integers(1, 900), min_size=1, max_size=3), st.sampled_from([96, 128]))
def test_each_subword_is_kept_once_with_its_margin_of_context(counts, size):
    passages = [Subwords(*[np.arange(1, count + 1)] * 4) for count in counts]
    windows = cut_windows(passages, replace(CONFIG, window=size))
    ids = windows.ids.ravel()
    assert windows.ids.shape[1] <= size + 2
    assert ids[windows.keep].tolist() == [n for count in counts for n in range(1, count + 1)]
    for place, total in zip(windows.keep, np.repeat(counts, counts), strict=True):
        before, after = min(CONFIG.margin, ids[place] - 1), min(CONFIG.margin, total - ids[place])
        assert (ids[place - before], ids[place + after]) == (ids[place] - before, ids[place] + after)
    assert len(counts) > 1 or windows.mask.all()


@given(st.integers(1, 3000), st.integers(0, 99))
def test_cuts_tile_the_whole_within_the_limit(total, seed):
    edges = even_cuts(np.arange(total), np.random.default_rng(seed).integers(0, 3, total), total, 100)
    assert (edges[0], edges[-1]) == (0, total)
    assert all(0 < end - start <= 100 for start, end in pairwise(edges))


def test_cuts_fall_on_the_strongest_places():
    strengths = np.zeros(200, int)
    strengths[[60, 130]] = 2
    assert even_cuts(np.arange(200), strengths, 200, 100) == [0, 60, 130, 200]
