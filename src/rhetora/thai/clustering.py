"""Section 6: the five hierarchical clusterings of Table 4, in which only neighbours merge.

Distance is 1 - similarity / the highest similarity. It is 1 for all but nearby EDUs, so a cluster keeps
only its similarities to those, and n EDUs take time in proportion to n log n.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush

Merge = tuple[int, int, int]  # first, middle, stop


@dataclass(slots=True, eq=False)
class _Cluster:
    """`similar` has its similarity to other clusters, as the linkage defines it.

    `inside` is the sum of the similarities of all ordered pairs of its members, each with itself included,
    and `overall` the mean over its members of their mean similarity to the other EDUs.
    """

    first: int
    stop: int
    similar: dict[_Cluster, float] = field(default_factory=dict)
    inside: float = 1.0
    overall: float = 0.0

    @property
    def size(self) -> int:
        return self.stop - self.first


def _mean_by_size(left: float, right: float, share: float) -> float:
    return share * left + (1 - share) * right


def _plain_distance(left: _Cluster, right: _Cluster) -> float:
    return 1 - left.similar.get(right, 0.0)


def _variance_increase(left: _Cluster, right: _Cluster) -> float:
    """Ward's criterion, as the Lance-Williams update gives it when distances are taken as squared."""
    cohesion = left.inside / left.size**2 + right.inside / right.size**2
    return left.size * right.size / (left.size + right.size) * (cohesion - 2 * left.similar.get(right, 0.0))


def _neighbor_criterion(left: _Cluster, right: _Cluster) -> float:
    """Neighbor joining's idea, for a rooted tree: near to each other, and far from the rest."""
    return _plain_distance(left, right) + left.overall + right.overall


_Update = Callable[[float, float, float], float]
_METHODS: dict[str, tuple[_Update, Callable[[_Cluster, _Cluster], float]]] = {
    "average": (_mean_by_size, _plain_distance),
    "single": (lambda left, right, _: max(left, right), _plain_distance),
    "weighted": (lambda left, right, _: (left + right) / 2, _plain_distance),
    "ward": (_mean_by_size, _variance_increase),
    "neighbor": (_mean_by_size, _neighbor_criterion),
}
CLUSTERINGS = tuple(_METHODS)


def cluster(
    similarities: Mapping[tuple[int, int], float], barriers: Sequence[float], method: str = "average"
) -> list[Merge]:
    """The merges that join `len(barriers)` items into one tree, in order.

    `barriers[i]` is added to the distance across the boundary before item i; the first is not used.
    Of equally near pairs the one with fewer items merges first, and then the later one.
    """
    update, distance = _METHODS[method]
    starting = _leaves(len(barriers), similarities)
    ending = {each.stop: each for each in starting.values()}

    def candidate(left: _Cluster, right: _Cluster) -> tuple[float, int, int, int]:
        """A pair's place in the queue: by distance, then size, then the later first; and its middle."""
        cost = round(barriers[right.first] + distance(left, right), 9)
        return cost, right.stop - left.first, -left.first, right.first

    queue = [candidate(starting[index - 1], starting[index]) for index in range(1, len(barriers))]
    heapify(queue)
    merges = []
    while queue:
        _, size, minus_first, middle = heappop(queue)
        first = -minus_first
        stop = first + size
        left, right = starting.get(first), starting.get(middle)
        if left is None or right is None or left.stop != middle or right.stop != stop:
            continue  # one of the two has merged with its other neighbour since
        merges.append((first, middle, stop))
        del starting[middle], ending[middle]
        joined = starting[first] = ending[stop] = _join(left, right, update)
        if first in ending:
            heappush(queue, candidate(ending[first], joined))
        if stop in starting:
            heappush(queue, candidate(joined, starting[stop]))
    return merges


def _leaves(count: int, similarities: Mapping[tuple[int, int], float]) -> dict[int, _Cluster]:
    leaves = {index: _Cluster(index, index + 1) for index in range(count)}
    highest = max(similarities.values(), default=0) or 1
    for (earlier, later), similarity in similarities.items():
        a, b, scaled = leaves[earlier], leaves[later], similarity / highest
        a.similar[b] = b.similar[a] = scaled
        a.overall += scaled / max(count - 2, 1)
        b.overall += scaled / max(count - 2, 1)
    return leaves


def _join(left: _Cluster, right: _Cluster, update: _Update) -> _Cluster:
    share = left.size / (left.size + right.size)
    across = left.similar.pop(right, 0.0)
    right.similar.pop(left, None)
    joined = _Cluster(
        left.first,
        right.stop,
        inside=left.inside + right.inside + 2 * across * left.size * right.size,
        overall=_mean_by_size(left.overall, right.overall, share),
    )
    for other in left.similar | right.similar:
        similarity = update(other.similar.pop(left, 0.0), other.similar.pop(right, 0.0), share)
        joined.similar[other] = other.similar[joined] = similarity
    return joined
