"""Mail as .eml files hold it: the body is the text, and the headers are its `meta`."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import Any

from rhetora.core.document import Document
from rhetora.core.files import decode
from rhetora.formats.documents.blocks import SourceBlock, build, squeezed
from rhetora.formats.documents.html_blocks import html_blocks, parse_html
from rhetora.formats.source import Source
from rhetora.text.layout import find_layout

_HEADERS = ("subject", "from", "to", "cc", "date")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_QUOTED = re.compile(r"(>*) ?(.*)")


def read(source: Source) -> Iterator[Document]:
    """The one message in a file. Attachments are named in `meta`, and not read.

    Raises `InputError` if the message is encrypted or has no text.
    """
    try:
        message = message_from_bytes(
            source.data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default
        )
        if not message.keys():
            raise source.error("not a mail: it has no headers")
        if message.get_content_type() in _ENCRYPTED:
            raise source.error("the mail is encrypted or sealed; save it decrypted")
        meta: dict[str, Any] = {name: squeezed(str(message[name])) for name in _HEADERS if message[name]}
        if attachments := [name for part in message.walk() if (name := part.get_filename())]:
            meta["attachments"] = attachments
        bodies = [(part.get_content_subtype(), _text(part, source)) for part in _bodies(message)]
    except (RecursionError, IndexError, AttributeError) as error:  # the library's, on malformed headers
        raise source.error("damaged: its headers or parts cannot be read") from error
    if len(bodies) == 1 and bodies[0][0] == "plain" and bodies[0][1].strip():
        yield Document(bodies[0][1], id=source.id, meta=meta)
        return
    blocks: list[SourceBlock] = []
    for subtype, text in bodies:
        blocks += html_blocks(parse_html(text, source)) if subtype == "html" else _plain_blocks(text)
    yield build(blocks, source, meta)


def _bodies(part: Any) -> list[EmailMessage]:
    """The parts that a mail program shows, forwarded messages included. Of alternatives, the richest."""
    if not part.is_multipart():
        is_text = part.get_content_type() in ("text/plain", "text/html")
        return [part] if is_text and not part.is_attachment() and part.get_payload().strip() else []
    choices = [bodies for inner in part.get_payload() if (bodies := _bodies(inner))]
    if part.get_content_subtype() == "alternative":
        return choices[-1] if choices else []
    return [body for bodies in choices for body in bodies]


def _text(part: Any, source: Source) -> str:
    data = part.get_payload(decode=True)
    try:
        text = data.decode(part.get_content_charset() or "ascii")
    except LookupError, UnicodeError:  # the charset is missing or wrong
        text = decode(data, source.name, source.options.encoding)
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _unflowed(text: str, *, delete_space: bool) -> str:
    """Join the lines that end in a space, as RFC 3676 has it."""
    pieces: list[str] = []
    open_quote = None  # the quote marks of a line that goes on
    for line in text.split("\n"):
        quote, words = _QUOTED.findall(line)[0]
        flows = words.endswith(" ") and words != "-- "
        if quote != open_quote:
            pieces.append(f"\n{quote} " if quote else "\n")
        pieces.append(words[:-1] if flows and delete_space else words)
        open_quote = quote if flows else None
    return "".join(pieces)[1:]


def _plain_blocks(text: str) -> list[SourceBlock]:
    layout = find_layout(text)
    blocks = {span.start: SourceBlock(span.kind, span.text, span.level) for span in layout.paragraphs}
    blocks |= {span.start: SourceBlock(span.kind, span.text) for span in layout.non_prose}
    return [blocks[start] for start in sorted(blocks)]
