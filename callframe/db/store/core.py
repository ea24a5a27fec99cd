"""The record of calls and their turns. Any thread may use it, and several processes may share it."""

import sqlite3
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import Connection, Executable, Row, exists, select
from sqlalchemy.exc import DataError, IntegrityError, SQLAlchemyError

from callframe.db.engines import cause_of, insert_missing
from callframe.db.store import tables
from callframe.db.store.engine import open_engine
from callframe.db.store.summaries import COMMITS, serves, summary_of
from callframe.db.urls import database_url, shown_name
from callframe.errors import CallframeError, StoreError, StoreUnavailable
from callframe.slu.masking import MASK, MaskedValue
from callframe.turn import Turn
from callframe.util.cache import content_key

MAX_ROWS_KEPT = 50
PARTICIPANT = "participant:"  # before the id, in the caller of a study's call
DIGEST_DIGITS = 5  # few enough that thousands of telephone numbers share each digest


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
    served: bool | None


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
        self.path = Path(self.name) if url.get_backend_name() == "sqlite" else None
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
        call_id: str | None = None,
        at: datetime | None = None,
    ) -> str:
        """Starting a call again changes nothing, and brings back no call or caller that was deleted."""
        call_id, at = call_id or uuid.uuid4().hex, at or utc_now()
        call: dict[str, Any] = {"id": call_id, "line": line, "language": language, "turn_count": 0}
        call |= {"domain": domain_name(domain), "caller": caller, "condition": condition, "task": task}
        with self.transaction() as connection:
            insert_missing(connection, tables.calls, [call | {"started_at": at}])
            if caller and _caller_was_deleted(connection, caller, at):
                note_deleted(connection, {call_id: caller})
            if _was_deleted(connection, call_id):  # asked second, since the insert waits for a deletion
                connection.execute(tables.calls.delete().where(tables.calls.c.id == call_id))
        return call_id

    def add_turn(self, call_id: str, turn: Turn) -> None:
        self.add_record(call_id, record_of(turn), utc_now())

    def add_record(self, call_id: str, record: dict[str, Any], at: datetime, once: bool = False) -> bool:
        """False if the call was deleted. With `once`, nothing is added if it has a turn of this time."""
        summary = summary_of(record)
        kept = {name: record[name] for name in ("act", "confidence", "reliability")}
        count = tables.calls.c.turn_count
        with self.transaction() as connection:
            if not lock_call(connection, call_id):  # which also keeps numbers apart
                return False
            key: dict[str, Any] = {"call_id": call_id, "created_at": at}
            if not (once and connection.scalar(select(tables.turns.c.number).filter_by(**key))):
                served = serves(record, *_served_so_far(connection, call_id))
                change = tables.calls.update().where(tables.calls.c.id == call_id).returning(count)
                key["number"] = connection.scalar(change.values(turn_count=count + 1, served=served))
                connection.execute(tables.turns.insert(), key | kept | {"record": record})
                connection.execute(tables.turn_summaries.insert(), key | summary)
        return True

    def end_call(self, call_id: str, reason: str, at: datetime | None = None) -> None:
        with self.transaction() as connection:
            _update_call(connection, call_id, ended_at=at or utc_now(), end_reason=reason)

    def call(self, call_id: str) -> StoredCall | None:
        found = self.rows(tables.calls.select().filter_by(id=call_id))
        return StoredCall(**zoned(found[0])) if found else None

    def calls(self, limit: int) -> list[StoredCall]:
        """The newest first."""
        query = tables.calls.select().order_by(tables.calls.c.started_at.desc()).limit(limit)
        return [StoredCall(**zoned(row)) for row in self.rows(query)]

    def turns(self, call_id: str, first: int = 1, limit: int | None = None) -> list[StoredTurn]:
        turn = tables.turns.c
        query = select(turn.number, turn.created_at, turn.record).where(turn.call_id == call_id)
        query = query.where(turn.number >= first).order_by(turn.number).limit(limit)
        return [StoredTurn(**zoned(row)) for row in self.rows(query)]

    def close(self) -> None:
        self._engine.dispose()

    def rows(self, query: Executable) -> Sequence[Any]:
        """This and the next three each run in a transaction of their own."""
        with self.transaction("read") as connection:
            return connection.execute(query).all()

    def scalars(self, query: Executable) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def scalar(self, query: Executable) -> Any:
        with self.transaction("read") as connection:
            return connection.scalar(query)

    def write(self, statement: Executable) -> int:
        """Gives how many rows it changed."""
        with self.transaction() as connection:
            return connection.execute(statement).rowcount

    @contextmanager
    def transaction(self, action: str = "write to", autocommit: bool = False) -> Iterator[Connection]:
        """`action` is for the error's message, and `autocommit` for statements that refuse to run in one."""
        engine = self._engine.execution_options(isolation_level="AUTOCOMMIT") if autocommit else self._engine
        try:
            with engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise self._failure(action, error) from error

    def _failure(self, action: str, error: Exception) -> StoreError:
        lasting = not isinstance(error, SQLAlchemyError) or isinstance(error, DataError | IntegrityError)
        kind = StoreError if lasting else StoreUnavailable
        return kind(f"cannot {action} the store {self.name}: {cause_of(error)}")


