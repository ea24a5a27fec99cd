"""Who called and under what terms, what the studio searches turns by, and which calls must stay deleted."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, Float, ForeignKey, Integer, String, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("caller", "condition", "task"):
        op.add_column("calls", Column(name, Text, index=True))
    op.add_column("calls", Column("served", Boolean))
    op.create_table(
        "deleted_calls",
        Column("id", String(32), primary_key=True),
        Column("deleted_at", DateTime, nullable=False),
    )
    op.create_table(  # a later migration fills it
        "turn_summaries",
        Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("created_at", DateTime, nullable=False),
        Column("heard", Boolean, nullable=False),
        Column("spoken", Boolean, nullable=False),
        Column("act", String(100), nullable=False),
        Column("rejected", Boolean, nullable=False),
        Column("confidence", Float, nullable=False),
        Column("reliability", Integer, nullable=False),
        Column("delay_ms", Integer),
        Column("wizard", Text, index=True),
        Column("wizard_mode", Text),
        Column("intents", Text, nullable=False),
        Column("words", Text, nullable=False),
    )
    op.create_index(
        "ix_turn_summaries_created_at",
        "turn_summaries",
        ["created_at", "heard", "rejected", "reliability", "delay_ms"],
    )
