"""What keeps a deletion from being undone, and what lets an import be taken back."""

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    String,
    Text,
)

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("deleted_calls", Column("of_study", Boolean))
    op.create_table(
        "deleted_callers",
        Column("digest", String(8), primary_key=True),
        Column("deleted_at", DateTime, primary_key=True),
    )
    op.create_table(
        "imports",
        Column("number", Integer, primary_key=True),
        Column("domain", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("name", Text),
        Column("author", Text),
        Column("created_at", DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_changes",
        Column("number", Integer, ForeignKey("imports.number", ondelete="CASCADE"), primary_key=True),
        Column("domain", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("id", String(100), primary_key=True),
        Column("is_new", Boolean, nullable=False),
        Column("labels", JSON(none_as_null=True)),
        Column("paraphrase", Text),
        Column("replaced", JSON(none_as_null=True)),
        ForeignKeyConstraint(
            ["domain", "language", "id"],
            ["utterances.domain", "utterances.language", "utterances.id"],
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_import_changes_utterance", "import_changes", ["domain", "language", "id"])
    op.create_index("ix_utterances_session", "utterances", ["session"])
    # Nothing says which file an older sentence came from, so those of a line count as one import.
    op.execute(
        "INSERT INTO imports (domain, language, created_at) SELECT domain, language, min(created_at)"
        " FROM utterances WHERE call_id IS NULL GROUP BY domain, language"
    )
    op.execute(
        "INSERT INTO import_changes (number, domain, language, id, is_new)"
        " SELECT number, domain, language, id, true FROM utterances JOIN imports USING (domain, language)"
        " WHERE call_id IS NULL"
    )
