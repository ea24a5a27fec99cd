"""What the studio counts of calls. Times are in UTC, without a zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Text, bindparam, cast, exists, func, select, true

from callframe.db.store.core import Store
from callframe.db.store.tables import calls, outcomes, recordings, turn_summaries

STATES = (1, 2, 3, 4)

_call, _turn = calls.c, turn_summaries.c
_succeeded = func.coalesce(outcomes.c.achieved, _call.served)
_is_over = _call.ended_at.is_not(None)

_OF_CALLS = (
    select(
        func.count(),
        func.count(_succeeded).filter(_is_over),
        func.count(outcomes.c.achieved).filter(_is_over),
        func.count().filter(_is_over, _succeeded),
    )
    .select_from(calls.outerjoin(outcomes))
    .where(_call.started_at >= bindparam("start"), _call.started_at < bindparam("end"))
)
# It reads an index alone. The delays come as one text, since a row for each would take ten times as long.
_OF_TURNS = select(
    func.aggregate_strings(cast(_turn.delay_ms, Text), " "),
    func.count().filter(_turn.rejected),
    *(func.count().filter(_turn.reliability == state) for state in STATES),
).where(_turn.created_at >= bindparam("start"), _turn.created_at < bindparam("end"), _turn.heard)


@dataclass(frozen=True)
class CallStatistics:
    calls: int
    judged: int  # calls that are over, and had a request or a study's outcome
    judged_by_study: int
    successes: int
    rejections: int
    states: tuple[int, ...]  # turns in each reliability state
    delays: NDArray[np.int64]  # in milliseconds

    def __add__(self, other: "CallStatistics") -> "CallStatistics":
        return CallStatistics(
            self.calls + other.calls,
            self.judged + other.judged,
            self.judged_by_study + other.judged_by_study,
            self.successes + other.successes,
            self.rejections + other.rejections,
            tuple(ours + theirs for ours, theirs in zip(self.states, other.states, strict=True)),
            np.concatenate([self.delays, other.delays]),
        )

    @property
    def turns(self) -> int:
        """Those in which the caller said something."""
        return sum(self.states)

    @property
    def success(self) -> float | None:
        return _ratio(self.successes, self.judged)

    @property
    def turns_per_call(self) -> float | None:
        return _ratio(self.turns, self.calls)

    @property
    def rejected(self) -> float | None:
        return _ratio(self.rejections, self.turns)

    def in_state(self, state: int) -> float | None:
        return _ratio(self.states[state - 1], self.turns)

    def delay(self, share: float) -> float | None:
        """The time within which this share of replies began."""
        if not len(self.delays):
            return None
        place = int(np.ceil(share * len(self.delays))) - 1
        return float(np.partition(self.delays, place)[place])


def statistics_between(store: Store, edges: Sequence[datetime]) -> list[CallStatistics]:
    """For each period from one edge to the next."""
    found = []
    with store.transaction("read") as connection:
        for start, end in pairwise(edges):
            period = {"start": start, "end": end}
            count, judged, by_study, successes = connection.execute(_OF_CALLS, period).one()
            listed, rejected, *states = connection.execute(_OF_TURNS, period).one()
            delays = np.fromstring(listed or "", np.int64, sep=" ")
            found.append(CallStatistics(count, judged, by_study, successes, rejected, tuple(states), delays))
    return found


def commonest_misunderstood(store: Store, since: datetime, limit: int) -> list[tuple[str, int]]:
    """Callers' words in one of their spellings, with how often the system did not follow them."""
    times, words = func.count().label("times"), func.min(_turn.words)
    query = select(words, times).where(_turn.misunderstood == true(), _turn.created_at >= since)
    query = query.group_by(_turn.folded).order_by(times.desc(), _turn.folded).limit(limit)
    return [(said, count) for said, count in store.rows(query)]


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class StoredCounts:
    """What the store has of some calls."""

    calls: int
    turns: int
    recorded: int
    first: datetime | None
    last: datetime | None


def count_stored(store: Store, *which: ColumnElement[bool]) -> StoredCounts:
    started = calls.c.started_at
    query = select(
        func.count(),
        func.coalesce(func.sum(calls.c.turn_count), 0),
        func.count().filter(exists().where(recordings.c.call_id == calls.c.id)),
        func.min(started),
        func.max(started),
    )
    return StoredCounts(*store.rows(query.where(*which))[0])
