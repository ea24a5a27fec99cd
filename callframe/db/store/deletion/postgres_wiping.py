"""Gets deleted rows out of a PostgreSQL store's tables, which keep them until their files are rewritten."""

import time

from sqlalchemy import Connection, text

from callframe.db.engines import allow_time
from callframe.db.store.core import Store
from callframe.db.store.tables import VERSION_TABLE
from callframe.errors import StoreUnavailable

REWRITE_SECONDS = 3600
LOCK_WAIT_MS = 500  # for each table; writers wait meanwhile
READER_TRIES, READER_PAUSE_SECONDS = 20, 0.1

_TABLES = f"""FROM pg_class WHERE relkind = 'r'
    AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = '{VERSION_TABLE}'::regclass)"""
_FILES = text(f"SELECT oid::regclass::text, relfilenode {_TABLES}")
_OLDER_READERS = text(
    """SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND greatest(age(backend_xmin), age(backend_xid)) > age(CAST(:mark AS xid))"""
)


def table_bytes(connection: Connection) -> int:
    return int(connection.scalar(text(f"SELECT sum(pg_total_relation_size(oid)) {_TABLES}")))


def rewrite_tables(store: Store) -> bool:
    """False if rows may be left: another program was using the tables, or they belong to another role."""
    try:
        with store.transaction("rewrite", autocommit=True) as connection:
            allow_time(connection, REWRITE_SECONDS)
            connection.detach()  # from the pool, so that no other work has its limits
            return _readers_leave(connection) and _vacuum(connection)
    except StoreUnavailable:
        return False


def _readers_leave(connection: Connection) -> bool:
    """Rows that an open transaction may still see would be copied to the new files."""
    mark = connection.scalar(text("SELECT pg_current_xact_id()::xid::text"))
    for _ in range(READER_TRIES):
        if not connection.scalar(_OLDER_READERS, {"mark": mark}):
            return True
        time.sleep(READER_PAUSE_SECONDS)
    return False


def _vacuum(connection: Connection) -> bool:
    connection.exec_driver_sql(f"SET statement_timeout = '{REWRITE_SECONDS}s'")
    connection.exec_driver_sql(f"SET lock_timeout = {LOCK_WAIT_MS}")
    before = connection.execute(_FILES).all()
    # The planner's statistics quote common values, so they are made afresh.
    connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(name for name, _ in before)}")
    after = connection.execute(_FILES)  # it only warns of a table that it may not touch
    return set(before).isdisjoint(after)
