"""Connections to a database server: they give up in time, and are replaced when they die."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine

from callframe.errors import CallframeError

POOL_WAIT_SECONDS = 5


def server_engine(url: URL, statement_seconds: float, **options: Any) -> Engine:
    options |= {"pool_pre_ping": True, "pool_timeout": POOL_WAIT_SECONDS}
    if url.get_backend_name() != "postgresql":
        return create_engine(url, **options)
    try:
        from callframe.db.postgres import postgres_engine
    except ImportError as error:
        raise CallframeError(
            "PostgreSQL needs its driver: in callframe's folder, pip install '.[postgres]'"
        ) from error
    return postgres_engine(url, statement_seconds, **options)


def allow_time(connection: Connection, seconds: float) -> None:
    """Lets the statements of this transaction take longer than usual."""
    if connection.dialect.name == "postgresql":
        from callframe.db.postgres import allow_time

        allow_time(connection, seconds)


def insert_missing(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    """Those whose key is not there yet."""
    if rows:
        dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")  # the other is slow to load
        connection.execute(dialect.insert(table).on_conflict_do_nothing(), rows)


def cause_of(error: Exception) -> str:
    """The driver's own first line, without the statement and its parameters."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
