"""What deleting some calls would take with it and leave behind, for a person to see before they confirm."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from callframe.db.store.core import Store
from callframe.db.store.deletion.booking_calls import calls_with, codes_in
from callframe.db.store.tables import calls, turn_summaries, turns, versions
from callframe.db.store.versions.versions import VersionState, versions_trained_on

MAX_TURNS_SHOWN = 12


@dataclass(frozen=True)
class DeletionPreview:
    words: list[str]  # the caller's first turns
    more_words: bool
    versions: list[int]  # that would be erased
    live: list[int]  # those of them
    codes: list[str]  # of the calls' bookings
    sharing: dict[str, list[str]]  # other calls, with the codes that they have too


def preview_deletion(store: Store, which: ColumnElement[bool]) -> DeletionPreview:
    summary = turn_summaries.c
    same_turn = (summary.call_id == turns.c.call_id) & (summary.number == turns.c.number)
    heard = select(turns.c.record).select_from(turns.join(calls).join(turn_summaries, same_turn))
    heard = heard.where(which, summary.heard)
    with store.transaction("read") as connection:
        ids = connection.scalars(select(calls.c.id).where(which)).all()
        records = connection.scalars(heard.order_by(turns.c.created_at).limit(MAX_TURNS_SHOWN + 1)).all()
        learners = versions.c.id.in_(versions_trained_on(connection, ids)) & (
            versions.c.state != VersionState.ERASED
        )
        query = select(versions.c.number, versions.c.live).where(learners).order_by(versions.c.number)
        erased = connection.execute(query).all()
    codes = codes_in(store, ids)
    return DeletionPreview(
        [record["transcript"] for record in records[:MAX_TURNS_SHOWN]],
        len(records) > MAX_TURNS_SHOWN,
        [version.number for version in erased],
        [version.number for version in erased if version.live],
        codes,
        {call_id: shared for call_id, shared in calls_with(store, codes).items() if call_id not in ids},
    )
