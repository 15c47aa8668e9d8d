"""An example as it might be typed or transcribed."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from rhetora.neural.outline import SENTENCE
from rhetora.neural.subwords import split_subwords
from rhetora.text.characters import THAI_LETTER
from rhetora.training.targets import habits
from rhetora.training.targets.batches import EncodedExample, as_written
from rhetora.training.targets.examples import TrainingExample

_PUNCTUATION = re.compile(r'[.,;:!?](?![^ \n".,;:!?)])|"')
_CITATION = re.compile(r"\[\d")

_EDITED_SHARE = 0.6
_COMBINED_SHARE = 0.25
_THAI_STOPS_SHARE = 0.6
_HABITS = {
    habits.without_spaces: 0.17,
    habits.with_notes: 0.17,
    habits.sentence_lines: 0.22,
    habits.ragged_lines: 0.12,
    habits.inline_lists: 0.2,
    habits.joined_paragraphs: 0.12,
}


def variant(example: TrainingExample, tokenizer: Tokenizer, random: np.random.Generator) -> EncodedExample:
    """The example with some habit of everyday writing, in one case, unpunctuated, or as one paragraph."""
    if random.random() < _EDITED_SHARE and (changed := edited(example, random)) is not example:
        return _with_open_citations(as_written(changed, tokenizer))
    kind = random.choice(["lower", "upper", "unpunctuated", "unbroken"], p=[0.15, 0.2, 0.3, 0.35])
    if kind == "unbroken":
        kinds = np.append(example.kinds[0], np.minimum(example.kinds[1:], SENTENCE))
        return as_written(replace(example, text=example.text.replace("\n", " "), kinds=kinds), tokenizer)
    text = _recased(example.text, str.upper if kind == "upper" else str.lower)
    if kind == "unpunctuated":
        return EncodedExample.of(example, split_subwords(tokenizer, text, example.lines, hidden=_PUNCTUATION))
    return EncodedExample.of(example, split_subwords(tokenizer, text, example.lines))


def edited(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """The example with one or two of the habits that suit it. If none does, it is the same object."""
    wanted = 1 + (random.random() < _COMBINED_SHARE)
    waits = random.exponential(size=len(_HABITS)) / list(_HABITS.values())
    order = [list(_HABITS)[index] for index in waits.argsort().tolist()]
    if THAI_LETTER.search(example.text, 0, 200) and random.random() < _THAI_STOPS_SHARE:
        order.insert(0, habits.with_thai_stops)
    for habit in order[:4]:
        before, example = example, habit(example, random)
        wanted -= example is not before
        if not wanted:
            break
    return example


def _with_open_citations(item: EncodedExample) -> EncodedExample:
    """GUM makes an EDU of a numbered citation, so an added one may be an EDU too, though never a sentence."""
    starts = [match.start() for match in _CITATION.finditer(item.example.text)]
    rows = np.flatnonzero(np.isin(item.subwords.starts, starts))
    item.boundaries[rows, 1] = np.maximum(item.boundaries[rows, 0], item.boundaries[rows, 1])
    return item


def _recased(text: str, recase: Callable[[str], str]) -> str:
    """Letters such as ß, whose other case is longer, stay as they are, and so do the offsets."""
    return text.translate({ord(char): recase(char) for char in set(text) if len(recase(char)) == 1})
