"""Whether participants achieved their tasks: by the card, by their own word and by a researcher's."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, Select, cast, func, select

from callframe.db.store.core import Store
from callframe.db.store.studies.studies import Participant, participant_update
from callframe.db.store.summaries import summary_of
from callframe.db.store.tables import ACHIEVED, calls, outcomes, participants, turn_summaries, turns
from callframe.errors import CallframeError
from callframe.settings import Answerer

TaskCheck = Callable[[Sequence[Mapping[str, Any]]], bool | None]  # of a call's records
SUCCESS_COLUMNS = ("achieved", "checked", "reported", "ruling")


@dataclass(frozen=True)
class TaskOutcome:
    call_id: str
    participant_id: str
    card: int
    achieved: bool | None
    checked: bool | None
    reported: bool | None
    ruling: bool | None
    ruled_by: str | None
    turns: int  # the caller's
    rejections: int
    seconds: float
    started_at: datetime
    wizards: tuple[str, ...]  # the names of those who had a hand in a reply
    answered_by: str  # such as "system" or "system and wizard", whatever the condition; empty for nobody


@dataclass(frozen=True)
class Totals:
    """Of one participant. A task is achieved if any of its calls is, and counts once one is judged."""

    tasks: int = 0
    achieved: int = 0
    reports: int = 0  # tasks on which they have given their word
    reported: int = 0  # achieved, by their own word
    disputed: int = 0  # the card and their word differ, and no one has ruled
    turns: int = 0
    rejections: int = 0
    seconds: float = 0


def task_name(card: int) -> str:
    """As the calls table has it."""
    return f"card {card + 1}"


class TaskOutcomes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def count_calls(self, participant: Participant, card: int) -> int:
        return len(self._store.rows(_calls_for(participant, card)))

    def note(self, participant: Participant, card: int, check: TaskCheck) -> bool:
        """False if they have withdrawn."""
        with self._store.transaction() as connection:
            if found := connection.execute(participant_update(participant)).rowcount:
                _score(connection, participant, card, check)
            return bool(found)

    def report(self, participant: Participant, card: int, check: TaskCheck, achieved: bool) -> bool:
        """Their word goes with the last call, and ends the task. False if they have made no call for it."""
        done, update = participants.c.tasks_done, participant_update(participant)
        with self._store.transaction() as connection:
            if not connection.execute(update.where(done == participant.tasks_done)).rowcount:
                return True  # the form was sent twice
            if last := _score(connection, participant, card, check):
                _update(connection, outcomes.c.call_id == last, reported=achieved)
                connection.execute(update.values(tasks_done=done + 1))
            return bool(last)

    def rule(self, participant: Participant, call_id: str, achieved: bool | None, author: str) -> None:
        """None takes a ruling back."""
        own = (outcomes.c.call_id == call_id) & (outcomes.c.participant_id == participant.id)
        with self._store.transaction() as connection:
            if not _update(connection, own, ruling=achieved, ruled_by=None if achieved is None else author):
                raise CallframeError("this participant has no such call")

    def of_participant(self, participant: Participant) -> list[TaskOutcome]:
        return self._outcomes(outcomes.c.participant_id == participant.id)

    def of_study(self, study_id: str) -> list[TaskOutcome]:
        return self._outcomes(_in_study(study_id))

    def totals(self, study_id: str) -> dict[str, Totals]:
        """By participant."""
        call = outcomes.c
        successes = [func.max(cast(call[name], Integer)).label(name) for name in SUCCESS_COLUMNS]
        efforts = [func.sum(call[name]).label(name) for name in ("turns", "rejections", "seconds")]
        by_task = select(call.participant_id, *successes, *efforts).where(_in_study(study_id))
        task = by_task.group_by(call.participant_id, call.card).subquery().c
        disputed = cast((task.checked != task.reported) & task.ruling.is_(None), Integer)
        summed = (task.reported, disputed, task.turns, task.rejections, task.seconds)
        query = select(task.participant_id, func.count(), func.sum(task.achieved), func.count(task.reported))
        query = query.add_columns(*map(func.sum, summed))
        query = query.where(task.achieved.is_not(None)).group_by(task.participant_id)
        return {
            whose: Totals(*(int(count or 0) for count in counts), seconds)  # type: ignore[call-arg]
            for whose, *counts, seconds in self._store.rows(query)
        }

    def _outcomes(self, condition: ColumnElement[bool]) -> list[TaskOutcome]:
        query = select(outcomes, calls.c.started_at).join(calls).where(condition).order_by(calls.c.started_at)
        turn, wizards = turn_summaries.c, defaultdict[str, set[tuple[str | None, str | None]]](set)
        replies = select(turn.call_id, turn.wizard_mode, turn.wizard).distinct()
        replies = replies.join(outcomes, outcomes.c.call_id == turn.call_id).where(condition)
        replies = replies.where(turn.heard | turn.wizard_mode.is_not(None), turn.act != "unanswered")
        for call_id, mode, name in self._store.rows(replies):
            wizards[call_id].add((mode, name))
        found = self._store.rows(query)
        return [TaskOutcome(**row._asdict(), **_answerers(wizards[row.call_id])) for row in found]


def _answerers(wizards: set[tuple[str | None, str | None]]) -> dict[str, Any]:
    """From the wizard's mode and name, if any, in each of a call's replies."""
    kind_of = {None: Answerer.SYSTEM, "ghost": Answerer.GHOST}
    kinds = {kind_of.get(mode, Answerer.WIZARD) for mode, _ in wizards}
    names = {name for mode, name in wizards if name and mode not in kind_of}
    return {"answered_by": " and ".join(sorted(kinds)), "wizards": tuple(sorted(names))}


def _in_study(study_id: str) -> ColumnElement[bool]:
    return outcomes.c.participant_id.in_(select(participants.c.id).where(participants.c.study_id == study_id))


def _calls_for(participant: Participant, card: int) -> Select[str, datetime, datetime | None]:
    query = select(calls.c.id, calls.c.started_at, calls.c.ended_at).order_by(calls.c.started_at)
    return query.where(calls.c.caller == participant.caller, calls.c.task == task_name(card))


def _score(connection: Connection, participant: Participant, card: int, check: TaskCheck) -> str | None:
    """Scores every call of a task, which makes up for a server that died in one. Gives the last call."""
    call_id = None
    for call_id, started_at, ended_at in connection.execute(_calls_for(participant, card)).all():
        query = select(turns.c.created_at, turns.c.record).where(turns.c.call_id == call_id)
        stored = connection.execute(query.order_by(turns.c.number)).all()
        records = [record for _, record in stored]
        summaries = [summary_of(record) for record in records]
        last_turn_at = stored[-1].created_at if stored else started_at
        scores = {
            "checked": check(records),
            "turns": sum(summary["heard"] for summary in summaries),
            "rejections": sum(summary["heard"] and summary["act"] == "reject" for summary in summaries),
            "seconds": ((ended_at or last_turn_at) - started_at).total_seconds(),
        }
        if not _update(connection, outcomes.c.call_id == call_id, **scores):
            new = {"call_id": call_id, "participant_id": participant.id, "card": card}
            connection.execute(outcomes.insert(), new | scores | {"achieved": scores["checked"]})
    return call_id


def _update(connection: Connection, which: ColumnElement[bool], **values: Any) -> bool:
    update = outcomes.update().where(which)
    found = connection.execute(update.values(values)).rowcount
    connection.execute(update.values(achieved=ACHIEVED))
    return bool(found)
