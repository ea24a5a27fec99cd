"""The rows that go with a reply: on a screen, and in the turn's record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from callframe.db.query.results import joined
from callframe.db.transactions import BookingRequest
from callframe.dialog.lookup.answers import Answer
from callframe.dialog.rules.turn_state import TurnState
from callframe.turn import Row

MAX_TABLE_ROWS = 30


@dataclass(frozen=True)
class ResultTable:
    lookup: str = ""  # names its headings in the wording
    rows: Sequence[Row] = ()  # the first ones
    length: int = 0
    choices: tuple[Row | None, ...] = ()  # for each of those rows, itself if the caller can choose it


def result_table(call: TurnState, identity: str | None) -> ResultTable:
    """What the reply speaks of: an order that it reads back, the rows found, or else the nearest."""
    answers = _alike(call.answers)
    if call.in_diary and call.plan:
        times = call.plan.listed
        return ResultTable("", times, len(times), tuple(times))
    if not answers:
        return ResultTable()
    lookup = "" if answers[0].query.counts else answers[0].query.lookup
    if isinstance(order := call.after.offer, BookingRequest) and call.plan and not answers[0].query.counts:
        return ResultTable(lookup, call.plan.rows_of(order), len(call.plan.rows_of(order)))
    parts = [(answer, answer.rows or _nearest(answer, call)) for answer in answers]
    rows = joined([rows for _, rows in parts])
    choices = [
        row if answer is call.main and identity in row and identity not in answer.slots else None
        for answer, own in parts
        for row in own[:MAX_TABLE_ROWS]
    ]
    offered = call.after.listed and not call.after.pending and any(choices)
    return ResultTable(
        lookup, rows[:MAX_TABLE_ROWS], len(rows), tuple(choices[:MAX_TABLE_ROWS]) if offered else ()
    )


def query_and_rows(call: TurnState) -> tuple[str | None, dict[str, Any] | None, Sequence[Row]] | None:
    """Several answers are recorded as one statement. No statement alone gives a diary's free times."""
    if call.in_diary and call.plan:
        return None, None, call.plan.found
    if not (answers := _alike(call.answers)):
        return None
    if not answers[0].query.columns:  # nor a journey
        return None, None, joined([answer.result for answer in answers])
    parts = [f"SELECT * FROM ({answer.query.sql}) AS part" for answer in answers]
    sql = " UNION ALL ".join(parts) if len(answers) > 1 else answers[0].query.sql
    params = {name: value for answer in answers for name, value in answer.query.params.items()}
    return sql, params, joined([answer.result for answer in answers])


def _alike(answers: list[Answer]) -> list[Answer]:
    """The first answer, and any others with the same columns."""
    shapes = [(answer.query.distinct, answer.query.columns) for answer in answers]
    return [answer for answer, shape in zip(answers, shapes, strict=True) if shape == shapes[0]]


def _nearest(answer: Answer, call: TurnState) -> Sequence[Row]:
    offered = answer is call.main and not call.after.pending and call.after.listed and answer.relaxed
    return [row for row in offered.near if row in call.after.listed] if offered else []
