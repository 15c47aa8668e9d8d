"""Measure the text layer on GUM's training split and on texts in other languages: input.py DATA"""

import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from rhetora import LanguageError, read_many
from rhetora.core.files import read_text
from rhetora.formats.gum import read_gum
from rhetora.text.language import detect
from rhetora.text.layout import find_layout
from rhetora.text.view import View


def view(text: str) -> View:
    return View(text, find_layout(text))


def is_refused(text: str) -> bool:
    try:
        detect(text)
    except LanguageError:
        return True
    return False


def show(name: str, outcomes: Iterable[bool]) -> None:
    listed = list(outcomes)
    print(f"{name}: {sum(listed):,} of {len(listed):,}")


def main(data: Path) -> None:
    gum = read_gum(data / "gum", "train")
    views = [view(document.text) for document in gum]
    starts = (v.can_start[v.locate([edu.start for edu in d.edus])] for d, v in zip(gum, views, strict=True))
    show("gold EDU starts allowed", (allowed for document in starts for allowed in document))
    paragraphs = [paragraph.text for document in gum for paragraph in document.paragraphs]
    for width in (40, 72, 100):
        same = (
            view(textwrap.fill(p, width, break_long_words=False)).text == view(p).text for p in paragraphs
        )
        show(f"paragraphs unchanged by a wrap at {width}", same)
    show("GUM documents refused", (is_refused(document.text) for document in gum))
    show("GUM paragraphs refused", map(is_refused, paragraphs))
    show("GUM sentences refused", (is_refused(s.text) for document in gum for s in document.sentences))
    english = (document for path in data.glob("raw_en/*/*.jsonl.gz") for document in read_many(path))
    show("raw English documents refused", (is_refused(document.text) for document in english))
    talks = (path for path in data.glob("tedmdb/*/raw/**/*") if path.is_file())
    show("TED-MDB talks refused", (is_refused(read_text(path)) for path in talks))
    for treebank in sorted(data.glob("rst_*")):
        show(f"{treebank.name} texts refused", (is_refused(d.text) for d in read_many(treebank, "rs3")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
