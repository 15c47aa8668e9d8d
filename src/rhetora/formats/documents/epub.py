"""EPUB books: the chapters in reading order, as one document."""

from collections.abc import Iterator

from rhetora.core.document import Document
from rhetora.formats.documents.archive import Archive, resolve
from rhetora.formats.documents.blocks import SourceBlock, build
from rhetora.formats.documents.html_blocks import html_blocks, html_text, parse_html
from rhetora.formats.source import Source

_ENCRYPTION = "META-INF/encryption.xml"  # also lists fonts that are only obfuscated


def read(source: Source) -> Iterator[Document]:
    """The one document in an .epub file. Raises `InputError` if the file is locked, damaged or empty."""
    archive = Archive(source, "an EPUB book")
    chapters = _chapters(archive)
    if _ENCRYPTION in archive:
        references = archive.xml(_ENCRYPTION).iter("{*}CipherReference")
        if any(resolve("", reference.get("URI", "")) in chapters for reference in references):
            raise source.error("locked by its seller (DRM)")
    blocks: list[SourceBlock] = []
    for name in chapters:
        chapter = Source(f"{source.name}, {name}", archive.read(name))
        blocks += html_blocks(parse_html(html_text(chapter), chapter, xhtml=True))
    yield build(blocks, source)


def _chapters(archive: Archive) -> dict[str, None]:
    """The names of the spine's pages in order, each once, without the table of contents."""
    if (rootfile := archive.xml("META-INF/container.xml").find(".//{*}rootfile")) is None:
        raise archive.damaged("its container names no package")
    path = rootfile.get("full-path", "")
    package = archive.xml(path)
    pages = {
        item.get("id"): resolve(path, item.get("href", ""))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (entry.get("idref") for entry in package.iter("{*}itemref"))
    return dict.fromkeys(pages[key] for key in spine if key in pages)
