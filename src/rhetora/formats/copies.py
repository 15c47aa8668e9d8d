"""Files that would make one document count twice, and files that would share an id."""

import csv
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from rhetora.core.errors import InputError, on_warning
from rhetora.formats.folders import format_among_others
from rhetora.formats.items import Item, items_of
from rhetora.formats.registry import by_extension
from rhetora.formats.source import Source, without_gz

_COMPARED_LETTERS = 200
_JSON_SOURCE = re.compile(
    r'^\{(?:"format": ?1, ?"id": ?.*?, ?"source"|"id": ?.*?, ?"file"): ?("(?:[^"\\]|\\.)*")', re.M
)
_OWN_PAGE = '<meta name="generator" content="Rhetora">'


def own_outputs(files: Sequence[Path]) -> set[Path]:
    """Rhetora's pages, and the rows and records that it made from another of these files."""
    sources = {file: source for file in files if (source := _made_from(file)) is not None}
    endings = defaultdict(list)
    for file in files:
        if file not in sources:
            endings[file.name].append(file.absolute().parts)

    def is_among_files(source: Path) -> bool:
        """The output may have been written from another working directory."""
        parts = tuple(part for part in source.parts if part != "..")
        return any(own[-len(parts) :] == parts for own in endings[source.name])

    return {file for file, source in sources.items() if source == file or is_among_files(source)}


def _made_from(file: Path) -> Path | None:
    """The source that the first row or record names. A page is its own."""
    format = by_extension(file)
    if format is None or format.extensions[0] not in (".json", ".csv", ".html"):
        return None
    with suppress(InputError, ValueError, csv.Error):
        opening = Source(str(file)).opening.decode(errors="replace")
        if format.name == "html":
            return file if _OWN_PAGE in opening else None
        if opening.startswith("id,file,"):
            name = next(csv.DictReader(opening.splitlines()), {}).get("file")
        else:
            name = json.loads(found[1]) if (found := _JSON_SOURCE.search(opening)) else None
        return Path(name) if name and Path(name) != file else None
    return None


def annotated_texts(files: Sequence[Path]) -> Iterator[Path]:
    """The raw texts that another of these files, of the same name, holds with its annotation."""
    for group in _by_stem(files):
        formats = {file: format_among_others(file) for file in group}
        raw = [file for file, own in formats.items() if own and not (own.annotated or own.many)]
        annotated = [file for file, own in formats.items() if own and own.annotated]
        texts = [letters for file in annotated if raw and (letters := _letters(file))]
        for file in raw if texts else ():
            own = _letters(file)
            if any(text[:_COMPARED_LETTERS] in own and text[-_COMPARED_LETTERS:] in own for text in texts):
                yield file


def _letters(file: Path) -> str:
    """Those of the first document. Its faults and repairs are reported when it is read in its turn."""
    with on_warning(lambda warning: None), suppress(InputError):
        first = next(items_of(Source(str(file))), None)
        return "".join(filter(str.isalnum, first.read().text)) if isinstance(first, Item) else ""
    return ""


def distinct_ids(files: Sequence[Path]) -> dict[Path, str]:
    """Ids for the files that share a name: the path from the folder that they share, as in `jan/report`.

    Files in one folder keep their extensions.
    """
    ids = {}
    for group in _by_stem(files):
        folders = {file: Path(os.path.abspath(file)).parent.parts for file in group}  # noqa: PTH100
        shared = len(
            list(takewhile(lambda names: len(set(names)) == 1, zip(*folders.values(), strict=False)))
        )
        neighbours = Counter(folders.values())
        for file, folder in folders.items():
            ids[file] = "/".join([*folder[shared:], file.name if neighbours[folder] > 1 else _stem(file)])
    return ids


def _by_stem(files: Sequence[Path]) -> list[list[Path]]:
    groups = defaultdict(list)
    for file in dict.fromkeys(files):
        groups[_stem(file)].append(file)
    return [group for group in groups.values() if len(group) > 1]


def _stem(file: Path) -> str:
    return Path(without_gz(file.name)).stem
