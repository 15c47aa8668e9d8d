"""What each RST relation and PDTB sense means, in plain words. The entries are in `glossary.tsv`."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rhetora.core.senses import roles

UNNAMED_PARTS = ("first part", "second part")


class Gloss(NamedTuple):
    """One label. `meaning` calls its two parts S and N, A and B (two nuclei), or Arg1 and Arg2.

    `parts` names them in that order, such as `("cause", "effect")`. `nuclearity` lists the orders found in
    GUM, and is empty for a sense. `other_names` are the label's names in other corpora, in lower case.
    """

    label: str
    nuclearity: str
    parts: tuple[str, str]
    other_names: tuple[str, ...]
    meaning: str
    example: str

    @property
    def kind(self) -> str:
        """`satellite`, `multinuclear` or `sense`."""
        return {"": "sense", "NN": "multinuclear"}.get(self.nuclearity, "satellite")


@cache
def glossary() -> tuple[Gloss, ...]:
    """GUM's relations and then PDTB-3's senses."""
    lines = (files("rhetora.core") / "glossary.tsv").read_text(encoding="utf-8").splitlines()
    return tuple(_gloss(**row) for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def find_gloss(label: str, kind: str) -> Gloss | None:
    """The entry for a label of this kind, in any case and under any of its names."""
    return _by_name().get((label.lower(), kind))


def _gloss(label: str, nuclearity: str, parts: str, other_names: str, meaning: str, example: str) -> Gloss:
    first, second = parts.split("/") if parts else roles(label) or UNNAMED_PARTS
    return Gloss(label, nuclearity, (first, second), tuple(other_names.split()), meaning, example)


@cache
def _by_name() -> dict[tuple[str, str], Gloss]:
    return {
        (name, gloss.kind): gloss
        for gloss in glossary()
        for name in (gloss.label.lower(), *gloss.other_names)
    }