def record_of(turn: Turn) -> dict[str, Any]:
    state = {name: MASK if isinstance(value, MaskedValue) else value for name, value in turn.state.items()}
    count = None if turn.rows is None else len(turn.rows)
    return turn.to_json(MAX_ROWS_KEPT) | {"state": state, "row_count": count}


def domain_name(domain: str) -> str:
    """The store knows a domain by its folder's name, however the path to it was written."""
    return Path(domain).expanduser().resolve().name


def caller_digest(caller: str) -> str:
    return content_key(ascii(caller))[:DIGEST_DIGITS]


def note_deleted(connection: Connection, callers: Mapping[str, str | None]) -> None:
    """Of these calls, each given with its caller."""
    rows = [
        {"id": call_id, "deleted_at": utc_now(), "of_study": (caller or "").startswith(PARTICIPANT)}
        for call_id, caller in callers.items()
    ]
    insert_missing(connection, tables.deleted_calls, rows)


def lock_call(connection: Connection, call_id: str) -> bool:
    """Nobody deletes it until the transaction ends. False if somebody has."""
    return _update_call(connection, call_id, turn_count=tables.calls.c.turn_count)


def _served_so_far(connection: Connection, call_id: str) -> Row[bool | None, bool]:
    """Whether the call has been served so far, and whether it has booked or cancelled."""
    turn = tables.turn_summaries.c
    commits = exists().where(turn.call_id == call_id, turn.act.in_(COMMITS))
    return connection.execute(select(tables.calls.c.served, commits).filter_by(id=call_id)).one()


def _update_call(connection: Connection, call_id: str, **values: Any) -> bool:
    """False for a call that was deleted while it lasted."""
    change = tables.calls.update().where(tables.calls.c.id == call_id).values(values)
    found = bool(connection.execute(change).rowcount)
    if not found and not _was_deleted(connection, call_id):
        raise StoreError(f"the store has no call {call_id}")
    return found


def _was_deleted(connection: Connection, call_id: str) -> bool:
    deleted = tables.deleted_calls.c.id
    return connection.scalar(select(deleted).where(deleted == call_id)) is not None


def _caller_was_deleted(connection: Connection, caller: str, since: datetime) -> bool:
    deleted = tables.deleted_callers.c
    query = select(deleted.digest).where(deleted.digest == caller_digest(caller), deleted.deleted_at >= since)
    return connection.scalar(query) is not None


def utc_now() -> datetime:
    """Without its zone, which SQLite would drop and PostgreSQL would convert."""
    return datetime.now(UTC).replace(tzinfo=None)


def zoned(row: Row[Any]) -> dict[str, Any]:
    values = row._asdict()
    return values | {name: at.replace(tzinfo=UTC) for name, at in values.items() if isinstance(at, datetime)}
