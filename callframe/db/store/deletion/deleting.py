"""Deletes calls and callers with all that is kept of them, in steps that leave room for live calls."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, exists, select

from callframe.db.engines import insert_missing
from callframe.db.store.bookings.bookings import Bookings
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.calls.spool import spool_files
from callframe.db.store.core import PARTICIPANT, Store, caller_digest, note_deleted, utc_now
from callframe.db.store.deletion.booking_calls import calls_with, codes_in
from callframe.db.store.deletion.wiping import RemainingCopies, empty_log, wipe
from callframe.db.store.labels.reviews import drop_unsaid_keywords
from callframe.db.store.labels.utterances import batches
from callframe.db.store.tables import (
    UNDATED,
    bookings,
    calls,
    deleted_callers,
    deleted_calls,
    deliveries,
    participants,
    recordings,
    studies,
    utterances,
)
from callframe.db.store.versions.versions import erase, versions_trained_on

CALLS_AT_ONCE = 20
PAUSE_SECONDS = 0.12  # between steps; a writer that waits for SQLite tries again every 0.1 s

_CALL_IS_GONE = exists().where(deleted_calls.c.id == bookings.c.call_id)
_IS_UNSENT = exists().where(deliveries.c.code == bookings.c.code, deliveries.c.next_at.is_not(None))


@dataclass(frozen=True)
class DeletionResult:
    calls: int
    anonymised: int  # cancelled and past bookings, which lost their names
    kept: list[str]  # the codes of the calls' bookings that still have their names
    copies: RemainingCopies | None
    sharing: dict[str, list[str]] = field(default_factory=dict)  # other calls with those bookings' codes
    study_bookings: int = 0  # which were deleted


def delete_calls(
    store: Store,
    call_ids: Sequence[str],
    today: date,
    callers: Sequence[str] = (),
    booking_service: BookingService | None = None,
) -> DeletionResult:
    """Deletes these calls, and these callers with all their calls.

    `today` says which bookings are past. A study's are cancelled, so that the back end knows.
    """
    with store.transaction() as connection:
        for caller in callers:
            _withdraw(connection, caller)  # first, so that their link starts no more calls
        noted = [{"digest": caller_digest(caller), "deleted_at": utc_now()} for caller in callers]
        insert_missing(connection, deleted_callers, noted)
        ids = [*call_ids, *connection.scalars(select(calls.c.id).where(calls.c.caller.in_(callers)))]
    spooled = _spooled_calls(store, callers)
    with store.transaction() as connection:
        note_deleted(connection, spooled)
    ids = list(dict.fromkeys([*ids, *spooled]))
    codes, deleted = codes_in(store, ids), 0
    for start in range(0, len(ids), CALLS_AT_ONCE):
        time.sleep(PAUSE_SECONDS if start else 0)
        deleted += _delete(store, ids[start : start + CALLS_AT_ONCE])
    sharing, dropped = calls_with(store, codes), _drop_study_bookings(store, booking_service)
    own = (_CALL_IS_GONE & bookings.c.code.in_(some) for some in batches(codes))
    anonymised = sum(_anonymise(store, today, which) for which in own)
    copies = wipe(store)
    for spool in spool_files(store):
        spool.discard(set(ids))
    return DeletionResult(deleted, anonymised, _named(store, codes), copies, sharing, dropped)


def expire_calls(store: Store, before: datetime) -> int:
    """Deletes a few of the calls that began before then, and says how many."""
    oldest = select(calls.c.id).where(calls.c.started_at < before).order_by(calls.c.started_at)
    ids = store.scalars(oldest.limit(CALLS_AT_ONCE))
    return _delete(store, ids) if ids else 0


def finish_deletions(store: Store, today: date, booking_service: BookingService | None = None) -> None:
    """Finishes what deleting had to leave: names on bookings that were live then, and copies in the log."""
    changed = _drop_study_bookings(store, booking_service)
    changed += store.write(bookings.delete().where(_CALL_IS_GONE, UNDATED))  # left after its call was deleted
    changed += _anonymise(store, today, ~exists().where(calls.c.id == bookings.c.call_id))
    with store.transaction() as connection:
        drop_unsaid_keywords(connection)
    if changed:
        wipe(store)
    else:
        empty_log(store)
    for spool in spool_files(store):
        spool.discard(())


def _delete(store: Store, ids: Sequence[str]) -> int:
    recorded = store.scalars(select(recordings.c.call_id).where(recordings.c.call_id.in_(ids)).distinct())
    for call_id in recorded[1:]:  # audio is large, so no transaction takes more than one call's
        store.write(recordings.delete().where(recordings.c.call_id == call_id))
        time.sleep(PAUSE_SECONDS)
    these = calls.c.id.in_(ids)
    with store.transaction() as connection:
        # The lock: from here on nobody else adds to these calls, learns from them or deletes them.
        locking = calls.update().where(these).values(turn_count=0).returning(calls.c.id, calls.c.caller)
        note_deleted(connection, {call.id: call.caller for call in connection.execute(locking).all()})
        erase(connection, versions_trained_on(connection, ids))
        said = utterances.delete().where(utterances.c.session.in_(ids))  # with copies that were imported
        if any(connection.scalars(said.returning(utterances.c.cluster)).all()):
            drop_unsaid_keywords(connection)
        connection.execute(bookings.delete().where(bookings.c.call_id.in_(ids), UNDATED))
        return connection.execute(calls.delete().where(these)).rowcount


def _spooled_calls(store: Store, callers: Collection[str]) -> dict[str, str]:
    """These callers' calls that the store has yet to hear of, each with its caller."""
    firsts = (spool.first(call_id) for spool in spool_files(store) for call_id in spool.call_ids())
    starts = (write for _, write in filter(None, firsts) if write.kind == "start")
    return {start.call_id: start.values["caller"] for start in starts if start.values["caller"] in callers}


