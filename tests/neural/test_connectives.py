import numpy as np
import pytest

from rhetora.neural.config import Config
from rhetora.neural.connectives import BEGINS, INSIDE, TAGS, find_connectives
from rhetora.neural.subwords import Subwords
from rhetora.text.layout import find_layout
from rhetora.text.view import View


@pytest.mark.parametrize(
    ("language", "tagged", "expected"),
    [
        ("zh", "船|停了|[因为|风|大", ["因为"]),
        ("zh", "他|来了|[但|+是|我|走了", ["但是"]),
        ("th", "เรือ|จอด|[เพราะ|ลม|แรง", ["เพราะ"]),
        ("th", "เรือ|จอด|[แต|่|ลม", ["แต่"]),
        ("de", "Er |blieb, |[ob|wohl |es |reg|[nete", ["obwohl"]),
        ("fr", "Il |reste |[parce |+qu|'|il |pleut", ["parce qu'"]),
        ("en", "We |left |[because |of |it", []),
        ("nl", "Het |woord |[because |of |omdat", ["because"]),
    ],
)
def test_connectives_are_whole_words_and_no_more(language, tagged, expected):
    """`|` parts subwords. `[` begins a connective, and `+` continues it."""
    pieces = tagged.split("|")
    tags = [{"[": BEGINS, "+": INSIDE}.get(piece[0], 0) for piece in pieces]
    pieces = [piece.lstrip("[+") for piece in pieces]
    starts = np.cumsum([0, *map(len, pieces[:-1])])
    ends = starts + [len(piece.rstrip()) for piece in pieces]
    text = "".join(pieces)
    layout = find_layout(text)
    layout.languages = [language]
    config = Config("test", "none", sense_counts={"because of": {}})
    found = find_connectives(
        9 * np.eye(TAGS)[tags], Subwords(starts, starts, starts, ends), View(text, layout), config
    )
    assert [text[start:end] for each in found for start, end in each.pieces] == expected
