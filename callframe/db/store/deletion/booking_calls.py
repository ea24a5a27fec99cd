"""Finds the calls that share a booking. Each holds its name, so deleting one leaves it in the others."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Text, cast, select

from callframe.db.engines import allow_time
from callframe.db.store.core import Store
from callframe.db.store.labels.utterances import batches
from callframe.db.store.tables import bookings, calls, turns

SEARCH_SECONDS = 600


def codes_in(store: Store, call_ids: Sequence[str]) -> list[str]:
    """Of the bookings that these calls made, or gave the code of."""
    codes: set[str] = set()
    for some in batches(call_ids):
        codes.update(store.scalars(select(bookings.c.code).where(bookings.c.call_id.in_(some))))
        with store.transaction("read") as connection:  # records are large, so one at a time
            records = connection.scalars(select(turns.c.record).where(turns.c.call_id.in_(some)))
            values = {value for record in records for value in _values(record)}
        for given in batches(sorted(values)):
            codes.update(store.scalars(select(bookings.c.code).where(bookings.c.code.in_(given))))
    return sorted(codes)


def calls_with(store: Store, codes: Sequence[str]) -> dict[str, list[str]]:
    """The calls that made these bookings or gave their codes, each with its codes."""
    found: dict[str, list[str]] = {}
    for code in codes:
        with store.transaction("read") as connection:
            for call_id in _calls_with(connection, code):
                found.setdefault(call_id, []).append(code)
    return found


def _calls_with(connection: Connection, code: str) -> list[str]:
    allow_time(connection, SEARCH_SECONDS)
    this = bookings.c.code == code
    maker = connection.scalars(select(calls.c.id).where(calls.c.id == bookings.c.call_id, this))
    later = select(turns.c.call_id, turns.c.record).where(
        turns.c.created_at >= select(bookings.c.created_at).where(this).scalar_subquery(),
        cast(turns.c.record, Text).contains(f'"{code}"'),
    )
    others = connection.execute(later.order_by(turns.c.created_at))
    return list(dict.fromkeys([*maker, *(call_id for call_id, record in others if code in _values(record))]))


def _values(record: dict[str, Any]) -> set[str]:
    """Of any slot, since which one holds a code is the domain's to say."""
    values = (*record["slots"].values(), *record["state"].values())
    return {value for value in values if isinstance(value, str)}