def _withdraw(connection: Connection, caller: str) -> None:
    if caller.startswith(PARTICIPANT):
        gone = participants.delete().where(participants.c.id == caller.removeprefix(PARTICIPANT))
        if study_id := connection.scalar(gone.returning(participants.c.study_id)):
            counted = studies.update().values(withdrawn=studies.c.withdrawn + 1)
            connection.execute(counted.where(studies.c.id == study_id))


def _drop_study_bookings(store: Store, booking_service: BookingService | None) -> int:
    """They were made for a task card, and nobody will use them."""
    found, dropped = store.rows(bookings.select().where(_CALL_IS_GONE.where(deleted_calls.c.of_study))), 0
    for booking in found:
        if booking_service and booking.status == "booked":
            booking_service.cancel(booking.code)
        if booking.status != "cancelled":  # whatever the back end said
            Bookings(store).release(booking.code, booking.status)
        # Until the webhook has been told, it stays without its name.
        dropped += store.write(
            bookings.delete().filter_by(code=booking.code, status="cancelled").where(~_IS_UNSENT)
        )
    return dropped


def _anonymise(store: Store, today: date, which: ColumnElement[bool]) -> int:
    """Takes all that the caller gave off those that are cancelled or past, and says how many."""
    over = (bookings.c.status == "cancelled") | (bookings.c.last_day < today.isoformat())
    codes = store.scalars(select(bookings.c.code).where(bookings.c.holder != "", over, which))
    blank = bookings.update().values(holder="", title="", details={}, folded=bookings.c.code)
    return sum(store.write(blank.where(bookings.c.code.in_(some))) for some in batches(codes))


def _named(store: Store, codes: Sequence[str]) -> list[str]:
    query = select(bookings.c.code).where(bookings.c.holder != "").order_by(bookings.c.code)
    return [code for some in batches(codes) for code in store.scalars(query.where(bookings.c.code.in_(some)))]
