"""Which predicted document answers which gold one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError, some_of, warn

Documents = Document | Iterable[Document]


def pair_documents(gold: Documents, predicted: Documents) -> list[tuple[Document, Document]]:
    """Pairs by id. They go by position if there is one document a side, or if a side has no ids.

    Raises `InputError` if a gold document has no partner, or if an id is repeated.
    """
    wanted, found = _listed(gold, "gold"), _listed(predicted, "predicted")
    no_ids = any(all(map(_lacks_id, side)) for side in (wanted, found))
    shared = {document.id for document in wanted} & {document.id for document in found} - {None}
    if len(wanted) == len(found) == 1 or (no_ids and not shared):
        if len(wanted) != len(found):
            raise InputError(
                f"{len(wanted)} gold and {len(found)} predicted documents, and no ids to pair them"
            )
        return list(zip(wanted, found, strict=True))
    gold_by_id, by_id = _by_id(wanted, "gold"), _by_id(found, "predicted")
    if missing := [name for name in gold_by_id if name not in by_id]:
        unused = [name for name in by_id if name not in gold_by_id]
        hint = f"; the predictions left over are {_quoted(unused)}" if unused else ""
        raise InputError(f"no predicted document has the id of gold {_quoted(missing)}{hint}")
    if extra := [name for name in by_id if name not in gold_by_id]:
        warn(f"not scored, for lack of a gold document: {_quoted(extra)}")
    return [(document, by_id[name]) for name, document in gold_by_id.items()]


def _lacks_id(document: Document) -> bool:
    """A record without an id is named for its file and line when it is read, as in `gold-17`."""
    file, _, line = str(document.id).rpartition("-")
    return document.id is None or (line.isdigit() and Path(document.source or "").name.startswith(f"{file}."))


def _listed(documents: Documents, side: str) -> list[Document]:
    listed = list(documents) if isinstance(documents, Iterable) else [documents]
    if not listed:
        raise InputError(f"there are no {side} documents")
    if not all(isinstance(document, Document) for document in listed):
        raise InputError(f"{side} must be a Document or several; read files with rhetora.read_many")
    return listed


def _by_id(documents: list[Document], side: str) -> dict[str, Document]:
    ids = Counter(str(document.id) for document in documents)
    if repeated := [name for name, count in ids.items() if count > 1]:
        raise InputError(f"several {side} documents have the same id: {_quoted(repeated)}")
    return dict(zip(ids, documents, strict=True))


def _quoted(names: Sequence[str]) -> str:
    return some_of([repr(name) for name in names], 3)
