"""Raw prose in Basque, Chinese, Persian, Italian and Turkish, from the translations in Debian's packages.

    python -m recipes.multilingual.manuals ROOT DATA

writes `DATA/raw_manuals/LANGUAGE/NAME.jsonl.gz`. Unpack these packages of Debian 12 into `ROOT`, with
`apt-get download` and `dpkg -x`:

- `wesnoth-1.16-{did,dm,dw,ei,httt,l,low,nr,sof,sota,sotbe,thot,trow,tsg,ttb,utbs}` (GPL-2.0-or-later)
- `debian-handbook` (GPL-2.0-or-later or CC-BY-SA-3.0)
- `gnome-user-docs` (CC-BY-SA-3.0)
- `libreoffice-help-{eu,it,tr,zh-cn}` (MPL-2.0)

A document is the prose of consecutive paragraphs, without what stood between them. A short page runs on into
the next one in its folder.
"""

import gettext
import gzip
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import py3langid
from lxml import etree

from rhetora.formats.documents.blocks import squeezed
from rhetora.formats.documents.html_blocks import parse_html, text_of
from rhetora.formats.source import Source

# Each language's name in the handbook, and in the other packages.
LANGUAGES = {
    "eu": ("eu-ES", "eu"),
    "fa": ("fa-IR", "fa"),
    "it": ("it-IT", "it"),
    "tr": ("tr-TR", "tr"),
    "zh": ("zh-CN", "zh_CN"),
}
MOST_CHARACTERS = 2_800_000  # in a language
SHORTEST, USUAL, LONGEST = 1_000, 3_000, 6_000  # characters in a document

Page = tuple[str, list[str]]  # a path, and the paragraphs there

_SENTENCE_END = re.compile(r"""[.!?…؟]["”»’)]*(?: |$)|[。！？][”）]*""")
_NOT_PROSE = re.compile(r"[<>{}\[\]$%=|\\_*#@^~&→▸]|://|(?<!\w)/\w|\(\s*\)| [,.;](?!\.)")
_ENGLISH = re.compile(r"\b(?:the|and|you|that|with|this|which|is|are|of)\b")
_QUOTED = re.compile(r'_\s*"([^"]*)"')


def main(root: Path, data: Path) -> None:
    share = root / "usr/share"
    for language, (region, locale) in LANGUAGES.items():
        office = share / "libreoffice/help" / locale.replace("_", "-")
        sources = {  # the least repetitive first, since the last may not fit
            "wesnoth": _campaigns(share / "games/wesnoth/1.16", locale),
            "handbook": _web_pages(share / "doc/debian-handbook/html" / region, "//div[@class='para']"),
            "gnome": _mallard_pages(share / "help" / locale),
            "libreoffice": _web_pages(office, "//*[@id='DisplayArea']//p"),
        }
        seen: set[str] = set()
        room = MOST_CHARACTERS
        for name, pages in sources.items():
            lines = []
            for id, text in _documents(_prose(pages, language, seen)):
                if len(text) > room:
                    break
                room -= len(text)
                record = {"id": f"{name}/{id}#{len(lines)}", "text": text}
                lines.append(json.dumps(record, ensure_ascii=False) + "\n")
            if lines:
                file = data / "raw_manuals" / language / f"{name}.jsonl.gz"
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
        print(f"{language}: {MOST_CHARACTERS - room:,} characters")
        if room == MOST_CHARACTERS:
            sys.exit(f"{root}: holds no prose in {language}; unpack the packages there with dpkg -x")


def _campaigns(game: Path, locale: str) -> Iterator[Page]:
    """A catalogue is in alphabetical order, so the scenarios' scripts give the order of the story."""
    for file in sorted(game.glob("data/campaigns/*/scenarios*/**/*.cfg")):
        script = file.read_text("utf-8")
        if domain := re.search(r"#textdomain (\S+)", script):
            catalogue = gettext.translation(domain[1], game / "locale", [locale], fallback=True)
            messages = [own for each in _QUOTED.findall(script) if (own := catalogue.gettext(each)) != each]
            text = re.sub(r"</?(?:i|b|big|small|span)\b[^>]*>", "", "\n\n".join(messages))
            yield str(file.relative_to(game / "data/campaigns")), text.split("\n\n")


def _web_pages(folder: Path, paragraphs: str) -> Iterator[Page]:
    for file in sorted(folder.rglob("*.html")):
        page = parse_html(file.read_text("utf-8"), Source(str(file)))
        found = page.xpath(f"{paragraphs}[not(.//div or .//pre)]")
        yield str(file.relative_to(folder)), [text_of(each) for each in found]


def _mallard_pages(folder: Path) -> Iterator[Page]:
    """Keys, menu paths and pictures are drawn by the viewer, so a paragraph with one has no plain text."""
    paragraphs = (
        "//m:p[not(ancestor::m:info or ancestor::m:comment or .//m:keyseq or .//m:guiseq or .//m:media)]"
    )
    for file in sorted(folder.rglob("*.page")):
        found = etree.parse(file).xpath(paragraphs, namespaces={"m": "http://projectmallard.org/1.0/"})
        yield str(file.relative_to(folder)), [text_of(each) for each in found]


def _prose(pages: Iterable[Page], language: str, seen: set[str]) -> Iterator[Page]:
    """Each page's running prose. Paragraphs that open or close with the same words count as one."""
    for path, paragraphs in pages:
        kept = []
        for text in map(squeezed, paragraphs):
            words = re.findall(r"[^\W\d]+", text.casefold())
            ends = {" ".join(words[:10]), " ".join(words[-10:])}
            if seen.isdisjoint(ends) and _is_prose(text) and py3langid.classify(text)[0] == language:
                seen |= ends
                kept.append(text)
        yield path, kept


def _is_prose(text: str) -> bool:
    """Whether it is several whole sentences, or one long enough to have several clauses."""
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    return (
        len(text) in ends
        and (60 if len(ends) > 1 else 110) <= len(text.encode())
        and len(text) <= LONGEST - USUAL - 2
        and not text[0].islower()
        and sum(map(str.isalpha, text)) > 0.72 * len(text)
        and not _NOT_PROSE.search(text)
        and len(_ENGLISH.findall(text)) < 2
    )


def _documents(pages: Iterable[Page]) -> Iterator[tuple[str, str]]:
    """Each text, with the page on which it starts."""
    for _, neighbours in groupby(pages, lambda page: Path(page[0]).parent):
        start, text = "", ""
        for path, paragraphs in neighbours:
            for index, paragraph in enumerate(paragraphs, 1):
                start, text = (start, f"{text}\n\n{paragraph}") if text else (path, paragraph)
                rest = sum(len(each) + 2 for each in paragraphs[index:])
                is_full = len(text) >= USUAL and len(text) + rest > LONGEST
                if is_full or (not rest and len(text) >= SHORTEST):
                    yield start, text
                    text = ""


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
