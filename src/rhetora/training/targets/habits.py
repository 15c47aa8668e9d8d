"""Habits of everyday writing that treebanks lack, each as a random edit of an example.

Each leaves alone what it does not suit, and returns the same example if that is all of it. Only sure
sentence starts are touched, and the new text is spelt as a view would spell it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rhetora.neural.outline import PARAGRAPH, SENTENCE
from rhetora.text import characters as c
from rhetora.text.markers import BULLETS, DASHES, MARKER
from rhetora.training.targets.edits import Splice, spliced
from rhetora.training.targets.examples import TrainingExample

LONGEST_ITEM = 100  # characters
LONGEST_LINE = 120  # characters, of a paragraph that is joined to the next

_STOP = re.compile(r"""(?<=[^\s.!?]) ?[.!?؟。！？]++(?: ?["')»」])?\Z""")
_NOTES = (
    *("[{n}]", "[{n}]", "[{n}][{m}]", "[{n}, {m}]", "[{a}]", "[{a}]", "[{a}][{n}]", "[note {k}]", "[nb {k}]"),
    *("[citation needed]", "[citation needed]", "[clarification needed]", "[when?]", "[who?]", "[{A}]"),
    *("{s}", "{s}", "{s}", "{s},{t}", "†"),
)
_MARKERS = (
    *("{n}. ", "{n}. ", "{n}. ", "{n}) ", "{n}) ", "{n}) ", "{n}.) ", "({n}) ", "{a}. ", "{a}) ", "({a}) "),
    *("{A}. ", "{A}) ", "{i}. ", "({i}) ", "• ", "• ", "• ", "•", "· ", "▪ ", "◦ ", "- ", "* ", "✓ "),
    *("• {n}. ", "⁃{n}. "),
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_LETTERS = "abcdefgh"
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_THAI_QUESTION = ("ไหม", "หรือไม่", "หรือเปล่า", "อย่างไร", "อะไร", "มั้ย", "เหรอ")


class _Seam(NamedTuple):
    """The sure end of a sentence, and what lies between it and the next."""

    edu: int  # the next sentence's first
    cut: int  # where the final punctuation starts, with any space before it
    end: int
    stop: str  # without spaces
    gap: str  # a line feed at the text's end too
    following: str  # the next sentence's first character

    def splice(self, gap: str, *, stop: str | None = None, note: str = "", head: str = "") -> Splice:
        """The seam with another gap, and another `stop` if one is given."""
        until, gap = (self.end + len(self.gap), gap) if self.following else (self.end, "")
        if stop is None and self.end - self.cut == len(self.stop):
            return Splice(self.end, until, note, gap, head)
        return Splice(self.cut, until, (self.stop if stop is None else stop) + note, gap, head)


def _seams(example: TrainingExample) -> list[_Seam]:
    text, edus, seams = example.text, example.edus.tolist(), []
    sure = (example.kinds >= SENTENCE) & ~example.unsure
    for edu in [*(np.flatnonzero(sure[1:]) + 1).tolist(), len(edus)]:
        start, end = edus[edu - 1]
        after = edus[edu][0] if edu < len(edus) else len(text)
        end -= text[end - 1 : end] in (" ", "\n")
        gap, following = text[end:after], text[after : after + 1]
        if start < end <= after and gap in ("", " ", "\n") and (following or not gap) and following != " ":
            stop = _STOP.search(text, max(start + 1, end - 7), end)
            cut, marks = (stop.start(), stop[0].replace(" ", "")) if stop else (end, "")
            seams.append(_Seam(edu, cut, end, marks, gap if following else "\n", following))
    return seams


def _some(seams: list[_Seam], random: np.random.Generator) -> list[_Seam]:
    """All of them, a stretch, or a share."""
    kind = random.random()
    if len(seams) < 2 or kind < 0.25:
        return seams
    if kind < 0.65:
        size = random.integers(2, min(len(seams), 12) + 1)
        first = random.integers(len(seams) - size + 1)
        return seams[first : first + size]
    kept = random.random(len(seams)) < random.uniform(0.15, 0.6)
    return [seam for seam, keep in zip(seams, kept.tolist(), strict=True) if keep]


def _word_gaps(example: TrainingExample) -> np.ndarray:
    """The spaces between words of one sentence, outside its connectives and the signals of its causes."""
    codes = c.to_codes(example.text)
    kinds = c.kinds_of(codes)
    is_letter = (kinds == c.LOWER) | (kinds == c.UPPER)
    free = np.zeros(len(codes) + 1, bool)
    free[1:-2] = (codes[1:-1] == ord(" ")) & (is_letter | (codes == ord(",")))[:-2] & is_letter[2:]
    free[example.edus[(example.kinds >= SENTENCE) | example.unsure, 0] - 1] = False
    signals = example.causes.spans[:, 0].tolist() if example.causes else []
    for start, end in example.relations.connectives.reshape(-1, 2).tolist() + signals:
        if start < end:
            free[start:end] = False
    return np.flatnonzero(free)


def _with_lines(example: TrainingExample, starts: np.ndarray) -> TrainingExample:
    assert example.lines is not None
    return (
        replace(example, lines=np.union1d(example.lines, starts).astype(np.intp)) if len(starts) else example
    )


def _is_unspaced(character: str) -> bool:
    """Whether it is Thai or Chinese, beside which a view has no space for a line break."""
    return "\u0e00" <= character <= "\u0e7f" or character >= "\u2e80"


def without_spaces(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """No space after some stops."""
    seams = [
        seam
        for seam in _seams(example)
        if seam.gap == " "
        and seam.stop[-1:] in (".", "!", "?")
        and seam.following.isupper()
        and example.text[seam.end + 2 : seam.end + 3] != "."
    ]
    return spliced(example, [seam.splice("") for seam in _some(seams, random)])


def with_notes(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """Note marks after some stops, and after a few words."""
    seams = _some([seam for seam in _seams(example) if seam.stop], random)
    gaps = _word_gaps(example)
    inner = np.unique(random.choice(gaps, random.integers(len(seams) // 3 + 2))) if len(gaps) else gaps
    notes = _notes(len(seams) + len(inner), random)
    space = " " * (random.random() < 0.1)
    splices = [Splice(at, at, next(notes)) for at in inner.tolist()]
    for seam, note in zip(seams, notes, strict=True):
        splices.append(seam.splice(seam.gap, note=space + note if note[0] == "[" else note))
    return spliced(example, sorted(splices))


def _notes(count: int, random: np.random.Generator) -> Iterator[str]:
    styles = random.integers(len(_NOTES), size=random.integers(1, 4))
    numbers = random.integers(1, random.choice([10, 60]), size=count)
    for style, n in zip(random.choice(styles, count).tolist(), numbers.tolist(), strict=True):
        letter, (s, t) = _LETTERS[n % len(_LETTERS)], f"{n} {n + 1}".translate(_SUPERSCRIPTS).split()
        yield _NOTES[style].format(n=n, m=n + 1, k=n % 9 + 1, a=letter, A=letter.upper(), s=s, t=t)


def sentence_lines(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """One sentence a line, with or without its full stop."""
    if example.lines is None:
        return example
    seams = _some([seam for seam in _seams(example) if seam.gap and seam.following < "\u2e80"], random)
    if random.random() < 0.6:
        example = spliced(example, [seam.splice(seam.gap, stop="") for seam in seams if seam.stop == "."])
    return _with_lines(example, example.edus[[seam.edu for seam in seams if seam.gap == " "], 0])


def ragged_lines(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """A few lines that start in mid-sentence: at any word, or at clauses as in verse."""
    if example.lines is None:
        return example
    starts = _word_gaps(example) + 1
    if random.random() < 0.3:
        starts, steps = np.intersect1d(starts, example.edus[:, 0]), random.integers(1, 3, size=6)
    else:
        steps = random.integers(3, 16, size=random.integers(1, 7))
    if not len(starts):
        return example
    chosen = random.integers(len(starts)) + steps.cumsum() - steps[0]
    return _with_lines(example, starts[chosen[chosen < len(starts)]])


def joined_paragraphs(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """Headings and other short paragraphs as lines of the next one."""
    if example.lines is None:
        return example
    text = example.text
    seams = [
        seam
        for seam in _seams(example)
        if seam.gap == "\n"
        and seam.following
        and seam.end - text.rfind("\n", 0, seam.end) <= LONGEST_LINE
        and not (_is_unspaced(seam.following) or _is_unspaced(text[seam.end - 1]))
        and not MARKER.match(text, seam.end + 1)
    ]
    if not (seams := _some(seams, random)):
        return example
    joined, edus = spliced(example, [seam.splice(" ") for seam in seams]), [seam.edu for seam in seams]
    joined.kinds = example.kinds.copy()
    joined.kinds[edus] = SENTENCE
    return _with_lines(joined, joined.edus[edus, 0])


def inline_lists(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """Up to two runs of short sentences as lists within their paragraphs. A marker opens its sentence."""
    start = int(example.edus[0, 0])
    opening = _Seam(0, start, start, "", "", example.text[start : start + 1])
    runs: list[list[_Seam]] = [[]]
    for before, seam in pairwise([opening, *_seams(example)]):
        first = before.end + len(before.gap)
        is_item = (
            seam.end - first <= LONGEST_ITEM
            and seam.gap
            and (before.gap or before is opening)
            and before.following.isalpha()
            and before.following < "\u2e80"
            and not MARKER.match(example.text, first)
            and not example.unsure[before.edu + 1 : seam.edu].any()
        )
        if is_item:
            runs[-1] += [seam] if runs[-1] else [before, seam]
        if runs[-1] and (not is_item or seam.gap == "\n"):
            runs.append([])
    runs = [run for run in runs if len(run) > 2]
    splices: dict[int, Splice] = {}
    for index in random.permutation(len(runs))[:2].tolist():
        size = random.integers(2, min(len(runs[index]) - 1, len(_ROMAN)) + 1)
        first = int(random.integers(len(runs[index]) - size)) if random.random() < 0.5 else 0
        seams = runs[index][first : first + size + 1]
        if splices.keys().isdisjoint(seam.edu for seam in seams):
            splices |= _listed(example, seams, random)
    return spliced(example, sorted(splices.values()))


def _listed(example: TrainingExample, seams: list[_Seam], random: np.random.Generator) -> dict[int, Splice]:
    """`seams` are those before each item and after the last."""
    style, drops = _MARKERS[random.integers(len(_MARKERS))], random.random() < 0.7
    first = 1 if random.random() < 0.85 else int(random.integers(2, 20))
    splices = {}
    for place, seam in enumerate(seams[:-1]):
        letter = _LETTERS[place]
        head = style.format(n=first + place, a=letter, A=letter.upper(), i=_ROMAN[place])
        if example.kinds[seam.edu] == PARAGRAPH and head[0] in BULLETS + DASHES:
            head = "-" + head[1:]
        stop = "" if drops and place and seam.stop == "." else None
        splices[seam.edu] = seam.splice(seam.gap, stop=stop, head=head)
    if drops and (last := seams[-1]).stop == "." and last.gap == "\n":
        splices[last.edu] = last.splice(last.gap, stop="")
    return splices


def with_thai_stops(example: TrainingExample, random: np.random.Generator) -> TrainingExample:
    """Final punctuation after Thai sentences, with or without the space."""
    text = example.text
    seams = [seam for seam in _seams(example) if c.THAI_LETTER.match(text, seam.end - 1)]
    seams = seams if random.random() < 0.5 else _some(seams, random)
    tight, loud = random.choice([0, 0, 0.5, 1]), random.choice([0, 0.1, 0.6])
    splices = []
    for seam, (gap, mark) in zip(seams, random.random((len(seams), 2)).tolist(), strict=True):
        stop = "?" if text.endswith(_THAI_QUESTION, 0, seam.end) else "!" if mark < loud else "."
        is_tight = gap < tight and c.THAI_LETTER.match(seam.following)
        splices.append(seam.splice("\n" if seam.gap == "\n" else "" if is_tight else " ", stop=stop))
    return spliced(example, splices)
