"""Gets deleted data out of a store's files.

SQLite overwrites what it deletes, but copies last in two places: in its log, and, for the odd row that it
once moved, in the unused part of the page that the row left. Only rewriting the file clears those.
"""

import time
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import select

from callframe.db.store.core import Store, utc_now
from callframe.db.store.deletion.postgres_wiping import rewrite_tables, table_bytes
from callframe.db.store.tables import calls, turn_summaries
from callframe.errors import CallframeError

SMALL_BYTES = 32 * 2**20  # such a file is rewritten in well under a second
LOG_TRIES = 20
LOG_WAIT_MS = 50  # for readers to leave the log; writers wait meanwhile
LOG_PAUSE_SECONDS = 0.12
QUIET = timedelta(minutes=2)  # an unfinished call with no turn for so long has lost its server


class RemainingCopies(StrEnum):
    """Where copies may be left."""

    LOG = "log"  # another program was reading it
    PAGES = "pages"  # the file is too large to rewrite unasked
    TABLES = "tables"  # PostgreSQL's, which were too large to rewrite unasked, or in use
    SERVER = "server"  # PostgreSQL's own log and statistics, which no client can clear


def size_of(store: Store) -> int:
    with store.transaction("read") as connection:
        if not store.path:
            return table_bytes(connection)
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(connection.exec_driver_sql(size).scalar_one())


def wipe(store: Store) -> RemainingCopies | None:
    """Does what can be done without holding up calls."""
    if size_of(store) <= SMALL_BYTES:
        return _rewrite(store)
    if not store.path:
        return RemainingCopies.TABLES
    return RemainingCopies.PAGES if empty_log(store) else RemainingCopies.LOG


def rewrite(store: Store) -> RemainingCopies | None:
    """Nothing can be written meanwhile, however large the store, so it is refused during a call."""
    recent = select(calls.c.id).join(turn_summaries).where(turn_summaries.c.created_at > utc_now() - QUIET)
    if store.scalar(recent.where(calls.c.ended_at.is_(None))):
        raise CallframeError("a call is in progress; rewrite the store when the line is quiet")
    return _rewrite(store)


def empty_log(store: Store) -> bool:
    """False if a reader stayed in it."""
    if not store.path:
        return True
    with store.transaction() as connection:
        run = connection.exec_driver_sql
        usual_wait = run("PRAGMA busy_timeout").scalar()
        run(f"PRAGMA busy_timeout = {LOG_WAIT_MS}").close()
        try:
            for attempt in range(LOG_TRIES):
                time.sleep(LOG_PAUSE_SECONDS if attempt else 0)
                run("PRAGMA wal_checkpoint(PASSIVE)").close()  # most of the work, and nobody waits for it
                if not run("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    return True
        finally:
            run(f"PRAGMA busy_timeout = {usual_wait}").close()
    return False


def _rewrite(store: Store) -> RemainingCopies | None:
    if not store.path:
        return RemainingCopies.SERVER if rewrite_tables(store) else RemainingCopies.TABLES
    with store.transaction("rewrite") as connection:
        connection.exec_driver_sql("VACUUM")
    return None if empty_log(store) else RemainingCopies.LOG
