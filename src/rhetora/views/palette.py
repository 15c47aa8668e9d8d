"""One colour for each family of relations, the same in every view and for both RST and PDTB labels."""

import re
from functools import lru_cache
from typing import NamedTuple


class Family(NamedTuple):
    name: str
    ansi: str
    ink: str  # for a white background
    glow: str  # for a dark one
    words: str


FAMILIES = (
    Family(
        "cause", "33", "#a8500a", "#f2b066",
        "causal cause consequence contingency condition enablement evidence explanation justify motivation "
        "otherwise purpose reason result",
    ),
    Family("contrast", "31", "#bf2450", "#fa8fab", "adversative antithesis comparison concession contrast"),
    Family("context", "32", "#24753a", "#7fd196", "background circumstance context temporal"),
    Family(
        "expansion", "94", "#235fc4", "#8db8fb",
        "elaboration example expansion manner means mode restatement summary",
    ),
    Family("joint", "36", "#0b7285", "#66cfdd", "conjunction disjunction joint list sequence"),
    Family("voice", "35", "#7d43c0", "#c5a3f5", "attribution comment evaluation interpretation"),
    Family("other", "39", "#5b6472", "#a6afbd", ""),
)  # fmt: skip

_BY_WORD = {word: family for family in FAMILIES for word in family.words.split()}


@lru_cache(maxsize=1024)
def family(label: str | None) -> Family:
    """The family of the first word of a relation or sense that has one."""
    words = re.split(r"[\W_]+", (label or "").lower())
    return next((_BY_WORD[word] for word in words if word in _BY_WORD), FAMILIES[-1])
