"""From a file or an upload to what the browser shows: a document to edit, or a list to choose from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from rhetora.core.corrections import META_KEY, Corrections, is_corrected
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.formats.items import Item, items_of
from rhetora.formats.registry import source_format
from rhetora.formats.source import Source
from rhetora.service.answers import NotServedError
from rhetora.service.folder import Folder, corrections_name
from rhetora.text.typeset import one_line

PREVIEW = 90  # characters


@dataclass
class Opened:
    """A document as it was last saved or else as its source has it, and where Save puts it, if anywhere."""

    document: Document
    target: str | None = None
    version: str | None = None


@dataclass
class Choice:
    """One of a file's many documents, numbered from 1. One that cannot be read has its fault as `preview`."""

    number: int
    name: str
    preview: str
    is_corrected: bool = False


class Desk:
    """One source, which the user knows as `name`. Its corrections go into `folder`, if there is one."""

    def __init__(self, source: Source, name: str, folder: Folder | None) -> None:
        self._source, self.name, self._folder = source, name, folder
        self._is_upload = source.content is not None

    def holds_several(self) -> bool:
        return source_format(self._source).many and len(list(islice(self._items(), 2))) > 1

    def choices(self, skipped: int, count: int) -> list[Choice]:
        choices = []
        for number, item in islice(enumerate(self._items(), 1), skipped, skipped + count):
            try:
                document = self._read(item)
            except InputError as error:
                choices.append(Choice(number, item.name, str(error)))
                continue
            is_saved = bool(self._folder and self._folder.has(corrections_name(self.name, document)))
            preview = one_line(document.text[:PREVIEW]) + ("…" if len(document.text) > PREVIEW else "")
            choices.append(Choice(number, str(document.id), preview, is_saved or is_corrected(document)))
        return choices

    def open(self, number: int) -> Opened:
        """Raises `InputError` if the document, or the file of its corrections, cannot be read."""
        folder, document = self._folder, None
        if folder is None:
            return Opened(self._numbered(number))
        if not self._is_upload and folder.is_record(self.name):
            target = self.name
        else:
            if self._is_upload or source_format(self._source).many:
                document = self._numbered(number)
            target = corrections_name(self.name, document)
        saved, version = folder.load(target)
        if saved:
            return Opened(Desk(saved, target, None)._numbered(1), target, version)
        return Opened(document or self._numbered(number), target, version)

    def _items(self) -> Iterator[Item]:
        return (item for item in items_of(replace(self._source)) if isinstance(item, Item))

    def _numbered(self, number: int) -> Document:
        if item := next(islice(self._items(), number - 1, None), None):
            return self._read(item)
        which = f" number {number}" if number > 1 else ""
        raise NotServedError(f"{self.name}: holds no document{which}")

    def _read(self, item: Item) -> Document:
        """Its source is named as in the folder, which may move."""
        document = item.load()
        if document.source == self._source.name:
            document.source = None if self._is_upload else self.name
        return document


def as_corrected(record: dict[str, object]) -> Document:
    """The document that a page saves. Saving marks it as corrected, since someone may find it all right."""
    document = Document.from_dict(record)
    Corrections.of(document)  # refuses what a later parse could not read
    if not isinstance(document.meta.get(META_KEY), dict):
        document.meta[META_KEY] = {}
    return document
