"""What deleting some calls would take with it and leave behind, for a person to see before they confirm."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from callframe.db.store.core import Store
from callframe.db.store.deletion.booking_calls import calls_with, codes_in
from callframe.db.store.tables import (
    SUMMARY_OF_TURN,
    UNDATED,
    bookings,
    calls,
    turn_summaries,
    turns,
    versions,
)
from callframe.db.store.versions.versions import VersionState, versions_trained_on

MAX_TURNS_SHOWN = 12


@dataclass(frozen=True)
class DeletionPreview:
    words: list[str]  # the caller's first turns
    more_words: bool
    versions: list[int]  # that would be erased
    live: list[int]  # those of them
    codes: list[str]  # of the calls' bookings
    undated: int  # messages and the like, which go with the calls
    sharing: dict[str, list[str]]  # other calls, with the codes that they have too


def preview_deletion(store: Store, which: ColumnElement[bool]) -> DeletionPreview:
    heard = select(turns.c.record).select_from(turns.join(calls).join(turn_summaries, SUMMARY_OF_TURN))
    heard = heard.where(which, turn_summaries.c.heard).order_by(turns.c.created_at)
    ids = store.scalars(select(calls.c.id).where(which))
    records = store.scalars(heard.limit(MAX_TURNS_SHOWN + 1))
    with store.transaction("read") as connection:
        trained = versions.c.id.in_(versions_trained_on(connection, ids))
    query = select(versions.c.number, versions.c.live).where(trained, versions.c.state != VersionState.ERASED)
    erased = store.rows(query.order_by(versions.c.number))
    undated = store.scalars(
        select(bookings.c.code).join(calls, calls.c.id == bookings.c.call_id).where(which, UNDATED)
    )
    codes = sorted(set(codes_in(store, ids)).difference(undated))
    return DeletionPreview(
        [record["transcript"] for record in records[:MAX_TURNS_SHOWN]],
        len(records) > MAX_TURNS_SHOWN,
        [version.number for version in erased],
        [version.number for version in erased if version.live],
        codes,
        len(undated),
        {call_id: shared for call_id, shared in calls_with(store, codes).items() if call_id not in ids},
    )
