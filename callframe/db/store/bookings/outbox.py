"""The webhook's outbox: what the owner's system has yet to be told."""

import random
import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, exists, func, select

from callframe.db.store.core import Store, domain_name, utc_now, zoned
from callframe.db.store.tables import bookings, deliveries

HOUR = 3600
WAIT_SECONDS = (
    5,
    30,
    300,
    1800,
    2 * HOUR,
    5 * HOUR,
    10 * HOUR,
    14 * HOUR,
    20 * HOUR,
    24 * HOUR,
)  # between tries
CLAIM_SECONDS = 60  # after which the worker that was sending it is taken for dead

_HAS_FAILED = deliveries.c.problem.is_not(None)
_GIVEN_UP = deliveries.c.next_at.is_(None)


@dataclass(frozen=True)
class Delivery:
    id: str
    code: str
    kind: str
    event: str  # created, moved or cancelled
    created_at: datetime
    tries: int  # that have ended
    next_at: datetime | None
    problem: str | None


@dataclass(frozen=True)
class DeliveryCounts:
    waiting: int
    failing: int
    given_up: int


class Outbox:
    def __init__(self, store: Store, domain: str) -> None:
        self._store, self._own = store, deliveries.c.domain == domain_name(domain)
        columns = (deliveries.c.get(name, bookings.c.kind) for name in Delivery.__dataclass_fields__)
        self._all = select(*columns).join_from(deliveries, bookings).where(self._own)

    def claim(self, most: int) -> list[Delivery]:
        """Those that are due, for this worker alone. Each waits for earlier changes of its booking."""
        now, earlier = utc_now(), deliveries.alias()
        is_due = deliveries.c.next_at <= now
        waits = exists().where(
            earlier.c.first_code == deliveries.c.first_code,
            earlier.c.number < deliveries.c.number,
            earlier.c.next_at.is_not(None),
        )
        due = self._store.rows(self._all.where(is_due, ~waits).order_by(deliveries.c.next_at).limit(most))
        if not due:
            return []
        claim = deliveries.update().where(deliveries.c.id.in_([row.id for row in due]), is_due)
        # Without its last problem, so that `retry` leaves it alone while it is being sent.
        claim = claim.values(next_at=now + timedelta(seconds=CLAIM_SECONDS), problem=None)
        with self._store.transaction() as connection:
            won = set(connection.scalars(claim.returning(deliveries.c.id)))
        return [Delivery(**zoned(row)) for row in due if row.id in won]

    def delivered(self, delivery: Delivery) -> None:
        self._store.write(deliveries.delete().filter_by(id=delivery.id))

    def failed(self, delivery: Delivery, problem: str) -> None:
        next_at = None
        if delivery.tries < len(WAIT_SECONDS):  # spread, so that what failed together is not tried together
            next_at = utc_now() + timedelta(seconds=WAIT_SECONDS[delivery.tries] * random.uniform(1, 1.2))
        change = deliveries.update().filter_by(id=delivery.id)
        self._store.write(change.values(tries=delivery.tries + 1, next_at=next_at, problem=problem))

    def failures(self, limit: int) -> list[Delivery]:
        query = self._all.where(_HAS_FAILED).order_by(deliveries.c.number.desc()).limit(limit)
        return [Delivery(**zoned(row)) for row in self._store.rows(query)]

    def counts(self) -> DeliveryCounts:
        groups = ~_HAS_FAILED, _HAS_FAILED & ~_GIVEN_UP, _GIVEN_UP
        return DeliveryCounts(
            *self._store.rows(select(*map(func.count().filter, groups)).where(self._own))[0]
        )

    def retry(self) -> None:
        """All that have failed start again."""
        failed = deliveries.update().where(self._own, _HAS_FAILED)
        self._store.write(failed.values(tries=0, next_at=utc_now(), problem=None))

    def drop(self) -> None:
        self._store.write(deliveries.delete().where(self._own, _GIVEN_UP))


def queue(connection: Connection, code: str, event: str) -> None:
    """In the transaction that makes the change, so that there is never one without the other."""
    query = select(bookings.c.code, bookings.c.first_code, bookings.c.domain).filter_by(code=code)
    now, booking = utc_now(), connection.execute(query).one()._asdict()
    delivery = {"id": uuid.uuid4().hex, "event": event, "created_at": now, "tries": 0, "next_at": now}
    connection.execute(deliveries.insert(), booking | delivery)
