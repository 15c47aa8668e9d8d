"""What documents are called: each of a run gets an id of its own."""

import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import takewhile
from pathlib import Path

from rhetora.core.document import Document
from rhetora.core.errors import InputError, warn
from rhetora.formats.items import Item, Pause
from rhetora.formats.source import file_id

NAMES_TABLE = "CREATE TABLE IF NOT EXISTS names (name TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID"


def document_name(document: Document) -> str:
    """What files and messages call a document: its id on one line, or else `document`."""
    name = "" if document.id is None else " ".join(str(document.id).split())
    return name or "document"


def claim(database: sqlite3.Connection, name: str) -> int:
    """How many times `name` has been claimed in the database's `NAMES_TABLE`, this time included."""
    if database.execute("INSERT OR IGNORE INTO names VALUES (?, 1)", (name,)).rowcount:
        return 1
    database.execute("UPDATE names SET uses = uses + 1 WHERE name = ?", (name,))
    return int(database.execute("SELECT uses FROM names WHERE name = ?", (name,)).fetchone()[0])


def with_unique_ids(items: Iterable[Item | Pause]) -> Iterator[Item | Pause]:
    """An id that comes again ends in `-2`, then `-3`. A file that gave it gets one warning.

    The ids are kept in a temporary database, so that memory does not grow with their number.
    """
    warned = set()
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute(NAMES_TABLE)
        for item in items:
            if isinstance(item, Item) and not isinstance(item.content, InputError):
                id = own = item.name if item.given_id is None else str(item.given_id)
                while (uses := claim(database, ascii(id))) > 1:
                    id = f"{id}-{uses}"
                if id != own:
                    item = item._replace(name=id, renamed=True)
                    if item.given_id is not None and item.file not in warned:
                        warned.add(item.file)
                        warn(
                            f"{item.where}: the id {own!r:.80} is taken, so this document is {id!r:.80}; "
                            "other repeats in this file are numbered too"
                        )
            yield item


def distinct_ids(files: Sequence[Path]) -> dict[Path, str]:
    """Ids for the files that share a name: the path from the folder that they share, as in `jan/report`.

    Files in one folder keep their extensions.
    """
    ids = {}
    for group in by_stem(files):
        folders = {file: Path(os.path.abspath(file)).parent.parts for file in group}  # noqa: PTH100
        levels = zip(*folders.values(), strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        neighbours = Counter(folders.values())
        for file, folder in folders.items():
            ids[file] = "/".join([*folder[shared:], file.name if neighbours[folder] > 1 else file_id(file)])
    return ids


def by_stem(files: Sequence[Path]) -> list[list[Path]]:
    """The groups of files that share a name."""
    groups = defaultdict(list)
    for file in dict.fromkeys(files):
        groups[file_id(file)].append(file)
    return [group for group in groups.values() if len(group) > 1]
