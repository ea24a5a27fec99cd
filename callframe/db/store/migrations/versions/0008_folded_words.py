"""Words to search and group turns by, and whether each was misunderstood. `derived` fills them."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false, table

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute(table("turn_summaries").delete())
    op.add_column("turn_summaries", Column("misunderstood", Boolean, nullable=False, server_default=false()))
    op.add_column("turn_summaries", Column("folded", Text, nullable=False, server_default=""))
    op.create_index("ix_turn_summaries_misunderstood", "turn_summaries", ["misunderstood", "created_at"])
