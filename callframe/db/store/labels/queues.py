"""Hands out utterances to label or check, each to one person at a time."""

from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Update, and_, exists, func, or_, select

from callframe.db.engines import insert_missing
from callframe.db.store.core import utc_now
from callframe.db.store.labels.consensus import LabelState, person_of
from callframe.db.store.labels.utterances import (
    PARAPHRASES_AT_ONCE,
    Utterance,
    Utterances,
    has_utterance,
    row,
    summary,
    utterance_id,
)
from callframe.db.store.tables import label_reviews, label_skips

CLAIM = timedelta(minutes=5)  # after which an utterance that someone left open goes to another
_TRIED_AT_ONCE = 8


class QueueName(StrEnum):
    LABEL = "label"
    VERIFY = "verify"
    SUSPECTS = "suspects"
    DISPUTES = "disputes"


class LabelQueues:
    """As one person sees them."""

    def __init__(self, utterances: Utterances, author: str) -> None:
        self._utterances, self._store = utterances, utterances.store
        self._person = person_of(author)

    def next(self, queue: QueueName) -> Utterance | None:
        for name in self._unlabelled() if queue is QueueName.LABEL else self._to_check(queue):
            # Someone may have labelled it since it was listed.
            if self.claim(name, self._belongs(queue)) and (found := self._utterances.get(name)):
                return found
        return None

    def claim(self, name: str, *conditions: ColumnElement[bool]) -> bool:
        """Gives up any other. False if someone else has it."""
        take = self._utterances.update(row.id == name, self.unclaimed(), *conditions)
        with self._store.transaction() as connection:
            connection.execute(self._release())
            taken = connection.execute(take.values(claimed_by=self._person, claimed_until=utc_now() + CLAIM))
            return bool(taken.rowcount)

    def skip(self, name: str) -> None:
        """It stays in the others' queues."""
        if self._utterances.get(name):
            skip = self._utterances.scope | {"id": name, "person": self._person}
            with self._store.transaction() as connection:
                connection.execute(self._release().where(row.id == name))
                insert_missing(connection, label_skips, [skip])

    def unskip(self, name: str | None) -> None:
        """None brings back all."""
        which = [] if name is None else [label_skips.c.id == name]
        self._store.write(label_skips.delete().where(self._skipped(), *which))

    def counts(self) -> dict[str, int]:
        """What waits to be checked, skipped or not, and how many were skipped."""
        self._utterances.add_paraphrased_turns(PARAPHRASES_AT_ONCE)
        count = self._utterances.select(func.count())
        queries = {queue.value: count.where(self._belongs(queue)) for queue in list(QueueName)[1:]}
        queries["skipped"] = select(func.count()).where(self._skipped())
        (found,) = self._store.rows(select(*(query.scalar_subquery() for query in queries.values())))
        return dict(zip(queries, found, strict=True))

    def unclaimed(self) -> ColumnElement[bool]:
        return or_(row.claimed_by.is_(None), row.claimed_by == self._person, row.claimed_until < utc_now())

    def _release(self) -> Update:
        claimed = self._utterances.update(row.claimed_by == self._person)
        return claimed.values(claimed_by=None, claimed_until=None)

    def _skipped(self) -> ColumnElement[bool]:
        return and_(self._utterances.scoped(label_skips), label_skips.c.person == self._person)

    def _available(self) -> ColumnElement[bool]:
        return and_(self.unclaimed(), ~exists().where(self._skipped(), label_skips.c.id == row.id))

    def _belongs(self, queue: QueueName) -> ColumnElement[bool]:
        return {
            QueueName.LABEL: row.state == LabelState.OPEN,
            QueueName.VERIFY: and_(row.state == LabelState.LABELLED, row.person != self._person),
            QueueName.SUSPECTS: row.divergence > 0,
            QueueName.DISPUTES: and_(row.state == LabelState.DISPUTED, row.person != self._person),
        }[queue]

    def _listed(self, order: Any, *conditions: ColumnElement[bool]) -> list[str]:
        query = self._utterances.select(row.id).where(self._available(), *conditions)
        return self._store.scalars(query.order_by(order).limit(_TRIED_AT_ONCE))

    def _to_check(self, queue: QueueName) -> list[str]:
        self._utterances.add_paraphrased_turns(PARAPHRASES_AT_ONCE)
        order = row.divergence if queue is QueueName.SUSPECTS else row.changed_at
        return self._listed(order.desc(), self._belongs(queue))

    def _unlabelled(self) -> Iterator[str]:
        """Failures that no review has seen yet, then the last review's picks, then the newest."""
        reviewed = select(label_reviews.c.started_at).where(self._utterances.scoped(label_reviews))
        since = [summary.created_at > at for at in self._store.scalars(reviewed) if at]
        yield from self._turns(summary.rejected, *since)
        yield from self._listed(row.place, row.place >= 0, self._belongs(QueueName.LABEL))
        yield from self._turns()

    def _turns(self, *conditions: ColumnElement[bool]) -> Iterator[str]:
        query = self._utterances.unlabelled_turns().where(~has_utterance(~self._available()), *conditions)
        for key in self._store.rows(query.limit(_TRIED_AT_ONCE)):
            self._utterances.add_turns([key])
            yield utterance_id(key)
