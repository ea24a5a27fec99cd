"""The life of a training: asked for, claimed by one server, then finished or failed."""

import uuid
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select
from sqlalchemy.exc import IntegrityError

from callframe.db.engines import insert_missing
from callframe.db.store.core import utc_now
from callframe.db.store.labels.utterances import batches
from callframe.db.store.tables import calls, version_calls, version_contents, versions
from callframe.db.store.versions.versions import Version, Versions, VersionState, live_of, pending_of
from callframe.errors import CallframeError, StoreError

RENEW_SECONDS = 3
ABANDONED_AFTER = timedelta(seconds=30)
KEPT = 5  # versions that can go live, besides the live one and the one before it
RECORDS_KEPT = 10  # of versions that failed or were erased
AUTOMATIC = "callframe"  # the author of a training that nobody asked for
INTERRUPTED = "the server that was training it stopped"
OVERTAKEN = "a call that it was learning from was deleted, so it was started again"

_ENDED: dict[str, Any] = {"pending": None, "running": None, "stage": None}

row = versions.c


@dataclass(frozen=True)
class TrainingResult:
    archive: bytes
    figures: dict[str, Any]
    findings: dict[str, Any]
    call_ids: Collection[str]  # every call that the archive or the findings have words of
    baseline: str | None  # the version that was live as it began
    no_worse: bool


class Trainings:
    def __init__(self, line: Versions) -> None:
        self._versions, self._store = line, line.store

    def ask(self, author: str, replaces: str | None = None) -> None:
        """Does nothing if the line has one waiting or under way."""
        domain, language, now = self._versions.domain, self._versions.language, utc_now()
        number = select(func.coalesce(func.max(row.number), 0) + 1).where(self._versions.in_scope)
        new = versions.insert().values(id=uuid.uuid4().hex, number=number.scalar_subquery(), author=author)
        new = new.values(domain=domain, language=language, pending=f"{domain}/{language}", replaces=replaces)
        new = new.values(created_at=now, seen_at=now, state=VersionState.WAITING, progress=0, live=False)
        self._unless_taken(new)

    def claim(self) -> Version | None:
        """The line's next training, if no server is at work on any. Whoever claims it must `renew` it."""
        listed = self._versions.all()
        pending = pending_of(listed)
        if not pending:
            if (live := live_of(listed)) and live.state == VersionState.ERASED:
                self.ask(AUTOMATIC, live.id)
            return None
        abandoned = (row.state == VersionState.TRAINING) & (row.seen_at < utc_now() - ABANDONED_AFTER)
        with self._store.transaction() as connection:
            if connection.scalar(select(row.id).where(abandoned)):
                _fail(connection, abandoned, INTERRUPTED)
        if pending.state != VersionState.WAITING:
            return None
        waiting = versions.update().where(row.id == pending.id, row.state == VersionState.WAITING)
        taking = waiting.values(state=VersionState.TRAINING, running=True, seen_at=utc_now())
        return pending if self._unless_taken(taking) else None

    def renew(self, version_id: str) -> None:
        with suppress(StoreError):
            self._store.write(versions.update().where(_under_way(version_id)).values(seen_at=utc_now()))

    def report(self, version_id: str, stage: str, progress: float) -> None:
        """Raises if the training has been given up."""
        with self._store.transaction() as connection:
            _change(connection, version_id, stage=stage, progress=progress, seen_at=utc_now())

    def fail(self, version: Version, problem: str) -> None:
        """An erased version that cannot be replaced gives way to the line as shipped."""
        with self._store.transaction() as connection:
            live = self._versions.lock(connection)
            failed = _fail(connection, _under_way(version.id), problem)
            if failed and live and live == version.replaces and problem not in (INTERRUPTED, OVERTAKEN):
                self._versions.promote(connection, None, AUTOMATIC)
            self._prune(connection)

    def finish(self, version: Version, result: TrainingResult) -> None:
        """It goes live if it is no worse, and nobody has chosen another meanwhile."""
        with self._store.transaction() as connection:
            live = self._versions.lock(connection)
            if complete := _all_exist(connection, result.call_ids):
                _change(connection, version.id, **_ENDED, state=VersionState.READY, figures=result.figures)
                key = {"version_id": version.id}
                contents = key | {"findings": result.findings, "archive": result.archive}
                connection.execute(version_contents.insert(), contents)
                insert_missing(connection, version_calls, [key | {"call_id": one} for one in result.call_ids])
                if live == result.baseline and result.no_worse:
                    self._versions.promote(connection, version.id, version.author)
                elif live and live == version.replaces:
                    self._versions.promote(connection, None, AUTOMATIC)
                self._prune(connection)
        if not complete:
            self.fail(version, OVERTAKEN)
            self.ask(version.author, version.replaces)

    def _prune(self, connection: Connection) -> None:
        query = select(row.id, row.state, row.live, row.follows).where(self._versions.in_scope)
        listed = connection.execute(query.order_by(row.number.desc())).all()
        needed = {name for item in listed if item.live for name in (item.id, item.follows)}
        spare = [item for item in listed if item.id not in needed]
        old = [item.id for item in spare if item.state == VersionState.READY][KEPT:]
        unusable = [item.id for item in spare if item.state in (VersionState.FAILED, VersionState.ERASED)]
        old += unusable[RECORDS_KEPT:]
        connection.execute(versions.delete().where(row.id.in_(old)))

    def _unless_taken(self, statement: Any) -> bool:
        """A unique column settles a race between servers."""
        try:
            return bool(self._store.write(statement))
        except StoreError as error:
            if isinstance(error.__cause__, IntegrityError):
                return False
            raise


def _under_way(version_id: str) -> ColumnElement[bool]:
    return (row.id == version_id) & (row.state == VersionState.TRAINING)


def _change(connection: Connection, version_id: str, **values: Any) -> None:
    if not connection.execute(versions.update().where(_under_way(version_id)).values(values)).rowcount:
        raise CallframeError("the training was given up")


def _fail(connection: Connection, which: ColumnElement[bool], problem: str) -> bool:
    failed = versions.update().where(which).values(**_ENDED, state=VersionState.FAILED, problem=problem)
    return bool(connection.execute(failed).rowcount)


def _all_exist(connection: Connection, call_ids: Collection[str]) -> bool:
    """And none is deleted until the transaction ends."""
    queries = (select(calls.c.id).where(calls.c.id.in_(some)) for some in batches(list(call_ids)))
    found = sum(len(connection.execute(query.with_for_update(read=True)).all()) for query in queries)
    return found == len(call_ids)
