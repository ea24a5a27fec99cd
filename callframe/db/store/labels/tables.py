"""The tables of labelling. An utterance is a sentence that was imported, or a turn that labelling took up."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    String,
    Table,
    Text,
)

from callframe.db.store.tables import metadata, turn_summaries

utterances = Table(
    "utterances",
    metadata,
    Column("domain", Text, primary_key=True),
    Column("language", Text, primary_key=True),
    Column("id", String(100), primary_key=True),
    Column("call_id", String(32)),
    Column("turn", Integer),
    Column("session", Text),  # the call, here or wherever the sentence was exported from
    Column("created_at", DateTime, nullable=False),
    Column("version", Integer, nullable=False),  # every change of the labels raises it
    Column("claimed_by", Text),
    Column("claimed_until", DateTime),
    # What the last review found.
    Column("place", Integer),  # in the queue
    Column("divergence", Float),
    Column("cluster", Text),
    Column("cluster_place", Integer),
    # What the labels come to, for pages to select by.
    Column("state", String(10), nullable=False),
    Column("person", Text),
    Column("intents", Text),
    Column("first_intents", Text),
    Column("second_intents", Text),
    Column("changed_at", DateTime, nullable=False),
    Column("suggested", JSON),
    Column("heard", Text, nullable=False),
    Column("labels", JSON, nullable=False),  # all that were ever given, the oldest first
    Column("nbest", JSON),
    ForeignKeyConstraint(["call_id", "turn"], ["turns.call_id", "turns.number"], ondelete="CASCADE"),
    Index("ix_utterances_turn", "call_id", "turn", "state"),
    Index("ix_utterances_session", "session"),
    Index("ix_utterances_state", "domain", "language", "state", "changed_at", "person"),
    Index("ix_utterances_intents", "domain", "language", "intents", "state"),
    Index("ix_utterances_agreement", "domain", "language", "first_intents", "second_intents"),
    Index("ix_utterances_place", "domain", "language", "place"),
    Index("ix_utterances_divergence", "domain", "language", "divergence"),
    Index("ix_utterances_cluster", "domain", "language", "cluster_place"),
    Index("ix_utterances_claimed_by", "domain", "language", "claimed_by"),
)

skips = Table(
    "label_skips",
    metadata,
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

reviews = Table(
    "label_reviews",
    metadata,
    Column("domain", Text, primary_key=True),
    Column("language", Text, primary_key=True),
    Column("covers", Text),  # a summary of the turns and labels that the last review saw
    Column("started_at", DateTime),
    Column("next_at", DateTime, nullable=False),  # no server starts another before this
    Column("problem", Text),
    Column("guide", JSON),
)

imports = Table(
    "imports",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("domain", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("name", Text),  # of the file; null, as is the author, for all that came before imports were noted
    Column("author", Text),
    Column("created_at", DateTime, nullable=False),
    sqlite_autoincrement=True,  # a number that was taken back never comes to mean another import
)

import_changes = Table(
    "import_changes",
    metadata,
    Column("number", Integer, ForeignKey("imports.number", ondelete="CASCADE"), primary_key=True),
    Column("domain", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("id", String(100), primary_key=True),
    Column("is_new", Boolean, nullable=False),
    Column("labels", JSON(none_as_null=True)),  # that it added to an utterance which was there
    Column("paraphrase", Text),  # that it gave
    Column("replaced", JSON(none_as_null=True)),  # the paraphrase that was there
    ForeignKeyConstraint(
        ["domain", "language", "id"],
        ["utterances.domain", "utterances.language", "utterances.id"],
        ondelete="CASCADE",
    ),
    Index("ix_import_changes_utterance", "domain", "language", "id"),
)

Index("ix_turn_summaries_paraphrased", turn_summaries.c.wizard_mode, turn_summaries.c.created_at)
