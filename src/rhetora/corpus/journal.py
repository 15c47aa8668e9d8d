"""What an unfinished run has done, kept on disk so that it can be resumed."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rhetora.core.errors import InputError, RhetoraError
from rhetora.formats.ids import NAMES_TABLE, claim
from rhetora.text.typeset import printable

FORMAT = 2

JournalError = sqlite3.Error

_SCHEMA = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS checkpoint (state TEXT);
    {NAMES_TABLE};
    CREATE TABLE IF NOT EXISTS failures (message TEXT);
    CREATE TABLE IF NOT EXISTS files (document INTEGER, name TEXT, path BLOB);
    COMMIT;
"""


@dataclass
class Checkpoint:
    """The first `done` documents are safely in the output. `digest` identifies them in the input."""

    settings: dict[str, str]
    done: int = 0
    failed: int = 0
    digest: str = ""
    sink: dict[str, Any] = field(default_factory=dict)
    hidden: int = 0
    format: int = FORMAT


class Journal:
    """A folder for a run's unfinished files, with a database of its progress.

    Its rows count only once `save` has committed them with a checkpoint. The database is locked
    for as long as the process lives, so two runs never share an output.
    """

    def __init__(self, folder: Path, output: str) -> None:
        self.folder = folder
        database = folder / "journal.sqlite"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(database, timeout=0.5)
        except (OSError, sqlite3.Error) as error:
            raise RhetoraError(f"{output}: cannot be written: {getattr(error, 'strerror', error)}") from error
        try:
            self._database.executescript(_SCHEMA)
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise RhetoraError(f"{output}: another run is writing to it") from error
            raise RhetoraError(f"{output}: cannot be written: {error} ({database})") from error

    def load(self) -> Checkpoint | None:
        row = self._database.execute("SELECT state FROM checkpoint").fetchone()
        if row is None:
            return None
        state = json.loads(row[0])
        if state["format"] != FORMAT:
            raise InputError(f"{self.folder}: left by another version of Rhetora; delete it to start again")
        return Checkpoint(**state)

    def save(self, checkpoint: Checkpoint) -> None:
        self._database.execute("DELETE FROM checkpoint")
        self._database.execute("INSERT INTO checkpoint VALUES (?)", (json.dumps(asdict(checkpoint)),))
        self._database.commit()

    def clear(self) -> None:
        self._database.executescript(
            "BEGIN; DELETE FROM checkpoint; DELETE FROM names; "
            "DELETE FROM failures; DELETE FROM files; COMMIT;"
        )

    def claim(self, name: str) -> int:
        """How many times `name` has been claimed, this time included."""
        return claim(self._database, name)

    def add_files(self, document: int, name: str, paths: Iterable[Path]) -> None:
        """Note the finished files of the document with this number, and the name that it got."""
        rows = ((document, name, os.fsencode(path.absolute())) for path in paths)
        self._database.executemany("INSERT INTO files VALUES (?, ?, ?)", rows)

    def lost(self) -> dict[int, str]:
        """The number and name of each document one of whose finished files has gone."""
        rows = self._database.execute("SELECT document, name, path FROM files")
        return {document: name for document, name, path in rows if not Path(os.fsdecode(path)).exists()}

    def add_failure(self, message: str) -> None:
        self._database.execute("INSERT INTO failures VALUES (?)", (printable(message),))

    def failures(self) -> Iterator[str]:
        return (row[0] for row in self._database.execute("SELECT message FROM failures ORDER BY rowid"))

    def close(self) -> None:
        self._database.close()

    def remove(self) -> None:
        self.close()
        shutil.rmtree(self.folder, ignore_errors=True)
