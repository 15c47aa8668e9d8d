"""What the page needs to save a corrected document, by download or through a host."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any

from rhetora.core.corrections import META_KEY
from rhetora.core.document import Document
from rhetora.formats.json_writer import to_line
from rhetora.views.analysis import LAYERS


@dataclass(frozen=True)
class Host:
    """The server behind a page. Its addresses must have the page's own origin.

    The page posts `{"record": ..., "version": ...}` as JSON, with `headers`. `save_url` answers
    `{"version": ...}`, and `parse_url` answers `{"record": ...}`. A refusal has an error status and
    `{"message": ...}`. Without `save_url`, Save downloads. `home_url` adds a link back to the host's list.
    """

    save_url: str | None = None
    parse_url: str | None = None
    version: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    home_url: str | None = None


def editing_data(doc: Document, withheld: list[str], host: Host | None) -> dict[str, Any]:
    """The editor's settings.

    The fields that the page never changes travel as JSON text, which it copies into a saved record unread:
    JavaScript would round a 64-bit id.
    """
    record = doc.to_dict()
    meta = dict(record.pop("meta", {}))
    fixed = meta.pop(META_KEY) if isinstance(meta.get(META_KEY), dict) else {}
    # A served file is the same document after it is saved, but a page on disk never changes.
    identity = [host.save_url, doc.text] if host and host.save_url else [record, fixed]
    return {
        "key": sha256(to_line(identity).encode()).hexdigest(),
        "fields": _members({key: value for key, value in record.items() if key not in (*LAYERS, "text")}),
        "meta": _members(meta),
        "fixed": fixed,
        "relationTypes": doc.tree.relation_types if doc.tree else [],
        "nonProse": [(block.start, block.end) for block in doc.non_prose],
        "withheld": withheld,
        "host": host and asdict(host) | {"headers": dict(host.headers)},
    }


def _members(values: dict[str, Any]) -> str:
    """An object's JSON without its braces."""
    return to_line(values).strip()[1:-1]
