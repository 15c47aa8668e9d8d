"""Measure how often the language is told rightly, by document, paragraph and sentence: languages.py DATA"""

import gzip
import json
import re
import sys
import warnings
from collections import Counter
from pathlib import Path

from rhetora import LanguageError
from rhetora.core.files import read_text
from rhetora.formats.gum import read_gum
from rhetora.text.language import identify, name_of
from rhetora.text.layout import find_layout

REFUSED = "refused"
SENTENCE_BREAK = re.compile(r"(?<=[^\W\d]{4}[.!?؟])\s+|(?<=。)|\n+")


def tell(text: str) -> tuple[str, list[str]]:
    try:
        return identify(text, find_layout(text))
    except LanguageError:
        return REFUSED, []


def texts_in(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line)["text"] for line in data.splitlines()]


def measure(name: str, corpus: dict[str, list[str]]) -> None:
    """Paragraphs are told within their document. Each sentence of five documents is told on its own."""
    outcomes: dict[str, Counter[str]] = {unit: Counter() for unit in ("documents", "paragraphs", "sentences")}
    for language, texts in corpus.items():
        told = [tell(text) for text in texts]
        sentences = (each for text in texts[:5] for each in SENTENCE_BREAK.split(text) if each.strip())
        found = {
            "documents": [main for main, _ in told],
            "paragraphs": [own for _, paragraphs in told for own in paragraphs],
            "sentences": [tell(sentence)[0] for sentence in sentences],
        }
        for unit, codes in found.items():
            outcomes[unit].update("right" if code == language else code for code in codes)
    for unit, counts in outcomes.items():
        print(f"{name}, {unit}: {counts['right']:,} of {counts.total():,} right, {counts[REFUSED]} refused")


def main(data: Path) -> None:
    warnings.simplefilter("ignore")
    measure("GUM train", {"en": [document.text for document in read_gum(data / "gum", "train")]})
    for folder in "parallel_xquad", "parallel_news":
        measure(folder, {path.name[:2]: texts_in(path) for path in (data / folder).glob("*.jsonl*")})
    for language in "pl", "lt":
        talks = [path for path in (data / "tedmdb" / name_of(language)).glob("raw/**/*") if path.is_file()]
        refused = sum(tell(read_text(path))[0] == REFUSED for path in talks)
        print(f"TED-MDB, {name_of(language)}: {refused} of {len(talks)} talks refused")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
