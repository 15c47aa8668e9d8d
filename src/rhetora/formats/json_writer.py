"""Writing Rhetora's own format: one line of JSON for each document."""

import json
import re
from typing import Any

from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.core.record import plain_number
from rhetora.formats.ids import document_name

# Lone surrogates cannot be encoded, and some programs end a line at the others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def dumps(document: Document) -> str:
    """One line, with its newline."""
    try:
        return to_line(document.to_dict())
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{document_name(document)}: cannot be written as JSON: {error}") from error


def to_line(value: Any) -> str:
    """Any plain data as one line of JSON, with its newline, that is safe to print and to encode."""
    line = json.dumps(value, ensure_ascii=False, check_circular=False, default=plain_number)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"
