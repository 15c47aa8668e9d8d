"""Labelling text with a trained model, so that another model can learn from it."""

from collections.abc import Iterable, Iterator
from itertools import batched, pairwise

import numpy as np
import torch

from rhetora.core.document import Document, Relations
from rhetora.core.senses import is_likely
from rhetora.neural.encoding import passage_edges
from rhetora.neural.pipeline import NeuralPipeline
from rhetora.text.view import View
from rhetora.training.model import Model
from rhetora.training.objective import predict
from rhetora.training.targets import soft_targets
from rhetora.training.targets.batches import Batch, as_written
from rhetora.training.targets.causes import STATED_CAUSES, teaches_causes
from rhetora.training.targets.corpus import view_of
from rhetora.training.targets.examples import make_example

_LONGEST_LESSON = 6_000  # characters; about the length of a GUM document


@torch.inference_mode()
def teach(model: Model, documents: Iterable[Document], *, soft: bool = True) -> Iterator[Document]:
    """The documents with the layers that they lack, and if `soft`, with the model's probabilities.

    Raw text is first cut into passages of a length fit for training.
    """
    lessons = (lesson for document in documents for lesson in _lessons(document))
    for batch in batched(lessons, model.batch, strict=False):
        parsed = NeuralPipeline(model).parse_batch(batch, repeats=True)
        for (given, _), document in zip(batch, parsed, strict=True):
            document.tree = given.tree or document.tree
            if given.relations and teaches_causes(document):  # only if it did before it had a model's name
                document.meta = {**document.meta, STATED_CAUSES: teaches_causes(given)}
            elif model.config.causes and not given.relations:
                document.meta = {**document.meta, STATED_CAUSES: True}
                if not soft:
                    document.relations = Relations(
                        each
                        for each in document.relations
                        if each.type != "altlex" or is_likely(each.confidence)
                    )
            if document.language is None and len(model.config.languages) == 1:
                document.language = model.config.languages[0]
        if soft:
            _add_soft_targets(model, parsed, [view for _, view in batch])
        yield from parsed


def _lessons(document: Document) -> Iterator[tuple[Document, View]]:
    view = view_of(document)
    if not view.text:
        return
    if document.edus or document.sentences or document.relations or len(view.text) <= _LONGEST_LESSON:
        yield document, view
        return
    passages = view.units(passage_edges(view, _LONGEST_LESSON)[:-1])
    for number, passage in enumerate(passages):
        id = f"{document.id}#{number}"
        lesson = Document(passage.text, id, document.language, meta=document.meta, source=document.source)
        if (own := view_of(lesson)).text:
            yield lesson, own


def _add_soft_targets(model: Model, documents: list[Document], views: list[View]) -> None:
    examples = [make_example(*pair, model.config) for pair in zip(documents, views, strict=True)]
    prediction = predict(model, Batch.of([as_written(example, model.tokenizer) for example in examples]))

    def divide(probabilities: torch.Tensor, counts: list[int]) -> list[np.ndarray]:
        values = model.numpy(probabilities)
        return [values[start:end] for start, end in pairwise(np.cumsum([0, *counts]))]

    parts = {
        "splits": divide(prediction.splits.exp(), [len(example.splits) for example in examples]),
        "labels": divide(prediction.labels.softmax(1), [len(example.nodes) for example in examples]),
    }
    if prediction.links is not None and prediction.senses is not None:
        parts["links"] = divide(
            prediction.links.sigmoid(), [0 if e.links is None else len(e.edus) - 1 for e in examples]
        )
        parts["senses"] = divide(prediction.senses.softmax(1), [len(e.relations.anchors) for e in examples])
    for index, document in enumerate(documents):
        own = {name: values[index] for name, values in parts.items()}
        stated = [each.confidence for each in document.relations if each.type == "altlex"]
        if stated and None not in stated:
            own["causes"] = np.array(stated)
        document.meta = {**document.meta, soft_targets.KEY: soft_targets.pack(model.config, **own)}
