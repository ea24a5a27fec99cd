"""Labels with their authors, and the queue of what to label next."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, Float, ForeignKeyConstraint, Index, Integer, String, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "utterances",
        Column("domain", Text, primary_key=True),
        Column("language", Text, primary_key=True),
        Column("id", String(100), primary_key=True),
        Column("call_id", String(32)),
        Column("turn", Integer),
        Column("session", Text),
        Column("created_at", DateTime, nullable=False),
        Column("version", Integer, nullable=False),
        Column("claimed_by", Text),
        Column("claimed_until", DateTime),
        Column("place", Integer),
        Column("divergence", Float),
        Column("cluster", Text),
        Column("cluster_place", Integer),
        Column("state", String(10), nullable=False),
        Column("person", Text),
        Column("intents", Text),
        Column("first_intents", Text),
        Column("second_intents", Text),
        Column("changed_at", DateTime, nullable=False),
        Column("suggested", JSON),
        Column("heard", Text, nullable=False),
        Column("labels", JSON, nullable=False),
        Column("nbest", JSON),
        ForeignKeyConstraint(["call_id", "turn"], ["turns.call_id", "turns.number"], ondelete="CASCADE"),
        Index("ix_utterances_turn", "call_id", "turn", "state"),
        Index("ix_utterances_state", "domain", "language", "state", "changed_at", "person"),
        Index("ix_utterances_intents", "domain", "language", "intents", "state"),
        Index("ix_utterances_agreement", "domain", "language", "first_intents", "second_intents"),
        Index("ix_utterances_place", "domain", "language", "place"),
        Index("ix_utterances_divergence", "domain", "language", "divergence"),
        Index("ix_utterances_cluster", "domain", "language", "cluster_place"),
        Index("ix_utterances_claimed_by", "domain", "language", "claimed_by"),
    )
    op.create_table(
        "label_skips",
        Column("domain", Text, primary_key=True),
        Column("language", Text, primary_key=True),
        Column("id", String(100), primary_key=True),
        Column("person", Text, primary_key=True),
        ForeignKeyConstraint(
            ["domain", "language", "id"],
            ["utterances.domain", "utterances.language", "utterances.id"],
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "label_reviews",
        Column("domain", Text, primary_key=True),
        Column("language", Text, primary_key=True),
        Column("covers", Text),
        Column("started_at", DateTime),
        Column("next_at", DateTime, nullable=False),
        Column("problem", Text),
        Column("guide", JSON),
    )
    op.create_index("ix_turn_summaries_paraphrased", "turn_summaries", ["wizard_mode", "created_at"])
