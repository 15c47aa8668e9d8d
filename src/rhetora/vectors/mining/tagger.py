"""A sentence splitter and Penn Treebank tagger: one linear model over a window of five tokens.

Every feature belongs to a single word, so scores are summed once for each distinct word of a batch and then
only gathered for its tokens.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rhetora.vectors.storage import pack, unpack
from rhetora.vectors.words import PARAGRAPH_BREAK

REACH = 2
# How many of a word's features count at each place in the window, from two words before to two after.
FEATURES_USED = (2, 4, 10, 4, 2)
PADDING = [PARAGRAPH_BREAK] * REACH
_BLOCK = 4096
_MAY_END_SENTENCE = re.compile(r"""[.?!:…]["')\]]*$""")
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)
_REPEATS = re.compile(r"(.)\1+")


class Tagged(NamedTuple):
    """A text's lower-cased tokens and their tags. `bounds` has each sentence's start, then the text's end."""

    words: list[str]
    tags: list[str]
    bounds: list[int]


def word_features(word: str, usual_tags: Mapping[str, str]) -> tuple[str, ...]:
    lower = word.lower()
    shape = word.translate(_SHAPES)
    shape = _REPEATS.sub(r"\1", shape)
    return (
        f"w {lower}",
        f"t {usual_tags.get(lower, '?')} {shape[0] == 'X'}",
        f"x {shape}",
        f"s3 {lower[-3:]}",
        f"s1 {lower[-1:]}",
        f"s2 {lower[-2:]}",
        f"s4 {lower[-4:]}",
        f"s5 {lower[-5:]}",
        f"p2 {lower[:2]}",
        f"p3 {lower[:3]}",
    )


def may_end_sentence(word: str) -> bool:
    return _MAY_END_SENTENCE.search(word) is not None


class Tagger:
    """`weights` is (window, features, tags + 1); its last column says that a token starts a sentence.

    Feature 0 stands for every unknown one. `usual_tags` has the tags that each word took in training, and
    `lemmas` the base form of each inflected verb.
    """

    def __init__(
        self,
        features: Sequence[str],
        tags: Sequence[str],
        weights: np.ndarray,
        bias: np.ndarray,
        usual_tags: dict[str, str],
        lemmas: dict[str, str],
    ) -> None:
        self.features = {name: index for index, name in enumerate(features)}
        self.tags = np.array(tags, dtype=object)
        self.weights = weights.astype(np.float16).astype(np.float32)
        self.bias = bias.astype(np.float32)
        self.usual_tags = usual_tags
        self.lemmas = lemmas
        self._describe = lru_cache(maxsize=150_000)(self._description)

    def __reduce__(self) -> tuple[object, ...]:
        return Tagger.from_arrays, (self.arrays(),)

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            "features": pack(list(self.features)),
            "tags": pack(list(self.tags)),
            "weights": self.weights.astype(np.float16),
            "bias": self.bias,
            "usual_tags": pack(self.usual_tags),
            "lemmas": pack(self.lemmas),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Tagger:
        features, tags, usual_tags, lemmas = (
            unpack(arrays[name]) for name in ("features", "tags", "usual_tags", "lemmas")
        )
        return cls(features, tags, arrays["weights"], arrays["bias"], usual_tags, lemmas)

    def tag(self, texts: Sequence[list[str]]) -> list[Tagged]:
        """Split and tag the tokens of each text. A text's result does not depend on the others."""
        stream = list(PADDING)
        offsets = [REACH]
        for tokens in texts:
            stream += tokens
            stream += PADDING
            offsets.append(len(stream))
        types = {word: index for index, word in enumerate(dict.fromkeys(stream))}
        ids = np.fromiter(map(types.__getitem__, stream), dtype=np.intp, count=len(stream))
        described = np.frombuffer(b"".join(map(self._describe, types)), np.int32).reshape(len(types), -1)
        tags, likely_start = self._predict(described, ids)

        is_word = ids != types[PARAGRAPH_BREAK]
        starts = np.zeros(len(ids), dtype=bool)
        starts[1:] = ~is_word[:-1] | (likely_start[1:] & (described[ids[:-1], -1] == 1))
        lowered = np.array([word.lower() for word in types], dtype=object)[ids[is_word]]
        tags, starts = self.tags[tags[is_word]], starts[is_word]
        cuts = np.cumsum(is_word)[np.array(offsets) - 1].tolist()
        return [
            Tagged(lowered[a:b].tolist(), tags[a:b].tolist(), [*np.flatnonzero(starts[a:b]).tolist(), b - a])
            for a, b in pairwise(cuts)
        ]

    def _description(self, word: str) -> bytes:
        known = [self.features.get(name, 0) for name in word_features(word, self.usual_tags)]
        return np.array([*known, may_end_sentence(word)], dtype=np.int32).tobytes()

    def _predict(self, described: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        by_type = [
            sum(weights[described[:, slot]] for slot in range(used))
            for weights, used in zip(self.weights, FEATURES_USED, strict=True)
        ]
        tags, likely_start = np.zeros(len(ids), dtype=np.intp), np.zeros(len(ids), dtype=bool)
        for start in range(REACH, len(ids) - REACH, _BLOCK):
            stop = min(start + _BLOCK, len(ids) - REACH)
            scores = np.tile(self.bias, (stop - start, 1))
            for shift, table in enumerate(by_type, -REACH):
                scores += np.take(table, ids[start + shift : stop + shift], axis=0)
            tags[start:stop] = scores[:, :-1].argmax(axis=1)
            likely_start[start:stop] = scores[:, -1] > 0
        return tags, likely_start
