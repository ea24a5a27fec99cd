"""The database that answers come from. Nothing can be written through this connection."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, QueuePool, create_engine, event, text
from sqlalchemy.exc import SQLAlchemyError

from callframe.db.engines import POOL_WAIT_SECONDS, allow_time, cause_of, server_engine
from callframe.db.query.closed_tables import CALLER, ClosedTables
from callframe.db.urls import database_url, shown_name
from callframe.errors import CallframeError
from callframe.turn import Row

MAX_QUERY_SECONDS = 5
MAX_LONG_QUERY_SECONDS = 60
_STEPS_BETWEEN_CLOCK_CHECKS = 200_000
_READ_ONLY_SESSION = {
    "postgresql": "SET default_transaction_read_only = on",
    "mysql": "SET SESSION TRANSACTION READ ONLY",
    "mariadb": "SET SESSION TRANSACTION READ ONLY",
}


class QueryError(CallframeError):
    """The database could not answer."""


class Database:
    def __init__(self, location: str, closed: Sequence[str] = ()) -> None:
        """No statement sees more of a `closed` table than the rows of the caller that it is run for."""
        url = database_url(location)
        self.name = shown_name(url)
        self.backend = url.get_backend_name()
        try:
            self._engine = _open_file(Path(self.name)) if self.backend == "sqlite" else _open_server(url)
            self._engine.connect().close()
            self.closed = ClosedTables(self._engine, closed)
        except (SQLAlchemyError, ImportError) as error:
            raise CallframeError(f"cannot open the database {self.name}: {cause_of(error)}") from error

    def rows(
        self,
        sql: str,
        params: Mapping[str, Any] | None = None,
        *,
        long: bool = False,
        caller: str | None = None,
    ) -> list[Row]:
        """`long` allows more time, for the whole of a long result."""
        if self.closed.names:
            if way := self.closed.way_round(sql):
                raise QueryError(f"{way} could show other callers' rows: name a closed table plainly")
            sql, params = self.closed.limited(sql), {**(params or {}), CALLER: caller}
        try:
            with self._engine.connect() as connection:
                driver = connection.connection.driver_connection
                if isinstance(driver, sqlite3.Connection):
                    deadline = time.monotonic() + (MAX_LONG_QUERY_SECONDS if long else MAX_QUERY_SECONDS)
                    driver.set_progress_handler(
                        lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CLOCK_CHECKS
                    )
                elif long:
                    allow_time(connection, MAX_LONG_QUERY_SECONDS)
                result = connection.execute(text(sql), params)
                columns = [column.lower() for column in result.keys()]  # noqa: SIM118
                return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
        except (SQLAlchemyError, OverflowError) as error:
            raise QueryError(cause_of(error)) from error

    def close(self) -> None:
        self._engine.dispose()


def connect_to_file(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
    connection.execute("SELECT count(*) FROM sqlite_master")  # fails now if the file is no database
    return connection


def _open_file(path: Path) -> Engine:
    if not path.is_file():
        raise CallframeError(f"no database at {path}")
    return create_engine(
        "sqlite://",
        creator=lambda: connect_to_file(path),
        poolclass=QueuePool,
        pool_timeout=POOL_WAIT_SECONDS,
    )


def _open_server(url: URL) -> Engine:
    backend = url.get_backend_name()
    if backend not in _READ_ONLY_SESSION:
        raise CallframeError(f"cannot open {backend} read-only: use SQLite, PostgreSQL, MySQL or MariaDB")
    engine = server_engine(url, MAX_QUERY_SECONDS)

    @event.listens_for(engine, "connect")
    def forbid_writes(connection: Any, _record: Any) -> None:
        connection.cursor().execute(_READ_ONLY_SESSION[backend])
        if backend == "postgresql":
            from callframe.db.postgres import read_values_as_sqlite_does

            read_values_as_sqlite_does(connection)
        connection.commit()  # a rollback would undo the setting

    return engine
