"""Looks up a request, and works out what is helpful to say about too many rows or none."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from callframe.db.query import Query, QueryBuilder
from callframe.dialog.spec import Narrowing, Task
from callframe.dialog.topics import without
from callframe.slu.frames import ANY, Fill
from callframe.turn import Row

Fetch = Callable[[str, dict[str, object]], list[Row]]


@dataclass(frozen=True)
class Source:
    """The database, as far as the dialog knows it."""

    builder: QueryBuilder
    fetch: Fetch
    say_name: Callable[[str, object], str]

    def answers(self, intent: str, task: Task, fills: tuple[Fill, ...], prefix: str) -> list["Answer"]:
        """One answer, or two where the slots describe a second leg, or none if no look-up fits."""
        for slot, implied in task.implies.items():
            if any(fill.slot == slot for fill in fills):
                extra = tuple(Fill(name, name, value) for name, value in implied.items())
                fills = without(fills, [slot, *implied]) + extra
        legs = [fills]
        if (leg := task.second_leg) and any(fill.slot in leg.when for fill in fills):
            given = {leg.rename[fill.slot] for fill in fills if fill.slot in leg.when}
            back = tuple(
                replace(fill, slot=leg.rename.get(fill.slot, fill.slot))
                for fill in fills
                if fill.slot in leg.when
                or fill.slot in leg.keep
                or leg.rename.get(fill.slot) not in {None, *given}
            )
            legs = [without(fills, leg.when), back]
        lookups = [(self.builder.lookup_for(intent, leg), leg) for leg in legs]
        return [
            Answer(self, intent, task, leg, self.builder.build(lookup, leg, prefix + "second_" * number))
            for number, (lookup, leg) in enumerate(lookups)
            if lookup
        ]


@dataclass(frozen=True)
class Answer:
    """Wording templates read its public attributes."""

    _source: Source
    intent: str
    _task: Task
    fills: tuple[Fill, ...]
    query: Query

    @cached_property
    def result(self) -> list[Row]:
        return self._source.fetch(self.query.sql, self.query.params)

    @cached_property
    def rows(self) -> list[Row]:
        """The result with each thing once: a flight that has three fares is still one flight."""
        return one_row_each(self.result, self.query.key)

    @cached_property
    def slots(self) -> set[str]:
        return {fill.slot for fill in self.fills if fill.value != ANY}

    def given(self, slot: str, negated: bool = False) -> list[Fill]:
        return [
            fill for fill in self.fills if fill.slot == slot and fill.negated == negated and fill.value != ANY
        ]

    def has(self, slot: str, value: object = None) -> bool:
        return any(value in (None, fill.value) for fill in self.given(slot))

    def values(self, column: str) -> list[object]:
        """The column's distinct values, in the order of the rows."""
        return list(dict.fromkeys(row[column] for row in self.rows if row.get(column) not in (None, "")))

    def named(self, kind: str, column: str) -> list[str]:
        """The same values, as the voice says names of this kind."""
        return list(dict.fromkeys(self._source.say_name(kind, value) for value in self.values(column)))

    @cached_property
    def narrowing(self) -> str | None:
        """The open slot whose answer would split the rows most evenly."""
        open_slots = self._task.narrow.keys() - {fill.slot for fill in self.fills}
        gains = {slot: _entropy(self.rows, self._task.narrow[slot]) for slot in sorted(open_slots)}
        return max((slot for slot in gains if gains[slot] > 0), key=lambda slot: gains[slot], default=None)

    @cached_property
    def relaxed(self) -> "Relaxed | None":
        """With no rows: the one condition whose removal finds some."""
        for slot in self._task.relax:
            failed = [fill for fill in self.fills if fill.slot == slot and fill.value != ANY]
            if failed:
                fills = without(self.fills, [slot])
                answer = replace(
                    self, fills=fills, query=self._source.builder.build(self.query.lookup, fills)
                )
                if answer.rows:
                    return Relaxed(
                        slot, answer, _nearest(answer.rows, failed[0], self._task.narrow.get(slot))
                    )
        return None


@dataclass(frozen=True)
class Relaxed:
    slot: str
    answer: Answer
    nearest: Row  # the row that misses the condition by least


def one_row_each(rows: list[Row], key: str | None) -> list[Row]:
    if key is None:
        return rows
    firsts: dict[object, Row] = {}
    for row in rows:
        firsts.setdefault(row[key], row)
    return list(firsts.values())


def _entropy(rows: Sequence[Row], narrowing: Narrowing) -> float:
    values = [row[narrowing.column] for row in rows if row.get(narrowing.column) is not None]
    groups = Counter(value // narrowing.step for value in values) if narrowing.step else Counter(values)
    return -sum(size / len(values) * math.log(size / len(values)) for size in groups.values())


def _nearest(rows: Sequence[Row], failed: Fill, narrowing: Narrowing | None) -> Row:
    if narrowing is None or failed.kind != "time":
        return rows[0]
    edges = [_minutes(failed.value[edge]) for edge in ("from", "to")]
    return min(rows, key=lambda row: min(abs(_minutes(row[narrowing.column]) - edge) for edge in edges))


def _minutes(clock: int) -> int:
    return clock // 100 * 60 + clock % 100
