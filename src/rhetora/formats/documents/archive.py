"""The ZIP archives that Word, OpenDocument, EPUB and Excel files are."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote

from lxml import etree

from rhetora.formats.source import Source

MAX_UNPACKED_BYTES = 200_000_000
MAX_RATIO = 200  # of unpacked to packed size, for more than `_SMALL` bytes; real files stay under 50
_SMALL = 10_000_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Office's older container, which also holds its encrypted files
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".bmp", ".emf", ".wmf", ".mp3", ".mp4", ".bin")

Element = etree._Element


class Archive:
    """The parts of a file. `what` names its kind in messages, as in `a Word file`.

    Raises `InputError` for one that is locked, damaged, or too large once unpacked.
    """

    def __init__(self, source: Source, what: str, limit: int = MAX_UNPACKED_BYTES) -> None:
        self.source, self.what = source, what
        if source.data.startswith(_COMPOUND_FILE):
            if "EncryptedPackage".encode("utf-16-le") in source.data:
                raise self.locked()
            raise source.error("in the format of Office 97-2003; save it as .docx or .xlsx")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise self.damaged("it is not a whole ZIP archive") from error
        self._parts = {part.filename.lower(): part for part in self._zip.infolist()}
        unpacked = sum(part.file_size for name, part in self._parts.items() if not name.endswith(_MEDIA))
        self._left = min(limit, max(_SMALL, MAX_RATIO * len(source.data)))
        self._too_large = source.error(
            f"unpacks to more than the limit of {limit:,} bytes or {MAX_RATIO} times its size"
        )
        if unpacked > self._left:
            raise self._too_large

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def read(self, name: str) -> bytes:
        if (part := self._parts.get(name.lower())) is None:
            raise self.damaged(f"it has no {name}")
        if part.flag_bits & 1:
            raise self.locked()
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged(f"{name} is packed by a method that the format does not allow")
        self._left -= part.file_size
        if self._left < 0:
            raise self._too_large
        try:
            with self._zip.open(part) as stream:
                return stream.read(part.file_size)  # no more, whatever the packed data holds
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise self.damaged(f"{name} cannot be unpacked") from error

    def xml(self, name: str) -> Element:
        """The root of a part. Entities are not expanded, so nothing that it refers to is read."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise self.damaged(f"{name} is not well-formed XML at line {error.lineno}") from error

    def damaged(self, cause: str) -> Exception:
        return self.source.error(f"damaged, or not {self.what}: {cause}")

    def locked(self) -> Exception:
        return self.source.error("locked with a password; save a copy without one")


def resolve(part: str, link: str) -> str:
    """The name of the part that a link in `part` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link))).lstrip("/")


def local_name(element: Element) -> str:
    """A tag without its namespace. It is empty for an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
