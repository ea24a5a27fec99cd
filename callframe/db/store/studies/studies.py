"""Studies and their participants, from the invitation to the questionnaire."""

import secrets
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Update, exists, func, select

from callframe.db.store.core import PARTICIPANT, Store, utc_now
from callframe.db.store.tables import calls, participants, studies
from callframe.db.store.task_cards import TaskCard
from callframe.errors import CallframeError
from callframe.settings import Answerer

MAX_PARTICIPANTS = 2_000  # of one study

_random = secrets.SystemRandom()


class StudyCondition(BaseModel):
    name: str
    answer: Answerer = Answerer.SYSTEM
    prompts: dict[str, str] = {}


class StudyDesign(BaseModel):
    name: str
    domain: str
    language: str
    consent: str
    record: bool
    tasks: int  # for each participant
    conditions: list[StudyCondition]
    statements: list[str]  # to agree or disagree with
    questions: list[str]  # to answer in words

    def answer_in(self, condition: str | None) -> Answerer | None:
        return next((one.answer for one in self.conditions if one.name == condition), None)


class QuestionnaireAnswers(BaseModel):
    ratings: list[int | None]
    comments: list[str]


@dataclass(frozen=True)
class Study:
    id: str
    created_at: datetime
    closed_at: datetime | None
    author: str
    design: StudyDesign
    cards: list[TaskCard]
    invited: int
    withdrawn: int


@dataclass(frozen=True)
class Participant:
    id: str
    study_id: str
    number: int
    token: str
    active_at: datetime | None
    consented_at: datetime | None
    consent: str | None
    condition: str | None
    round: int | None
    cards: list[int]  # places in the study's cards, in the order of their tasks
    tasks_done: int
    answers: QuestionnaireAnswers | None

    @property
    def caller(self) -> str:
        return PARTICIPANT + self.id

    @property
    def card(self) -> int | None:
        """That of the task in hand."""
        return next(iter(self.cards[self.tasks_done :]), None)

    @property
    def status(self) -> str:
        if not self.consented_at:
            return "declined" if self.active_at else "invited"
        return "finished" if self.answers else "started"


