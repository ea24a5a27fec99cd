"""All of the store's tables. A change here needs a migration, and its name in REVISION."""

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
    LargeBinary,
    MetaData,
    Table,
    UniqueConstraint,
    func,
)

from callframe.db.store.any_text import AnyString, AnyText

REVISION = "0013"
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


def _owner(column: str) -> ForeignKey:
    """The row is deleted with the one that it refers to."""
    return ForeignKey(column, ondelete="CASCADE")


def _call_id(index: bool = False) -> Column[str]:
    return Column("call_id", AnyString(32), _owner("calls.id"), primary_key=True, index=index)


def _utterance_key() -> list[Column[str]]:
    kinds = {"domain": AnyText(), "language": AnyText(), "id": AnyString(100)}
    return [Column(name, kind, primary_key=True) for name, kind in kinds.items()]


def _of_utterance() -> ForeignKeyConstraint:
    key = ["domain", "language", "id"]
    return ForeignKeyConstraint(key, [f"utterances.{name}" for name in key], ondelete="CASCADE")


calls = Table(
    "calls",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("started_at", DateTime, nullable=False, index=True),  # every time is in UTC
    Column("ended_at", DateTime),
    Column("end_reason", AnyText),
    Column("line", AnyText, nullable=False),
    Column("domain", AnyText, nullable=False),
    Column("language", AnyText, nullable=False),
    Column("turn_count", Integer, nullable=False),
    Column("caller", AnyText, index=True),
    Column("condition", AnyText, index=True),
    Column("task", AnyText, index=True),
    Column("served", Boolean),  # whether the caller's last request was met; null before there is one
)

# So that no server, spool or import writes them again.
deleted_calls = Table(
    "deleted_calls",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("deleted_at", DateTime, nullable=False),
    Column("of_study", Boolean),  # its bookings go too, even one that is made afterwards
)

# For a caller's calls that were still in a spool, and so had no id here to note.
deleted_callers = Table(
    "deleted_callers",
    metadata,
    Column("digest", AnyString(8), primary_key=True),
    Column("deleted_at", DateTime, primary_key=True),
)

turns = Table(
    "turns",
    metadata,
    _call_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("created_at", DateTime, nullable=False, index=True),
    Column("act", AnyString(100), nullable=False, index=True),
    Column("confidence", Float, nullable=False, index=True),
    Column("reliability", Integer, nullable=False),
    Column("record", JSON, nullable=False),
)

turn_summaries = Table(
    "turn_summaries",
    metadata,
    _call_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("created_at", DateTime, nullable=False),
    Column("heard", Boolean, nullable=False),  # it has words, unlike a greeting or a silence
    Column("spoken", Boolean, nullable=False),  # not typed or keyed
    Column("act", AnyString(100), nullable=False),
    Column("rejected", Boolean, nullable=False),  # by the system, whatever a wizard then said
    Column("confidence", Float, nullable=False),
    Column("reliability", Integer, nullable=False),
    Column("delay_ms", Integer),
    Column("wizard", AnyText, index=True),
    Column("wizard_mode", AnyText),
    Column("intents", AnyText, nullable=False),  # sorted, with spaces between
    Column("words", AnyText, nullable=False),  # the transcript, as `plain_words` gives it
    Column("misunderstood", Boolean, nullable=False),  # by the system, which may have asked and not rejected
    Column("folded", AnyText, nullable=False),  # the words, as they are searched and grouped
    Index("ix_turn_summaries_paraphrased", "wizard_mode", "created_at"),
    Index("ix_turn_summaries_misunderstood", "misunderstood", "created_at"),
    Index("ix_turn_summaries_created_at", "created_at", "heard", "rejected", "reliability", "delay_ms"),
)
SUMMARY_OF_TURN = (turn_summaries.c.call_id == turns.c.call_id) & (turn_summaries.c.number == turns.c.number)

recordings = Table(
    "recordings",
    metadata,
    _call_id(),
    Column("start_ms", Integer, primary_key=True, autoincrement=False),
    Column("end_ms", Integer, nullable=False),
    Column("flac", LargeBinary, nullable=False),
)

