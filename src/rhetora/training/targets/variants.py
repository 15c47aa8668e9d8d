"""An example as it might be typed or transcribed."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from rhetora.neural.outline import SENTENCE
from rhetora.neural.subwords import split_subwords
from rhetora.training.targets.batches import EncodedExample, as_written
from rhetora.training.targets.examples import TrainingExample

_PUNCTUATION = re.compile(r'[.,;:!?](?![^ \n".,;:!?)])|"')


def variant(example: TrainingExample, tokenizer: Tokenizer, random: np.random.Generator) -> EncodedExample:
    """The example as it might be typed or transcribed: in one case, unpunctuated, or as one paragraph."""
    kind = random.choice(["lower", "upper", "unpunctuated", "unbroken"], p=[0.15, 0.2, 0.3, 0.35])
    if kind == "unbroken":
        kinds = np.append(example.kinds[0], np.minimum(example.kinds[1:], SENTENCE))
        return as_written(replace(example, text=example.text.replace("\n", " "), kinds=kinds), tokenizer)
    text = _recased(example.text, str.upper if kind == "upper" else str.lower)
    if kind == "unpunctuated":
        return EncodedExample.of(example, split_subwords(tokenizer, text, example.lines, hidden=_PUNCTUATION))
    return EncodedExample.of(example, split_subwords(tokenizer, text, example.lines))


def _recased(text: str, recase: Callable[[str], str]) -> str:
    """Letters such as ß, whose other case is longer, stay as they are, and so do the offsets."""
    return text.translate({ord(char): recase(char) for char in set(text) if len(recase(char)) == 1})
