"""Words to search and group turns by, and all that is derived from turns worked out again."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    MetaData,
    RowMapping,
    Table,
    Text,
    bindparam,
    column,
    false,
    func,
    select,
    table,
)

from callframe.db.store.studies.checking import check_call
from callframe.db.store.studies.studies import TaskCard
from callframe.db.store.summaries import COMMITS, serves, summary_of

revision = "0008"
down_revision = "0007"

CALLS_AT_ONCE = 50

_calls = table("calls", column("id"), column("served", Boolean))
_turns = table(
    "turns", column("call_id"), column("number"), column("created_at", DateTime), column("record", JSON)
)
_studies = table("studies", column("id"), column("cards", JSON))
_participants = table("participants", column("id"), column("study_id"))
_outcomes = table(
    "outcomes",
    *map(column, ("call_id", "participant_id", "card")),
    *(column(name, Boolean) for name in ("achieved", "checked", "reported", "ruling")),
)


def upgrade() -> None:
    op.execute(table("turn_summaries").delete())
    op.add_column("turn_summaries", Column("misunderstood", Boolean, nullable=False, server_default=false()))
    op.add_column("turn_summaries", Column("folded", Text, nullable=False, server_default=""))
    _summarise_turns()
    op.create_index("ix_turn_summaries_misunderstood", "turn_summaries", ["misunderstood", "created_at"])
    _check_study_calls()


def _summarise_turns() -> None:
    connection = op.get_bind()
    summaries = Table("turn_summaries", MetaData(), autoload_with=connection, resolve_fks=False)
    judge = _calls.update().where(_calls.c.id == bindparam("call")).values(served=bindparam("verdict"))
    for batch in _batches_of_turns():
        rows = [dict(turn) | summary_of(turn["record"]) for turn in batch]
        connection.execute(
            summaries.insert(), [{one.name: row[one.name] for one in summaries.c} for row in rows]
        )
        verdicts: list[dict[str, Any]] = []
        for call_id, turns in groupby(batch, lambda turn: turn["call_id"]):
            served, has_committed = None, False
            for turn in turns:
                served = serves(turn["record"], served, has_committed)
                has_committed |= turn["record"]["act"] in COMMITS
            verdicts.append({"call": call_id, "verdict": served})
        connection.execute(judge, verdicts)


def _batches_of_turns() -> Iterator[list[RowMapping]]:
    """Each holds whole calls, in order."""
    connection, turn = op.get_bind(), _turns.c
    ids = connection.scalars(select(turn.call_id).distinct()).all()
    for start in range(0, len(ids), CALLS_AT_ONCE):
        query = select(_turns).where(turn.call_id.in_(ids[start : start + CALLS_AT_ONCE]))
        yield list(connection.execute(query.order_by(turn.call_id, turn.number)).mappings())


def _check_study_calls() -> None:
    """Rulings and participants' own word stay as they are."""
    connection, outcome = op.get_bind(), _outcomes.c
    for study_id, cards in connection.execute(select(_studies)).all():
        people = select(_participants.c.id).where(_participants.c.study_id == study_id)
        noted = select(outcome.call_id, outcome.card).where(outcome.participant_id.in_(people))
        for call_id, card in connection.execute(noted).all():
            records = connection.scalars(select(_turns.c.record).where(_turns.c.call_id == call_id)).all()
            checked = check_call(TaskCard(**cards[card]), records)
            connection.execute(_outcomes.update().where(outcome.call_id == call_id).values(checked=checked))
    achieved = func.coalesce(outcome.ruling, outcome.checked, outcome.reported)
    connection.execute(_outcomes.update().values(achieved=achieved))
