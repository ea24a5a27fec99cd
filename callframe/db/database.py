"""The database that answers come from. Nothing can be written through this connection."""

import sqlite3
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, QueuePool, create_engine, event, text
from sqlalchemy.exc import SQLAlchemyError

from callframe.db.urls import database_url, shown_name
from callframe.errors import CallframeError
from callframe.turn import Row

MAX_QUERY_SECONDS = 5
_STEPS_BETWEEN_CLOCK_CHECKS = 200_000
_READ_ONLY_SESSION = {
    "postgresql": f"SET default_transaction_read_only = on; SET statement_timeout = '{MAX_QUERY_SECONDS}s'",
    "mysql": "SET SESSION TRANSACTION READ ONLY",
    "mariadb": "SET SESSION TRANSACTION READ ONLY",
}


class QueryError(CallframeError):
    """The database could not answer."""


class Database:
    def __init__(self, location: str) -> None:
        url = database_url(location)
        is_file = url.get_backend_name() == "sqlite"
        self.name = shown_name(url)
        try:
            self._engine = _open_file(Path(self.name)) if is_file else _open_server(url)
            self._engine.connect().close()
        except (SQLAlchemyError, ImportError) as error:
            raise CallframeError(f"cannot open the database {self.name}: {_cause(error)}") from error

    def rows(self, sql: str, params: Mapping[str, Any] | None = None) -> list[Row]:
        try:
            with self._engine.connect() as connection:
                driver = connection.connection.driver_connection
                if isinstance(driver, sqlite3.Connection):
                    deadline = time.monotonic() + MAX_QUERY_SECONDS
                    driver.set_progress_handler(
                        lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CLOCK_CHECKS
                    )
                result = connection.execute(text(sql), params)
                columns = [column.lower() for column in result.keys()]  # noqa: SIM118
                return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
        except (SQLAlchemyError, OverflowError) as error:
            raise QueryError(_cause(error)) from error

    def close(self) -> None:
        self._engine.dispose()


def _open_file(path: Path) -> Engine:
    if not path.is_file():
        raise CallframeError(f"no database at {path}")
    address = f"{path.resolve().as_uri()}?mode=ro"

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        connection.execute("SELECT count(*) FROM sqlite_master")  # fails now if the file is no database
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool)


def _open_server(url: URL) -> Engine:
    statement = _READ_ONLY_SESSION.get(url.get_backend_name())
    if statement is None:
        raise CallframeError(
            f"cannot open {url.get_backend_name()} read-only: use SQLite, PostgreSQL, MySQL or MariaDB"
        )
    engine = create_engine(url, pool_pre_ping=True)

    @event.listens_for(engine, "connect")
    def forbid_writes(connection: Any, _record: Any) -> None:
        connection.cursor().execute(statement)
        connection.commit()  # a rollback would undo the setting

    return engine


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error).strip().splitlines()[0]
