"""Callers' turns that were added to the FAQ in the studio."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, String, Text

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "faq_wordings",
        Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("question", Text, nullable=False),
        Column("author", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
