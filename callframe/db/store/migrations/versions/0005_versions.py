"""Trained versions of the line, the calls that each has learned from, and paraphrases to learn."""

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    LargeBinary,
    String,
    Text,
)

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "versions",
        Column("id", String(32), primary_key=True),
        Column("domain", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("author", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
        Column("state", String(16), nullable=False),
        Column("replaces", String(32)),
        Column("pending", Text, unique=True),
        Column("running", Boolean, unique=True),
        Column("seen_at", DateTime, nullable=False),
        Column("stage", Text),
        Column("progress", Float, nullable=False),
        Column("problem", Text),
        Column("live", Boolean, nullable=False),
        Column("promoted_by", Text),
        Column("promoted_at", DateTime),
        Column("follows", String(32)),
        Column("figures", JSON(none_as_null=True)),
    )
    op.create_table(
        "version_contents",
        Column("version_id", String(32), ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
        Column("findings", JSON, nullable=False),
        Column("archive", LargeBinary, nullable=False),
    )
    op.create_table(
        "paraphrases",
        Column("domain", Text, primary_key=True),
        Column("language", Text, primary_key=True),
        Column("id", String(100), primary_key=True),
        Column("text", Text, nullable=False),
        Column("author", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
        ForeignKeyConstraint(
            ["domain", "language", "id"],
            ["utterances.domain", "utterances.language", "utterances.id"],
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "version_calls",
        Column("version_id", String(32), ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
        Column(
            "call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
    )
