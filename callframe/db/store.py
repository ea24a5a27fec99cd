"""The record of calls and their turns. Any thread may use it, and several processes may share it."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import Connection, Executable, select
from sqlalchemy.exc import SQLAlchemyError

from callframe.db import tables
from callframe.db.store_engine import open_engine
from callframe.db.urls import database_url, shown_name
from callframe.errors import CallframeError
from callframe.turn import Turn

MAX_ROWS_KEPT = 50


class StoreError(CallframeError):
    """The store could not be opened, read or written."""


@dataclass(frozen=True)
class StoredCall:
    id: str
    started_at: datetime
    ended_at: datetime | None
    end_reason: str | None
    line: str
    domain: str
    language: str
    turn_count: int
    caller: str | None
    condition: str | None
    task: str | None


@dataclass(frozen=True)
class StoredTurn:
    number: int  # from 1
    created_at: datetime
    record: dict[str, Any]  # `Turn.to_json()` with its rows cut short, and `row_count`


class Store:
    def __init__(self, location: str | None) -> None:
        """A file, an SQLAlchemy URL, or None for the file in the user's data folder."""
        url = database_url(location or str(user_data_path("callframe") / "calls.sqlite"))
        self.name = shown_name(url)
        try:
            self._engine = open_engine(url)
        except (CallframeError, SQLAlchemyError, sqlite3.Error, ImportError, OSError, ValueError) as error:
            raise self._failure("open", error) from error

    def start_call(
        self,
        *,
        line: str,
        domain: str,
        language: str,
        caller: str | None = None,
        condition: str | None = None,
        task: str | None = None,
    ) -> str:
        call_id = uuid.uuid4().hex
        call: dict[str, Any] = {"id": call_id, "line": line, "domain": domain, "language": language}
        call |= {"caller": caller, "condition": condition, "task": task}
        with self.transaction("write to") as connection:
            connection.execute(tables.calls.insert(), call | {"started_at": utc_now(), "turn_count": 0})
        return call_id

    def add_turn(self, call_id: str, turn: Turn) -> None:
        record = turn.to_json() | {"row_count": None}
        if turn.rows is not None:
            record |= {"rows": turn.rows[:MAX_ROWS_KEPT], "row_count": len(turn.rows)}
        summary = {"act": turn.act, "confidence": turn.confidence, "reliability": turn.reliability}
        count = tables.calls.c.turn_count
        with self.transaction("write to") as connection:
            _update_call(connection, call_id, turn_count=count + 1)  # the lock that keeps numbers apart
            number = connection.scalar(select(count).where(tables.calls.c.id == call_id))
            place = {"call_id": call_id, "number": number, "created_at": utc_now()}
            connection.execute(tables.turns.insert(), place | summary | {"record": record})

    def end_call(self, call_id: str, reason: str) -> None:
        with self.transaction("write to") as connection:
            _update_call(connection, call_id, ended_at=utc_now(), end_reason=reason)

    def calls(self, limit: int) -> list[StoredCall]:
        """The newest first."""
        query = tables.calls.select().order_by(tables.calls.c.started_at.desc()).limit(limit)
        return [StoredCall(**row) for row in self._read(query)]

    def turns(self, call_id: str) -> list[StoredTurn]:
        turn = tables.turns.c
        query = select(turn.number, turn.created_at, turn.record).where(turn.call_id == call_id)
        return [StoredTurn(**row) for row in self._read(query.order_by(turn.number))]

    def close(self) -> None:
        self._engine.dispose()

    def _read(self, query: Executable) -> list[dict[str, Any]]:
        with self.transaction("read") as connection:
            rows = connection.execute(query).mappings()
            return [{name: _zoned(value) for name, value in row.items()} for row in rows]

    @contextmanager
    def transaction(self, action: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise self._failure(action, error) from error

    def _failure(self, action: str, error: Exception) -> StoreError:
        cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        return StoreError(f"cannot {action} the store {self.name}: {cause}")


def _update_call(connection: Connection, call_id: str, **values: Any) -> None:
    if not connection.execute(
        tables.calls.update().where(tables.calls.c.id == call_id).values(values)
    ).rowcount:
        raise StoreError(f"the store has no call {call_id}")


def utc_now() -> datetime:
    """Without its zone, which SQLite would drop and PostgreSQL would convert."""
    return datetime.now(UTC).replace(tzinfo=None)


def _zoned(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
