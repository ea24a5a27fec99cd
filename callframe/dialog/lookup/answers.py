"""Looks up a request, and works out what is helpful to say about too many rows or none."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from propcache.api import cached_property

from callframe.db.query.builder import Query, QueryBuilder
from callframe.db.query.claims import is_plain
from callframe.db.query.fetching import FetchedRows
from callframe.db.query.results import LongRows, QueryResult
from callframe.dialog.context.topics import without
from callframe.dialog.lookup.hours_told import ToldHours, hours_told
from callframe.dialog.lookup.nights import SMALL_HOURS, as_nights, small_hours, with_days_apart
from callframe.dialog.lookup.opening import SCHEDULES, OpeningQuestion
from callframe.dialog.lookup.undecided import UndecidedRows, find_undecided
from callframe.dialog.spec import Narrowing, TaskSpec, Timetable
from callframe.domain.hours.schedule import DAY
from callframe.slu.columns.spec import (
    CHECKED,
    COUNT,
    COUNTED,
    EXTREME,
    FROM_NOW,
    HOLIDAY,
    SUMMARY,
    ColumnSlot,
)
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.times import minute_of_day
from callframe.transit.network import Network
from callframe.turn import Row

NEAREST = 2  # rows offered when none is at the time asked for


@dataclass(frozen=True)
class DataSource:
    """The database as one turn knows it: how to write its queries, and the rows fetched so far."""

    builder: QueryBuilder
    say_name: Callable[[str, object], str]
    now: datetime
    network: Network | None = None  # of a transit line
    fetched: FetchedRows = field(default_factory=FetchedRows)
    _judged: dict[str, Sequence[SlotValue]] = field(default_factory=dict)  # a turn asks several times

    def opening(self, fills: Sequence[SlotValue]) -> OpeningQuestion:
        return OpeningQuestion(self.builder.evidence.columns, fills, self.now)

    def columns_of(self, lookup: str) -> dict[str, ColumnSlot]:
        table = self.builder.rules.lookups[lookup].table
        return {
            slot: column for slot, column in self.builder.evidence.columns.items() if column.table == table
        }

    def judged(self, fills: Sequence[SlotValue]) -> Sequence[SlotValue]:
        """With the verdicts on opening hours that SQL needs."""
        rules, columns = self.builder.rules, self.builder.evidence.columns
        if not any(column.opening for column in columns.values()):
            return fills

        def schedules(conditions: Sequence[SlotValue]) -> list[str]:
            table = self.opening(fills).table
            query = self.builder.build(
                f"{SCHEDULES}_of_{table}" if table else SCHEDULES, as_nights(conditions)
            )
            return [text for row in self.fetched.get(query.sql, query.params) for text in row.values()]

        naming = [slot for slot in rules.conditions if slot not in columns]
        if (key := repr(fills)) not in self._judged:
            self._judged[key] = self.opening(fills).conditions(naming, schedules)
        return self._judged[key]

    def query(self, lookup: str, fills: Sequence[SlotValue], prefix: str = "") -> Query:
        fills = self.judged(fills)
        query = self.builder.build(lookup, as_nights(fills), prefix)
        excluding = (fill.slot for fill in fills if fill.kind == "date" and fill.negated)
        weekly = [slot for slot in dict.fromkeys(excluding) if f"{prefix}{slot}_weekday" in query.params]
        if not weekly:
            return query
        return self.builder.build(lookup, as_nights(_with_other_days(fills, weekly)), prefix)

    def rows(self, lookup: str, fills: Sequence[SlotValue]) -> list[Row]:
        query = self.query(lookup, fills)
        return self.fetched.get(query.sql, query.params)


@dataclass(frozen=True)
class Answer:
    """Wording templates read its public attributes."""

    _source: DataSource
    _task: TaskSpec
    _timetable: Timetable | None
    intent: str
    fills: tuple[SlotValue, ...]
    query: Query
    second: bool = False  # it is of the second item

    @property
    def _time_columns(self) -> dict[str, str]:
        return self._timetable.times if self._timetable else {}

    def is_next_day(self, slot: str, clock: int) -> bool:
        """Whether this value of a time slot's column falls after the midnight that ends the day asked for."""
        day_slot = self._timetable.nights.get(slot) if self._timetable else None
        until = small_hours(self.fills, day_slot) if day_slot else None
        return until is not None and clock <= until

    @cached_property
    def _found(self) -> QueryResult:
        return QueryResult(self._source.fetched, self.query)

    @property
    def result(self) -> Sequence[Row]:
        return self._found.rows

    @cached_property
    def rows(self) -> Sequence[Row]:
        """The result in the order of reading, with each thing once, however many rows it has."""
        rows = self._found.unique_rows
        for slot, column in self._time_columns.items():
            for window in (fill.value for fill in self.given(slot)):
                if window["from"] > window["to"] and rows and column in rows[0]:
                    start = window["from"]  # the small hours come after the evening
                    rows = sorted(rows, key=lambda row: row[column] < start)
        return rows

    @cached_property
    def slots(self) -> set[str]:
        return {fill.slot for fill in self.fills if fill.value != ANY}

    def given(self, slot: str, negated: bool = False) -> list[SlotValue]:
        return [
            fill for fill in self.fills if fill.slot == slot and fill.negated == negated and fill.value != ANY
        ]

    def has(self, slot: str, value: object = None) -> bool:
        return any(value in (None, fill.value) for fill in self.given(slot))

    def values(self, column: str) -> list[object]:
        """The column's distinct values, in the order of the rows."""
        slot = self._source.builder.evidence.columns.get(column)
        column, is_long = (
            slot.key or column if slot and slot.table else column,
            isinstance(self.rows, LongRows),
        )
        found = self._found.tally(column) if is_long else dict.fromkeys(row.get(column) for row in self.rows)
        return [value for value in found if value not in (None, "")]

    def weekdays(self, column: str) -> list[int]:
        """The days in a column of the database's codes for them. Monday is 1."""
        found = {row[column] for row in self.result}
        return [
            int(day) for day, code in self._source.builder.rules.codes["weekday"].items() if code in found
        ]

    def tally(self, column: str) -> Counter[object]:
        return self._found.tally(column)

    def named(self, kind: str, column: str, rows: Sequence[Row] | None = None) -> list[str]:
        """The same, as the voice says names of this kind."""
        values = self.values(column) if rows is None else [row[column] for row in rows]
        return list(dict.fromkeys(self._source.say_name(kind, value) for value in values))

    @cached_property
    def doubt(self) -> UndecidedRows | None:
        """The rows of a table that may fit as well, for all that their cells say."""
        source = self._source
        return find_undecided(
            source.builder, source.fetched, self.query, source.judged(self.fills), self.result
        )

    def set_apart(self, rows: Sequence[Row], slots: Sequence[str], columns: Mapping[str, str]) -> list[str]:
        """The first of these slots that tell the rows apart. `columns` has those not named as their slots."""
        chosen: list[str] = []

        def distinct(*more: str) -> int:
            return len({tuple(row.get(columns.get(one, one)) for one in (*chosen, *more)) for row in rows})

        for slot in slots:
            chosen += [slot] * (distinct(slot) > distinct())
        return chosen

    @property
    def is_next(self) -> bool:
        return any(fill.relation == FROM_NOW for fill in self.given(EXTREME))

    @property
    def summary(self) -> Mapping[str, str]:
        """What is summed, averaged or grouped, if anything."""
        return next((fill.value for fill in self.given(COUNTED) if fill.kind == SUMMARY), {})

    @property
    def columns(self) -> dict[str, ColumnSlot]:
        return self._source.columns_of(self.query.lookup)

    def distinct(self, slot: str) -> list[Any]:
        """A column's values as conditions compare them."""
        groups = SlotValue(COUNTED, SUMMARY, {"figure": COUNT, "by": slot})
        fills = (*without(self.fills, [COUNTED, CHECKED]), groups)
        return [row["group"] for row in self._source.rows(self.query.lookup, fills)]

    @property
    def is_holiday(self) -> bool:
        return any(isinstance(fill.value, dict) and HOLIDAY in fill.value for fill in self.fills)

    @cached_property
    def uncounted(self) -> "Answer":
        """The rows that a count or a sum is of."""
        fills = without(self.fills, [COUNTED])
        return replace(self, fills=fills, query=self._source.query(self.query.lookup, fills))

    @cached_property
    def opening(self) -> OpeningQuestion:
        return self._source.opening(self.fills)

    def hours(self, schedule: str) -> ToldHours:
        return hours_told(self.opening, schedule)

    def is_plain(self, cell: object) -> bool:
        """Whether a cell states what a row has, as "may contain nuts" and "none" do not."""
        return is_plain(str(cell))

    @cached_property
    def narrowing(self) -> str | None:
        """The open slot whose answer would split the rows most evenly."""
        if self.query.counts:
            return None
        open_slots = self._task.narrow.keys() - {fill.slot for fill in self.fills if not fill.negated}
        gains = {slot: _entropy(self._found, self._task.narrow[slot]) for slot in sorted(open_slots)}
        return max((slot for slot in gains if gains[slot] > 0), key=lambda slot: gains[slot], default=None)

    @cached_property
    def relaxed(self) -> "RelaxedSearch | None":
        """With no rows: the one condition whose removal finds some, or failing that all of them."""
        given = [slot for slot in self._task.relax if slot in self.slots]
        for slots in [[slot] for slot in given] + ([given] if len(given) > 1 else []):
            # The nearest in time is sought among all rows, not only among the cheapest.
            ranking = [self._source.builder.rules.order_slot] if slots[0] in self._time_columns else []
            fills = without(self.fills, slots + ranking)
            query = self._source.query(self.query.lookup, with_days_apart(fills, self._timetable))
            answer = replace(self, fills=fills, query=query)
            if answer.rows:
                return RelaxedSearch(slots[0], len(slots) > 1, answer, self._nearest(answer.rows, slots[0]))
        return None

    def _nearest(self, rows: Sequence[Row], slot: str) -> list[Row]:
        """For a time, the rows that miss it by least. Otherwise the first."""
        column = self._time_columns.get(slot, "")

        def minutes(clock: int) -> int:
            return minute_of_day(clock) + DAY * self.is_next_day(slot, clock)

        edges = [minutes(fill.value[edge]) for fill in self.given(slot) if column for edge in ("from", "to")]
        if not edges or column not in rows[0]:
            return list(rows[:1])
        return sorted(rows, key=lambda row: min(abs(minutes(row[column]) - edge) for edge in edges))[:NEAREST]


