"""XML in and out. Entities are never expanded, and nothing is fetched."""

import re
from html import escape
from typing import Any

from lxml import etree

from rhetora.core.errors import warn
from rhetora.formats.source import Source

XmlElement = Any

_DECLARATION = re.compile(r"\A(\s*)<\?xml[^>]*\?>")
_ENCODING = re.compile(rb"""(?:\xef\xbb\xbf)?\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x\w+);)", re.S
)
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(source: Source) -> XmlElement:
    """The root element. A wrong encoding, a bare `&` and a control character are repaired."""
    declared = (match := _ENCODING.match(source.data)) and match[1].decode()
    legacy = declared if declared and not declared.lower().startswith("utf") else None
    if source.options.encoding:
        legacy, content = None, _DECLARATION.sub(r"\1", source.text).encode()
    elif legacy and not source.data.isascii() and "\ufffd" not in source.data.decode(errors="replace"):
        source.repair(f"declares the encoding {legacy}, but is UTF-8", "it is read as UTF-8", 1)
        legacy, content = None, _DECLARATION.sub(r"\1", source.text).encode()
    else:
        content = source.data
    try:
        root = _parse(content)
    except etree.XMLSyntaxError as error:
        root = _parse_repaired(source, legacy, error)
    subset = root.getroottree().docinfo.internalDTD
    if subset is not None and (subset.entities() or next(root.iter(etree.Entity), None) is not None):
        raise source.error("uses XML entities of its own, which are never expanded")
    return root


def _parse(content: bytes) -> XmlElement:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(content, parser)


def _parse_repaired(source: Source, encoding: str | None, first_error: Any) -> XmlElement:
    try:
        text = source.data.decode(encoding) if encoding else source.text
    except LookupError, UnicodeError:
        raise source.error(f"is not in the encoding that it declares, {encoding}", 1) from None
    if "<!ENTITY" in text:
        raise source.error("uses XML entities of its own, which are never expanded")
    text = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", _DECLARATION.sub(r"\1", text))
    try:
        root = _parse(_ILLEGAL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text).encode())
    except etree.XMLSyntaxError as error:
        raise source.error(f"not well-formed XML: {_reason(error)}", error.lineno) from None
    remedy = "it is read as plain text would be, with any bare & kept"
    source.repair(f"not well-formed XML: {_reason(first_error)}", remedy, first_error.lineno)
    return root


def _reason(error: Any) -> str:
    return " ".join(re.sub(r", line \d+, column \d+$", "", str(error.msg)).split())


def quoted(text: str) -> str:
    """For the value of an attribute."""
    return '"' + escape(text, quote=False).replace('"', "&quot;") + '"'


def legal(content: str, name: str) -> str:
    """`content` with U+FFFD for each character that XML 1.0 forbids."""
    content, count = _ILLEGAL.subn("\ufffd", content)
    if count:
        warn(f"{name}: XML cannot hold {count} control characters; each is written as U+FFFD")
    return content
