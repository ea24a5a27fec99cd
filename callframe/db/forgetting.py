"""Deletes calls and callers with all that is kept of them, in steps that leave room for live calls."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, DateTime, exists, literal, select

from callframe.db.labels.utterances import batches
from callframe.db.recordings import recordings
from callframe.db.store import Store, utc_now
from callframe.db.studies.studies import CALLER_PREFIX
from callframe.db.studies.tables import participants, studies
from callframe.db.tables import bookings, calls, deleted_calls
from callframe.db.versions.versions import forget_calls
from callframe.db.wiping import Traces, empty_log, wipe

CALLS_AT_ONCE = 20
PAUSE_SECONDS = 0.12  # between steps; a writer that waits for SQLite tries again every 0.1 s
LONGEST_CALL = timedelta(days=7)


@dataclass(frozen=True)
class Forgotten:
    calls: int
    unnamed: int  # cancelled and past bookings, which lost their names
    kept: list[str]  # the codes of live bookings
    traces: Traces | None


def forget(store: Store, call_ids: Sequence[str], today: date, callers: Sequence[str] = ()) -> Forgotten:
    """Deletes these calls, and these callers with all their calls. `today` says which bookings are past."""
    with store.transaction("write to") as connection:
        for caller in callers:
            _withdraw(connection, caller)  # first, so that their link starts no more calls
        ids = [*call_ids, *connection.scalars(select(calls.c.id).where(calls.c.caller.in_(callers)))]
    deleted = 0
    for start in range(0, len(ids), CALLS_AT_ONCE):
        time.sleep(PAUSE_SECONDS if start else 0)
        deleted += _delete(store, ids[start : start + CALLS_AT_ONCE])
    results = [_unname(store, today, bookings.c.call_id.in_(some)) for some in batches(ids)]
    kept = sorted(code for _, live in results for code in live)
    return Forgotten(deleted, sum(count for count, _ in results), kept, wipe(store))


def expire_some(store: Store, before: datetime) -> int:
    """Deletes a few of the calls that began before then, and says how many."""
    oldest = select(calls.c.id).where(calls.c.started_at < before).order_by(calls.c.started_at)
    with store.transaction("read") as connection:
        ids = connection.scalars(oldest.limit(CALLS_AT_ONCE)).all()
    return _delete(store, ids) if ids else 0


def tidy(store: Store, today: date) -> None:
    """Finishes what deleting had to leave: names on bookings that were live then, and copies in the log."""
    _unname(store, today, ~exists().where(calls.c.id == bookings.c.call_id))
    with store.transaction("write to") as connection:
        connection.execute(
            deleted_calls.delete().where(deleted_calls.c.deleted_at < utc_now() - LONGEST_CALL)
        )
    empty_log(store)


def _delete(store: Store, ids: Sequence[str]) -> int:
    with store.transaction("read") as connection:
        query = select(recordings.c.call_id).where(recordings.c.call_id.in_(ids)).distinct()
        recorded = connection.scalars(query).all()
    for call_id in recorded[1:]:  # audio is large, so no transaction takes more than one call's
        with store.transaction("write to") as connection:
            connection.execute(recordings.delete().where(recordings.c.call_id == call_id))
        time.sleep(PAUSE_SECONDS)
    these = calls.c.id.in_(ids)
    with store.transaction("write to") as connection:
        # The lock: from here on nobody else adds to these calls, learns from them or deletes them.
        connection.execute(calls.update().where(these).values(turn_count=0))
        lasting = select(calls.c.id, literal(utc_now(), DateTime)).where(these, calls.c.ended_at.is_(None))
        connection.execute(deleted_calls.insert().from_select(["id", "deleted_at"], lasting))
        forget_calls(connection, ids)
        return connection.execute(calls.delete().where(these)).rowcount


def _withdraw(connection: Connection, caller: str) -> None:
    if caller.startswith(CALLER_PREFIX):
        gone = participants.delete().where(participants.c.id == caller.removeprefix(CALLER_PREFIX))
        if study_id := connection.scalar(gone.returning(participants.c.study_id)):
            counted = studies.update().values(withdrawn=studies.c.withdrawn + 1)
            connection.execute(counted.where(studies.c.id == study_id))


def _unname(store: Store, today: date, which: ColumnElement[bool]) -> tuple[int, list[str]]:
    """Takes the names off those that are cancelled or past. Gives their count, and the codes of the rest."""
    query = select(bookings.c.code, bookings.c.status, bookings.c.stock, bookings.c.details)
    with store.transaction("read") as connection:
        named = connection.execute(query.where(bookings.c.holder != "", which)).all()
    live = {booking.code for booking in named if _is_live(booking, today)}
    for codes in batches([booking.code for booking in named if booking.code not in live]):
        with store.transaction("write to") as connection:
            connection.execute(bookings.update().where(bookings.c.code.in_(codes)).values(holder=""))
    return len(named) - len(live), list(live)


def _is_live(booking: Any, today: date) -> bool:
    days = [*(day for _, day in booking.stock), *(leg["date"] for leg in booking.details.get("legs", ()))]
    return booking.status != "cancelled" and (not days or max(days) >= today.isoformat())
