"""The tables of studies."""

from sqlalchemy import JSON, Boolean, Column, DateTime, Float, ForeignKey, Integer, String, Table, Text

from callframe.db.store.tables import metadata

studies = Table(
    "studies",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("created_at", DateTime, nullable=False),
    Column("closed_at", DateTime),
    Column("author", Text, nullable=False),
    Column("design", JSON, nullable=False),
    Column("cards", JSON, nullable=False),
    Column("invited", Integer, nullable=False),
    Column("withdrawn", Integer, nullable=False),  # all that is kept of them
)

participants = Table(
    "participants",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("study_id", String(32), ForeignKey("studies.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("token", String(64), nullable=False, unique=True),
    Column("active_at", DateTime, index=True),  # empty until the link is used
    Column("consented_at", DateTime),
    Column("consent", Text),  # the text that they agreed to
    Column("condition", Text),
    Column("round", Integer),  # those of one round have the same cards, each in another condition
    Column("cards", JSON, nullable=False),
    Column("tasks_done", Integer, nullable=False),
    Column("answers", JSON(none_as_null=True)),
)

outcomes = Table(
    "outcomes",
    metadata,
    Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "participant_id",
        String(32),
        ForeignKey("participants.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("card", Integer, nullable=False),
    Column("achieved", Boolean),  # the first of `ruling`, `checked` and `reported` that is known
    Column("checked", Boolean),  # against the card
    Column("reported", Boolean),  # by the participant
    Column("ruling", Boolean),  # by a researcher
    Column("ruled_by", Text),
    Column("turns", Integer, nullable=False),
    Column("rejections", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
)
