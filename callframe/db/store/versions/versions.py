"""Trained versions of a line. They are in the store, so that every server follows the live one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    Connection,
    func,
    select,
)

from callframe.db.store.core import Store, utc_now
from callframe.db.store.labels.utterances import batches
from callframe.db.store.tables import utterances, version_calls, version_contents, versions
from callframe.errors import CallframeError


class VersionState(StrEnum):
    WAITING = "waiting"
    TRAINING = "training"
    FAILED = "failed"
    READY = "ready"
    ERASED = "erased"  # a call or an import that it had learned from was deleted


@dataclass(frozen=True)
class Version:
    id: str
    number: int
    author: str
    created_at: datetime
    state: str
    replaces: str | None
    stage: str | None
    progress: float
    problem: str | None
    live: bool
    promoted_by: str | None
    promoted_at: datetime | None
    follows: str | None
    figures: dict[str, Any] | None


def pending_of(listed: Iterable[Version]) -> Version | None:
    """The one that waits or is being trained."""
    unfinished = VersionState.WAITING, VersionState.TRAINING
    return next((version for version in listed if version.state in unfinished), None)


def live_of(listed: Iterable[Version]) -> Version | None:
    return next((version for version in listed if version.live), None)


def versions_trained_on(connection: Connection, call_ids: Collection[str]) -> set[str]:
    """The versions that hold words of these calls, as turns or as sentences that were imported from them."""
    found: set[str] = set()
    for some in batches(list(call_ids)):
        of_calls = select(version_calls.c.version_id).where(version_calls.c.call_id.in_(some))
        found.update(connection.scalars(of_calls))
        row = utterances.c
        first = select(row.domain, row.language, func.min(row.created_at)).group_by(row.domain, row.language)
        for line in connection.execute(first.where(row.session.in_(some), row.call_id.is_(None))).all():
            found |= versions_trained_since(connection, *line)
    return found


def versions_trained_since(connection: Connection, domain: str, language: str, since: datetime) -> set[str]:
    """A training takes all that has been imported, so any that was at work since then may hold it."""
    query = select(versions.c.id).filter_by(domain=domain, language=language)
    finished = (versions.c.state == VersionState.READY) & (versions.c.seen_at >= since)
    return set(connection.scalars(query.where(finished | (versions.c.state == VersionState.TRAINING))))


def erase(connection: Connection, version_ids: Collection[str]) -> None:
    """One that is being trained is given up."""
    if version_ids:
        ended = dict.fromkeys(("pending", "running", "stage", "problem"))
        erased = versions.update().values(**ended, state=VersionState.ERASED)
        connection.execute(erased.where(versions.c.id.in_(version_ids)))
        connection.execute(version_contents.delete().where(version_contents.c.version_id.in_(version_ids)))


class Versions:
    """Those of one domain and language. While none is live, the line is as shipped."""

    def __init__(self, store: Store, domain: str, language: str) -> None:
        self.store, self.domain, self.language = store, domain, language
        self.in_scope = (versions.c.domain == domain) & (versions.c.language == language)

    def all(self) -> list[Version]:
        """The newest first."""
        query = select(*(versions.c[item.name] for item in fields(Version))).where(self.in_scope)
        return [Version(*row) for row in self.store.rows(query.order_by(versions.c.number.desc()))]

    def live(self) -> Version | None:
        return live_of(self.all())

    def findings(self, version_id: str) -> dict[str, Any] | None:
        found = self.store.scalars(select(version_contents.c.findings).filter_by(version_id=version_id))
        return found[0] if found else None

    def archive(self, version_id: str) -> bytes:
        found = self.store.scalar(select(version_contents.c.archive).filter_by(version_id=version_id))
        if found is None:
            raise CallframeError("that version is no longer in the store")
        return bytes(found)

    def calls_of(self, version_id: str) -> set[str]:
        return set(self.store.scalars(select(version_calls.c.call_id).filter_by(version_id=version_id)))

    def make_live(self, version_id: str | None, author: str) -> None:
        """None goes back to the line as shipped."""
        with self.store.transaction() as connection:
            self.promote(connection, version_id, author)

    def promote(self, connection: Connection, version_id: str | None, author: str) -> None:
        follows = self.lock(connection)
        connection.execute(versions.update().where(self.in_scope).values(live=False))
        chosen = versions.update().where(self.in_scope).filter_by(id=version_id, state=VersionState.READY)
        live = {"live": True, "promoted_by": author, "promoted_at": utc_now(), "follows": follows}
        if version_id and not connection.execute(chosen.values(**live, problem=None)).rowcount:
            raise CallframeError("that version cannot go live: it is unfinished, erased or gone")

    def lock(self, connection: Connection) -> str | None:
        """Nobody else changes which is live until the transaction ends. Gives the live one's id."""
        connection.execute(versions.update().where(self.in_scope).values(live=versions.c.live))
        live: str | None = connection.scalar(select(versions.c.id).where(self.in_scope, versions.c.live))
        return live

    def note_problem(self, version_id: str, problem: str) -> None:
        """Why a server cannot load it. Making it live again clears this, and has it tried again."""
        self.store.write(versions.update().filter_by(id=version_id).values(problem=problem))
