"""Logins to the studio that were logged out before they lapsed."""

from alembic import op
from sqlalchemy import Column, DateTime, String

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "ended_logins",
        Column("digest", String(64), primary_key=True),
        Column("ended_at", DateTime, nullable=False),
    )
