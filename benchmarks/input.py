"""Measure the text layer on GUM's training split: input.py DATA"""

import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from rhetora import read_many
from rhetora.formats.gum import read_gum
from rhetora.text.layout import find_layout
from rhetora.text.view import View


def loses_prose(article: str) -> bool:
    """Whether a scene break, a stray fence or indents under a title put any letter into non-prose."""
    first, *rest = article.split("\n\n")
    marked = [gap.join([first, mark, *rest]) for mark in ("~~~", "```") for gap in ("\n", "\n\n")]
    marked += ["# Title\n\n" + textwrap.indent(article, indent) for indent in ("\t", "    ")]
    return any(
        char.isalpha() for text in marked for block in find_layout(text).non_prose for char in block.text
    )


def show(name: str, outcomes: Iterable[bool]) -> None:
    listed = list(outcomes)
    print(f"{name}: {sum(listed):,} of {len(listed):,}")


def main(data: Path) -> None:
    gum = read_gum(data / "gum", "train")
    views = [View(document.text) for document in gum]
    starts = (v.can_start[v.locate([edu.start for edu in d.edus])] for d, v in zip(gum, views, strict=True))
    show("gold EDU starts allowed", (allowed for document in starts for allowed in document))
    paragraphs = [paragraph.text for document in gum for paragraph in document.paragraphs]
    for width in (40, 72, 100):
        same = (
            View(textwrap.fill(p, width, break_long_words=False)).text == View(p).text for p in paragraphs
        )
        show(f"paragraphs unchanged by a wrap at {width}", same)
    articles = (document for path in data.glob("raw_en/onestop/*.jsonl.gz") for document in read_many(path))
    show("OneStopEnglish articles that lose prose", (loses_prose(article.text) for article in articles))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