class Studies:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, design: StudyDesign, cards: Sequence[TaskCard], author: str) -> str:
        study: dict[str, Any] = {"id": uuid.uuid4().hex, "created_at": utc_now(), "author": author}
        study |= {"design": design.model_dump(mode="json"), "cards": [card.model_dump() for card in cards]}
        self._store.write(studies.insert().values(**study, invited=0, withdrawn=0))
        return str(study["id"])

    def get(self, study_id: str) -> Study | None:
        return next(iter(self._studies(studies.c.id == study_id, 1)), None)

    def under_way(self, limit: int) -> list[Study]:
        """The newest of those that someone has joined."""
        return self._studies(_joined(), limit)

    def overview(self) -> list[Any]:
        """The newest first, without their cards, and with how many have `joined` and `finished`."""
        person = participants.c
        counts = func.count(person.consented_at).label("joined"), func.count(person.answers).label("finished")
        people = select(person.study_id, *counts).group_by(person.study_id).subquery()
        query = select(*(column for column in studies.c if column.name != "cards"), people)
        query = query.outerjoin_from(studies, people).order_by(studies.c.created_at.desc())
        return list(self._store.rows(query))

    def set_closed(self, study_id: str, closed: bool) -> None:
        with self._store.transaction() as connection:
            _update_study(connection, study_id, closed_at=utc_now() if closed else None)

    def delete(self, study_id: str) -> None:
        with self._store.transaction() as connection:
            _update_study(connection, study_id, closed_at=studies.c.closed_at)
            if not connection.execute(studies.delete().where(studies.c.id == study_id, ~_joined())).rowcount:
                raise CallframeError("people have joined this study, so close it instead")

    def invite(self, study_id: str, how_many: int) -> None:
        with self._store.transaction() as connection:
            _update_study(connection, study_id, invited=studies.c.invited + how_many)
            last = connection.execute(select(studies.c.invited).where(studies.c.id == study_id)).scalar_one()
            if last > MAX_PARTICIPANTS:
                raise CallframeError(f"a study can have at most {MAX_PARTICIPANTS:,} links")
            new = [
                {"id": secrets.token_hex(8), "number": number, "token": secrets.token_urlsafe(24)}
                for number in range(last - how_many + 1, last + 1)
            ]
            connection.execute(participants.insert().values(study_id=study_id, cards=[], tasks_done=0), new)

    def participants(self, study_id: str) -> list[Participant]:
        return self._participants(participants.c.study_id == study_id)

    def participant(self, participant_id: str) -> Participant | None:
        return next(iter(self._participants(participants.c.id == participant_id)), None)

    def by_token(self, token: str) -> Participant | None:
        return next(iter(self._participants(participants.c.token == token)), None)

    def consent(self, study: Study, participant: Participant, text: str) -> None:
        """Only now do they get a condition, so that links which are never used leave the groups even."""
        column, tasks = participants.c, study.design.tasks
        with self._store.transaction() as connection:
            _update_study(connection, study.id, closed_at=studies.c.closed_at)  # one at a time
            query = select(column.condition, column.round).where(column.study_id == study.id)
            taken = {(condition, round_) for condition, round_ in connection.execute(query)}
            sizes = Counter(condition for condition, _ in taken)
            names = [condition.name for condition in study.design.conditions]
            name = min(_random.sample(names, len(names)), key=lambda name: sizes[name])
            round_ = next(number for number in count() if (name, number) not in taken)
            cards = [(round_ * tasks + task) % len(study.cards) for task in range(tasks)]
            given = {"condition": name, "round": round_, "cards": _random.sample(cards, tasks)}
            first = participant_update(participant).where(column.consented_at.is_(None))
            connection.execute(first.values(**given, consented_at=utc_now(), consent=text))

    def decline(self, participant: Participant) -> None:
        self._store.write(participant_update(participant).where(participants.c.consented_at.is_(None)))

    def answer(self, participant: Participant, answers: QuestionnaireAnswers) -> None:
        first = participant_update(participant).where(participants.c.answers.is_(None))
        self._store.write(first.values(answers=answers.model_dump()))

    def expire(self, before: datetime) -> None:
        """Deletes those who were last active before then. Consent is kept as long as any of their calls."""
        has_calls = exists().where(calls.c.caller == PARTICIPANT + participants.c.id)
        self._store.write(participants.delete().where(participants.c.active_at < before, ~has_calls))

    def _studies(self, condition: ColumnElement[bool], limit: int) -> list[Study]:
        query = studies.select().where(condition).order_by(studies.c.created_at.desc()).limit(limit)
        return list(map(_study, self._store.rows(query)))

    def _participants(self, condition: ColumnElement[bool]) -> list[Participant]:
        query = participants.select().where(condition).order_by(participants.c.number)
        return list(map(_participant, self._store.rows(query)))


def participant_update(participant: Participant) -> Update:
    """It notes that they were active, and locks their row. It changes no row if they are gone."""
    return participants.update().where(participants.c.id == participant.id).values(active_at=utc_now())


def _study(row: Any) -> Study:
    parsed = {"design": StudyDesign(**row.design), "cards": [TaskCard(**card) for card in row.cards]}
    return Study(**row._asdict() | parsed)


def _participant(row: Any) -> Participant:
    return Participant(**row._asdict() | {"answers": row.answers and QuestionnaireAnswers(**row.answers)})


def _update_study(connection: Connection, study_id: str, **values: Any) -> None:
    if not connection.execute(studies.update().where(studies.c.id == study_id).values(values)).rowcount:
        raise CallframeError("there is no such study")


def _joined() -> ColumnElement[bool]:
    return exists().where(participants.c.study_id == studies.c.id, participants.c.consented_at.is_not(None))
