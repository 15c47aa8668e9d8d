"""Tokenisers, by name. Counts, vectors and classifiers store the name, so every stage cuts words alike."""

import re
from collections.abc import Callable, Sequence

from rhetora.core.errors import InputError
from rhetora.text.conventions import CONVENTIONS
from rhetora.text.scripts import HAN_LETTERS
from rhetora.text.view import View
from rhetora.text.words import split_thai

Tokeniser = Callable[[str], list[str]]

PARAGRAPH_BREAK = "\n"

# Penn Treebank conventions, as GUM follows them: clitics and hyphens are tokens of their own.
# Sentence-final punctuation keeps the quotes and brackets that it closes.
ENGLISH_TOKEN = re.compile(
    r"""
      (?![cC]annot)[^\W_]++(?!'[tT]|[,:]\d|\.)
    | [^\W_]+?(?=[nN]'[tT]\b) | [nN]'[tT]\b | [cC]an(?=not\b)
    | (?<=\w)'(?i:s|re|ve|ll|d|m)\b
    | (?:[^\W\d_]\.){2,}+
    | (?:Mrs?|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Gov|Rev|Capt|Col|Lt|Sgt|Jr|Sr|Inc|Ltd|Co|Corp|Figs?|vs?|cf|pp
         |al|etc|approx|ca|Jan|Feb|Aug|Sept|Oct|Nov|Dec|[A-HJ-Z])\.(?!\w)
    | \d++(?:[.,:]\d++)++
    | [^\W_]++(?:\.[a-z]++)*+
    | [.?!]++["')\]]*+ | -{2,}+ | [^\w\s] | \n
    """,
    re.VERBOSE,
)


def english_words(text: str) -> list[str]:
    return ENGLISH_TOKEN.findall(text)


# For the other languages: a Chinese character, a run of other letters or digits, or a sign.
_PLAIN_TOKEN = re.compile(rf"[{HAN_LETTERS}]|[^\W_{HAN_LETTERS}]++|[^\w\s]|\n")

TOKENISERS: dict[str, Tokeniser] = {
    **dict.fromkeys(CONVENTIONS, _PLAIN_TOKEN.findall),
    "en": english_words,
    "th": split_thai,
}


def prose(text: str) -> str:
    """The text without markup, code or tables, in one spelling, with a line feed between paragraphs."""
    return View(text).text


def words(text: str, tokeniser: str) -> list[str]:
    """The lower-cased tokens of a text's prose, punctuation included."""
    if tokeniser not in TOKENISERS:
        raise InputError(f"no tokeniser is called {tokeniser!r}; choose from {', '.join(TOKENISERS)}")
    return [token.lower() for token in TOKENISERS[tokeniser](prose(text)) if token.strip()]


def first_word(tokens: Sequence[str]) -> Sequence[str]:
    """The first token that is not punctuation, in a sequence of its own, which is empty if there is none."""
    for token in tokens:
        if token[0].isalnum():
            return (token,)
    return ()
