"""Works out again all that the store derives from turns' records and from bookings.

It runs after the last migration, so that today's code meets today's tables, and no migration imports either.
"""

from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import Connection, bindparam, select

from callframe.db.store.booking_details import searched_text
from callframe.db.store.summaries import COMMITS, serves, summary_of
from callframe.db.store.tables import (
    ACHIEVED,
    bookings,
    calls,
    outcomes,
    participants,
    studies,
    turn_summaries,
    turns,
)
from callframe.db.store.task_cards import TaskCard, check_call

DERIVED_REVISION = "0008"  # since which it has been derived as it is today
CALLS_AT_ONCE = 50


def derive_again(connection: Connection) -> None:
    connection.execute(turn_summaries.delete())
    ids = connection.scalars(select(turns.c.call_id).distinct()).all()
    for start in range(0, len(ids), CALLS_AT_ONCE):
        _summarise_turns(connection, ids[start : start + CALLS_AT_ONCE])
    _check_study_calls(connection)


def fold_bookings(connection: Connection) -> None:
    """Those that a migration left with no text to search."""
    query = select(bookings.c.code, bookings.c.holder, bookings.c.title, bookings.c.details)
    rows = [
        {"key": row.code, "folded": searched_text(*row)}
        for row in connection.execute(query.filter_by(folded=""))
    ]
    if rows:
        connection.execute(bookings.update().where(bookings.c.code == bindparam("key")), rows)


def _summarise_turns(connection: Connection, call_ids: Sequence[str]) -> None:
    query = turns.select().where(turns.c.call_id.in_(call_ids)).order_by(turns.c.call_id, turns.c.number)
    found = connection.execute(query).all()
    keys = ("call_id", "number", "created_at")
    summaries = [{key: getattr(turn, key) for key in keys} | summary_of(turn.record) for turn in found]
    connection.execute(turn_summaries.insert(), summaries)
    results = []
    for call_id, own in groupby(found, lambda turn: turn.call_id):
        served, has_committed = None, False
        for turn in own:
            served = serves(turn.record, served, has_committed)
            has_committed |= turn.record["act"] in COMMITS
        results.append({"call": call_id, "served": served})
    connection.execute(calls.update().where(calls.c.id == bindparam("call")), results)


def _check_study_calls(connection: Connection) -> None:
    """Rulings and participants' own word stay as they are."""
    noted = select(outcomes.c.call_id, outcomes.c.card).join(participants)
    for study_id, cards in connection.execute(select(studies.c.id, studies.c.cards)).all():
        for call_id, card in connection.execute(noted.where(participants.c.study_id == study_id)).all():
            records = connection.scalars(select(turns.c.record).where(turns.c.call_id == call_id)).all()
            checked = check_call(TaskCard(**cards[card]), records)
            connection.execute(outcomes.update().filter_by(call_id=call_id).values(checked=checked))
    connection.execute(outcomes.update().values(achieved=ACHIEVED))
