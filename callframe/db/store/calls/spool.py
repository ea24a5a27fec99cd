"""Holds calls' writes while the store cannot take them, where they outlast the process that made them.

A spool is an SQLite file of its own, which all processes of a machine that use the store share.
"""

import sqlite3
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from platformdirs import user_data_path

from callframe.db.store.any_text import from_json, to_json
from callframe.db.store.calls.writes import StoreWrite
from callframe.db.store.core import Store
from callframe.db.store.engine import create_private
from callframe.errors import StoreError
from callframe.util.cache import content_key

MAX_FILE_BYTES = 2**30  # audio may fill only half, so that words are the last to be lost
MAX_MEMORY_BYTES = 64 * 2**20
LOCK_WAIT_SECONDS = 5

_SETUP = """
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
CREATE TABLE IF NOT EXISTS writes (
    number INTEGER PRIMARY KEY AUTOINCREMENT, call_id TEXT NOT NULL, packed BLOB NOT NULL, audio BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS ix_writes_call_id ON writes (call_id, number);
"""
_USED_BYTES = (
    "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class SpoolError(StoreError):
    """A spool is full, or cannot be read or written."""


class Spool:
    """With no path it is in memory, for when no disk takes it. A file is open only while it is used."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = RLock()
        self._memory: sqlite3.Connection | None = None

    def add(self, write: StoreWrite) -> None:
        packed = zlib.compress(to_json(write.to_json()).encode())
        room = (MAX_FILE_BYTES if self.path else MAX_MEMORY_BYTES) // (2 if write.audio else 1)
        with self._open() as spool:
            if spool.execute(_USED_BYTES).fetchone()[0] + len(packed) + len(write.audio) > room:
                raise SpoolError("too much waits for the store, so part of a call is lost")
            spool.execute("INSERT INTO writes VALUES (NULL, ?, ?, ?)", (write.call_id, packed, write.audio))

    def call_ids(self) -> list[str]:
        """The one that has waited longest first."""
        return [name for (name,) in self._read("SELECT call_id FROM writes GROUP BY 1 ORDER BY min(number)")]

    def first(self, call_id: str) -> tuple[int, StoreWrite] | None:
        """The call's oldest write, with its number."""
        query = "SELECT number, packed, audio FROM writes WHERE call_id = ? ORDER BY number LIMIT 1"
        for number, packed, audio in self._read(query, call_id):
            return number, StoreWrite.from_json(from_json(zlib.decompress(packed)), audio)
        return None

    def remove(self, number: int) -> None:
        with self._open() as spool:
            spool.execute("DELETE FROM writes WHERE number = ?", (number,))

    def discard(self, call_ids: Collection[str]) -> None:
        """All writes of these calls, and every byte of those that were removed before."""
        if self._exists():
            rows = [(name,) for name in self.call_ids() if name in call_ids]
            with self._open() as spool:
                spool.executemany("DELETE FROM writes WHERE call_id = ?", rows)
                spool.execute("VACUUM")

    def _exists(self) -> bool:
        return _is_there(self.path) if self.path else self._memory is not None

    def _read(self, query: str, *values: str) -> list[Any]:
        if not self._exists():
            return []
        with self._open() as spool:
            return spool.execute(query, values).fetchall()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                if self.path is None:
                    self._memory = self._memory or _connect(":memory:")
                    self._memory.executescript(_SETUP)
                    yield self._memory
                else:
                    create_private(self.path)
                    with closing(_connect(self.path)) as spool:
                        spool.executescript(_SETUP)
                        yield spool
        except (sqlite3.Error, OSError) as error:
            raise SpoolError(f"cannot use the spool {self.path or 'in memory'}: {error}") from error


def spool_files(store: Store) -> list[Spool]:
    """Beside the store's file while that is there, and then in the user's data folder."""
    paths = [Path(f"{store.path}-spool")] if store.path and _is_there(store.path) else []
    return list(map(Spool, [*paths, user_data_path("callframe") / "spool" / content_key(store.name)]))


def _is_there(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # its folder is closed to this user, or its disk has failed
        return False


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
