"""Limits guessing at bookings, over all calls and all servers."""

import re
import uuid
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select

from callframe.db.store.core import Store, utc_now
from callframe.db.store.tables import calls, failed_lookups
from callframe.db.transactions import Booking, BookingLookup
from callframe.domain.text.tokeniser import fold

BUCKETS = 1 << 16  # so few that a counter's name cannot be turned back into a name or a number


@dataclass(frozen=True)
class LookupLimit:
    tries: int
    within: timedelta


LIMITS = {
    "code": LookupLimit(10, timedelta(days=1)),
    "name": LookupLimit(10, timedelta(hours=1)),
    "caller": LookupLimit(10, timedelta(hours=1)),
    "no_caller": LookupLimit(20, timedelta(minutes=15)),  # all who call with no number, together
}


class LockedOut(Exception):
    """It is the same whether or not there is such a booking, so a guess learns nothing from it."""


def limited(
    store: Store, call_id: str, lookup: BookingLookup, find: Callable[[], Booking | None]
) -> Booking | None:
    """Raises LockedOut. A try counts as failed until it succeeds, so that tries side by side all count."""
    attempt, now = uuid.uuid4().hex, utc_now()
    with store.transaction() as connection:
        connection.execute(failed_lookups.delete().where(failed_lookups.c.expires_at < now))
        caller = connection.scalar(select(calls.c.caller).where(calls.c.id == call_id))
        keys = {"code": lookup.code, "name": _name_key(lookup.holder)}
        keys |= {"caller": caller} if caller else {"no_caller": ""}
        limits = {f"{kind}:{_bucket(key)}": LIMITS[kind] for kind, key in keys.items()}
        rows = [{"id": attempt, "counter": name, "expires_at": now + limits[name].within} for name in limits]
        connection.execute(failed_lookups.insert(), rows)
    counter = failed_lookups.c.counter
    counts = store.rows(select(counter, func.count()).where(counter.in_(limits)).group_by(counter))
    locked = any(count > limits[name].tries for name, count in counts)
    booking = None if locked else find()
    if locked or booking:  # trying while locked out does not make it last longer
        store.write(failed_lookups.delete().where(failed_lookups.c.id == attempt))
    if locked:
        raise LockedOut
    return booking


def _name_key(holder: str) -> str:
    return "".join(re.findall(r"\w+", fold(holder))[-1:])


def _bucket(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace")) % BUCKETS
