"""From dependencies between EDUs back to a tree, with the repairs that links which cross need."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import accumulate

from rhetora.core.dependencies import Dependency
from rhetora.core.errors import some_of
from rhetora.formats.rst.branches import ADDED, Branch, joined
from rhetora.formats.source import Source

UNKNOWN_HEIGHT = -1


def build(links: Sequence[Dependency], source: Source) -> tuple[list[Branch], list[list[Branch]]]:
    """The roots and, for each EDU, the branches that it heads from the leaf upwards.

    The links must have no cycle. A dependent that is not next to its head moves up to the first ancestor
    that it is next to, or else becomes a root.
    """
    links = _attach_inner_roots(list(links), source)
    order = _heads_first(links)
    rank, size = {edu: index for index, edu in enumerate(order)}, [1] * len(links)
    spines = [[Branch(edu, edu + 1)] for edu in range(len(links))]
    # The heads of finished subtrees that are not yet part of another, by where they start and stop.
    starting: dict[int, int] = {}
    stopping: dict[int, int] = {}
    moved = []
    for head in reversed(order):
        below = range(rank[head], rank[head] + size[head])
        sides: tuple[deque[Dependency], deque[Dependency]] = deque(), deque()
        for side, finished, edge in zip(sides, (starting, stopping), (head + 1, head), strict=True):
            while edge in finished and rank[edu := finished[edge]] in below:
                top = spines[edu][-1]
                del starting[top.first], stopping[top.stop]
                side.append(links[edu])
                if links[edu].head != head:
                    moved.append(edu)
                edge = top.stop if edu > head else top.first
        _grow(spines[head], sides, spines)
        starting[spines[head][-1].first] = stopping[spines[head][-1].stop] = head
        if (parent := links[head].head) is not None:
            size[parent] += size[head]
    roots = sorted(starting.values())
    if moved := sorted(moved + [edu for edu in roots if links[edu].head is not None]):
        fault = f"links cross, so that EDU {_listed(moved)} is not next to its head"
        source.repair(fault, "it is attached higher up or made a root")
    return [spines[edu][-1] for edu in roots], spines


def _listed(edus: list[int]) -> str:
    return some_of([edu + 1 for edu in edus], 8)


def _heads_first(links: Sequence[Dependency]) -> list[int]:
    """The EDUs in pre-order, so that everything below a head follows it without a gap."""
    dependents: dict[int | None, list[int]] = {}
    for link in links:
        dependents.setdefault(link.head, []).append(link.edu)
    order, pending = [], dependents.get(None, [])
    while pending:
        order.append(edu := pending.pop())
        pending += dependents.get(edu, ())
    return order


def _attach_inner_roots(links: list[Dependency], source: Source) -> list[Dependency]:
    """Link an unattached unit in the middle of a tree, such as a subheading, to the next EDU."""
    extents: dict[int, tuple[int, int]] = {}
    for edu in _heads_first(links):
        if links[edu].head is None:
            root = edu
        first, stop = extents.get(root, (edu, edu))
        extents[root] = (min(first, edu), max(stop, edu + 1))
    roots = sorted(extents, key=extents.__getitem__)
    reached = accumulate((extents[root][1] for root in roots), max, initial=0)
    if inner := [root for root, stop in zip(roots, reached, strict=False) if extents[root][1] < stop]:
        source.repair(f"EDU {_listed(inner)} is unattached in the middle of a tree", "a link is added")
    for root in inner:
        links[root] = Dependency(root, extents[root][1], ADDED, height=UNKNOWN_HEIGHT - 1)
    return links


def _grow(spine: list[Branch], sides: Sequence[deque[Dependency]], spines: list[list[Branch]]) -> None:
    """Attach the dependents of each side, nearest first, by height. Those of one height form one node."""
    while nearest := [side[0] for side in sides if side]:
        first = min(nearest, key=lambda link: (link.height, not link.multinuclear))
        core = spine[-1]
        core.role, core.relation = "nucleus", first.relation if first.multinuclear else "span"
        family = [core]
        for side in sides:
            while side and _together(side[0], first):
                link = side.popleft()
                family.append(branch := spines[link.edu][-1])
                branch.role, branch.relation = "nucleus" if link.multinuclear else "satellite", link.relation
        spine.append(joined(sorted(family, key=lambda branch: branch.first)))


def _together(link: Dependency, first: Dependency) -> bool:
    if (link.height, link.multinuclear) != (first.height, first.multinuclear):
        return False
    return link.height >= 0 or link is first or (link.multinuclear and link.relation == first.relation)


def find_cycle[Key](parents: Mapping[Key, Key | None]) -> list[Key]:
    """The members of a cycle, if following `parents` leads into one."""
    walks: dict[Key, int] = {}
    for walk, start in enumerate(parents):
        path: list[Key] = []
        key: Key | None = start
        while key is not None and key not in walks:
            walks[key] = walk
            path.append(key)
            key = parents[key]
        if key is not None and walks[key] == walk:
            return path[path.index(key) :]
    return []


def cycle_fault(cycle: Sequence[object]) -> str:
    if len(cycle) == 1:
        return f"a cycle: id {cycle[0]} is its own parent"
    others = ", ".join(map(str, cycle[:-1][:10])) + (", …" if len(cycle) > 11 else "")
    return f"a cycle between ids {others} and {cycle[-1]}"
