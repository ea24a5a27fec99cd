"""Calls and their turns."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, Float, ForeignKey, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "calls",
        Column("id", String(32), primary_key=True),
        Column("started_at", DateTime, nullable=False, index=True),
        Column("ended_at", DateTime),
        Column("end_reason", Text),
        Column("line", Text, nullable=False),
        Column("domain", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("turn_count", Integer, nullable=False),
    )
    op.create_table(
        "turns",
        Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("created_at", DateTime, nullable=False, index=True),
        Column("act", String(100), nullable=False, index=True),
        Column("confidence", Float, nullable=False, index=True),
        Column("reliability", Integer, nullable=False),
        Column("record", JSON, nullable=False),
    )