@dataclass(frozen=True)
class RelaxedSearch:
    slot: str
    several: bool  # no one condition is to blame
    answer: Answer
    near: list[Row]  # the rows that miss the condition by least, nearest first

    @property
    def nearest(self) -> Row:
        return self.near[0]


def _with_other_days(fills: Sequence[SlotValue], weekly: list[str]) -> list[SlotValue]:
    """A daily row suits "not on Friday", so excluded days become a choice among the others."""
    kept = list(fills)
    for slot in weekly:
        own = [fill for fill in fills if fill.slot == slot and fill.kind == "date"]
        excluded = {fill.value["weekday"] for fill in own if fill.negated}
        night = {name: value for name, value in own[0].value.items() if name == SMALL_HOURS}
        week = [SlotValue(slot, "date", {"weekday": weekday} | night) for weekday in range(1, 8)]
        days = [fill for fill in own if not fill.negated] or week
        if others := [fill for fill in days if fill.value["weekday"] not in excluded]:
            kept = [*without(kept, [slot]), *others]
    return kept


def _entropy(result: QueryResult, narrowing: Narrowing) -> float:
    groups: Counter[object] = Counter()
    for value, count in result.tally(narrowing.column).items():
        groups[value // narrowing.step if narrowing.step else value] += count
    total = groups.total()
    return -sum(size / total * math.log(size / total) for size in groups.values())
