"""The audio of calls, and where each running server can be reached."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, LargeBinary, String, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "recordings",
        Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column("start_ms", Integer, primary_key=True, autoincrement=False),
        Column("end_ms", Integer, nullable=False),
        Column("flac", LargeBinary, nullable=False),
    )
    op.create_table(
        "servers",
        Column("id", String(32), primary_key=True),
        Column("address", Text, nullable=False),
        Column("key", Text, nullable=False),
        Column("fingerprint", Text),
        Column("seen_at", DateTime, nullable=False),
    )
