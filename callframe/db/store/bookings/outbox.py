"""The webhook's outbox: what the owner's system has yet to be told."""

import uuid

from sqlalchemy import Connection, select

from callframe.db.store.core import utc_now
from callframe.db.store.tables import bookings, deliveries


def queue(connection: Connection, code: str, event: str) -> None:
    """In the transaction that makes the change, so that there is never one without the other."""
    query = select(bookings.c.code, bookings.c.first_code, bookings.c.domain).filter_by(code=code)
    now, booking = utc_now(), connection.execute(query).one()._asdict()
    delivery = {"id": uuid.uuid4().hex, "event": event, "created_at": now, "tries": 0, "next_at": now}
    connection.execute(deliveries.insert(), booking | delivery)
