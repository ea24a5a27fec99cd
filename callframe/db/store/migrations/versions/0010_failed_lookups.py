"""Failed tries to find a booking, counted across calls."""

from alembic import op
from sqlalchemy import Column, DateTime, String

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "failed_lookups",
        Column("id", String(32), primary_key=True),
        Column("counter", String(32), primary_key=True),
        Column("expires_at", DateTime, nullable=False),
    )
    op.create_index("ix_failed_lookups_counter", "failed_lookups", ["counter"])
    for column in ("wrong_names", "wrong_names_day"):
        op.drop_column("bookings", column)
