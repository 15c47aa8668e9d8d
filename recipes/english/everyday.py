"""Everyday text with known sentences, composed at random from model-written lines and templates.

    python -m recipes.english.everyday COUNT OUTPUT.jsonl

The files `text/everyday_*.txt` have one template a line, in sections such as `[name]`. In a template,
`{name}` is any line of that section, `{^name}` the same with a capital, `{a|b}` a choice, `{1-9}` a number,
and ` ‖ ` the end of a sentence.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from rhetora import Document
from rhetora.core.spans import Span
from rhetora.formats import write_many

MOST_SENTENCES = 40

_Block = list[tuple[str, str]]  # each sentence, after the gap that comes before it

_END = " ‖ "
_SLOT = re.compile(r"\{([^{}]*)\}")
_NUMBERS = re.compile(r"(\d+)-(\d+)")
_MAY_TOUCH = re.compile(r"[^\s./@]*\w\w[.!?] [A-Z][a-z ]")  # a sentence's last word and what follows
_PROSE = {
    "plain": 0.1,
    "ending": 0.24,
    "middle": 0.22,
    "number": 0.05,
    "trailing": 0.08,
    "loud_inside": 0.09,
    "passage": 0.22,
}
_MARKERS = (
    "{n}. ",
    "{n}. ",
    "{n}) ",
    "{n}) ",
    "{n}.) ",
    "({n}) ",
    "{a}. ",
    "{a}) ",
    "({a}) ",
    "{A}. ",
    "{A}) ",
)
_BULLETS = ("• ", "• ", "• ", "- ", "* ", "▪ ", "◦ ", "‣ ", "• {n}. ", "⁃{n}. ", "⁃ ")
_NOTES = (
    "[{1-40}]",
    "[{a|b|c|d|e|f}]",
    "[{note|nb|n} {1-9}]",
    "[{citation needed|dubious|by whom?|page needed|better source needed}]",
    "{¹|²|³|⁴|⁵|⁶|⁷|⁸|⁹|¹²|²⁰}",
)


def documents(random: np.random.Generator, count: int) -> Iterator[Document]:
    """Documents of one to `MOST_SENTENCES` sentences, which are their only layer. Half are a single block."""
    writer = _Writer(random)
    for _ in range(count):
        blocks = [writer.block() for _ in range(1 if random.random() < 0.5 else random.integers(2, 9))]
        pieces = [
            (gap if place else "\n\n", sentence)
            for block in blocks
            for place, (gap, sentence) in enumerate(block)
        ]
        text, spans = "", []
        for gap, sentence in pieces[:MOST_SENTENCES]:
            text += (gap if text else "") + sentence
            spans.append((len(text) - len(sentence), len(text)))
        yield Document(text, language="en", sentences=[Span(*span, text) for span in spans], markdown=False)


@cache
def sections() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in sorted(Path(__file__).with_name("text").glob("everyday_*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                templates = found.setdefault(line.strip("[]"), [])
            else:
                templates.append(line)
    return found


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Writer:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random

    def block(self) -> _Block:
        shares = {
            self.prose: 0.44,
            self.review: 0.11,
            self.labels: 0.1,
            self.short_lines: 0.12,
            self.inline_list: 0.12,
            self.letter: 0.05,
            self.address: 0.02,
            self.chat: 0.04,
        }
        return list(shares)[self.random.choice(len(shares), p=list(shares.values()))]()

    def prose(self) -> _Block:
        sentences: list[str] = []
        for name in self.random.choice(
            list(_PROSE), self._pick([1, 1, 1, 2, 2, 3, 4]), p=list(_PROSE.values())
        ):
            sentences += self._sentences(name)
            if sentences[-1][-1].isalpha():
                break
            if name == "ending":
                sentences += self._sentences(self._pick(["plain", "plain", "plain", "middle", "number"]))
        if self._chance(0.1):
            styles = [self._pick(_NOTES), self._pick(_NOTES)]
            notes = (self._fill(self._pick(styles)) * self._chance(0.7) for _ in sentences)
            sentences = [
                each + note * (each[-1] == "." and "/" not in each)
                for each, note in zip(sentences, notes, strict=True)
            ]
        return self._running(sentences)

    def review(self) -> _Block:
        return self._running(
            [each for _ in range(self.random.integers(1, 5)) for each in self._sentences("review")]
        )

    def labels(self) -> _Block:
        return self._lines(self._lead(0.15) + self._some_of("labels."))

    def short_lines(self) -> _Block:
        items = self._some_of("items.")
        if self._chance(0.15):
            items = [item.lower() for item in items]
        elif self._chance(0.1):
            items = self._marked(items)
        return self._lines(self._lead(0.25) + items)

    def inline_list(self) -> _Block:
        stop = "." * self._chance(0.3)
        items = [item.removesuffix(".") + stop for item in self._some_of("items.") if item[0].isalpha()]
        lead = [each for each in self._lead(0.25) if each.endswith(":")]
        return [(" ", each) for each in lead + self._marked(items[:5])] or self.prose()

    def letter(self) -> _Block:
        gap = self._pick(["\n", "\n\n"])
        parts = [
            self._lines(self._sentences("greeting")),
            self.prose(),
            self._lines(self._fill("{farewell}").split(_END)),
        ]
        return [(own if place else gap, each) for part in parts for place, (own, each) in enumerate(part)]

    def address(self) -> _Block:
        return self._lines(self._sentences("address"))

    def chat(self) -> _Block:
        lines = [self._fill("{chat}") for _ in range(self.random.integers(2, 8))]
        if self._chance(0.3):
            lines = list(map(_capitalised, lines))
        if self._chance(0.3):
            speakers = [self._fill("{first}"), self._fill("{name}")]
            lines = [f"{speakers[place % 2]}: {line}" for place, line in enumerate(lines)]
        return self._lines(lines)

    def _running(self, sentences: list[str]) -> _Block:
        """Sentences of one paragraph, whose writer may leave out the space after a stop."""
        is_careless, block = self._chance(0.15), [(" ", sentences[0])]
        for sentence in sentences[1:]:
            may_touch = _MAY_TOUCH.fullmatch(f"{block[-1][1].split()[-1]} {sentence[:2]}")
            block.append(("" if is_careless and may_touch and self._chance(0.8) else " ", sentence))
        return block

    def _lines(self, sentences: list[str]) -> _Block:
        return [("\n", sentence) for sentence in sentences]

    def _marked(self, items: list[str]) -> list[str]:
        style = self._pick(_MARKERS if self._chance(0.65) else _BULLETS)
        first = 1 if self._chance(0.85) else int(self.random.integers(2, 15))
        return [
            style.format(n=first + place, a=chr(ord("a") + place), A=chr(ord("A") + place)) + item
            for place, item in enumerate(items)
        ]

    def _lead(self, chance: float) -> list[str]:
        return self._sentences("lead") if self._chance(chance) else []

    def _some_of(self, prefix: str) -> list[str]:
        """A few different lines of one of the sections whose names start so."""
        templates = sections()[self._pick([name for name in sections() if name.startswith(prefix)])]
        chosen = self.random.permutation(len(templates))[: self._pick([2, 3, 3, 3, 4, 4, 5, 6, 8])]
        return [_capitalised(self._fill(templates[index])) for index in chosen]

    def _sentences(self, name: str) -> list[str]:
        """A passage has no slots, and keeps its case."""
        sentences = self._fill(f"{{{name}}}").split(_END)
        return sentences if name == "passage" else list(map(_capitalised, sentences))

    def _fill(self, template: str) -> str:
        return _SLOT.sub(lambda slot: self._value(slot[1]), template).strip()

    def _value(self, slot: str) -> str:
        if "|" in slot:
            return self._pick(slot.split("|"))
        if numbers := _NUMBERS.fullmatch(slot):
            return str(self.random.integers(int(numbers[1]), int(numbers[2]) + 1))
        if slot.startswith("^"):
            return _capitalised(self._value(slot[1:]))
        template = self._pick(sections()[slot])
        return _SLOT.sub(lambda inner: self._value(inner[1]), template)

    def _pick[T](self, choices: Sequence[T]) -> T:
        return choices[int(self.random.integers(len(choices)))]

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability


if __name__ == "__main__":
    write_many(documents(np.random.default_rng(0), int(sys.argv[1])), sys.argv[2])
