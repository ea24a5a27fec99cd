"""Bookings, and how much of each thing they have taken."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, Float, Integer, String, Text, UniqueConstraint

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "bookings",
        Column("code", String(16), primary_key=True),
        Column("call_id", String(32), nullable=False),
        Column("serial", Integer, nullable=False),
        Column("created_at", DateTime, nullable=False),
        Column("status", String(16), nullable=False, index=True),
        Column("holder", Text, nullable=False),
        Column("quantity", Integer, nullable=False),
        Column("price", Float, nullable=False),
        Column("details", JSON, nullable=False),
        Column("stock", JSON, nullable=False),
        Column("wrong_names", Integer, nullable=False),
        Column("wrong_names_day", String(10)),
        UniqueConstraint("call_id", "serial"),
    )
    op.create_table(
        "sold",
        Column("item", String(200), primary_key=True),
        Column("day", String(10), primary_key=True),
        Column("quantity", Integer, nullable=False),
    )
