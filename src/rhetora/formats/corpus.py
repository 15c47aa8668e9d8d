"""Reading annotated documents to train on or to score against."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Unpack

from rhetora.core.corrections import CORRECTED, is_corrected
from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.core.files import StrPath, require_path
from rhetora.core.relation_sets import consolidate
from rhetora.formats import ReadKeywords, find_files, input_format
from rhetora.formats.align import merge
from rhetora.formats.gum import is_gum, read_gum
from rhetora.formats.inputs import Inputs
from rhetora.formats.registry import STANDOFF
from rhetora.formats.source import ReadOptions, file_id
from rhetora.text.ruler import visible

SPLITS = ("train", "dev", "test")
# Where files share a name, text and layers come from the earliest format that has them.
_PREFERENCE = ("json", "conllu", *STANDOFF, "rs4", "rs3", "dis", "rsd", "tok", "rels")


def read_annotated(
    paths: StrPath | Iterable[StrPath],
    split: str | None = None,
    *,
    format: str | None = None,
    require_split: bool = False,
    **options: Unpack[ReadKeywords],
) -> Iterator[Document]:
    """Every document in GUM folders, other folders and files. Files that share a name are joined.

    In a folder whose files or subfolders are named for train, dev or test, `split` picks among them.
    The PDTB's `wsj_SSNN.pipe` files are split by section. Raw texts that lie in a folder are passed over.
    A path with no splits is read whole or, with `require_split`, raises an `InputError`.
    The `options` are those of `read_many`.
    """
    groups: dict[str, dict[Path, str]] = {}
    named = set()
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        require_path(path)
        named.add(path)
        if format is None and is_gum(path):
            yield from read_gum(path, split)
            continue
        words = _splits(path, format)
        found = list(words)
        if split not in (None, "all"):
            if path.is_dir() and any(own & {*SPLITS, split} for own in words.values()):
                found = [file for file in found if split in words[file]]
            elif require_split and split not in words.get(path, ()):
                raise InputError(f"{path}: --split needs GUM, or files or subfolders named for their split")
        if not found:
            raise InputError(f"{path}: holds no annotated files{f' of the split {split}' if split else ''}")
        for file in found:
            groups.setdefault(file_id(file), {})[file] = input_format(file, format).name
    for group in groups.values():
        first, *others = set(group.values())
        documents = _joined(group, options) if others else _read(list(group), first, options)
        yield from documents if named & group.keys() else filter(_was_analysed, documents)


def without_uncorrected(documents: Iterable[Document], *, taught_key: str | None = None) -> list[Document]:
    """The documents to learn from: all of them, unless some were corrected on the page.

    Then the earlier annotation of a corrected text is left out. So is a model's uncorrected output, unless
    `taught_key` in its `meta` says that it was made to be learnt from.
    """
    documents = list(documents)
    texts = {visible(document.text) for document in documents if is_corrected(document)}
    if not texts:
        return documents

    def is_unfit(document: Document) -> bool:
        return bool(document.model and taught_key not in document.meta) or visible(document.text) in texts

    kept = [document for document in documents if is_corrected(document) or not is_unfit(document)]
    if left_out := len(documents) - len(kept):
        warn(f"{left_out:,} of {len(documents):,} documents left out: uncorrected parses, or since corrected")
    return kept


def has_splits(folder: StrPath) -> bool:
    """Whether a folder holds train, dev and test documents, for `read_annotated` to pick among."""
    return is_gum(folder) or set(SPLITS) <= set().union(*_splits(Path(folder), None).values())


def is_annotated(document: Document) -> bool:
    return bool(document.edus or document.sentences or document.relations or "phrases" in document.meta)


def _was_analysed(document: Document) -> bool:
    """An analysis may have found nothing, unlike a text that nobody analysed."""
    return is_annotated(document) or document.model is not None or not document.text.strip()


def _splits(folder: Path, format: str | None) -> dict[Path, set[str]]:
    """Each annotated file, with the words that may name its split."""
    if not folder.is_dir():
        return {folder: _words(folder.name)}
    words = {}
    for file in find_files(folder, format):
        if wsj := re.fullmatch(r"wsj_(\d\d)\d\d\.pipe", file.name.lower()):
            if file.stat().st_size:  # an article without any relation has an empty file
                section = int(wsj[1])
                words[file] = {"train" if 2 <= section <= 20 else "test" if section in (21, 22) else "dev"}
        elif input_format(file, format).annotated:
            words[file] = _words(file.relative_to(folder))
    if not any(own & {*SPLITS} for file, own in words.items() if not file.name.endswith(CORRECTED)):
        for file in words:  # the corrections of "train delays.pdf" belong to no split
            if file.name.endswith(CORRECTED):
                words[file] = _words(file.parent.relative_to(folder))
    return words


def _words(path: StrPath) -> set[str]:
    return set(re.split(r"[\W_]+", str(path).lower()))


def _read(files: list[Path], format: str, options: ReadKeywords) -> Iterator[Document]:
    for document in Inputs(files, ReadOptions(format=format, **options)).documents():
        if format in STANDOFF:
            document.relations = consolidate(document.relations)
        yield document


def _joined(group: dict[Path, str], options: ReadKeywords) -> Iterator[Document]:
    """A second file of one format is another annotation, and so another document."""
    ranks = {format: rank for rank, format in enumerate(_PREFERENCE)}
    by_id: dict[object, list[dict[str, Document]]] = {}
    for file, format in sorted(group.items(), key=lambda item: ranks.get(item[1], -1)):
        for document in _read([file], format, options):
            versions = by_id.setdefault(document.id, [])
            free = [version for version in versions if format not in version]
            same = [v for v in free if visible(next(iter(v.values())).text) == visible(document.text)]
            if free:
                (same or free)[0][format] = document
            else:
                versions.append({format: document})
    for versions in by_id.values():
        for version in versions:
            yield merge(*version.values())
