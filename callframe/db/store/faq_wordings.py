"""Callers' turns that count as wordings of an FAQ's questions.

The words stay in the turn, so deleting its call takes them out of the FAQ too.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select, true

from callframe.db.engines import insert_missing
from callframe.db.store.core import Store, domain_name, lock_call, utc_now
from callframe.db.store.tables import calls, faq_wordings, turn_summaries
from callframe.errors import CallframeError

MAX_ADDED = 1_000
MAX_CHARACTERS = 500

_added, _turn = faq_wordings.c, turn_summaries.c
_OF_TURN = (_added.call_id == _turn.call_id) & (_added.number == _turn.number)


@dataclass(frozen=True)
class AddedWording:
    call_id: str
    number: int
    words: str
    question: str  # the owner's own wording of the entry
    author: str


@dataclass(frozen=True)
class MissedRequest:
    call_id: str  # this and the next are of one turn that has the words
    number: int
    words: str
    times: int


class FaqWordings:
    def __init__(self, store: Store, domain: str, language: str) -> None:
        self._store = store
        self._of_line = (calls.c.domain == domain_name(domain)) & (calls.c.language == language)
        self._turns = turn_summaries.join(calls)
        self._listed = self._turns.join(faq_wordings, _OF_TURN)

    def all(self) -> list[AddedWording]:
        """The newest first."""
        query = select(_added.call_id, _added.number, _turn.words, _added.question, _added.author)
        query = query.select_from(self._listed).where(self._of_line)
        order = (_added.created_at.desc(), _added.call_id, _added.number)
        return [AddedWording(*found) for found in self._store.rows(query.order_by(*order))]

    def missed(self, since: datetime, limit: int) -> list[MissedRequest]:
        """The commonest misunderstood requests that have not been added."""
        taken = select(_turn.folded).select_from(self._listed).where(self._of_line).correlate(None)
        times = func.count().over(partition_by=_turn.folded).label("times")
        place = func.row_number().over(partition_by=_turn.folded, order_by=_turn.created_at.desc())
        turns = (
            select(_turn.call_id, _turn.number, _turn.words, times, place.label("place"), _turn.created_at)
            .select_from(self._turns)
            .where(self._of_line, _turn.misunderstood == true(), _turn.created_at >= since)
            .where(_turn.folded.not_in(taken), func.length(_turn.words) <= MAX_CHARACTERS)
            .subquery()
        )
        query = select(*list(turns.c)[:4]).where(turns.c.place == 1)
        query = query.order_by(turns.c.times.desc(), turns.c.created_at.desc()).limit(limit)
        return [MissedRequest(*found) for found in self._store.rows(query)]

    def add(self, call_id: str, number: int, question: str, author: str) -> None:
        """It takes the place of any earlier choice for that turn."""
        key = {"call_id": call_id, "number": number}
        words = select(_turn.words).select_from(self._turns).where(self._of_line)
        words = words.where(_turn.call_id == call_id, _turn.number == number)
        count = select(func.count()).select_from(self._listed).where(self._of_line)
        with self._store.transaction() as connection:
            said = lock_call(connection, call_id) and connection.scalar(words)
            if not said:
                raise CallframeError("that request is no longer in the store")
            if len(said) > MAX_CHARACTERS:
                raise CallframeError(f"a wording has at most {MAX_CHARACTERS} characters")
            connection.execute(faq_wordings.delete().filter_by(**key))
            if connection.execute(count).scalar_one() >= MAX_ADDED:
                raise CallframeError(
                    f"at most {MAX_ADDED:,} wordings can be added here; move some to the sheet"
                )
            new = key | {"question": question, "author": author, "created_at": utc_now()}
            insert_missing(connection, faq_wordings, [new])

    def remove(self, call_id: str, number: int) -> None:
        self._store.write(faq_wordings.delete().filter_by(call_id=call_id, number=number))
