"""Implicit relations to learn from and test on: GUM's, the PDTB's with the paper's split, or any others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.core.relation_sets import consolidate
from rhetora.core.senses import sense_at
from rhetora.formats.corpus import SPLITS, has_splits, read_annotated
from rhetora.vectors.senses.pair import ArgumentPair
from rhetora.vectors.senses.parses import Parse, find_parses


@dataclass
class Dataset:
    """Pairs, the sense of each, and the id of the document that each comes from."""

    pairs: list[ArgumentPair] = field(default_factory=list)
    senses: list[str] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)

    def only(self, senses: Sequence[str]) -> Dataset:
        kept = [index for index, sense in enumerate(self.senses) if sense in senses]
        return Dataset(*([column[index] for index in kept] for column in vars(self).values()))


def implicit_relations(
    documents: Iterable[Document], *, level: int = 1, parses: dict[str, Path] | None = None
) -> Dataset:
    """Each implicit relation with its first sense, cut to `level` levels. `parses` is from `find_parses`."""
    dataset = Dataset()
    for document in documents:
        relations = consolidate(document.relations).filter(type="implicit")
        name = str(document.id)
        if parses and relations and name.lower() not in parses:
            raise InputError(f"{name}: none of the files of trees has this document's name")
        parse = Parse(parses[name.lower()]) if parses and relations else None
        for relation in relations:
            arguments = (relation.arg1, relation.arg2)
            texts = [" ".join(piece.text for piece in argument) for argument in arguments]
            rules = [parse.rules(argument) if parse else frozenset() for argument in arguments]
            dataset.pairs.append(ArgumentPair(texts[0], texts[1], rules[0], rules[1]))
            dataset.senses.append(sense_at(str(relation.sense), level))
            dataset.documents.append(name)
    return dataset


def read_splits(folder: StrPath, *, level: int = 1, parses: StrPath | None = None) -> dict[str, Dataset]:
    """The train, dev and test relations of a copy of GUM, or of a folder of PDTB-2 `wsj_SSNN.pipe` files."""
    trees = None if parses is None else find_parses(parses)
    if not has_splits(folder):
        raise InputError(f"{folder}: neither a copy of GUM nor a folder of PDTB-2 files named wsj_SSNN.pipe")
    splits = {}
    for name in SPLITS:
        splits[name] = implicit_relations(read_annotated(folder, name), level=level, parses=trees)
        if not splits[name].pairs:
            raise InputError(f"{folder}: the {name} split has no implicit relations")
    return splits


def read_training(
    inputs: Sequence[StrPath], dev: Sequence[StrPath] = (), *, format: str | None = None, level: int = 1
) -> dict[str, Dataset]:
    """A corpus's own splits if it has them, or else everything in `inputs` as `train`, and `dev`."""
    if len(inputs) == 1 and not dev and has_splits(inputs[0]):
        return read_splits(inputs[0], level=level)
    splits = {}
    for name, paths in (("train", inputs), ("dev", dev)):
        if paths:
            documents = read_annotated(paths, name, format=format)
            splits[name] = implicit_relations(documents, level=level)
            if not splits[name].pairs:
                raise InputError(f"{', '.join(map(str, paths))}: no implicit relation with a sense was found")
    return splits
