"""DISRPT's relation classification: the accuracy of the label of each row of a .rels file."""

from collections import defaultdict, deque
from dataclasses import replace

from rhetora.core.document import Document, Relations
from rhetora.evaluation.counts import NONE, Confusion
from rhetora.formats.disrpt import is_row
from rhetora.formats.disrpt.conllu import LABELS_KEY
from rhetora.formats.disrpt.rels_writer import row_labels


def has_rows(document: Document) -> bool:
    return bool(document.relations) and all(map(is_row, document.relations))


def only_labels_differ(gold: Document, predicted: Document) -> bool:
    """Whether both sides are rows alone. Their units were given, so no other measure would mean anything."""
    return has_rows(gold) and has_rows(predicted) and LABELS_KEY not in predicted.meta


def paired_labels(gold: Document, predicted: Document) -> Confusion:
    """The gold and predicted label of each gold row. Rows over the same units are paired in order."""
    if not (has_rows(gold) and has_rows(predicted)):
        return Confusion()
    found: dict[tuple[str, str], deque[str]] = defaultdict(deque)
    for first, second, label in row_labels(predicted):
        found[first, second].append(label)
    confusion = Confusion()
    for first, second, label in row_labels(gold):
        answer = found[first, second].popleft() if found[first, second] else NONE
        if label.strip("_"):
            confusion[label, answer] += 1
    return confusion


def without_labels(gold: Document) -> Document:
    """The rows as a system gets them."""
    rows = Relations()
    for row in gold.relations:
        details = {key: value for key, value in row.details.items() if key not in ("label", "orig_label")}
        rows.append(replace(row, sense=None, other_senses=(), details=details))
    return replace(gold, relations=rows, tree=None)
