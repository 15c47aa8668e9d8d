"""Continuing a trained Thai model on more annotated text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from rhetora.core.corrections import CORRECTED
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, read_text, require_path
from rhetora.formats import ReadKeywords, find_files, input_format
from rhetora.formats.corpus import read_annotated, without_uncorrected
from rhetora.store.manifest import require_free
from rhetora.text.language import detect
from rhetora.thai.model import ThaiModel
from rhetora.thai.training.clause_text import read_clause_text
from rhetora.thai.training.fitting import fit_classifier, fit_hmms
from rhetora.thai.training.passages import LabelledText, to_example
from rhetora.thai.vocabulary import SHIPPED

# The user's conventions should prevail over those of the model that training starts from.
_WEIGHT = 10.0


def train(documents: Iterable[Document | LabelledText], output: StrPath, *, start: StrPath = SHIPPED) -> None:
    """Fit both HMMs and the classifier to documents with EDUs, and save the model in a new folder.

    Sentences and explicit connectives are learnt too where a document has them. Training starts from the
    model in the folder `start`, whose vocabulary is kept, so a few hundred clauses already have an effect.
    Raises `InputError` for a document that is not Thai or has no EDUs, or if no paragraph has two clauses.
    """
    require_free(output)
    model = ThaiModel.load(start)
    passages = [each if isinstance(each, LabelledText) else _passage(each) for each in documents]
    examples = [to_example(replace(passage, weight=_WEIGHT), model.tokenizer) for passage in passages]
    examples = [example for example in examples if len(example.words)]
    if not any((example.targets[:, 0] == 1).any() for example in examples):
        raise InputError("the training text has no clause boundary inside a paragraph")
    model.name = Path(output).absolute().name
    model.phrase_hmm, model.edu_hmm = fit_hmms(examples, model.phrase_hmm, model.edu_hmm)
    model.classifier = fit_classifier(examples, model.phrase_hmm, model.edu_hmm, model.classifier)
    model.save(output)


def train_from_paths(paths: Iterable[StrPath], output: StrPath, **options: Unpack[ReadKeywords]) -> None:
    """`train` on files and folders: text files with `|` between clauses, and any format that has EDUs."""
    train(_read(paths, options), output)


def _read(paths: Iterable[StrPath], options: ReadKeywords) -> Iterator[Document | LabelledText]:
    annotated = []
    for path in map(Path, paths):
        require_path(path)
        if not (files := list(find_files(path)) if path.is_dir() else [path]):
            raise InputError(f"{path}: holds no files to train on")
        if any(file.name.endswith(CORRECTED) for file in files):  # its texts are raw, with no clause marked
            annotated.append(path)
            continue
        for file in files:
            if input_format(file, None).name == "text":
                yield from _clause_text(file, options.get("encoding"))
            else:
                annotated.append(file)
    yield from without_uncorrected(read_annotated(annotated, **options))


def _clause_text(file: Path, encoding: str | None) -> list[LabelledText]:
    text = read_text(file, encoding=encoding)
    passages = list(read_clause_text(text))
    if not any(passage.clauses for passage in passages):
        raise InputError(f"{file}: no clause is marked; write one paragraph a line, with | between clauses")
    _require_thai(text, file)
    return passages


def _passage(document: Document) -> LabelledText:
    name = document.id or "a document"
    if not document.edus:
        raise InputError(f"{name}: has no EDUs to train on")
    _require_thai(document.text, name)
    return LabelledText.of(document)


def _require_thai(text: str, name: object) -> None:
    try:
        is_thai = detect(text) == "th"
    except InputError:
        is_thai = False
    if not is_thai:
        raise InputError(f"{name}: not Thai text")
