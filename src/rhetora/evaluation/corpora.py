"""Reading the two sides of an evaluation from files and folders."""

from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, require_path
from rhetora.formats import read_many


def read_annotated(path: StrPath, format: str | None = None, *, split: str | None = None) -> list[Document]:
    """The annotated documents of a file or folder; raw texts and notes that lie among them are passed over.

    A folder laid out as the GUM corpus is read as one `split` of it.
    """
    require_path(path)
    if Path(path, "splits.md").is_file() and format is None:
        from rhetora.formats.gum import read_gum

        if split is None:
            raise InputError(f"{path}: this is the GUM corpus; choose train, dev, test or all with --split")
        return read_gum(Path(path), split)
    if split is not None:
        raise InputError(f"{path}: --split needs the folder of the GUM corpus, which has splits.md")
    documents = list(read_many(path, format))
    annotated = {document.id for document in documents if _is_annotated(document)}
    if not annotated:
        raise InputError(f"{path}: no document here has EDUs, sentences or relations to score")
    if not Path(path).is_dir():
        return documents
    return [document for document in documents if _is_annotated(document) or _is_bare(document, annotated)]


def _is_annotated(document: Document) -> bool:
    return bool(document.edus or document.sentences or document.relations or "phrases" in document.meta)


def _is_bare(document: Document, annotated: set[str | int | None]) -> bool:
    """Whether an analysis found nothing, as opposed to a text that nobody analysed."""
    return document.id not in annotated and (document.model is not None or not document.text.strip())
