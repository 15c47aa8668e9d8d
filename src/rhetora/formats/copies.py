"""Files that would make one document count twice."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from rhetora.core.errors import InputError, on_warning
from rhetora.formats.folders import format_among_others
from rhetora.formats.ids import by_stem
from rhetora.formats.items import Item, items_of
from rhetora.formats.registry import by_extension
from rhetora.formats.signatures import OWN_PAGE
from rhetora.formats.source import Source, file_id

_COMPARED_LETTERS = 200
_OPENING_LETTERS = 16

# How Rhetora's outputs open.
_DRAWING = re.compile(r".*  (?:[\w-]+ · )?[\d,]+ EDUs?(?: · [\d,]+ relations?)?\n\n *[╭━]")
_LISTING = re.compile(r"(?>.*?:\d+  )(?>.*  )(.+?)(?:, (?:pp?\. |row )?\d[\d:-]*)?\n  \w")
_SUMMARIES = re.compile(r"==> (.+) <==\n")
_RECORD = re.compile(
    r'^\{(?:"format": ?1, ?"id": ?.*?, ?"source"|"id": ?.*?, ?"file"): ?("(?:[^"\\]|\\.)*")', re.M
)
_NOT_IN_LINES_OF_EDUS = re.compile(rb"\r|^[ \t]| $|[a-z]{5}[.?!] [A-Z]", re.M)


def own_outputs(files: Sequence[Path]) -> set[Path]:
    """Rhetora's pages and drawings, and what it made from others of these files."""
    openings = {}
    sources = {}
    for file in files:
        format = by_extension(file)
        if format and format.extensions[0] in (".txt", ".json", ".csv", ".html"):
            with suppress(InputError, ValueError, csv.Error):
                opening = Source(str(file)).opening
                if source := _made_from(file, format.name, opening.decode(errors="replace")):
                    sources[file] = source
                elif format.name == "text":
                    openings[file] = _unspaced(opening)[:_OPENING_LETTERS]
    if not sources:
        return _lines_of_edus(openings)
    endings = defaultdict(list)
    for file in files:
        if file not in sources:
            endings[file.name].append(file.absolute().parts)
            endings[file_id(file)].append(file.absolute().with_name(file_id(file)).parts)

    def is_among_files(source: Path) -> bool:
        """The output may have been written from another working directory."""
        parts = tuple(part for part in source.parts if part != "..")
        return any(own[-len(parts) :] == parts for own in endings[source.name])

    made = {file for file, source in sources.items() if source == file or is_among_files(source)}
    return made | _lines_of_edus(openings)


def _made_from(file: Path, format: str, opening: str) -> Path | None:
    """The source, or the id, that the first row or record names. A page or a drawing is its own."""
    if format == "html":
        return file if OWN_PAGE in opening else None
    if format == "text":
        if _DRAWING.match(opening):
            return file
        name = found[1] if (found := _LISTING.match(opening) or _SUMMARIES.match(opening)) else None
    elif opening.startswith("id,file,"):
        name = next(csv.DictReader(opening.splitlines()), {}).get("file")
    else:
        name = json.loads(found[1]) if (found := _RECORD.search(opening)) else None
    return Path(name) if name and Path(name) != file else None


def _lines_of_edus(openings: dict[Path, bytes]) -> set[Path]:
    """What `segment` wrote has no mark. Each of its blocks is the whole of an older text, in other lines.

    `openings` has the first letters of each text. Only those that open like another are read.
    """
    alike = defaultdict(list)
    for file, letters in openings.items():
        alike[letters].append(file)

    @cache
    def oldest_texts(opening: bytes) -> dict[bytes, Path]:
        newest_first = sorted(alike.get(opening, ()), key=_changed_at, reverse=True)
        return {sha256(_unspaced(_content(file))).digest(): file for file in newest_first}

    def is_output(file: Path) -> bool:
        if _NOT_IN_LINES_OF_EDUS.search(content := _content(file)):
            return False
        sources = []
        for letters in map(_unspaced, content.split(b"\n\n")):
            source = oldest_texts(letters[:_OPENING_LETTERS]).get(sha256(letters).digest())
            if source is None or _changed_at(source) >= _changed_at(file):
                return False
            sources.append(source)
        return len(sources) > 1 or _lines(content) != _lines(_content(sources[0]))

    return {file for group in alike.values() if len(group) > 1 for file in group if is_output(file)}


def _content(file: Path) -> bytes:
    with suppress(InputError):  # it is reported in its turn
        return Source(str(file)).data
    return b""


def _lines(content: bytes) -> list[bytes]:
    return list(filter(None, map(_unspaced, content.splitlines())))


def _unspaced(content: bytes) -> bytes:
    return b"".join(content.removeprefix(b"\xef\xbb\xbf").split())


def _changed_at(file: Path) -> int:
    return file.stat().st_mtime_ns


def annotated_texts(files: Sequence[Path]) -> Iterator[Path]:
    """The raw texts that another of these files, of the same name, holds with its annotation."""
    for group in by_stem(files):
        formats = {file: format_among_others(file) for file in group}
        raw = [file for file, own in formats.items() if own and not (own.annotated or own.many)]
        annotated = [file for file, own in formats.items() if own and own.annotated]
        texts = [letters for file in annotated if raw and (letters := _letters(file))]
        if not texts:
            continue
        for file in raw:
            own = _letters(file)
            if any(text[:_COMPARED_LETTERS] in own and text[-_COMPARED_LETTERS:] in own for text in texts):
                yield file


def _letters(file: Path) -> str:
    """Those of the first document. Its faults and repairs are reported when it is read in its turn."""
    with on_warning(lambda warning: None), suppress(InputError):
        first = next(items_of(Source(str(file))), None)
        return "".join(filter(str.isalnum, first.read().text)) if isinstance(first, Item) else ""
    return ""
