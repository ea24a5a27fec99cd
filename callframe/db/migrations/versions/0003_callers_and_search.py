"""Who called and under what terms, and what the studio searches calls by."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("caller", "condition", "task"):
        op.add_column("calls", Column(name, Text, index=True))
