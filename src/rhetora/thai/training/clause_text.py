"""Clause-segmented text.

Each line is a paragraph, with `|` between clauses, `||` between sentences and `[...]` round connectives.
"""

import re
from collections.abc import Iterator

from rhetora.thai.training.passages import LabelledText

_SIGN = re.compile(r"(\\[|\[\]\\]|\|\|?|\[|\])")


def read_clause_text(text: str) -> Iterator[LabelledText]:
    """Sentences and connectives are learnt only from a text that marks some. `\\|` stands for a real bar."""
    signs = set(_SIGN.findall(text))
    for line in filter(None, map(str.strip, text.splitlines())):
        plain = ""
        places: dict[str, list[int]] = {"|": [], "||": [], "[": [], "]": []}
        for piece in _SIGN.split(line):
            if piece in places:
                places[piece].append(len(plain))
            else:
                plain += piece[1] if _SIGN.fullmatch(piece) else piece
        yield LabelledText(
            plain,
            places["|"] + places["||"],
            places["||"] if "||" in signs else None,
            places["["] if "[" in signs else None,
        )
