"""The GUM corpus: natural text from its CoNLL-U files, joined with its trees and PDTB-style relations."""

import re
from pathlib import Path

from rhetora.core import files
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.core.relation_sets import consolidate
from rhetora.formats import read
from rhetora.formats.align import merge
from rhetora.formats.disrpt import conllu
from rhetora.formats.source import ReadOptions, Source


def is_gum(folder: StrPath) -> bool:
    return (Path(folder) / "dep").is_dir() and _layer(Path(folder), "lisp_binary").is_dir()


def read_gum(folder: StrPath, split: str | None = None) -> list[Document]:
    """The documents of a split named in `splits.md`, or all of them, with binary trees, in order of name.

    Those whose text is withheld, as Reddit's is in a checkout, are left out.
    """
    root = Path(folder)
    if not is_gum(root):
        raise InputError(f"{folder}: not a copy of GUM, which has the folders dep and lisp_binary")
    paths = sorted((root / "dep").glob("*.conllu"), key=lambda path: path.stem)
    if split not in (None, "all"):
        names = _split_names(root, str(split))
        paths = [path for path in paths if path.stem in names]
    documents = (_document(root, path) for path in paths)
    return [document for document in documents if document is not None]


def _layer(root: Path, name: str) -> Path:
    """GUM's own repository keeps the discourse layers under `rst`."""
    return root / "rst" / name if (root / "rst" / name).is_dir() else root / name


def _split_names(root: Path, split: str) -> set[str]:
    sections = [section.split() for section in re.split("(?m)^## ", files.read_text(root / "splits.md"))[1:]]
    splits = {words[0]: set(words[1:]) for words in sections if words}
    if split not in splits:
        raise InputError(f"{root}: no split is called {split!r}; choose from {', '.join(splits)}, all")
    return splits[split]


def _document(root: Path, path: Path) -> Document | None:
    text = next(conllu.read(Source(str(path), options=ReadOptions(for_parsing=True)), tokens=False), None)
    if text is None:
        raise InputError(f"{path}: holds no document")
    if not any(map(str.isalnum, text.text)):
        return None
    layers = [read(_layer(root, "lisp_binary") / f"{path.stem}.dis")]
    if (standoff := _layer(root, "gdtb") / "pdtb/gold/00" / path.stem).is_file():
        layers.append(read(standoff, "pdtb"))
    document = merge(text, *layers)
    document.id, document.language, document.meta = path.stem, "en", {}
    document.relations = consolidate(document.relations)
    return document
