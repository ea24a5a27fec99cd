"""Bookings of any kind with their times, the webhook's outbox, and the calendar's secret."""

from collections import Counter
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Integer,
    String,
    Text,
    bindparam,
    column,
    select,
    table,
)

revision = "0013"
down_revision = "0012"

REQUIRED: dict[str, Any] = {
    "domain": Text,
    "kind": Text,
    "title": Text,
    "done": Boolean,
    "changed_at": DateTime,
    "first_code": String(16),
    "moves": Integer,
    "folded": Text,
}
OPTIONAL: dict[str, Any] = {
    "starts_at": DateTime,
    "ends_at": DateTime,
    "last_day": String(10),
    "moved_from": String(16),
    "moved_to": String(16),
}


def upgrade() -> None:
    for name, kind in (REQUIRED | OPTIONAL).items():
        op.add_column("bookings", Column(name, kind))
    _fill()
    with op.batch_alter_table("bookings") as bookings:
        bookings.alter_column("price", existing_type=Float, nullable=True)
        for name, kind in REQUIRED.items():
            bookings.alter_column(name, existing_type=kind, nullable=False)
    op.create_index("ix_bookings_created_at", "bookings", ["domain", "created_at", "kind", "status", "done"])
    op.create_index("ix_bookings_last_day", "bookings", ["domain", "last_day", "starts_at"])
    op.create_index("ix_sold_day", "sold", ["day"])
    op.create_table(
        "deliveries",
        Column("number", Integer, primary_key=True),
        Column("id", String(32), nullable=False, unique=True),
        Column(
            "code", String(16), ForeignKey("bookings.code", ondelete="CASCADE"), nullable=False, index=True
        ),
        Column("first_code", String(16), nullable=False, index=True),
        Column("domain", Text, nullable=False),
        Column("event", String(16), nullable=False),
        Column("created_at", DateTime, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("next_at", DateTime),
        Column("problem", Text),
    )
    op.create_index("ix_deliveries_next_at", "deliveries", ["domain", "next_at"])
    op.create_table(
        "calendar_secrets",
        Column("domain", Text, primary_key=True),
        Column("secret", String(64), nullable=False),
    )


def _fill() -> None:
    """A booking whose call is gone goes to the domain that made most of the others, or took most calls."""
    connection = op.get_bind()
    names = "code", "call_id", "created_at", "last_day", *REQUIRED
    bookings = table("bookings", *map(column, names), column("stock", JSON), column("details", JSON))
    calls, old = table("calls", column("id"), column("domain")), bookings.c
    query = select(old.code, old.stock, old.details, calls.c.domain)
    rows = connection.execute(query.outerjoin_from(bookings, calls, calls.c.id == old.call_id)).all()
    if not rows:
        return
    domains = Counter(row.domain for row in rows if row.domain) or Counter(
        connection.scalars(select(calls.c.domain))
    )
    usual = max(domains, key=domains.__getitem__, default="flights")
    same = {"kind": "booking", "title": "", "done": False, "moves": 0, "folded": ""}
    connection.execute(bookings.update().values(first_code=old.code, changed_at=old.created_at, **same))
    own = [{"key": row.code, "domain": row.domain or usual, "last_day": _last_day(row)} for row in rows]
    connection.execute(bookings.update().where(old.code == bindparam("key")), own)


def _last_day(booking: Any) -> str | None:
    days = [*(day for _, day in booking.stock), *(leg["date"] for leg in booking.details.get("legs", ()))]
    return max(days, default=None)
