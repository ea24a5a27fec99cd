"""Opens the store's database: private, up to date, and never by changing a database that is not a store."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, column, create_engine, event, inspect, select, table
from sqlalchemy.exc import DisconnectionError

from callframe.db.engines import POOL_WAIT_SECONDS, allow_time, server_engine
from callframe.db.store.any_text import from_json, to_json
from callframe.db.store.tables import REVISION, VERSION_TABLE
from callframe.errors import CallframeError

LOCK_WAIT_SECONDS = 5
STATEMENT_SECONDS = 15
MIGRATION_SECONDS = 3600
_MIGRATION_LOCK = 0x63616C6C  # any number, so long as every server uses the same


def open_engine(url: URL) -> Engine:
    is_file = url.get_backend_name() == "sqlite"
    if is_file:
        if not url.database or url.database == ":memory:":
            raise CallframeError("threads cannot share a store in memory; give a file")
        create_private(Path(url.database))
    elif url.get_backend_name() != "postgresql":
        raise CallframeError("give an SQLite file or a postgresql:// URL")
    options: dict[str, Any] = {
        "json_serializer": to_json,
        "json_deserializer": from_json,
        "hide_parameters": True,  # they are callers' words, and errors reach logs
    }
    engine = (
        create_engine(
            url, connect_args={"timeout": LOCK_WAIT_SECONDS}, pool_timeout=POOL_WAIT_SECONDS, **options
        )
        if is_file
        else server_engine(url, STATEMENT_SECONDS, **options)
    )
    try:
        event.listen(engine, "connect", _configure_sqlite if is_file else _configure_postgresql)
        if is_file:
            _reconnect_if_replaced(engine, Path(str(url.database)))
        with engine.connect() as connection:
            if _revision(connection) != REVISION:
                _migrate(connection)
            if is_file:
                _use_write_ahead_log(connection)
    except BaseException:
        engine.dispose()
        raise
    return engine


def create_private(path: Path) -> None:
    """SQLite gives its log files the permissions of this one."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)


def _make_private(path: Path) -> None:
    """An empty database that something else made, before anything is put in it."""
    for suffix in ("", "-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path.resolve()}{suffix}").chmod(0o600)


def _reconnect_if_replaced(engine: Engine, path: Path) -> None:
    """SQLite would go on writing to a file that was deleted, or make an empty one in its place."""

    def identity() -> tuple[int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino

    @event.listens_for(engine, "do_connect")
    def note_file(_dialect: Any, record: Any, *_: Any) -> None:
        record.info["file"] = identity()
        if record.info["file"] is None:
            raise sqlite3.OperationalError("the file is gone")

    @event.listens_for(engine, "checkout")
    def check_file(_connection: Any, record: Any, _proxy: Any) -> None:
        if record.info["file"] != identity():
            raise DisconnectionError


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # For every connection, since a row that is changed or moved leaves its old bytes behind too.
    connection.execute("PRAGMA secure_delete = ON").close()


def _configure_postgresql(connection: Any, _record: Any) -> None:
    connection.execute(f"SET lock_timeout = {max(round(1000 * LOCK_WAIT_SECONDS), 1)}")
    connection.commit()


def _revision(connection: Connection) -> str | None:
    """None for an empty database."""
    tables = inspect(connection).get_table_names()
    if VERSION_TABLE in tables:
        return connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE)))
    if tables:
        raise CallframeError(f"it holds other tables, such as {tables[0]}; give a new or empty database")
    return None


def _migrate(connection: Connection) -> None:
    """One transaction under a lock, so a second process waits and then finds nothing to do."""
    from callframe.db.store import migrations

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        allow_time(connection, MIGRATION_SECONDS)
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    revision = _revision(connection)
    if revision is not None and revision not in migrations.known_revisions():
        raise CallframeError(f"a newer callframe wrote it (revision {revision}); upgrade callframe")
    if revision is None and connection.dialect.name == "sqlite":
        _make_private(Path(str(connection.engine.url.database)))
    migrations.upgrade(connection, revision)
    connection.commit()


def _use_write_ahead_log(connection: Connection) -> None:
    driver: Any = connection.connection.driver_connection
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            driver.execute("PRAGMA journal_mode = WAL").close()
            return
        except sqlite3.OperationalError as error:
            # This change fails at once when another process is writing, where others would wait.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
