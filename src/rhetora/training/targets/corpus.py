"""Training documents: read, completed, and turned into examples."""

from collections.abc import Sequence
from dataclasses import replace

from rhetora.core.document import Document, Relations
from rhetora.core.errors import InputError
from rhetora.neural.config import Config
from rhetora.parser import Parser
from rhetora.text.given import layout_of
from rhetora.text.view import View
from rhetora.training.targets import soft_targets
from rhetora.training.targets.examples import TrainingExample, make_example


def with_units(documents: Sequence[Document]) -> list[Document]:
    """The documents, each with EDUs. One with only relations gets EDUs and a tree from the default model."""
    parser, complete = Parser(), []
    for document in documents:
        if document.relations and not document.edus:
            parsed = parser.parse(document)
            complete.append(replace(parsed, model=document.model, relations=Relations(document.relations)))
        elif document.edus:
            complete.append(document)
        elif document.text.strip():
            raise InputError(
                f"{document.id}: no EDUs, tree or relations to learn from; rhetora teach labels raw text"
            )
    return complete


def view_of(document: Document) -> View:
    """The document's view, by the rules of its language if it names one."""
    layout = layout_of(document)
    if document.language:
        layout = replace(layout, languages=[document.language] * len(layout.paragraphs))
    return View(document.text, layout)


def examples_of(document: Document, config: Config) -> list[TrainingExample]:
    view = view_of(document)
    if not view.text:
        return []
    example = make_example(document, view, config)
    if soft_targets.KEY in document.meta:
        try:
            soft_targets.soften(example, document.meta[soft_targets.KEY], config)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{document.id}: its {soft_targets.KEY} do not fit its annotation; run rhetora teach again"
            ) from error
    return [block for block in example.blocks() if block.text]
