"""Reading annotated documents to train on or to score against."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, require_path
from rhetora.core.relation_sets import consolidate
from rhetora.formats import find_files, input_format, read_many
from rhetora.formats.align import merge, visible
from rhetora.formats.gum import is_gum, read_gum
from rhetora.formats.registry import STANDOFF

_SPLITS = {"train", "dev", "test"}
# Where files share a name, text and layers come from the earliest format that has them.
_PREFERENCE = ("json", "conllu", *STANDOFF, "rs4", "rs3", "dis", "rsd", "tok", "rels")


def read_annotated(
    paths: StrPath | Iterable[StrPath], split: str | None = None, *, format: str | None = None
) -> Iterator[Document]:
    """Every document in GUM folders, other folders and files. Files that share a name are joined.

    In a folder whose files or subfolders are named for train, dev or test, `split` picks among them.
    """
    groups: dict[str, dict[Path, str]] = {}
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        require_path(path)
        if format is None and is_gum(path):
            yield from read_gum(path, split)
            continue
        for file in _annotated_files(path, split, format) if path.is_dir() else [path]:
            groups.setdefault(file.stem, {})[file] = input_format(file, format).name
    for group in groups.values():
        if len(set(group.values())) == 1:
            for file, name in group.items():
                yield from _read(file, name)
        else:
            yield from _joined(group)


def _annotated_files(folder: Path, split: str | None, format: str | None) -> list[Path]:
    found = [file for file in find_files(folder, format) if input_format(file, format).name != "text"]
    words = {file: set(re.split(r"[\W_]+", str(file.relative_to(folder)).lower())) for file in found}
    if split not in (None, "all") and any(own & {*_SPLITS, split} for own in words.values()):
        found = [file for file in found if split in words[file]]
    if not found:
        raise InputError(f"{folder}: holds no annotated files{f' of the split {split}' if split else ''}")
    return found


def _read(file: Path, format: str) -> Iterator[Document]:
    for document in read_many(file, format):
        if format in STANDOFF:
            document.relations = consolidate(document.relations)
        yield document


def _joined(group: dict[Path, str]) -> Iterator[Document]:
    """A second file of one format is another annotation, and so another document."""
    ranks = {format: rank for rank, format in enumerate(_PREFERENCE)}
    by_id: dict[object, list[dict[str, Document]]] = {}
    for file, format in sorted(group.items(), key=lambda item: ranks.get(item[1], -1)):
        for document in _read(file, format):
            versions = by_id.setdefault(document.id, [])
            free = [version for version in versions if format not in version]
            same = [v for v in free if visible(next(iter(v.values())).text) == visible(document.text)]
            if not free:
                versions.append({})
            (same or free or versions[-1:])[0][format] = document
    for versions in by_id.values():
        for version in versions:
            yield merge(*version.values())