# Orders, call-backs and messages too.
bookings = Table(
    "bookings",
    metadata,
    Column("code", AnyString(16), primary_key=True),
    Column("call_id", AnyString(32), nullable=False),  # no foreign key: a booking outlives its call's record
    Column("serial", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("status", AnyString(16), nullable=False, index=True),
    Column("holder", AnyText, nullable=False),
    Column("quantity", Integer, nullable=False),
    Column("price", Float),
    Column("details", JSON, nullable=False),
    Column("stock", JSON, nullable=False),
    Column("domain", AnyText, nullable=False),
    Column("kind", AnyText, nullable=False),
    Column("title", AnyText, nullable=False),
    Column("starts_at", DateTime),
    Column("ends_at", DateTime),
    Column("last_day", AnyString(10)),  # on the line's clock; null if it is not for any day, as a message is
    Column("done", Boolean, nullable=False),
    Column("changed_at", DateTime, nullable=False),
    # A move cancels one row and makes another. All rows of one booking have the first one's code here.
    Column("first_code", AnyString(16), nullable=False),
    Column("moves", Integer, nullable=False),
    Column("moved_from", AnyString(16)),
    Column("moved_to", AnyString(16)),
    Column("folded", AnyText, nullable=False),  # its text, as it is searched
    UniqueConstraint("call_id", "serial"),
    Index("ix_bookings_created_at", "domain", "created_at", "kind", "status", "done"),
    Index("ix_bookings_last_day", "domain", "last_day", "starts_at"),
)
# Such as messages. With no day on which they would be past, they are deleted with their calls.
UNDATED = bookings.c.last_day.is_(None) & (bookings.c.status != "held")

# The webhook's outbox. A body is made from its booking at each try, so this holds nothing of the caller's.
deliveries = Table(
    "deliveries",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", AnyString(32), nullable=False, unique=True),
    Column("code", AnyString(16), _owner("bookings.code"), nullable=False, index=True),
    Column("first_code", AnyString(16), nullable=False, index=True),
    Column("domain", AnyText, nullable=False),
    Column("event", AnyString(16), nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("next_at", DateTime),  # null once it is given up
    Column("problem", AnyText),  # with the last try
    Index("ix_deliveries_next_at", "domain", "next_at"),
)

calendar_secrets = Table(
    "calendar_secrets",
    metadata,
    Column("domain", AnyText, primary_key=True),
    Column("secret", AnyString(64), nullable=False),
)

sold = Table(
    "sold",
    metadata,
    Column("item", AnyString(200), primary_key=True),
    Column("day", AnyString(10), primary_key=True, index=True),
    Column("quantity", Integer, nullable=False),
)

# One row for each counter that a failed try at a booking or an identity adds to. It names nobody.
failed_lookups = Table(
    "failed_lookups",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("counter", AnyString(32), primary_key=True, index=True),
    Column("expires_at", DateTime, nullable=False),
)

# Each is a sentence that was imported, or a turn that is being labelled.
utterances = Table(
    "utterances",
    metadata,
    *_utterance_key(),
    Column("call_id", AnyString(32)),
    Column("turn", Integer),
    Column("session", AnyText),  # the call, here or wherever the sentence was exported from
    Column("created_at", DateTime, nullable=False),
    Column("version", Integer, nullable=False),  # every change of the labels raises it
    Column("claimed_by", AnyText),
    Column("claimed_until", DateTime),
    # What the last review found.
    Column("place", Integer),  # in the queue
    Column("divergence", Float),
    Column("cluster", AnyText),
    Column("cluster_place", Integer),
    # What the labels come to, for pages to select by.
    Column("state", AnyString(10), nullable=False),
    Column("person", AnyText),
    Column("intents", AnyText),
    Column("first_intents", AnyText),
    Column("second_intents", AnyText),
    Column("changed_at", DateTime, nullable=False),
    Column("suggested", JSON),
    Column("heard", AnyText, nullable=False),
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

label_skips = Table(
    "label_skips",
    metadata,
    *_utterance_key(),
    Column("person", AnyText, primary_key=True),
    _of_utterance(),
)

label_reviews = Table(
    "label_reviews",
    metadata,
    Column("domain", AnyText, primary_key=True),
    Column("language", AnyText, primary_key=True),
    Column("covers", AnyText),  # a summary of the turns and labels that the last review saw
    Column("started_at", DateTime),
    Column("next_at", DateTime, nullable=False),  # no server starts another before this
    Column("problem", AnyText),
    Column("guide", JSON),
)

imports = Table(
    "imports",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("domain", AnyText, nullable=False),
    Column("language", AnyText, nullable=False),
    Column("name", AnyText),  # of the file; null, as is the author, for all from before imports were noted
    Column("author", AnyText),
    Column("created_at", DateTime, nullable=False),
    sqlite_autoincrement=True,  # a number that was taken back never comes to mean another import
)

import_changes = Table(
    "import_changes",
    metadata,
    Column("number", Integer, _owner("imports.number"), primary_key=True),
    Column("domain", AnyText, nullable=False),
    Column("language", AnyText, nullable=False),
    Column("id", AnyString(100), primary_key=True),
    Column("is_new", Boolean, nullable=False),
    Column("labels", JSON(none_as_null=True)),  # that it added to an utterance which was there
    Column("paraphrase", AnyText),  # that it gave
    Column("replaced", JSON(none_as_null=True)),  # the paraphrase that was there
    _of_utterance(),
    Index("ix_import_changes_utterance", "domain", "language", "id"),
)

paraphrases = Table(
    "paraphrases",
    metadata,
    *_utterance_key(),
    Column("text", AnyText, nullable=False),
    Column("author", AnyText, nullable=False),
    Column("created_at", DateTime, nullable=False),
    _of_utterance(),
)

# Each makes a turn's words one more wording of an FAQ's question.
faq_wordings = Table(
    "faq_wordings",
    metadata,
    _call_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("question", AnyText, nullable=False),
    Column("author", AnyText, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

versions = Table(
    "versions",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("domain", AnyText, nullable=False),
    Column("language", AnyText, nullable=False),
    Column("number", Integer, nullable=False),
    Column("author", AnyText, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("state", AnyString(16), nullable=False),
    Column("replaces", AnyString(32)),  # the erased version whose calls it learns from again
    Column("pending", AnyText, unique=True),  # names the line until it is trained, so that it has one such
    Column("running", Boolean, unique=True),  # true or null, so that all servers together train one
    Column("seen_at", DateTime, nullable=False),
    Column("stage", AnyText),
    Column("progress", Float, nullable=False),
    Column("problem", AnyText),  # why it could not be trained, or loaded
    Column("live", Boolean, nullable=False),
    Column("promoted_by", AnyText),
    Column("promoted_at", DateTime),
    Column("follows", AnyString(32)),  # the version that was live until then
    Column("figures", JSON(none_as_null=True)),  # numbers, and no caller's words
)

# All of a version that holds callers' words.
version_contents = Table(
    "version_contents",
    metadata,
    Column("version_id", AnyString(32), _owner("versions.id"), primary_key=True),
    Column("findings", JSON, nullable=False),
    Column("archive", LargeBinary, nullable=False),
)

version_calls = Table(
    "version_calls",
    metadata,
    Column("version_id", AnyString(32), _owner("versions.id"), primary_key=True),
    _call_id(index=True),
)

studies = Table(
    "studies",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("created_at", DateTime, nullable=False),
    Column("closed_at", DateTime),
    Column("author", AnyText, nullable=False),
    Column("design", JSON, nullable=False),
    Column("cards", JSON, nullable=False),
    Column("invited", Integer, nullable=False),
    Column("withdrawn", Integer, nullable=False),  # all that is kept of them
)

participants = Table(
    "participants",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("study_id", AnyString(32), _owner("studies.id"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("token", AnyString(64), nullable=False, unique=True),
    Column("active_at", DateTime, index=True),  # empty until the link is used
    Column("consented_at", DateTime),
    Column("consent", AnyText),  # the text that they agreed to
    Column("condition", AnyText),
    Column("round", Integer),  # those of one round have the same cards, each in another condition
    Column("cards", JSON, nullable=False),
    Column("tasks_done", Integer, nullable=False),
    Column("answers", JSON(none_as_null=True)),
)

outcomes = Table(
    "outcomes",
    metadata,
    _call_id(),
    Column("participant_id", AnyString(32), _owner("participants.id"), nullable=False, index=True),
    Column("card", Integer, nullable=False),
    Column("achieved", Boolean),  # see ACHIEVED
    Column("checked", Boolean),  # against the card
    Column("reported", Boolean),  # by the participant
    Column("ruling", Boolean),  # by a researcher
    Column("ruled_by", AnyText),
    Column("turns", Integer, nullable=False),
    Column("rejections", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
)
ACHIEVED = func.coalesce(outcomes.c.ruling, outcomes.c.checked, outcomes.c.reported)

servers = Table(
    "servers",
    metadata,
    Column("id", AnyString(32), primary_key=True),
    Column("address", AnyText, nullable=False),
    Column("key", AnyText, nullable=False),
    Column("fingerprint", AnyText),
    Column("seen_at", DateTime, nullable=False),
)

ended_logins = Table(
    "ended_logins",
    metadata,
    Column("digest", AnyString(64), primary_key=True),
    Column("ended_at", DateTime, nullable=False),
)
