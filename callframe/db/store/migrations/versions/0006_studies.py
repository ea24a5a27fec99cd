"""Studies, their participants, and how each of their calls went."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, Float, ForeignKey, Integer, String, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "studies",
        Column("id", String(32), primary_key=True),
        Column("created_at", DateTime, nullable=False),
        Column("closed_at", DateTime),
        Column("author", Text, nullable=False),
        Column("design", JSON, nullable=False),
        Column("cards", JSON, nullable=False),
        Column("invited", Integer, nullable=False),
        Column("withdrawn", Integer, nullable=False),
    )
    op.create_table(
        "participants",
        Column("id", String(32), primary_key=True),
        Column(
            "study_id", String(32), ForeignKey("studies.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        Column("number", Integer, nullable=False),
        Column("token", String(64), nullable=False, unique=True),
        Column("active_at", DateTime, index=True),
        Column("consented_at", DateTime),
        Column("consent", Text),
        Column("condition", Text),
        Column("round", Integer),
        Column("cards", JSON, nullable=False),
        Column("tasks_done", Integer, nullable=False),
        Column("answers", JSON(none_as_null=True)),
    )
    op.create_table(
        "outcomes",
        Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column(
            "participant_id",
            String(32),
            ForeignKey("participants.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        Column("card", Integer, nullable=False),
        Column("achieved", Boolean),
        Column("checked", Boolean),
        Column("reported", Boolean),
        Column("ruling", Boolean),
        Column("ruled_by", Text),
        Column("turns", Integer, nullable=False),
        Column("rejections", Integer, nullable=False),
        Column("seconds", Float, nullable=False),
    )
