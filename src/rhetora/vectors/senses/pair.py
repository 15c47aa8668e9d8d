"""The two arguments of a relation, as the classifier takes them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rhetora.core.errors import InputError


class ArgumentPair(NamedTuple):
    """Two texts and, where there are parses, the production rules inside each."""

    arg1: str
    arg2: str
    rules1: frozenset[str] = frozenset()
    rules2: frozenset[str] = frozenset()


Pairs = Iterable[ArgumentPair | Sequence[str]]


def as_pairs(pairs: Pairs) -> list[ArgumentPair]:
    found = []
    for pair in pairs:
        if not isinstance(pair, ArgumentPair):
            if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(text, str) for text in pair):
                raise InputError(f"expected a pair of texts, not {pair!r:.60}")
            pair = ArgumentPair(pair[0], pair[1])
        found.append(pair)
    return found
