"""Who called and under what terms, what the studio searches turns by, and which calls must stay deleted."""

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    bindparam,
    column,
    select,
    table,
    tuple_,
)

from callframe.db.summaries import serves, summary_of

revision = "0003"
down_revision = "0002"

TURNS_AT_ONCE = 500


def upgrade() -> None:
    for name in ("caller", "condition", "task"):
        op.add_column("calls", Column(name, Text, index=True))
    op.add_column("calls", Column("served", Boolean))
    op.create_table(
        "deleted_calls",
        Column("id", String(32), primary_key=True),
        Column("deleted_at", DateTime, nullable=False),
    )
    summaries = op.create_table(
        "turn_summaries",
        Column("call_id", String(32), ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("created_at", DateTime, nullable=False),
        Column("heard", Boolean, nullable=False),
        Column("spoken", Boolean, nullable=False),
        Column("act", String(100), nullable=False),
        Column("rejected", Boolean, nullable=False),
        Column("confidence", Float, nullable=False),
        Column("reliability", Integer, nullable=False),
        Column("delay_ms", Integer),
        Column("wizard", Text, index=True),
        Column("wizard_mode", Text),
        Column("intents", Text, nullable=False),
        Column("words", Text, nullable=False),
    )
    _summarise_earlier_turns(summaries)
    op.create_index(
        "ix_turn_summaries_created_at",
        "turn_summaries",
        ["created_at", "heard", "rejected", "reliability", "delay_ms"],
    )


def _summarise_earlier_turns(summaries: Table) -> None:
    connection = op.get_bind()
    calls = table("calls", column("id"), column("served", Boolean))
    turns = table(
        "turns", column("call_id"), column("number"), column("created_at", DateTime), column("record", JSON)
    )
    key = (turns.c.call_id, turns.c.number)
    query = first = select(turns).order_by(*key).limit(TURNS_AT_ONCE)
    while batch := connection.execute(query).mappings().all():
        rows = [dict(turn) | summary_of(turn["record"]) for turn in batch]
        kept = [{item.name: row[item.name] for item in summaries.c} for row in rows]
        connection.execute(summaries.insert(), kept)
        verdicts = ((row["call_id"], serves(row["record"])) for row in rows)
        if last := {call_id: verdict for call_id, verdict in verdicts if verdict is not None}:
            connection.execute(
                calls.update().where(calls.c.id == bindparam("call")).values(served=bindparam("verdict")),
                [{"call": call_id, "verdict": verdict} for call_id, verdict in last.items()],
            )
        query = first.where(tuple_(*key) > (rows[-1]["call_id"], rows[-1]["number"]))
