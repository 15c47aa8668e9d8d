"""English with most of its common words replaced by another language's, so that its labels teach both."""

import re
from collections.abc import Collection

import numpy as np

from recipes.multilingual.lexicons import Lexicon

_TOKEN = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)* ?|\d[\d.,:]*\d ?|\S ?|\s")
_ARTICLES = ("a", "an", "the")
_WITHOUT_ARTICLES = ("cs", "fa", "ru", "th", "tr", "zh")
_UNSPACED = ("th", "zh")
_PUNCTUATION = {
    "th": str.maketrans("", "", ".,;:?!"),
    "zh": str.maketrans(".,;:?!", "。，；：？！"),
    "fa": str.maketrans(",;?", "،؛؟"),
}


def switch(
    text: str, language: str, lexicon: Lexicon, spaced: Collection[int], random: np.random.Generator
) -> tuple[str, np.ndarray]:
    """The new text, and the new place of each old offset. Thai keeps a space before the `spaced` offsets."""
    share = random.uniform(0.6, 1.0)
    pieces: list[str] = []
    places = np.zeros(len(text) + 1, np.int64)
    length = 0
    for token in _TOKEN.finditer(text):
        old = token[0].rstrip(" ")
        new, gap = old, token[0][len(old) :]
        if language in _WITHOUT_ARTICLES and old.lower() in _ARTICLES:
            new, gap = "", ""
        elif old.lower() in lexicon and random.random() < share:
            new = str(random.choice(lexicon[old.lower()]))
            new = new.capitalize() if old[0].isupper() else new
        elif len(old) == 1:
            new = old.translate(_PUNCTUATION.get(language, {}))
        keeps_space = language == "th" and token.end() in spaced
        if language in _UNSPACED and not new.isascii() and not keeps_space:
            gap = ""
        places[token.start()] = length
        places[token.start() + 1 : token.end()] = length + len(new)
        pieces.append(new + gap)
        length += len(pieces[-1])
    places[-1] = length
    return "".join(pieces), places
