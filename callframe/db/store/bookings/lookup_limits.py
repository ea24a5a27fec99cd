"""Limits guessing at bookings and identities, over all calls and all servers."""

import re
import uuid
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import func, select

from callframe.db.engines import insert_missing
from callframe.db.store.core import Store, utc_now
from callframe.db.store.tables import calls, failed_lookups
from callframe.db.transactions import BookingLookup
from callframe.domain.text.tokeniser import fold

BUCKETS = 1 << 16  # so few that a counter's name cannot be turned back into a name or a number


@dataclass(frozen=True)
class LookupLimit:
    tries: int
    within: timedelta


@dataclass(frozen=True)
class Counter:
    kind: str
    key: str
    limit: LookupLimit


Found = TypeVar("Found")

LIMITS = {
    "code": LookupLimit(10, timedelta(days=1)),
    "name": LookupLimit(10, timedelta(hours=1)),
    "caller": LookupLimit(10, timedelta(hours=1)),
    "no_caller": LookupLimit(20, timedelta(minutes=15)),  # all who call with no number, together
}


class LockedOut(Exception):
    """It is the same whether or not there is such a booking, so a guess learns nothing from it."""


def caller_of(store: Store, call_id: str) -> str | None:
    caller: str | None = store.scalar(select(calls.c.caller).where(calls.c.id == call_id))
    return caller


def lookup_counters(lookup: BookingLookup, caller: str | None) -> list[Counter]:
    keys = {"code": lookup.code, "name": _name_key(lookup.holder)}
    keys |= {"caller": caller} if caller else {"no_caller": ""}
    return [Counter(kind, key, LIMITS[kind]) for kind, key in keys.items()]


def limited(store: Store, counters: Iterable[Counter], attempt: Callable[[], Found]) -> Found:
    """Raises LockedOut. A try counts as failed until it succeeds, so that tries side by side all count."""
    this, now = uuid.uuid4().hex, utc_now()
    limits = {f"{counter.kind}:{_bucket(counter.key)}": counter.limit for counter in counters}
    with store.transaction() as connection:
        connection.execute(failed_lookups.delete().where(failed_lookups.c.expires_at < now))
        rows = [{"id": this, "counter": name, "expires_at": now + limits[name].within} for name in limits]
        insert_missing(connection, failed_lookups, rows)
    name, forget = failed_lookups.c.counter, failed_lookups.delete().where(failed_lookups.c.id == this)
    counts = store.rows(select(name, func.count()).where(name.in_(limits)).group_by(name))
    if any(count > limits[counter].tries for counter, count in counts):
        store.write(forget)  # trying while locked out does not make it last longer
        raise LockedOut
    if found := attempt():
        store.write(forget)
    return found


def _name_key(holder: str) -> str:
    return "".join(re.findall(r"\w+", fold(holder))[-1:])


def _bucket(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace")) % BUCKETS
