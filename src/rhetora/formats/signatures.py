"""Patterns for how a file opens, which tell its format where it has no name. See `Source.opening`."""

import re

PDF = rb"\s*%PDF-\d"
ZIP = rb"PK\x03\x04"
PARQUET = rb"PAR1\x15"
VTT = rb"\s*WEBVTT\s"
SRT = rb"\s*(?:\d+\s+)?\d+:[\d:,.]+ *--> *\d"
HTML = (
    rb"(?is)\s*(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*)*+"
    rb"<(?:!doctype html|(?:html|head|body|meta|title|article|main)\b"
    rb"|(?:p|div|h[1-6])\b(?!.*\n(?:#+ |```)).*</)"  # unless it is markdown that opens with a tag
)
OWN_PAGE = '<meta name="generator" content="Rhetora">'
MAIL = (
    rb"(?i)(?=[!-9;-~]+:)(?:(?:[!-9;-~]+:|[ \t]).*\n)*?"
    rb"(?:(?:mime-version|message-id|received|return-path|delivered-to|content-transfer-encoding):|from:.*@)"
)


def _table(separator: bytes) -> bytes:
    """Two or more short names with no space after the separator, and then a line that has it too."""
    name = rb'(?:"[^"\n]{0,80}"|[A-Za-z_#\x80-\xff](?:[^"\n.!?:,]|\.\w){0,40}+)'
    header = rb",?%s(?:,++%s)+,*|%s,,+" % (name, name, name)  # or a title, with empty cells beside it
    pattern = rb'"?sep=.|(?:%s)\r?\n[^\n]*(?:,[^ \r\n]|")' % header
    return re.sub(rb"(?<!\{0),", separator, pattern)


CSV = _table(b",") + b"|" + _table(b";")
TSV = _table(b"\t")

NEVER_PROSE = (
    ((".rtf",), rb"\{\\rtf", "an RTF file; save it as .docx"),
    (
        (".doc", ".xls", ".ppt", ".msg"),
        rb"\xd0\xcf\x11\xe0",
        "an older or locked Office file; save it as .docx, .xlsx or .eml, with no password",
    ),
    ((".mbox",), rb"From \S+ .*\d{4}\r?\n[\w-]+: ", "a mailbox; save its messages as .eml files"),
    ((".ps", ".eps"), rb"%!PS", "a PostScript file; convert it to PDF"),
    ((".ass", ".ssa"), rb"\[Script Info\]", "subtitles in SubStation's format; convert them to .srt"),
)
"""What is not read, and must not be taken for prose: its extensions, its signature, and what to do."""
