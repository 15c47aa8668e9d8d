"""Connective lists, and finding their entries in a sequence of words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, read_text
from rhetora.core.senses import connective_key
from rhetora.vectors.words import words

GAP = ".."

# The connective heads of the Penn Discourse Treebank 2.0 (Prasad et al. 2008).
PDTB_CONNECTIVES = tuple(
    re.split(
        r",\s+",
        """accordingly, additionally, after, afterward, also, alternatively, although, and, as, as a result,
        as an alternative, as if, as long as, as soon as, as though, as well, because, before,
        before and after, besides, but, by comparison, by contrast, by then, consequently, conversely,
        earlier, either..or, else, except, finally, for, for example, for instance, further, furthermore,
        hence, however, if, if and when, if..then, in addition, in contrast, in fact, in other words,
        in particular, in short, in sum, in the end, in turn, indeed, insofar as, instead, later, lest,
        likewise, meantime, meanwhile, moreover, much as, neither..nor, nevertheless, next, nonetheless, nor,
        now that, on the contrary, on the one hand..on the other hand, on the other hand, once, or,
        otherwise, overall, plus, previously, rather, regardless, separately, similarly, simultaneously,
        since, so, so that, specifically, still, then, thereafter, thereby, therefore, though, thus, till,
        ultimately, unless, until, when, when and if, whereas, while, yet""",
    )
)

# The treebank's own list writes its paired connectives without a gap.
_PAIRED = {name.replace(GAP, " "): name for name in PDTB_CONNECTIVES if GAP in name}

MAX_WORDS_APART = 60
MAX_CONNECTIVES = 5000


def canonical(connective: str) -> str:
    """A connective in lower case, with single spaces, and `..` between the parts of a paired one."""
    parts = re.split(r"\.{2,}|…", connective.replace("’", "'"))
    name = GAP.join(connective_key(part) for part in parts if part.strip())
    return _PAIRED.get(name, name)


def read_connectives(path: StrPath) -> tuple[str, ...]:
    """One connective a line. Empty lines and lines that start with `#` are skipped."""
    names = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.lstrip().startswith("#") or not (name := canonical(line)):
            continue
        if re.search(r'[\t,;|"]', line.strip()) or name.count(GAP) > 1:
            raise InputError(
                f"{path}, line {number}: expected one connective, of one part or two joined by '{GAP}', "
                f"not {line.strip()[:60]!r}"
            )
        names.append(name)
    if not 0 < len(names) <= MAX_CONNECTIVES:
        raise InputError(f"{path}: lists {len(names):,} connectives; 1 to {MAX_CONNECTIVES:,} are needed")
    return tuple(dict.fromkeys(names))


class Mention(NamedTuple):
    """Where a connective's words stand, ends exclusive. `second` is the later part of a paired one."""

    connective: str
    start: int
    stop: int
    second: range | None = None


class ConnectiveMatcher:
    """Finds connectives from left to right: the longest first, and a pair before its first part alone."""

    def __init__(self, connectives: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, list[str], list[str]]]] = {}
        for name in connectives:
            first, _, second = (words(part, "en") for part in name.partition(GAP))
            if first:
                self._by_first_word.setdefault(first[0], []).append((name, first, second))
        for entries in self._by_first_word.values():
            entries.sort(key=lambda entry: (len(entry[1]), len(entry[2])), reverse=True)

    def find(self, lowered: list[str], sentence_stops: Sequence[int]) -> Iterator[Mention]:
        """`sentence_stops[i]` is where the sentence of word `i` ends; no match goes past it."""
        by_first_word = self._by_first_word
        taken: set[int] = set()
        for start in [index for index, word in enumerate(lowered) if word in by_first_word]:
            if start in taken:
                continue
            end = sentence_stops[start]
            for name, first, second in by_first_word[lowered[start]]:
                stop = start + len(first)
                if stop > end or lowered[start:stop] != first:
                    continue
                later = _later_part(lowered, second, stop, end, taken) if second else None
                if later or not second:
                    taken.update(range(start + 1, stop), later or ())
                    yield Mention(name, start, stop, later)
                    break


def _later_part(lowered: list[str], part: list[str], after: int, end: int, taken: set[int]) -> range | None:
    for start in range(after + 1, min(end - len(part) + 1, after + MAX_WORDS_APART)):
        if lowered[start] == part[0] and lowered[start : start + len(part)] == part and start not in taken:
            return range(start, start + len(part))
    return None
