"""The store's tables as they are today. A change here needs a migration, and its name in REVISION."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = "0011"
VERSION_TABLE = "callframe_version"  # not Alembic's default, which any other program's database may have

# SQLite alters a table by copying it, and only constraints with names can be changed on the way.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

calls = Table(
    "calls",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("started_at", DateTime, nullable=False, index=True),  # every time is in UTC
    Column("ended_at", DateTime),
    Column("end_reason", Text),
    Column("line", Text, nullable=False),
    Column("domain", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("turn_count", Integer, nullable=False),
    Column("caller", Text, index=True),
    Column("condition", Text, index=True),
    Column("task", Text, index=True),
    Column("served", Boolean),  # whether the caller's last request was met; null before there is one
)

# So that no server, spool or import writes them again.
deleted_calls = Table(
    "deleted_calls",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("deleted_at", DateTime, nullable=False),
    Column("of_study", Boolean),  # its bookings go too, even one that is made afterwards
)

# For a caller's calls that were still in a spool, and so had no id here to note.
deleted_callers = Table(
    "deleted_callers",
    metadata,
    Column("digest", String(8), primary_key=True),
    Column("deleted_at", DateTime, primary_key=True),
)

turns = Table(
    "turns",
    metadata,
    Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("created_at", DateTime, nullable=False, index=True),
    Column("act", String(100), nullable=False, index=True),
    Column("confidence", Float, nullable=False, index=True),
    Column("reliability", Integer, nullable=False),
    Column("record", JSON, nullable=False),
)

turn_summaries = Table(
    "turn_summaries",
    metadata,
    Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("created_at", DateTime, nullable=False),
    Column("heard", Boolean, nullable=False),  # it has words, unlike a greeting or a silence
    Column("spoken", Boolean, nullable=False),  # not typed or keyed
    Column("act", String(100), nullable=False),
    Column("rejected", Boolean, nullable=False),  # by the system, whatever a wizard then said
    Column("confidence", Float, nullable=False),
    Column("reliability", Integer, nullable=False),
    Column("delay_ms", Integer),
    Column("wizard", Text, index=True),
    Column("wizard_mode", Text),
    Column("intents", Text, nullable=False),  # sorted, with spaces between
    Column("words", Text, nullable=False),  # the transcript, as `plain_words` gives it
    Column("misunderstood", Boolean, nullable=False),  # by the system, which may have asked and not rejected
    Column("folded", Text, nullable=False),  # the words, as they are searched and grouped
    Index("ix_turn_summaries_misunderstood", "misunderstood", "created_at"),
    Index("ix_turn_summaries_created_at", "created_at", "heard", "rejected", "reliability", "delay_ms"),
)

bookings = Table(
    "bookings",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("call_id", String(32), nullable=False),  # no foreign key: a booking outlives its call's record
    Column("serial", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("status", String(16), nullable=False, index=True),
    Column("holder", Text, nullable=False),
    Column("quantity", Integer, nullable=False),
    Column("price", Float, nullable=False),
    Column("details", JSON, nullable=False),
    Column("stock", JSON, nullable=False),
    UniqueConstraint("call_id", "serial"),
)

sold = Table(
    "sold",
    metadata,
    Column("item", String(200), primary_key=True),
    Column("day", String(10), primary_key=True),
    Column("quantity", Integer, nullable=False),
)

# One row for each counter that a failed try to find a booking adds to. It holds nothing of the caller's.
failed_lookups = Table(
    "failed_lookups",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("counter", String(32), primary_key=True, index=True),
    Column("expires_at", DateTime, nullable=False),
)

ended_logins = Table(
    "ended_logins",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("ended_at", DateTime, nullable=False),
)
