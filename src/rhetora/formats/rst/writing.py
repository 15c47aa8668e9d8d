"""What the writers of tree files share: the tree, the EDUs' text on one line, and safe labels."""

from itertools import chain

from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.core.tree import Node, Tree
from rhetora.formats.ids import document_name
from rhetora.formats.tokens import TokenIndex, cut_words
from rhetora.text.typeset import single_spaced


def written_tree(document: Document, format: str) -> Tree | None:
    """The tree to write; None for an empty document. EDUs without a tree are each a root."""
    if document.tree or not (document.edus or document.non_prose or document.text.strip()):
        return document.tree
    if document.edus:
        return Tree([Node((i, i + 1), None, "root", None) for i in range(len(document.edus))], document.edus)
    if document.non_prose:
        return None
    raise InputError(f"{document_name(document)}: has no EDUs or tree to write as {format}; parse it first")


def edu_texts(document: Document) -> list[str]:
    texts = [single_spaced(edu.text) for edu in document.edus]
    if "" in texts:
        raise InputError(f"{document_name(document)}: EDU {texts.index('') + 1} is nothing but white space")
    return texts


def signal_words(document: Document) -> tuple[list[str], TokenIndex]:
    """The EDUs' text, with a space wherever a signal starts or ends inside a word, and the words in it."""
    texts, signals = edu_texts(document), document.tree.signals if document.tree else []
    cuts = sorted({edge for signal in signals for span in signal.spans for edge in (span.start, span.end)})
    if not cuts:
        return texts, TokenIndex([])
    words = [cut_words(edu, cuts) for edu in document.edus]
    return [" ".join([word.text for word in own]) for own in words], TokenIndex(list(chain(*words)))


def label(name: str, reserved: str, format: str) -> str:
    """`name` on one line, with an underscore for each character that means something in the format."""
    safe = "".join("_" if char in reserved else char for char in single_spaced(name)) or "_"
    if safe != name:
        warn(f"{format} cannot hold the label {name!r}; it is written as {safe!r}")
    return safe
