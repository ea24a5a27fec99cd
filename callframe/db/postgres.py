"""PostgreSQL through psycopg, which is an extra: `engines` imports this only for a URL that needs it."""

from decimal import Decimal
from typing import Any, TypeVar

import psycopg
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import Loader
from psycopg.errors import _WaitTimeout
from psycopg.types.string import TextLoader
from sqlalchemy import URL, Connection, Engine, create_engine, event

CONNECT_SECONDS = 3
GRACE_SECONDS = 2  # for the server to say that it has stopped a statement, before it counts as hung
_CONNECTING = {  # a URL's query may set any of them otherwise
    "connect_timeout": str(CONNECT_SECONDS),
    "application_name": "callframe",
    "client_encoding": "utf8",
}

Returned = TypeVar("Returned")


class _Connection(psycopg.Connection[Any]):
    """`statement_timeout` is kept by the server, so alone it would wait for ever on one that hangs."""

    statement_seconds: float = CONNECT_SECONDS

    def wait(self, gen: PQGen[Returned], interval: float = 0.1, timeout: float | None = None) -> Returned:
        try:
            return super().wait(gen, interval, timeout or self.statement_seconds + GRACE_SECONDS)
        except _WaitTimeout:
            self.close()
            raise psycopg.OperationalError("the server does not answer") from None


class _BitLoader(Loader):
    def load(self, data: Buffer) -> int:
        return int(data == b"t")


class _NumberLoader(Loader):
    def load(self, data: Buffer) -> int | float:
        number = Decimal(bytes(data).decode())
        return int(number) if number.is_finite() and number == int(number) else float(number)


def postgres_engine(url: URL, statement_seconds: float, **options: Any) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query=_CONNECTING | dict(url.query))
    # A prepared statement gets one plan for all values, and the right one depends on the values.
    engine = create_engine(url, connect_args={"prepare_threshold": None}, **options)

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, arguments: Any, keywords: Any) -> _Connection:
        connection = _Connection.connect(*arguments, **keywords)
        connection.execute(f"{_limits('SESSION', statement_seconds)}; SET jit = off")
        connection.commit()  # a rollback would undo the settings
        connection.statement_seconds = statement_seconds
        return connection

    @event.listens_for(engine, "checkin")
    def reset_timeout(connection: _Connection | None, _record: Any) -> None:
        if connection is not None:
            connection.statement_seconds = statement_seconds

    return engine


def allow_time(connection: Connection, seconds: float) -> None:
    driver: Any = connection.connection.driver_connection
    connection.exec_driver_sql(_limits("LOCAL", seconds))
    driver.statement_seconds = seconds


def read_values_as_sqlite_does(connection: psycopg.Connection[Any]) -> None:
    """Wording is written for text and plain numbers."""
    connection.adapters.register_loader("numeric", _NumberLoader)
    connection.adapters.register_loader("bool", _BitLoader)
    for name in ("date", "time", "timestamp", "timestamptz", "uuid"):
        connection.adapters.register_loader(name, TextLoader)
    connection.execute("SET DateStyle = ISO")


def _limits(scope: str, seconds: float) -> str:
    """The second frees the locks of a client that vanished in the middle of a transaction."""
    milliseconds = max(round(1000 * seconds), 1)
    return (
        f"SET {scope} statement_timeout = {milliseconds};"
        f"SET {scope} idle_in_transaction_session_timeout = {max(2 * milliseconds, 10_000)}"
    )
