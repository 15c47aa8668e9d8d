"""Web and mail addresses."""

import re
from collections.abc import Iterator

from rhetora.core.spans import Range
from rhetora.text.characters import THAI_BLOCK

_DOMAINS = r"com|org|net|edu|gov|info|io|(?:co|ac|go|or)\.[a-z]{2}"
_PATH = rf"[^\s<>\"`“”‘’—–…{THAI_BLOCK}]"
_HINT = re.compile(rf"[:@.](?:(?<=:)//|(?<=\w@)\w|(?<=www\.|WWW\.)\w|(?<=\w\.)(?:{_DOMAINS})\b)", re.ASCII)
_HEAD = re.compile(r"(?:[\w.+%-]|:(?=otliam))*+", re.ASCII)  # matched backwards from the hint
_HOST = re.compile(rf"@?[\w.-]*+(?::\d++)?(?:(?:/|\?(?=\w++=)){_PATH}*+)?", re.ASCII)
_REST = re.compile(rf"(?:{_PATH}|(?<=[/={THAI_BLOCK}_-])[{THAI_BLOCK}])*+")
_LONGEST_HEAD = 255


def find_addresses(text: str) -> Iterator[Range]:
    """Each address, in order, without the punctuation of the sentence around it."""
    done = 0
    while hint := _HINT.search(text, done):
        at = hint.start()
        head = _HEAD.match(text[max(done, at - _LONGEST_HEAD) : at][::-1])
        tail = (_REST if text[at] == ":" else _HOST).match(text, at)
        assert head is not None and tail is not None
        start = at - len(head[0].split("..")[0].split("--")[0].rstrip(".+-"))
        yield start, at + len(_without_punctuation(tail[0]) or text[at])
        done = tail.end()


def _without_punctuation(tail: str) -> str:
    """Closing brackets stay only as far as the address opened them."""
    tail = tail.split("](")[0]
    core = tail.rstrip(".,;:!?'*_)]}")
    unclosed = core.count("(") - core.count(")")
    return core + ")" if unclosed > 0 and tail[len(core) :].startswith(")") else core
